// The page that a class link opens. It leaves the order where lesson_buttons.js will find it.
/* global PAGE, byId, make */

const addressOf = (name) => `notebooks/index.html?path=${encodeURIComponent(`${name}.ipynb`)}`;

function whatIsWrong(version, names) {
  if (Number(version) > PAGE.linkVersion) return "This link was made for a newer version of the site.";
  if (Number(version) !== PAGE.linkVersion || !names.length) return "This link is damaged, or was cut short.";
  const unknown = names.find((name) => !Object.hasOwn(PAGE.lessons, name));
  return unknown === undefined ? "" : `This site has no lesson called “${unknown.slice(0, 60)}”. The link may have been cut short.`;
}

function followTheLink() {
  const given = new URLSearchParams(location.hash.slice(1).replace(/[\s.,)]+$/, "")); // A chat may add those.
  const names = [...new Set(given.getAll("open"))];
  const fault = whatIsWrong(given.get("v"), names);
  const route = fault ? [] : names;
  byId("failure").textContent = fault && `${fault} Ask your teacher for it again.`;
  byId("route").replaceChildren(...route.map((name) => make("li", {}, make("a", { href: addressOf(name) }, PAGE.lessons[name]))));
  Object.assign(byId("first"), { hidden: Boolean(fault), href: addressOf(route[0]) });
  sessionStorage.setItem("hourglass:route", JSON.stringify(route.map((name) => `${name}.ipynb`)));
}

addEventListener("hashchange", followTheLink);
followTheLink();
