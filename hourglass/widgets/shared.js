// Helpers for every widget. views.py joins this file to each widget's own; there is no build step.

const SVG = "http://www.w3.org/2000/svg";

// Makes an element. Strings among the children become text, never markup.
function make(tag, attributes = {}, ...children) {
  const [space, name] = tag.startsWith("svg:") ? [SVG, tag.slice(4)] : [null, tag];
  const element = space ? document.createElementNS(space, name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}

// Keeps keys from JupyterLab's shortcuts (b adds a cell), on the stock controls too.
// data-lm-suppress-shortcuts is not used, because it would also swallow Ctrl-S and Shift-Enter.
function guardKeys(event) {
  const leaves = event.key === "Tab" || event.key === "Escape";
  const runs = event.key === "Enter" && (event.shiftKey || event.altKey);
  if (!(leaves || runs || event.ctrlKey || event.metaKey)) event.stopPropagation();
}

// Subscribes a view to its model, and returns the function that undoes it all.
function mount(el, model, handlers) {
  el.addEventListener("keydown", guardKeys);
  // The view is not yet inside its panel. Its first size says that it is.
  const watcher = new ResizeObserver(() => {
    const panel = el.closest(".hourglass");
    if (panel && !panel.dataset.guarded) {
      panel.dataset.guarded = "yes";
      panel.addEventListener("keydown", guardKeys);
    }
  });
  watcher.observe(el);
  for (const [trait, handler] of Object.entries(handlers)) {
    model.on(`change:${trait}`, handler);
    handler();
  }
  return () => {
    watcher.disconnect();
    for (const [trait, handler] of Object.entries(handlers)) model.off(`change:${trait}`, handler);
  };
}

// The live region. It is updated, never replaced, and the same words twice still count as a change.
class Voice {
  constructor() {
    this.el = make("p", { class: "hg-status mathjax_ignore tex2jax_ignore", role: "status" });
  }

  say(words, kind = "") {
    this.el.textContent = this.el.textContent === words ? `${words}\u00a0` : words;
    this.el.dataset.kind = kind;
  }
}
