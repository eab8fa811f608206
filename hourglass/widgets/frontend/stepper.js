// Steps through frames that Python draws: buttons, a slider, arrow keys and autoplay.
// A frame is a board with a graph of the game's value, or a picture.

function valueGraph(values, step, last) {
  const graph = make("svg:svg", { viewBox: "0 0 320 150", class: "hg-graph", role: "img" });
  const words = new Map([[1, "X wins"], [0, "draw"], [-1, "O wins"], [null, "not known"]]);
  const told = values.map((value, ply) => `ply ${ply}, ${words.get(value)}`);
  const changes = told.filter((_, ply) => ply === 0 || values[ply] !== values[ply - 1]);
  graph.setAttribute("aria-label", `Result with best play: from ${changes.join("; from ")}.`);
  const x = (ply) => 62 + (246 * ply) / Math.max(1, last);
  const y = (value) => 72 - 38 * value;
  const text = (a, b, anchor, label) => graph.append(make("svg:text", { x: a, y: b, "text-anchor": anchor }, label));
  text(0, 14, "start", "Result with best play");
  text(48, 142, "end", "ply");
  for (const value of [1, 0, -1]) {
    graph.append(make("svg:line", { x1: 54, x2: 316, y1: y(value), y2: y(value) }));
    text(48, y(value) + 4, "end", words.get(value));
  }
  let path = "";
  values.forEach((value, ply) => {
    if (ply % Math.ceil((last + 1) / 12) === 0) text(x(ply), 142, "middle", String(ply));
    if (value === null) return text(x(ply), y(0) + 4, "middle", "?");
    path += `${ply && values[ply - 1] !== null ? "L" : "M"}${x(ply)} ${y(value)}`;
    graph.append(make("svg:circle", { cx: x(ply), cy: y(value), r: 3.5 }));
  });
  graph.append(make("svg:path", { d: path }));
  graph.append(make("svg:circle", { cx: x(step), cy: y(values[step] ?? 0), r: 8, class: "hg-now" }));
  return graph;
}

export default {
  render({ model, el }) {
    const frame = () => model.get("state");
    const voice = new Voice();
    const heading = make("div", { class: "hg-heading mathjax_ignore tex2jax_ignore" });
    const cells = new (frame().scene?.picture ? Moves : Cells)(() => {});
    const [graph, picture] = [make("div"), make("img")];
    const scroller = make("div", { class: "hg-scroller", role: "group", tabindex: 0, "aria-label": frame().title }, picture);
    const centre = () => (scroller.scrollLeft = (scroller.scrollWidth - scroller.clientWidth) / 2);
    picture.addEventListener("load", centre, { once: true });
    const stage = make("div", { class: "hg-stage" }, ...(frame().scene ? [cells.el, graph] : [scroller]));
    const slider = make("input", { type: "range", min: 0, max: frame().last, "aria-label": frame().unit });
    let [wanted, asking, timer, playing] = [frame().step, false, 0, false];

    // Whenever the link changes, the slider goes back to the frame that is really shown.
    const link = new Link(model, el, voice, () => {
      [wanted, asking] = [frame().step, false];
      slider.value = wanted;
      autoplay(false);
    });
    const memory = new Memory(model, link);
    const folds = new Controls((message) => link.send(message), (words) => voice.aside(words));

    // One request is out at a time, so that a quick drag leaves no queue of stale frames.
    function go(step) {
      wanted = Math.max(0, Math.min(frame().last, step));
      if (!asking && wanted !== frame().step) asking = link.send({ step: wanted });
      if (link.trouble) [wanted, asking] = [frame().step, false];
      slider.value = wanted;
    }

    function autoplay(on) {
      playing = on && !link.trouble;
      play.textContent = playing ? "Pause" : "Play";
      clearTimeout(timer);
    }

    const move = (step) => (autoplay(false), go(step));
    const play = button("Play", () => {
      autoplay(!playing && frame().last > 0);
      if (playing) go(wanted === frame().last ? 0 : wanted + 1);
    });
    const buttons = [button("Back", () => move(wanted - 1)), button("Next", () => move(wanted + 1)), play];
    slider.addEventListener("input", () => move(Number(slider.value)));
    const controls = make("div", { class: "hg-entry" }, ...buttons, slider);
    controls.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: wanted - 1, ArrowRight: wanted + 1, Home: 0, End: frame().last }[event.key];
      if (step === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      move(step);
    });

    // After a click on the board or the picture, the arrows step. By keyboard, they explore it.
    stage.addEventListener("click", (event) => event.detail && slider.focus({ preventScroll: true }));

    function update() {
      const now = frame();
      const count = `${now.unit} ${now.step} of ${now.last}`;
      heading.replaceChildren(make("span", {}, now.title), make("span", {}, count));
      slider.setAttribute("aria-valuetext", count);
      if (now.scene) {
        cells.show(now.layout, now.scene);
        graph.replaceChildren(valueGraph(now.values, now.step, now.last));
      } else {
        Object.assign(picture, { src: `data:image/png;base64,${now.png}`, alt: now.alt, width: now.width });
        picture.style.minWidth = `${now.narrowest}px`;
      }
      folds.show(now);
      voice.say(now.message, now.kind);
      const next = asking && !now.kind ? wanted : now.step;
      asking = false;
      go(next);
      autoplay(playing && now.step < now.last);
      if (playing) timer = setTimeout(playOn, 900 + 18 * now.message.length);
    }

    function playOn() {
      if (el.offsetParent) go(wanted + 1);
      else autoplay(false); // A board has taken its place.
    }

    el.classList.add("hg-view");
    el.tabIndex = -1;
    // The controls come first, so that a caption of another length does not move them.
    el.append(heading, controls, voice.el, stage, folds.el, memory.el);
    el.classList.toggle("hg-big", frame().big);
    const unmount = mount(el, model, { state: update, memory: () => memory.update() });
    return () => {
      clearTimeout(timer);
      link.close();
      memory.close();
      unmount();
    };
  },
};
