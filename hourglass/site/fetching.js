// Fetches Python for either worker: the lessons' or the play page's. Both use one store of files.
// static_site.py puts two things in front of it: its own ADDRESS, and SITE, which lists the files.
/* global SITE, ADDRESS */
/* exported explain, whyNoPython, fetchAhead, loadBooks, startPyodide, addressesOf, WHEELS */

const here = (path) => new URL(path, ADDRESS).href;
const HOME = here(SITE.pyodide);
const RUNTIME = SITE.runtime.map((name) => HOME + name);
const WHEELS = SITE.wheels.map((name) => here(SITE.kit + name));
const BOOKS = SITE.books.map((name) => here(SITE.kit + name));
const realFetch = self.fetch.bind(self);

// The name of each large file changes with its content, so a stored copy is never stale.
async function openStore() {
  const prefix = `hourglass ${here(".")} `;
  for (const name of await caches.keys()) if (name.startsWith(prefix) && name !== prefix + SITE.version) await caches.delete(name);
  return caches.open(prefix + SITE.version);
}

const store = openStore().catch(() => null); // A private window, or plain http, may have none.

async function fetchOnce(wanted, options) {
  const url = String(wanted.url ?? wanted);
  const kept = url.startsWith(HOME) || url.startsWith(here(SITE.kit)) ? await store : null;
  const found = await kept?.match(url);
  if (found) return found;
  const reply = await realFetch(wanted, options);
  // A school's filter may answer with a page of its own, which must not be kept.
  const isTheFile = reply.status === 200 && !reply.headers.get("Content-Type")?.includes("html");
  if (isTheFile) kept?.put(url, reply.clone()).catch(() => {});
  return reply;
}

// Words for whoever runs the network, or nothing if this file arrives as it should.
async function faultWith(url) {
  const { host, pathname } = new URL(url);
  const name = pathname.split("/").pop();
  let reply;
  try {
    reply = await realFetch(url, { cache: "reload", signal: AbortSignal.timeout(20_000) });
  } catch {
    return `This browser cannot reach ${host}. Please allow that host, for ${url}`;
  }
  const type = reply.headers.get("Content-Type") ?? "no type";
  reply.body?.cancel();
  if (!reply.ok) return `${host} answers "${reply.status}" for ${url} The file is missing, or a filter blocks it.`;
  if (type.includes("html")) return `${host} sends a web page in place of ${url} A filter may be blocking it.`;
  if (name.endsWith(".mjs") && !type.includes("javascript")) {
    return `${host} sends ${name} as ${type}. Please serve .mjs files as text/javascript. In nginx, add "text/javascript mjs;" to mime.types.`;
  }
  if (name.endsWith(".wasm") && !type.includes("wasm")) return `${host} sends ${name} as ${type}. Please serve .wasm files as application/wasm.`;
  return "";
}

async function explain(error, urls) {
  const faults = await Promise.all(urls.map(faultWith));
  // If the network is sound, a stored copy may be the bad one. Otherwise they are needed offline.
  for (const url of faults.some(Boolean) ? [] : urls) await (await store)?.delete(url);
  return faults.find(Boolean) ?? `The browser said: ${error.message ?? error}`;
}

async function whyNoPython(error, urls) {
  return `Python could not start. Pass this to whoever runs the network or this site: ${await explain(error, urls)}`;
}

function addressesOf(pyodide, names) {
  const { packages } = pyodide.lockfile;
  const wanted = new Set(names);
  for (const name of wanted) for (const other of packages[name].depends) wanted.add(other.toLowerCase().replaceAll("_", "-"));
  return [...wanted].map((name) => HOME + packages[name].file_name);
}

// Pyodide waits for ever if some of its files fail. So when it is slow, look at them.
function unlessAFileIsAtFault(start, urls) {
  return new Promise((resolve, reject) => {
    const isAtFault = async (url) => !(await (await store)?.match(url)) && faultWith(url);
    const look = async () => (await Promise.all(urls.map(isAtFault))).some(Boolean) && reject(new Error("A file did not arrive."));
    const timer = setTimeout(look, 15_000);
    start.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

function startPyodide() {
  self.fetch = fetchOnce;
  const options = { indexURL: HOME, env: { HOURGLASS_SITE: here("..") } };
  const start = import(`${HOME}pyodide.mjs`).then((real) => real.loadPyodide(options));
  return unlessAFileIsAtFault(start, RUNTIME);
}

async function fetchBytes(url) {
  const reply = await fetchOnce(url);
  if (!reply.ok) throw new Error(`${url} could not be fetched`);
  return new Uint8Array(await reply.arrayBuffer());
}

const bookFolder = (pyodide) => pyodide.pyimport("hourglass.engine.search.opening_book").FOLDER.toString();

async function loadBooks(pyodide) {
  const folder = bookFolder(pyodide);
  pyodide.FS.mkdirTree(folder);
  for (const url of BOOKS) pyodide.FS.writeFile(`${folder}/${url.split("/").pop()}`, await fetchBytes(url));
}

// One at a time, into the store. What fails now is fetched again when it is needed.
async function fetchAhead(urls) {
  for (const url of urls) await fetchBytes(url).catch(() => {});
}
