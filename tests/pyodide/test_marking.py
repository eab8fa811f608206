"""Every lesson, untouched, half done and solved, gets the same marks on the page as by command."""

import re

import nbformat
import pytest
from playwright.sync_api import sync_playwright

from hourglass.classroom.lessons_folder import notebooks
from hourglass.site.static_site import build_site
from tests.browser.desk import DeskPage
from tests.browser.lab import FLAGS, find_chromium, serving
from tests.classroom.hand_in import marks_in, write
from tests.test_lessons import with_solutions

A_FAILED_FIGURE = r"Before “[^”]*”, the code that starts “hg\.figures[^”]*” [^.]*'matplotlib'\."


def copies(path):
    blank, solved, half = (nbformat.read(path, 4) for _ in range(3))
    with_solutions(solved)
    with_solutions(half)
    half.cells[len(half.cells) // 2 :] = blank.cells[len(half.cells) // 2 :]
    made = {"Blank": blank, "Half": half, "Solved": solved}
    return {f"{name} {path.stem}/a.ipynb": nbformat.writes(made[name]) for name in made}


@pytest.mark.parametrize("lessons", [slice(0, 9), slice(9, None)], ids=["early", "late"])
def test_the_page_and_the_command_agree_on_every_lesson(lessons, pyodide, run, tmp_path):
    for path in notebooks()[lessons]:
        write(tmp_path / "in", copies(path))
    build_site(tmp_path / "site", student=True, pyodide=pyodide)
    with sync_playwright() as playwright, serving(tmp_path) as url:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        desk = DeskPage(browser.new_context(), f"{url}/site")
        desk.choose("Choose a folder", tmp_path / "in").set(student_level=1, secret="plum")
        desk.mark().download("marks", tmp_path / "page")
    words = "--out", tmp_path / "out", "--student-level", 1, "--secret", "plum"
    assert run("mark", tmp_path / "in", *words)[0] == 0
    by_page, by_command = marks_in(tmp_path / "page"), marks_in(tmp_path / "out")
    if not any(pyodide.glob("matplotlib-*.whl")):  # The page then notes the figure that failed.
        for row in by_page.values():
            row["notes"] = re.sub(A_FAILED_FIGURE, "", row["notes"]).strip()
    assert by_page == by_command
