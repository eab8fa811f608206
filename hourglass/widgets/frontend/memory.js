// Keeps a panel's work in the browser and in its notebook, and shows the button to start afresh.

const REST = 400; // Milliseconds of quiet before the still picture is brought up to date.
const WIDGET = "application/vnd.jupyter.widget-view+json";

class Memory {
  constructor(model, link) {
    Object.assign(this, { model, link });
    this.button = button("", () => link.send({ type: this.button.textContent }));
    this.el = make("div", { class: "hg-afresh" }, this.button);
    this.onMessage = ({ still, of }) => still && this.replaceStill(still, of);
    model.on("msg:custom", this.onMessage);
    const { place, saved } = model.get("memory");
    for (const found of [this.cell?.getMetadata?.("hourglass")?.[place], this.stored()]) {
      if (found?.time > (saved?.time ?? 0)) link.send({ type: "found", saved: found });
    }
  }

  get cell() {
    const { place } = this.model.get("memory");
    const cells = this.model.widget_manager?.context?.model?.cells ?? [];
    return [...cells].find(({ id }) => place?.startsWith(`${id}:`));
  }

  get key() {
    const { place } = this.model.get("memory");
    const notebook = this.model.widget_manager?.context?.path ?? location.pathname;
    return place && `hourglass:${notebook}:${place}`;
  }

  // A browser may refuse storage, or have none left. The saved notebook then still has the work.
  stored() {
    try {
      return this.key && JSON.parse(localStorage.getItem(this.key));
    } catch {
      return null;
    }
  }

  update() {
    const { place, saved, button: label } = this.model.get("memory");
    if (!label && document.activeElement === this.button) this.el.closest(".hg-view").focus({ preventScroll: true });
    this.button.textContent = label ?? "";
    this.el.hidden = !label;
    if (!saved) return;
    try {
      if (!(this.stored()?.time > saved.time)) localStorage.setItem(this.key, JSON.stringify(saved));
    } catch {}
    // A cell's metadata outlasts its outputs, which an error or Clear Outputs would take away.
    const kept = this.cell?.getMetadata?.("hourglass");
    if (!(kept?.[place]?.time >= saved.time)) this.cell?.setMetadata?.("hourglass", { ...kept, [place]: saved });
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.link.send({ type: "rest" }), REST);
  }

  // The still is the output that follows the panel's own.
  replaceStill(still, panel) {
    const cells = this.model.widget_manager?.context?.model?.cells ?? [];
    for (const { outputs } of cells) {
      for (let place = 1; place < (outputs?.length ?? 0); place++) {
        const [above, here] = [outputs.get(place - 1), outputs.get(place)];
        const isOld = here.metadata.hourglass?.time !== still.metadata.hourglass?.time;
        if (above.data[WIDGET]?.model_id === panel && isOld) outputs.set(place, { output_type: "display_data", ...still });
      }
    }
  }

  close() {
    clearTimeout(this.timer);
    this.model.off("msg:custom", this.onMessage);
  }
}
