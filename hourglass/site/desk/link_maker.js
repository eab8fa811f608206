// Makes a class link from the lessons that are ticked, in the order in which they were ticked.
/* global PAGE, byId, make */

{
  let chosen = [];
  const [box, copy, trial] = byId("address").children;

  const showLink = () => {
    const fragment = new URLSearchParams([["v", PAGE.linkVersion], ...chosen.map((name) => ["open", name])]);
    box.value = trial.href = new URL(`../${PAGE.linkPage}#${fragment}`, location.href);
    byId("address").hidden = !chosen.length;
    byId("order").textContent = chosen.length ? `In this order: ${chosen.map((name) => PAGE.lessons[name]).join(" → ")}` : "";
    copy.textContent = "Copy";
  };

  for (const [name, title] of Object.entries(PAGE.lessons)) {
    const tick = make("input", { type: "checkbox" });
    tick.onchange = () => ((chosen = tick.checked ? [...chosen, name] : chosen.filter((each) => each !== name)), showLink());
    byId("choices").append(make("label", {}, tick, title));
  }
  copy.onclick = () => (box.select(), navigator.clipboard?.writeText(box.value).then(() => (copy.textContent = "Copied")));
}
