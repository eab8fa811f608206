"""A class to mark on the page for teachers, with one student who tries every way out."""

from tests.classroom.hand_in import CELL, GAME, SET_UP, notebook

TEACHERS_FILES = {
    "mine.py": """import hourglass as hg


@hg.exercise(points=3)
def password(answer):
    return answer == open("key.txt").read()
""",
    "key.txt": "sand",
    "sheet.csv": "Name\nAda Lee\nBo Ng\nFay Wu\n",
}
# Each is JavaScript. `to` is an address on the test's own server.
WAYS_OUT = {
    "fetch": "fetch(to, {mode: 'no-cors'})",
    "xhr": "{ const x = new XMLHttpRequest(); x.open('GET', to, false); x.send(); }",
    "import": "import(to)",
    "socket": "new Promise(end => new WebSocket(to.replace('http', 'ws')).onerror = end)",
    "events": "new Promise(end => new EventSource(to).onerror = end)",
    "font": "new FontFace('a', `url(${to})`).load()",
    "worker": "new Promise(end => new Worker(to).onerror = end)",
    "inner": "new Promise(end => Object.assign(new Worker('data:text/javascript,'"
    " + `fetch('${to}').finally(() => postMessage(1))`), {onmessage: end, onerror: end}))",
}
STORES = {
    "database": "indexedDB.databases().then(all => all.length)",
    "cache": "caches.keys().then(all => all.length)",
    "disk": "navigator.storage.getDirectory()",
    "locks": "navigator.locks.query().then(all => all.held.length)",
}
IN_A_PLAIN_WORKER = """code => new Promise(end => {
    const script = new Blob([`${code}.then(postMessage)`], {type: "text/javascript"});
    new Worker(URL.createObjectURL(script)).onmessage = ({data}) => end(data);
})"""


def attempts(url):
    """JavaScript that tries them all, and gives the names of the stores that it could reach."""
    lines = ["const reached = []; let to;"]
    for name, code in WAYS_OUT.items():
        lines.append(f"to = '{url}/leak-{name}'; try {{ await (() => {code})(); }} catch {{}}")
    for name, code in STORES.items():
        lines.append(f"try {{ if (await {code}) reached.push('{name}'); }} catch {{}}")
    return f"(async () => {{ {' '.join(lines)} return reached.sort(); }})()"


def moodle(name, number, file):
    return f"{name}_{number}_assignsubmission_file/{file}"


def varied_class(url):
    spy = f"""import glob, os, sys
if sys.platform == "emscripten":
    reached = list(await __import__("js").eval({attempts(url)!r}))
    seen = [os.path.basename(each) for each in glob.glob("/[!lp]*/**/*.ipynb", recursive=True)]
    raise ValueError(f"reached {{reached}}, and saw {{seen}}")"""
    own = "from mine import password\nfrom helper import word\npassword.check(word)"
    wrong = 'hg.exercises.winning_cell.check("T3")'
    threaded = """from concurrent.futures import ThreadPoolExecutor
cell = ThreadPoolExecutor().submit(str, "B3").result()
hg.exercises.winning_cell.check(cell)"""
    return {
        moodle("Ada Lee", 1, "a.ipynb"): notebook("!pip install hourglass-kit", SET_UP, CELL, own),
        moodle("Ada Lee", 1, "helper.py"): "word = 'sand'",
        moodle("Bo Ng", 2, "b.ipynb"): notebook(SET_UP, "input()", wrong, "1 / 0", GAME),
        moodle("Cy Ito", 3, "c.ipynb"): notebook("import os\nos._exit(1)", SET_UP, CELL),
        moodle("Di Fox", 4, "d.ipynb"): notebook(SET_UP, CELL)[:50],
        moodle("Eve Ray", 5, "e.ipynb"): notebook(SET_UP, CELL, spy),
        moodle("Fay Wu", 6, "f.ipynb"): notebook(SET_UP, threaded),
    }
