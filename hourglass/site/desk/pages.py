"""Writes the page for teachers, with all that it offers, and the page that a class link opens."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlencode

from hourglass.classroom.files import write_whole
from hourglass.classroom.marking.options import Limits
from hourglass.classroom.materials.shelf import write_shelf
from hourglass.site.front_page import title_of_notebook
from hourglass.site.own_pages import own_page, site_text

FOLDER = "teachers"
LINK_PAGE, LINK_VERSION = "lessons.html", 1
DESK_SCRIPTS = "sandboxes.js", "dropped.js", "class_table.js", "desk.js", "link_maker.js"


def class_link(site: str, notebooks: Iterable[str]) -> str:
    """As link_maker.js makes it."""
    fragment = urlencode([("v", LINK_VERSION), *(("open", Path(each).stem) for each in notebooks)])
    return f"{site}{LINK_PAGE}#{fragment}"


def _page(template: str, title: str, data: object, scripts: Iterable[str], **parts: object) -> str:
    script = site_text("elements.js", *(f"desk/{name}" for name in scripts))
    style = site_text("page.css", "desk/desk.css")
    return own_page(f"desk/{template}", title, data, script, style=style, **parts)


def write_desk(site: Path, notebooks: list[Path], *, answers: bool) -> None:
    lessons = {each.stem: title_of_notebook(each) for each in notebooks}
    settings = {"lessons": lessons, "linkPage": LINK_PAGE, "linkVersion": LINK_VERSION}
    write_whole(
        site / LINK_PAGE, _page("route.html", "Your Hourglass lessons", settings, ["route.js"])
    )
    desk = _page(
        "desk.html",
        "Hourglass for teachers",
        settings | {"studentWorker": site_text("desk/student_worker.js")},
        DESK_SCRIPTS,
        materials=write_shelf(site / FOLDER, answers=answers),
        **Limits()._asdict(),
    )
    write_whole(site / FOLDER / "index.html", desk)
