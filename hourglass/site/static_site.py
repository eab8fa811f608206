"""Builds a JupyterLite site that holds the lessons, and needs no install cell.

The wheels are packed from this environment, and so are the widgets' front ends. The two halves of
each widget library therefore match, and the build needs no network.
"""

import hashlib
import importlib.metadata
import importlib.util
import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from urllib.parse import quote, urljoin

from hourglass.classroom.course_file import Course
from hourglass.classroom.files import write_whole
from hourglass.classroom.jupyter_settings import OVERRIDES
from hourglass.classroom.lessons_folder import LessonState, adopt, course_of, update_folder
from hourglass.classroom.materials.handouts import Seeds
from hourglass.classroom.syllabus import syllabus_of
from hourglass.classroom.web_page import file_text
from hourglass.display.scene import Json
from hourglass.engine.search import opening_book
from hourglass.site.build_record import VERSIONS, BuildRecord
from hourglass.site.desk.pages import write_desk
from hourglass.site.first_game import THROWS, packed_first_game
from hourglass.site.front_page import front_page
from hourglass.site.lesson_page import lesson_page
from hourglass.site.site_packages import (
    FIRST,
    LATER,
    RUNTIME,
    bundle_pyodide,
    pack_lessons,
    pack_wheel,
)
from hourglass.site.sites_course import listed_parts, without_pages_for_edited_copies

# distribution -> module
WHEELS = {
    "hourglass-kit": "hourglass",
    "anywidget": "anywidget",
    "comm": "comm",
    "ipywidgets": "ipywidgets",
    "psygnal": "psygnal",
    "typing-extensions": "typing_extensions",
}
# Only marking needs these.
DESK_WHEELS = {
    "beautifulsoup4": "bs4",
    "soupsieve": "soupsieve",
    "pyyaml": "yaml",
    "jinja2": "jinja2",
    "markupsafe": "markupsafe",
}
KERNEL = "@jupyterlite/pyodide-kernel-extension"
FRONT_ENDS = (KERNEL, "@jupyter-widgets/jupyterlab-manager", "anywidget")
KERNEL_WHEELS = ("piplite", "pyodide_kernel", "ipykernel")
# The kernel would fetch these one by one. It leaves alone any that it is told are there.
PRELOADED_PACKAGES = [
    "micropip",
    "piplite",
    "ipykernel",
    "comm",
    "pyodide-kernel",
    "jedi",
    "ipython",
]
APPS = ["notebooks", "tree", "lab"]
SECONDS_BETWEEN_SAVES = 5
# JupyterLite's own worker, but with Python starting at once. head_start.js runs it.
WORKER = 'import "{}";\nimport {{ loadPyodide }} from "./python.js";\nloadPyodide();\n'
LOADERS = {  # Each with the files that it is made of.
    "python.js": ["site/python.js"],
    "play_worker.js": ["site/play_worker.js"],
    "desk_worker.js": ["site/desk/vault.js", "site/desk/desk_worker.js"],
}
HERE = Path(__file__).parent


def _front_end(name: str) -> Path:
    from jupyter_core.paths import jupyter_path

    for folder in jupyter_path("labextensions"):
        if Path(folder, name, "package.json").is_file():
            return Path(folder, name)
    raise ValueError(f"The front end {name} is not installed. Install Hourglass again.")


