// Starts Python in the kernel's worker. JupyterLite takes this file for Pyodide's own loader.
// static_site.py puts SITE in front of it: where Pyodide is, and which files the kit adds.

const here = (path) => new URL(path, import.meta.url).href;
const HOME = here(SITE.pyodide);
const page = new BroadcastChannel(`hourglass ${here(".")}`);
const tell = (kind, words = "") => page.postMessage({ kind, words });

// Lesson 1's first cell. It needs no figure and no book, so it does not wait for them.
const ONLY_A_BOARD = /^\s*(import hourglass as hg\s*)?(hg\.play\(\)\s*)?$/;
const KERNEL = "hourglass.site.browser_kernel";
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
  if (await store) await caches.delete(`hourglass ${here(".")} ${SITE.version}`); // In case it holds a bad copy.
  const faults = await Promise.all(urls.map(faultWith));
  return faults.find(Boolean) ?? `The browser said: ${error.message ?? error}`;
}

// Pyodide only logs a package that fails to load.
async function load(pyodide, packages) {
  const errors = [];
  await pyodide.loadPackage(packages, { messageCallback: () => {}, errorCallback: (words) => errors.push(words) });
  if (errors.length) throw new Error(errors.join(" "));
}

function addressesOf(pyodide, names) {
  const { packages } = pyodide.lockfile;
  const wanted = new Set(names);
  for (const name of wanted) for (const other of packages[name].depends) wanted.add(other.toLowerCase().replaceAll("_", "-"));
  return [...wanted].map((name) => HOME + packages[name].file_name);
}

async function loadTheRest(pyodide) {
  tell("waiting", "Fetching the figures and the opening book. This happens once.");
  const books = SITE.books.map(async (name) => {
    const reply = await fetchOnce(here(SITE.kit + name));
    if (!reply.ok) throw new Error(`${name} could not be fetched`);
    const content = new Uint8Array(await reply.arrayBuffer());
    const folder = pyodide.pyimport("hourglass.engine.search.opening_book").FOLDER.toString();
    pyodide.FS.mkdirTree(folder);
    pyodide.FS.writeFile(`${folder}/${name}`, content);
  });
  pyodide.pyimport(KERNEL).restore_the_installer();
  const failure = (await Promise.allSettled([...books, load(pyodide, SITE.later)])).find((each) => each.reason);
  if (!failure) return (tell("ready"), true);
  const urls = [...SITE.books.map((name) => here(SITE.kit + name)), ...addressesOf(pyodide, SITE.later)];
  tell("failed", `Boards will work, but figures or Horseshoe will not. Pass this to whoever runs the network: ${await explain(failure.reason, urls)}`);
  return false;
}

// The kernel awaits this before every cell, which makes it the place to wait for the rest.
function loadTheRestWhenNeeded(pyodide) {
  const loadImports = pyodide.loadPackagesFromImports.bind(pyodide);
  let isLoaded = null;
  pyodide.loadPackagesFromImports = async (code, ...options) => {
    if (ONLY_A_BOARD.test(code)) {
      // Download them while the game is played. Unpacking them would hold up its moves.
      const urls = [...addressesOf(pyodide, SITE.later), ...SITE.books.map((name) => here(SITE.kit + name))];
      setTimeout(async () => {
        for (const url of isLoaded ? [] : urls) await fetchOnce(url).then((reply) => reply.arrayBuffer(), () => {});
      }, 5000);
      return [];
    }
    if (!(await (isLoaded ??= loadTheRest(pyodide)))) isLoaded = null;
    return loadImports(code, ...options);
  };
}

// Pyodide waits for ever if some of its files fail. So when it is slow, look at them.
function unlessAFileIsAtFault(start, urls) {
  return new Promise((resolve, reject) => {
    const look = async () => (await Promise.all(urls.map(faultWith))).some(Boolean) && reject(new Error("A file did not arrive."));
    const timer = setTimeout(look, 15_000);
    start.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

async function startPython() {
  self.fetch = fetchOnce;
  const wheels = SITE.wheels.map((name) => here(SITE.kit + name));
  const urls = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"].map((name) => HOME + name);
  try {
    tell("waiting", "Starting Python, step 1 of 3: fetching it.");
    const start = import(urls[0]).then((real) => real.loadPyodide({ indexURL: HOME }));
    const pyodide = await unlessAFileIsAtFault(start, urls);
    tell("waiting", "Starting Python, step 2 of 3: unpacking the kit.");
    urls.push(...wheels, ...addressesOf(pyodide, SITE.first));
    await load(pyodide, [...SITE.first, ...wheels]);
    loadTheRestWhenNeeded(pyodide);
    // JupyterLite sets this after we return, to a function that writes only to its log.
    const onFatal = () => tell("failed", "Python has crashed. Choose Kernel, then Restart Kernel, and run the boxes again.");
    Object.defineProperty(pyodide._api, "on_fatal", { get: () => onFatal, set: () => {} });
    tell("waiting", "Starting Python, step 3 of 3: waking it up.");
    pyodide.pyimport(KERNEL).start();
    tell("ready");
    return pyodide;
  } catch (error) {
    tell("failed", `Python could not start. Pass this to whoever runs the network or this site: ${await explain(error, urls)}`);
    throw error;
  }
}

let started;

export function loadPyodide() {
  return (started ??= startPython());
}
