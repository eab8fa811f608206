// Runs marking_desk.py for the page, and speaks to each hand-in's worker for it.
// static_site.py puts fetching.js and vault.js in front of it.
/* global SITE, Vault, RUNTIME, BOOKS, here, addressesOf, bookFolder, explain, fetchBytes, loadBooks, startPyodide, whyNoPython */

const LONGEST_REPLY = 5_000_000; // Characters.
const MOST_UNREAD = 10_000;
const SECONDS_TO_START = 120;
const MOST_JOBS = 8;
const WORK = "/desk"; // It is only in memory.
const FOR_MARKING = SITE.desk.map((name) => here(SITE.kit + name));
const nameOf = (url) => url.split("/").pop();
const fetchBlob = async (url) => new Blob([await fetchBytes(url)]);

// A hand-in's worker, which the page puts in a sandbox. Only text is taken from it.
class Sandbox {
  static count = 0;
  static open = new Set();
  static isCancelled = false;

  constructor(given) {
    const { port1, port2 } = new MessageChannel();
    Object.assign(this, { number: ++Sandbox.count, port: port1, unread: [], isAlive: true });
    this.port.onmessage = ({ data }) => this.hear(data);
    Sandbox.open.add(this);
    self.postMessage({ open: this.number }, [port2]);
    this.send(given);
  }

  send(message) {
    this.port.postMessage(message);
  }

  hear(line) {
    const isFair = typeof line === "string" && line.length <= LONGEST_REPLY && this.unread.length < MOST_UNREAD;
    this.unread.push(isFair ? line : "crash");
    if (!isFair || line === "memory") this.stop();
    this.wake?.();
  }

  async nextLine(seconds) {
    if (this.isAlive && !this.unread.length && !Sandbox.isCancelled) {
      let timer;
      await new Promise((wake) => ([this.wake, timer] = [wake, setTimeout(wake, Math.min(seconds * 1000, 2 ** 31 - 1))]));
      clearTimeout(timer);
    }
    if (Sandbox.isCancelled) return "cancelled";
    return this.unread.shift() ?? (this.isAlive ? "time" : "crash");
  }

  stop() {
    this.isAlive = false;
    this.port.close();
    Sandbox.open.delete(this);
    self.postMessage({ close: this.number });
  }
}

// What is fetched never depends on a hand-in, so no server can learn anything about one.
async function packForSandboxes({ pyodide, wheels }) {
  const runtime = Object.fromEntries(await Promise.all(RUNTIME.map(async (url) => [nameOf(url), await fetchBlob(url)])));
  const extras = [];
  for (const url of BOOKS) extras.push([`${bookFolder(pyodide)}/${nameOf(url)}`, await fetchBlob(url)]);
  // A hand-in that needs one of these, when it has not come, is "not marked here".
  for (const url of addressesOf(pyodide, SITE.later)) await fetchBlob(url).then((blob) => extras.push([`/wheels/${nameOf(url)}`, blob]), () => {});
  const first = new Sandbox({ runtime, wheels, extras });
  const snapshot = await new Promise((resolve, reject) => {
    first.hear = (data) => (data.snapshot ? resolve(data) : reject(new Error(`Python ${JSON.parse(data).fault}`)));
    setTimeout(() => reject(new Error("A Python for students' work did not start.")), SECONDS_TO_START * 1000);
  });
  Sandbox.open.delete(first); // It stays, since the browser shares its compiled code with the rest.
  return { runtime, ...snapshot };
}

