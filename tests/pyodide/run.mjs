// node run.mjs PYODIDE PROJECT TOOLS [pytest's arguments]: runs pytest inside Pyodide.
// Give a benchmark's module and its arguments instead, to run that.
import { pathToFileURL } from "node:url";

const [home, project, tools, ...words] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(`${home}/pyodide.mjs`));
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/project", project);
pyodide.mountNodeFS("/tools/site-packages", tools);
pyodide.globals.set("words", pyodide.toPy(words));
process.exitCode = pyodide.runPython(`
import os, sys
sys.dont_write_bytecode = True
sys.path.insert(0, "/tools/site-packages")
os.chdir("/project")
if words[0].startswith("tests.benchmarks."):
    import runpy
    sys.path.insert(0, "/project")
    sys.argv = words
    runpy.run_module(words[0], run_name="__main__")
    status = 0
else:
    import pytest
    status = pytest.main(["-o", "addopts=--import-mode=importlib", "-p", "no:cacheprovider", "-p", "no:faulthandler", "--capture=sys", *words])
int(status)
`);
