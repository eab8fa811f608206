// For a game that is written as a class, this takes the place of cells.js: the position's own
// picture, and a button for each move.
/* global make, ARROWS */
/* exported Moves */

class Moves {
  constructor(choose) {
    this.picture = make("div", { class: "hg-own mathjax_ignore tex2jax_ignore" });
    this.list = make("div", { class: "hg-entry hg-moves mathjax_ignore tex2jax_ignore", role: "toolbar", "aria-label": "Moves" });
    this.el = make("div", { class: "hg-cells hg-own-game" }, this.picture, this.list);
    this.list.addEventListener("keydown", (event) => this.onKey(event));
    this.list.addEventListener("click", (event) => {
      const move = event.target.closest("[data-move]")?.dataset.move;
      if (move && event.detail < 2) choose(move, event); // A double click is one move.
    });
  }

  show(layout, { picture, moves, cells }) {
    this.showPicture(picture);
    // Buttons are used again, so that the keyboard's focus stays among them.
    const focused = [...this.list.children].indexOf(document.activeElement);
    while (this.list.children.length > moves.length) this.list.lastChild.remove();
    while (this.list.children.length < moves.length) this.list.append(make("button", { type: "button" }));
    const inHand = Math.max(0, Math.min(focused, moves.length - 1));
    moves.forEach((move, place) => {
      const [made, { open, looks, note }] = [this.list.children[place], cells[move]];
      made.className = ["hg-button", ...looks.map((look) => `hg-${look}`)].join(" ");
      made.dataset.move = move;
      made.tabIndex = place === inHand ? 0 : -1;
      made.setAttribute("aria-disabled", String(!open));
      made.replaceChildren(move, ...(note ? [" ", make("small", {}, note)] : []));
    });
    this.list.hidden = !moves.length;
    if (focused >= 0) (this.list.children[inHand] ?? this.el.closest(".hg-view")).focus({ preventScroll: true });
  }

  // Markup comes only from the class's own display method, as it would in a cell's output.
  showPicture({ text, html, svg, png }) {
    if (html || svg) this.picture.innerHTML = html ?? svg;
    else this.picture.replaceChildren(png ? make("img", { src: `data:image/png;base64,${png}`, alt: text }) : make("pre", {}, text));
  }

  // Only Python knows what a move will look like.
  pencil() {}

  onKey(event) {
    const way = ARROWS[event.key];
    if (!way || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const next = way[0] + way[1] > 0 ? event.target.nextElementSibling : event.target.previousElementSibling;
    if (!next) return;
    [event.target.tabIndex, next.tabIndex] = [-1, 0];
    next.focus();
  }
}