async function startDesk(home) {
  const pyodide = await startPyodide();
  const { FS } = pyodide;
  const wheels = await Promise.all([...addressesOf(pyodide, ["ipython"]), ...FOR_MARKING].map(fetchBlob));
  for (const wheel of wheels) pyodide.unpackArchive(await wheel.arrayBuffer(), "zip", { extractDir: pyodide._api.sitePackages });
  FS.mkdirTree(home);
  FS.mount(FS.filesystems.IDBFS, {}, home);
  const sync = (isReading) => new Promise((resolve) => FS.syncfs(isReading, resolve)).then((error) => error && self.postMessage({ isNotKept: true }));
  let kept = sync(true);
  await kept;
  const vault = new Vault(FS, `${home}/sealed`);
  const keep = (key, text) => (kept = kept.then(() => vault.lock(key, text)).catch(() => self.postMessage({ isNotKept: true })).then(() => sync(false)));
  // News waits for the saving before it, so all that the page shows would survive a closed tab.
  const post = (news) => (kept = kept.then(() => self.postMessage(news)));
  FS.mkdirTree(WORK);
  const say = (text) => void post(withContents(FS, JSON.parse(text)));
  const unlock = (key) => kept.then(() => vault.unlock(key));
  const desk = pyodide.pyimport("hourglass.site.desk.marking_desk").desk_in_a_browser(WORK, say, (key, text) => void keep(key, text), unlock);
  return { pyodide, wheels, desk, post, save: () => (kept = kept.then(() => sync(false))) };
}

function withContents(FS, news) {
  const { pages = [], downloads = [] } = news.results ?? {};
  return { ...news, contents: Object.fromEntries([...pages, ...downloads].map((name) => [name, FS.readFile(`marked/${name}`)])) };
}

let [started, packed] = [null, null];

const JOBS = {
  async open({ desk, save }, { home }) {
    try {
      await desk.open.callPromising(home);
    } finally {
      save();
    }
  },

  async change({ pyodide: { FS }, desk }, { field = "", added = [], removed = [], settings }) {
    const unread = (path) => () => Promise.reject(new Error(`${path} could not be read, so nothing was added. Try again.`));
    const contents = await Promise.all(added.map(([path, file]) => file.arrayBuffer().catch(unread(path))));
    for (const name of removed) desk.remove(field, name);
    for (const [number, [path, file]] of added.entries()) {
      const [top, ...inside] = path.split("/");
      const place = `${WORK}/arriving/${inside.length ? `folder ${top}` : number}/${path}`;
      FS.mkdirTree(place.replace(/\/[^/]*$/, ""));
      FS.writeFile(place, new Uint8Array(contents[number]), { canOwn: true });
      FS.utime(place, file.lastModified, file.lastModified); // Of two exam papers, the later counts.
    }
    await desk.change.callPromising(JSON.stringify(settings), field);
  },

  async mark(python) {
    const { pyodide, desk } = python;
    packed ??= await packForSandboxes(python).catch(async (error) => Promise.reject(new Error(await explain(error, [...RUNTIME, ...BOOKS]))));
    await loadBooks(pyodide);
    const jobs = Math.min(navigator.hardwareConcurrency || 1, Math.ceil(navigator.deviceMemory ?? MOST_JOBS), MOST_JOBS);
    try {
      await desk.mark.callPromising(async (megabytes) => !Sandbox.isCancelled && new Sandbox({ ...packed, megabytes }), jobs);
    } finally {
      for (const sandbox of Sandbox.open) sandbox.stop();
    }
  },
};

// The last line of a Python error holds the words for the teacher.
const wordsOf = (error) => (error.type ? error.message.split(`\n${error.type}: `).pop().trim() : error.message);

async function carryOut({ job, ...details }) {
  started ??= startDesk(details.home).catch(async (error) => {
    throw new Error(await whyNoPython(error, [...RUNTIME, ...FOR_MARKING]));
  });
  let post = (news) => self.postMessage(news);
  try {
    const python = await started;
    post = python.post;
    await JOBS[job](python, details);
    post({ ended: job });
  } catch (error) {
    post({ ended: job, failed: wordsOf(error) });
  }
}

let queue = Promise.resolve();
self.onmessage = ({ data }) => {
  Sandbox.isCancelled = data.job === "stop";
  if (Sandbox.isCancelled) for (const sandbox of Sandbox.open) sandbox.wake?.();
  else queue = queue.then(() => carryOut(data));
};
