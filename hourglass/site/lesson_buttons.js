// The buttons in the strip under a lesson: Run, Stop, a download that carries the student's name, and the rest.
// It, lesson_page.js and pupils_work.js drive JupyterLite 0.8 from inside.
/* global COURSE, READING, lessonPage */

import { bringBack, fileName, putAway } from "./pupils_work.js";

const NAME_KEY = "hourglass:name";
const IDS_KEY = "hourglass:ids";
const LONGEST_NAME = 60;
const LOOK_EVERY = 250; // Milliseconds.
const STOPPED = "Stopped, and your code is saved. Python has forgotten what it ran. Mend the loop, and then press Run.";

const strip = document.getElementById("hourglass-notice");
const tell = (words) => strip.dispatchEvent(new CustomEvent("news", { detail: { kind: "ready", words } }));
const command = (name, details) => window.jupyterapp.commands.execute(name, details);

const isAPage = () => typeof lessonPage === "object" && lessonPage.view !== "code";

function openLesson() {
  const widget = window.jupyterapp?.shell.currentWidget;
  return widget?.sessionContext && widget.context?.path.endsWith(".ipynb") ? widget : null;
}

function addButton(label, action) {
  const made = Object.assign(document.createElement("button"), { textContent: label, type: "button", onclick: action, hidden: true });
  strip.insertBefore(made, strip.querySelector("a"));
  return made;
}

// Python in a browser cannot be interrupted, only started again.
async function stopPython() {
  const lesson = openLesson();
  await lesson.context.save();
  await lesson.sessionContext.restartKernel();
  await lesson.sessionContext.session.kernel.requestKernelInfo();
  hasForgotten = true;
  tell(STOPPED);
}

// After Stop, the boxes above this one have to be run again first.
let hasForgotten = false;
async function run() {
  if (hasForgotten) command("notebook:run-all-above");
  hasForgotten = false;
  await command("notebook:run-cell-and-select-next");
}

// Each name that is given in this browser has an id, so that marking can tell two pupils of one name apart.
const knownIds = () => new Map(JSON.parse(localStorage.getItem(IDS_KEY) ?? "[]"));

function askForName(offered) {
  const question = "What is your full name, as your teacher has it? It goes on what you download, to show whose it is.";
  const name = prompt(question, offered)?.replace(/\s+/g, " ").trim().slice(0, LONGEST_NAME);
  if (!name) return undefined;
  const ids = knownIds();
  if (!ids.has(name)) ids.set(name, crypto.getRandomValues(new Uint32Array(2)).join("-"));
  localStorage.setItem(IDS_KEY, JSON.stringify([...ids]));
  localStorage.setItem(NAME_KEY, name);
  return name;
}