def build_site(
    folder: Path,
    *,
    student: bool = False,
    pyodide: Path | None = None,
    answers: bool | None = None,
    course: Path | None = None,
) -> list[str]:
    """Build the site in a new or empty folder, or over an earlier build. Returns any warnings.

    Lessons in its `files` folder that have been edited are kept, and so are any others put there.
    Without `answers`, the lessons are students' copies, and the teachers' page has no keys.
    A choice that is not made is as it was in the earlier build.
    """
    if not importlib.util.find_spec("jupyterlite_pyodide_kernel"):
        raise ValueError(
            "This needs the site extra, and Python 3.11 or later. "
            'In a checkout of Hourglass, run: python -m pip install -e ".[site]"'
        )
    others = [path for path in folder.glob("*") if not path.name.startswith(".")]
    if others and not (folder / VERSIONS).is_file():
        raise ValueError(f"{folder} holds other files, so nothing was written. Name a new folder.")
    chosen = course_of(folder / "files", course)
    syllabus_of(chosen)  # It names any exercise that cannot be set.
    record = BuildRecord(folder, answers=answers)
    if pyodide is None and (folder / "hourglass/pyodide").is_dir():
        pyodide = folder / "hourglass/pyodide"
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        ours, built = scratch / "ours", scratch / "built"
        warnings = (
            bundle_pyodide(pyodide, ours / "pyodide", scratch / "download") if pyodide else []
        )
        settings = _add_python(ours, chosen)

        # This goes first, so that a build that is cut off knows its own folder next time.
        pinned = [*WHEELS, "jupyterlab-widgets", "jupyterlite-core", "jupyterlite-pyodide-kernel"]
        versions = {name: importlib.metadata.version(name) for name in pinned}
        record.save()
        write_whole(folder / VERSIONS, json.dumps(versions, indent=1))
        warnings += update_lessons(
            folder / "files", chosen, student=student or not record.test_seed
        )
        parts = listed_parts(chosen, folder / "files")
        chosen = without_pages_for_edited_copies(chosen, folder / "files")

        for lesson in chosen.lessons:
            write_whole(ours / f"pages/{lesson.name}.html", lesson_page(lesson, chosen))
        _run_jupyterlite(scratch / "lite", folder / "files", built, is_bundled=bool(pyodide))
        shutil.copytree(ours, built / "hourglass")
        for app in APPS:
            _add_notice(built / app / "index.html", app, chosen)
        _add_offline(built / "service-worker.js", settings["offline"])
        write_whole(built / "index.html", front_page(chosen, parts, settings))
        write_desk(
            built,
            chosen,
            parts,
            Seeds(test=record.test_seed),
        )
        record.add(built)
        _publish(built, folder)
        record.delete_what_is_not_in(built)
    return warnings + chosen.remarks


def update_lessons(files: Path, course: Course, *, student: bool) -> list[str]:
    """Returns a warning about any that are left alone."""
    # A site built by release b21b2a6 has no ledger. This file holds its lessons' digests.
    adopt(files, json.loads((HERE / "first_release.json").read_bytes()))
    left = update_folder(files, course, student=student, kernel="python").get(
        LessonState.LEFT_ALONE
    )
    return [f"In files/: {LessonState.LEFT_ALONE.said_of(left)}"] if left else []


def _add_python(ours: Path, course: Course) -> Json:
    """The kit's own files, in a folder that is named for their content, and their loaders."""
    kit = ours / "kit"
    kit.mkdir(parents=True)
    shared = [pack_wheel(name, module, kit).name for name, module in WHEELS.items()]
    for name in KERNEL_WHEELS:
        shutil.copy(next(_front_end(KERNEL).glob(f"static/pypi/{name}-*.whl")), kit)
    for_lessons = sorted(path.name for path in kit.glob("*.whl"))
    for_marking = [pack_wheel(name, module, kit).name for name, module in DESK_WHEELS.items()]
    pack_lessons(kit / "lessons.zip", course)
    for book in opening_book.FOLDER.glob("*.book"):
        shutil.copy(book, kit)
    for throw in range(THROWS):
        (kit / f"first-game-{throw}.bin").write_bytes(packed_first_game(throw))
    constants = importlib.import_module("jupyterlite_pyodide_kernel.constants")
    digest = hashlib.sha256(constants.PYODIDE_CDN_URL.encode())
    for path in sorted([*kit.iterdir(), *ours.glob("pyodide/pyodide-lock.json")]):
        digest.update(path.read_bytes())
    version = digest.hexdigest()[:12]
    pyodide = "pyodide/" if (ours / "pyodide").exists() else f"{constants.PYODIDE_CDN_URL}/"
    modules = [urljoin("hourglass/", pyodide + name) for name in RUNTIME if name.endswith(".mjs")]
    settings = {
        "version": version,
        "pyodide": pyodide,
        "runtime": [*RUNTIME, "pyodide-lock.json"],
        "offline": ["./", "hourglass/play_worker.js", *modules],
        "kit": f"kit-{version}/",
        "wheels": for_lessons,
        "desk": [*shared, *for_marking, "lessons.zip"],
        "books": sorted(path.name for path in kit.glob("*.book")),
        "firstGames": sorted(path.name for path in kit.glob("first-game-*")),
        "first": FIRST,
        "later": LATER,
    }
    kit.rename(ours / f"kit-{version}")
    start = f"const [SITE, ADDRESS] = [{json.dumps(settings)}, import.meta.url];"
    for loader, parts in LOADERS.items():
        write_whole(ours / loader, "\n".join([start, file_text("site/fetching.js", *parts)]))
    for script in "notice.js", "lesson_buttons.js", "pupils_work.js", "head_start.js":
        shutil.copy(HERE / script, ours)
    write_whole(
        ours / "lesson_page.js", file_text("widgets/frontend/elements.js", "site/lesson_page.js")
    )
    worker = next(_front_end(KERNEL).glob("static/comlink.worker.*.js")).name
    write_whole(ours / "worker.js", WORKER.format(f"../extensions/{KERNEL}/static/{worker}"))
    return settings


