// A fold-out box of text to copy, or to replace and open: a game record or a drawing.

async function copyText(text, source) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http has no navigator.clipboard.
    if (source.select) source.select();
    else getSelection().selectAllChildren(source);
    return document.execCommand("copy");
  }
}

class Drawer {
  constructor({ label, rows }, open, say) {
    const box = make("textarea", { rows, spellcheck: "false", autocapitalize: "off", "aria-label": label });
    // What someone has typed is kept until they open it. Meanwhile, the board's own text is below.
    let [edited, text] = [false, ""];
    const current = make("pre", { class: "mathjax_ignore tex2jax_ignore" });
    const below = make("div", {}, "That is not opened yet. On the board now:", current);

    this.show = ({ value }, opened) => {
      text = value;
      if (opened === box.value) edited = false;
      if (!edited) box.value = text;
      current.textContent = text || "nothing";
      below.hidden = !edited;
    };

    async function copy() {
      if (!text) return say("There is nothing to copy yet.");
      if (!edited) box.value = text;
      const copied = await copyText(text, edited ? current : box);
      say(copied ? `Copied the ${label.toLowerCase()}, as it is on the board now.` : "Press Ctrl-C to copy it.");
    }

    box.addEventListener("input", () => {
      edited = box.value.trim() !== "" && box.value !== text;
      below.hidden = !edited;
    });
    const buttons = make("div", { class: "hg-entry" }, button("Copy", copy), button("Open", () => open(box.value) || say("That was not opened.")));
    this.el = make("details", { class: "hg-drawer" }, make("summary", {}, label), box, below, buttons);
  }
}
