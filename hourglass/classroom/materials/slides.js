// Shows one slide at a time. Its number is in the address, so a reload keeps the place.

const slides = [...document.querySelectorAll("article")];
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const SMALLEST_PERCENT = 60;
let place = 0;

function show(wanted) {
  place = Math.max(0, Math.min(slides.length - 1, wanted));
  slides.forEach((slide, number) => (slide.hidden = number !== place));
  document.querySelector("nav span").textContent = `${place + 1} of ${slides.length}`;
  history.replaceState(null, "", `#${place + 1}`);
  scrollTo(0, 0);
  shrinkToFit();
}

// Below the smallest size, a slide scrolls.
function shrinkToFit() {
  const room = () => document.querySelector("nav").getBoundingClientRect().top - slides[place].getBoundingClientRect().bottom - scrollY;
  for (let percent = 100; percent >= SMALLEST_PERCENT; percent -= 5) {
    slides[place].style.zoom = `${percent}%`;
    if (room() >= 0 || innerWidth < innerHeight) break;
  }
}

// The answer to a guess waits for one more step.
function step(by) {
  const isHeldBack = slides[place].querySelector(".fragment") && !slides[place].classList.contains("answered");
  slides[place].classList.toggle("answered", by > 0);
  if (by > 0 && isHeldBack) shrinkToFit();
  else show(place + by);
}

document.getElementById("back").onclick = () => step(-1);
document.getElementById("next").onclick = () => step(1);
for (const event of ["load", "resize", "change"]) addEventListener(event, shrinkToFit);
addEventListener("keydown", (event) => {
  if (!(event.key in STEPS) || event.altKey || event.metaKey) return;
  event.preventDefault();
  step(STEPS[event.key]);
});
show((parseInt(location.hash.slice(1)) || 1) - 1);
