// Helpers for every widget. front_end.py joins this file to each widget's own; there is no build step.

function button(label, action) {
  const made = make("button", { type: "button", class: "hg-button" }, label);
  made.addEventListener("click", action);
  return made;
}

// Tab, Escape, Shift-Enter and Ctrl-S belong to Jupyter. Any other key stays on the widget.
function staysHere(event) {
  const leaves = event.key === "Tab" || event.key === "Escape";
  const runs = event.key === "Enter" && (event.shiftKey || event.altKey);
  return commitsAGuess(event) || !(leaves || runs || event.ctrlKey || event.metaKey);
}

// A student who has typed a guess presses Shift-Enter out of habit.
function commitsAGuess({ key, target }) {
  return key === "Enter" && Boolean(target.matches?.(".hg-question input") && target.value.trim());
}

// JupyterLab hears keys as they bubble up, so stopping them is enough (b would add a cell).
function guardKeys(event) {
  if (staysHere(event)) event.stopPropagation();
}

// Notebook 7 hears them on the way down, and heeds only this attribute. It is set key by key,
// because left on it would swallow Ctrl-S too.
function flagKeys(event) {
  if (!event.target.closest?.(".hourglass")) return;
  event.target.toggleAttribute("data-lm-suppress-shortcuts", staysHere(event));
}

// The first tap of a double tap may bring another button under the finger. That one is not pressed.
function guardAgainstDoubleTaps(el) {
  let last = {};
  el.addEventListener("click", (event) => {
    const pressed = event.target.closest("button, input, summary");
    const isQuick = event.timeStamp - last.time < 400 && Math.hypot(event.x - last.x, event.y - last.y) < 20;
    const isASecondTap = event.detail > 1 || (event.pointerType === "touch" && isQuick);
    if (isASecondTap && pressed !== last.pressed && last.pressed?.matches(".hg-button")) {
      event.stopPropagation();
      event.preventDefault();
    } else {
      last = { pressed, time: event.timeStamp, x: event.x, y: event.y };
    }
  }, true);
}

// Subscribes a view to its model, and returns the function that undoes it all.
function mount(el, model, handlers) {
  const flag = (event) => flagKeys(event);
  window.addEventListener("keydown", flag, true);
  el.addEventListener("keydown", guardKeys);
  guardAgainstDoubleTaps(el);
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
    window.removeEventListener("keydown", flag, true);
    for (const [trait, handler] of Object.entries(handlers)) model.off(`change:${trait}`, handler);
  };
}

// The live region. It is updated, never replaced, and the same words twice still count as a change.
// Its style is on an element around it, since any change to it may be read out again.
class Voice {
  constructor() {
    this.region = make("div", { role: "status" });
    this.el = make("div", { class: "hg-status mathjax_ignore tex2jax_ignore" }, this.region);
  }

  // What Python said. While there is a warning, it waits.
  say(words, kind = "") {
    this.latest = [words, kind];
    if (!this.warning) this.show(words, kind);
  }

  // A warning stays until it is called off, by giving no words.
  warn(words) {
    this.warning = words;
    if (words) this.show(words, "trouble");
    else if (this.latest) this.show(...this.latest);
  }

  // Something that the page did by itself.
  aside(words) {
    this.show(`${words} ${this.warning ?? ""}`.trim(), this.warning ? "trouble" : "");
  }

  show(words, kind) {
    this.region.textContent = this.region.textContent === words ? `${words}\u00a0` : words;
    this.el.dataset.kind = kind;
  }
}
