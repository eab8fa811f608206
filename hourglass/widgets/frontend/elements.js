// Two helpers for every widget, and for the site's pages.
/* exported byId, make */

const SVG = "http://www.w3.org/2000/svg";
const byId = (id) => document.getElementById(id);

// Makes an element. Strings among the children become text, never markup.
function make(tag, attributes = {}, ...children) {
  const [space, name] = tag.startsWith("svg:") ? [SVG, tag.slice(4)] : [null, tag];
  const element = space ? document.createElementNS(space, name) : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
  element.append(...children);
  return element;
}
