"""Writes the page for teachers, with all that it offers, and the page that a class link opens."""

import json
from collections.abc import Iterable
from pathlib import Path
from string import Template
from urllib.parse import quote, urlencode

from hourglass.classroom.files import write_whole
from hourglass.classroom.marking.options import Limits
from hourglass.classroom.materials.shelf import write_shelf
from hourglass.site.front_page import LOGO, site_text, title_of_notebook

FOLDER = "teachers"
LINK_PAGE, LINK_VERSION = "lessons.html", 1
DESK_SCRIPTS = "sandboxes.js", "dropped.js", "class_table.js", "desk.js", "link_maker.js"


def class_link(site: str, notebooks: Iterable[str]) -> str:
    """As link_maker.js makes it."""
    fragment = urlencode([("v", LINK_VERSION), *(("open", Path(each).stem) for each in notebooks)])
    return f"{site}{LINK_PAGE}#{fragment}"


def _text(*names: str) -> str:
    return "\n".join(site_text(f"desk/{name}") for name in names)


def _page(template: str, settings: object, scripts: Iterable[str], **parts: object) -> str:
    data = json.dumps(settings).replace("<", "\\u003c")
    return Template(_text(template)).substitute(
        logo=f"data:image/svg+xml,{quote(LOGO)}",
        style=_text("../page.css", "desk.css"),
        script=f"const PAGE = {data};\n{_text('../elements.js', *scripts)}",
        **parts,
    )


def write_desk(site: Path, notebooks: list[Path], *, answers: bool) -> None:
    lessons = {each.stem: title_of_notebook(each) for each in notebooks}
    settings = {"lessons": lessons, "linkPage": LINK_PAGE, "linkVersion": LINK_VERSION}
    write_whole(site / LINK_PAGE, _page("route.html", settings, ["route.js"]))
    desk = _page(
        "desk.html",
        settings | {"studentWorker": _text("student_worker.js")},
        DESK_SCRIPTS,
        materials=write_shelf(site / FOLDER, answers=answers),
        **Limits()._asdict(),
    )
    write_whole(site / FOLDER / "index.html", desk)
