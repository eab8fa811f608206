// Starts Python in the kernel's worker. JupyterLite takes this file for Pyodide's own loader.
// static_site.py puts fetching.js in front of it.

const page = new BroadcastChannel(`hourglass ${here(".")}`);
const tell = (kind, words = "") => page.postMessage({ kind, words });

// Lesson 1's first cell. It needs no figure and no book, so it does not wait for them.
const ONLY_A_BOARD = /^\s*(import hourglass as hg\s*)?(hg\.play\(\)\s*)?$/;
const KERNEL = "hourglass.site.browser_kernel";

// Pyodide only logs a package that fails to load.
async function load(pyodide, packages) {
  const errors = [];
  await pyodide.loadPackage(packages, { messageCallback: () => {}, errorCallback: (words) => errors.push(words) });
  if (errors.length) throw new Error(errors.join(" "));
}

async function loadTheRest(pyodide) {
  tell("waiting", "Fetching the figures and the opening book. This happens once.");
  pyodide.pyimport(KERNEL).restore_the_installer();
  const failure = (await Promise.allSettled([loadBooks(pyodide), load(pyodide, SITE.later)])).find((each) => each.reason);
  if (!failure) return (tell("ready"), true);
  const urls = [...BOOKS, ...addressesOf(pyodide, SITE.later)];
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
      setTimeout(() => isLoaded || fetchAhead([...addressesOf(pyodide, SITE.later), ...BOOKS]), 5000);
      return [];
    }
    if (!(await (isLoaded ??= loadTheRest(pyodide)))) isLoaded = null;
    return loadImports(code, ...options);
  };
}

async function startPython() {
  const urls = [...RUNTIME];
  try {
    tell("waiting", "Starting Python, step 1 of 3: fetching it.");
    const pyodide = await startPyodide();
    tell("waiting", "Starting Python, step 2 of 3: unpacking the kit.");
    urls.push(...WHEELS, ...addressesOf(pyodide, SITE.first));
    await load(pyodide, [...SITE.first, ...WHEELS]);
    loadTheRestWhenNeeded(pyodide);
    // JupyterLite sets this after we return, to a function that writes only to its log.
    const onFatal = () => tell("failed", "Python has crashed. Choose Kernel, then Restart Kernel, and run the boxes again.");
    Object.defineProperty(pyodide._api, "on_fatal", { get: () => onFatal, set: () => {} });
    tell("waiting", "Starting Python, step 3 of 3: waking it up.");
    pyodide.pyimport(KERNEL).start();
    tell("ready");
    return pyodide;
  } catch (error) {
    tell("failed", await whyNoPython(error, urls));
    throw error;
  }
}

let started;

export function loadPyodide() {
  return (started ??= startPython());
}
