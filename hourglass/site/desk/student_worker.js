// One hand-in's Python. It can fetch nothing, so desk_worker.js sends it all that it needs.
// It answers with text: a line from host.py, or one word for why Python has gone.

const MEGABYTE = 2 ** 20;
const SANDBOX = "hourglass.site.desk.sandbox";

const asModule = (blob) => import(new FileReaderSync().readAsDataURL(new Blob([blob], { type: "text/javascript" })));
const bytesOf = (blob) => new Uint8Array(new FileReaderSync().readAsArrayBuffer(blob));

// A snapshot is a copy of Python's memory, which saves importing the kit again. It and the names
// that start with "_" are not Pyodide's public ones, so the site is pinned to one version.
async function startPython({ runtime, snapshot }) {
  const realFetch = self.fetch;
  self.fetch = async (url) => new Response(runtime[String(url).split("/").pop()], { headers: { "Content-Type": "application/wasm" } });
  const { loadPyodide } = await asModule(runtime["pyodide.mjs"]);
  const { default: create } = await asModule(runtime["pyodide.asm.mjs"]);
  // Pyodide does not make room for a snapshot by itself.
  async function createPyodideModule(settings) {
    const module = await create(settings);
    if (snapshot) module.growMemory(snapshot.size);
    return module;
  }
  const pyodide = await loadPyodide({
    indexURL: "https://nowhere.invalid/",
    createPyodideModule,
    env: { PYTHONHASHSEED: "0" }, // So that a set has one order, whenever it is run.
    stdout() {},
    stderr() {},
    ...(snapshot ? { _loadSnapshot: bytesOf(snapshot) } : { _makeSnapshot: true }),
  });
  self.fetch = realFetch;
  return pyodide;
}

// Python's own memory is one array that grows. Its files are kept outside that, so they count too.
function limitMemory(pyodide, megabytes, giveUp) {
  let inFiles = 0;
  const check = (more) => pyodide._module.HEAPU8.length + inFiles + more > megabytes * MEGABYTE && giveUp("memory");
  const [memory, disk] = [WebAssembly.Memory.prototype, pyodide.FS.filesystems.MEMFS];
  const [grow, expand] = [memory.grow, disk.expandFileStorage];
  memory.grow = function (pages) {
    check(Number(pages) * 2 ** 16);
    return grow.call(this, pages);
  };
  disk.expandFileStorage = (file, size) => {
    inFiles += Math.max(0, size - file.usedBytes);
    check(0);
    expand.call(disk, file, size);
  };
}

async function start(given, port) {
  const pyodide = await startPython(given);
  for (const wheel of given.wheels) pyodide.unpackArchive(bytesOf(wheel), "zip", { extractDir: pyodide._api.sitePackages });
  for (const [path, blob] of Object.entries(given.files)) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytesOf(blob), { canOwn: true });
  }
  if (!given.snapshot) {
    pyodide.runPython(`__import__("importlib").import_module("${SANDBOX}").warm_up()`);
    return port.postMessage(new Blob([pyodide.makeMemorySnapshot()]));
  }
  const send = (line) => port.postMessage(line);
  const giveUp = (error) => send(/call stack|too much recursion/.test(error) ? "stack" : "crash");
  const sandbox = pyodide.pyimport(SANDBOX);
  sandbox.open_up();
  limitMemory(pyodide, given.megabytes, send);
  pyodide._api.on_fatal = giveUp;
  return (line) => sandbox.serve.callPromising(line, send).catch(giveUp);
}

self.onmessage = ({ ports: [port] }) => {
  port.onmessage = ({ data }) => {
    const started = start(data, port);
    started.catch((error) => port.postMessage(JSON.stringify({ kind: "crash", fault: `said “${String(error).slice(-500)}”`, lacks: [] })));
    port.onmessage = async ({ data: line }) => (await started)(line);
  };
};
