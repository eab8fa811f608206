// Runs play_page.py on bare Pyodide, for play.js. static_site.py puts fetching.js in front of it.
/* global SITE, RUNTIME, WHEELS, here, store, realFetch */
/* global addressesOf, fetchAhead, fetchBytes, loadBooks, startPyodide, whyNoPython */

const KIT = WHEELS.find((url) => url.includes("/hourglass_kit-"));
const NO_BOOK = "This game needs Horseshoe's opening book, which could not be fetched. Connect to the internet, and reload the page.";

async function startPython() {
  const [pyodide, kit] = await Promise.all([startPyodide(), fetchBytes(KIT)]);
  pyodide.unpackArchive(kit, "zip");
  return [pyodide, pyodide.pyimport("hourglass.site.play_page")];
}

const python = startPython().catch(async (error) => {
  throw new Error(await whyNoPython(error, [...RUNTIME, KIT]));
});

// Modules and pages are not fetched through fetchOnce, so offline.js needs them stored by hand.
async function keepForOffline() {
  for (const url of SITE.offline.map((path) => new URL(path, here("..")).href)) {
    const reply = await realFetch(url).catch(() => null);
    if (reply?.ok && !reply.redirected) await (await store)?.put(url, reply);
  }
}

let [page, latestVisit, books, isKept, isFetchingLessons] = [null, 0, null, false, false];

async function prepare({ fragment, visit }, post) {
  latestVisit = visit;
  const [pyodide, playPage] = await python;
  const opened = playPage.PlayPage(fragment, (text) => post(JSON.parse(text)));
  if (opened.refusal) throw new Error(opened.refusal);
  if (opened.needs_the_book) {
    post({ waiting: "Fetching Horseshoe's book, just once." });
    await (books ??= loadBooks(pyodide)).catch(() => {
      books = null;
      throw new Error(NO_BOOK);
    });
  }
  if (visit !== latestVisit) return; // Another link was followed meanwhile.
  page = opened;
  post({ ready: true });
}

async function start({ saved, early, marks, stamp }, post) {
  page.start(JSON.stringify(saved), JSON.stringify(early), JSON.stringify(marks), stamp);
  if (isKept) return;
  isKept = true;
  await keepForOffline().then(() => post({ kept: true }), () => {});
  if (saved) await fetchTheLessons();
}

// Once the computer has replied, the wait is over, and the lessons' Python can come down.
async function fetchTheLessons() {
  if (isFetchingLessons || navigator.connection?.saveData) return;
  isFetchingLessons = true;
  const [pyodide] = await python;
  await fetchAhead([...WHEELS, ...addressesOf(pyodide, [...SITE.first, ...SITE.later])]);
}

async function hear({ message }) {
  page.hear(JSON.stringify(message));
  if (message.type === "reply") await fetchTheLessons();
}

self.onmessage = ({ data }) => {
  const post = (news) => self.postMessage({ visit: data.visit, ...news });
  const job = { prepare, start, hear }[data.job];
  job(data, post).catch((error) => post({ failed: error.message }));
};