def _add_offline(service_worker: Path, paths: list[str]) -> None:
    theirs = service_worker.read_text(encoding="utf-8")
    ours = f'"use strict";\nconst OFFLINE = {json.dumps(paths)};\n{file_text("site/offline.js")}'
    write_whole(service_worker, ours + theirs)


def _run_jupyterlite(lite: Path, files: Path, built: Path, *, is_bundled: bool) -> None:
    shutil.copytree(files, lite / "files", ignore=shutil.ignore_patterns(".*"))
    kernel = {
        "pyodideUrl": "./hourglass/python.js",
        "disablePyPIFallback": is_bundled,
        "loadPyodideOptions": {"packages": PRELOADED_PACKAGES},
    }
    page = {
        "appName": "Hourglass",
        "exposeAppInBrowser": True,
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": {
            "@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": SECONDS_BETWEEN_SAVES},
            **json.loads(OVERRIDES.read_bytes()),
        },
    }
    build = {
        "apps": APPS,
        "no_sourcemaps": True,
        "ignore_sys_prefix": ["federated_extensions"],
        "federated_extensions": [str(_front_end(name)) for name in FRONT_ENDS],
        "output_dir": str(built),
    }
    settings = {"jupyter-lite-schema-version": 0, "jupyter-config-data": page}
    (lite / "jupyter-lite.json").write_text(json.dumps(settings))
    (lite / "jupyter_lite_config.json").write_text(json.dumps({"LiteBuildConfig": build}))
    command = [sys.executable, "-m", "jupyterlite_core", "build"]
    run = subprocess.run(command, cwd=lite, capture_output=True, text=True)
    if run.returncode:
        raise ValueError(
            f"JupyterLite could not build the site:\n{(run.stdout + run.stderr)[-2000:]}"
        )


def _add_notice(index: Path, app: str, course: Course) -> None:
    names = [quote(each.path.name) for each in course.lessons]
    reading = json.dumps([f"{each}.ipynb" for each in course.reading]).replace("<", "\\u003c")
    scripts = f"<script>const COURSE = {json.dumps(names)}, READING = {reading};</script>"
    scripts += '<script defer src="../hourglass/notice.js"></script>'
    scripts += '<script type="module" src="../hourglass/lesson_buttons.js"></script>'
    if app != "tree":  # An address that names no lesson opens the first.
        address = f"?path={names[0]}"
        redirect = f'location.search || history.replaceState(null, "", "{address}")'
        scripts += f'<script>{redirect}</script><script src="../hourglass/head_start.js"></script>'
    if app == "notebooks":
        scripts += '<script src="../hourglass/lesson_page.js"></script>'
    write_whole(index, index.read_text(encoding="utf-8").replace("<head>", f"<head>{scripts}", 1))


def _publish(built: Path, folder: Path) -> None:
    """Each file is replaced whole, after those that it leads to. So the site works throughout."""
    files = [path.relative_to(built) for path in built.rglob("*") if path.is_file()]
    leads_to_others = (*LOADERS, "jupyter-lite.json", "index.html")
    for path in sorted(
        files, key=lambda path: [path.name == name for name in leads_to_others[::-1]]
    ):
        content, target = (built / path).read_bytes(), folder / path
        # A file that is left alone keeps its date, so browsers need not fetch it again.
        if path.parts[0] != "files" and not (target.is_file() and target.read_bytes() == content):
            write_whole(target, content)
    for old in folder.glob("hourglass/kit-*"):
        if not (built / old.relative_to(folder)).exists():
            shutil.rmtree(old)
