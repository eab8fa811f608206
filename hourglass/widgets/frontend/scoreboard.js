// Who holds which mark, whose turn it is, and the score.
/* global make, markShape */
/* exported Scoreboard */

class Scoreboard {
  constructor() {
    this.el = make("div", { class: "hg-score mathjax_ignore tex2jax_ignore", role: "group", "aria-label": "Score" });
  }

  show({ score, scene }) {
    this.el.hidden = !score;
    if (!score) return;
    const [first, second] = score.players.map((player) => this.seat(player, scene.dots));
    const draws = make("div", { class: "hg-draws" }, make("span", {}, "Drawn"), " ", make("b", {}, score.draws));
    this.el.replaceChildren(first, draws, second);
  }

  seat({ name, mark, label, wins, is_to_move }, dots) {
    const icon = make("svg:svg", { viewBox: "-.35 -.35 .7 .7", role: "img", "aria-label": label }, markShape(mark, dots));
    const looks = `hg-seat hg-seat-${mark}${is_to_move ? " hg-to-move" : ""}`;
    return make("div", { class: looks }, icon, make("span", { "aria-hidden": "true" }, name), " ", make("b", {}, wins));
  }
}