async function download() {
  const lesson = openLesson();
  const name = knownIds().has(localStorage.getItem(NAME_KEY)) ? localStorage.getItem(NAME_KEY) : askForName(localStorage.getItem(NAME_KEY) ?? "");
  if (!name) return tell("Nothing was downloaded. Press Download again, and give your name.");
  await lesson.context.save();
  const notebook = lesson.context.model.toJSON();
  notebook.metadata = { ...notebook.metadata, authors: [{ name, id: knownIds().get(name) }] };
  const owner = `${fileName(name)} - `;
  const file = lesson.context.path.split("/").pop();
  const href = URL.createObjectURL(new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" }));
  Object.assign(document.createElement("a"), { href, download: file.startsWith(owner) ? file : owner + file }).click();
  tell("");
}

async function goTo(lesson, view) {
  await openLesson().context.save();
  location.assign(`?path=${lesson}${view ? `&view=${view}` : ""}`);
}

// The lesson is closed first, or it would be saved again on top of the fresh copy.
async function withTheLessonClosed(change) {
  const lesson = openLesson();
  await lesson.context.save();
  lesson.context.dispose();
  await change();
  location.reload();
}

const whoIsHere = () => fileName(localStorage.getItem(NAME_KEY) || "No name");

async function startAgain() {
  if (!confirm("Start this lesson again? What you have done so far is kept, in Your files, under Put away.")) return;
  const { path } = openLesson().context;
  await withTheLessonClosed(() => putAway([path], `${whoIsHere()}, earlier tries`));
}

async function becomeSomeoneElse() {
  const [before, folder] = [localStorage.getItem(NAME_KEY), whoIsHere()];
  const name = askForName("");
  if (!name || name === before) return;
  const question = `Is the work that is here ${before ? `${before}'s` : "somebody else's"}? Press OK, and it is put away for them, and you get your own lessons. Press Cancel if it is yours.`;
  if (!confirm(question)) return;
  const lessons = COURSE.map(decodeURIComponent);
  await withTheLessonClosed(() => putAway(lessons, folder).then(() => bringBack(lessons, fileName(name))));
}

// A class link leaves its lessons here, in their order. Any other lesson follows the course.
function nextInTheRoute() {
  const { path } = openLesson().context;
  const linked = JSON.parse(sessionStorage.getItem("hourglass:route") ?? "[]");
  const route = linked.includes(path) ? linked : COURSE.map(decodeURIComponent);
  const place = route.indexOf(path);
  return place < 0 ? undefined : route[place + 1];
}

const buttons = {
  run: addButton("▶ Run", run),
  stop: addButton("■ Stop", stopPython),
  download: addButton("Download", download),
  view: addButton(isAPage() ? "Show the code" : "Read as a page", () => goTo(encodeURIComponent(openLesson().context.path), isAPage() ? "code" : "read")),
  again: addButton("Start again", startAgain),
  name: addButton("I am someone else", becomeSomeoneElse),
  next: addButton("Next lesson", () => goTo(encodeURIComponent(nextInTheRoute()))),
};
buttons.stop.className = "stop";
strip.querySelector("a").onclick = async (event) => {
  event.preventDefault();
  await openLesson()?.context.save();
  location.assign(event.target.href);
};

// JupyterLite's own Stop does nothing to a running cell, and its own Download has no name on it.
function takeOverCommands({ commands }) {
  const ours = { "notebook:interrupt-kernel": stopIfBusy, "kernelmenu:interrupt": stopIfBusy, "docmanager:download": download };
  const execute = commands.execute.bind(commands);
  commands.execute = (name, details) => (openLesson() && Object.hasOwn(ours, name) ? ours[name]() : execute(name, details));
}

const isBusy = () => openLesson()?.sessionContext.session?.kernel?.status === "busy";

async function stopIfBusy() {
  if (isBusy()) await stopPython();
}

// A link to another lesson would open a second tab, with a second Python.
async function followInThisTab(event) {
  const lesson = event.target.closest?.(".jp-RenderedMarkdown a")?.getAttribute("href")?.match(/([^/?=]+\.ipynb)(?=$|[?#])/)?.[1];
  const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey);
  if (!lesson || lesson === "glossary.ipynb" || !isPlain || !location.pathname.includes("/notebooks/")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  await goTo(lesson);
}

// On a small screen, a new board would begin in sight and end under the strip.
const seenBoards = new WeakSet();
function revealNewBoards() {
  for (const board of document.querySelectorAll(".hg-board > .hg-cells")) {
    const { top, height } = board.getBoundingClientRect();
    if (!height || seenBoards.has(board)) continue;
    seenBoards.add(board);
    if (top > 0 && top < innerHeight) board.scrollIntoView({ block: "nearest" });
  }
}

// Jupyter saves by itself too. A save that overlaps another takes it for somebody else's change, and asks whether to overwrite it.
const queued = new WeakSet();
function saveOneAtATime(context) {
  if (queued.has(context)) return;
  queued.add(context);
  const saveNow = context.save.bind(context);
  const save = () => (context.isDisposed ? undefined : saveNow());
  let latest = Promise.resolve();
  context.save = () => (latest = latest.then(save, save));
}

let [hasTakenOver, looksWhileBusy] = [false, 0];
setInterval(() => {
  if (!openLesson()) return Object.values(buttons).forEach((each) => (each.hidden = true));
  saveOneAtATime(openLesson().context);
  if (!hasTakenOver) takeOverCommands(window.jupyterapp);
  if (!hasTakenOver) navigator.storage?.persist?.(); // Else a browser that is short of room may delete the work.
  hasTakenOver = true;
  if (!isAPage()) revealNewBoards();
  looksWhileBusy = isBusy() ? looksWhileBusy + 1 : 0;
  const isPresenting = isAPage() && lessonPage.view === "present";
  for (const each of [buttons.download, buttons.again, buttons.name]) each.hidden = isPresenting;
  buttons.run.hidden = isAPage();
  buttons.view.hidden = isPresenting || !READING.includes(openLesson().context.path);
  buttons.stop.hidden = isAPage() || looksWhileBusy * LOOK_EVERY < 1000;
  buttons.next.hidden = isPresenting || !nextInTheRoute();
}, LOOK_EVERY);
addEventListener("click", followInThisTab, true);
