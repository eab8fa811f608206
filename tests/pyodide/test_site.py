"""The site in Chromium, with a real Python in it."""

import contextlib
import os
import shutil
import subprocess
import sys
import time

import nbformat
import pytest
from jupyterlite_pyodide_kernel.constants import PYODIDE_CDN_URL
from playwright.sync_api import expect, sync_playwright

import hourglass as hg
from hourglass.classroom.lessons_folder import notebooks
from hourglass.cli.command import main
from hourglass.matches.share_links import write_link
from hourglass.site.static_site import build_site
from tests.browser.lab import FLAGS, Notebook, Panel, find_chromium, free_port, serving
from tests.hosts.conftest import ROOT
from tests.test_lessons import with_solutions

MINUTES = 60_000
RUNAWAYS = [
    "def f(p):\n    return f(p)",
    "@cache\ndef f(p):\n    return -f(p)",
    "@cache\ndef f(p):\n    return max(-f(p) for move in p.legal_moves)",
    "def f(p):\n    return max(p.legal_moves, key=lambda move: sum(map(f, [p])))",
]


@pytest.fixture(scope="module")
def site(pyodide, tmp_path_factory):
    folder = tmp_path_factory.mktemp("host") / "school" / "course"
    build_site(folder, student=True, pyodide=pyodide)
    return folder


@pytest.fixture
def page(tmp_path):
    """A page in a profile of its own, which has a disk cache as a student's browser does."""
    with sync_playwright() as playwright:
        options = {"executable_path": find_chromium(), "args": FLAGS}
        context = playwright.chromium.launch_persistent_context(tmp_path / "profile", **options)
        yield context.new_page()
        context.close()


def opened(page, site_url, name="01_play.ipynb"):
    page.goto(f"{site_url}/notebooks/index.html?path={name}")
    notebook = Notebook(page, None)
    notebook.wait_for_kernel()
    return notebook


def run_the_first_cell(notebook):
    notebook.page.locator(".jp-CodeCell .cm-content").first.click()
    notebook.page.keyboard.press("Shift+Enter")
    return notebook.panel()


def downloaded(page, name):
    page.evaluate("name => { window.prompt = () => name }", name)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    return download.value


@pytest.mark.parametrize("body", ["pass", "print('hi')", "display(hg)", "print('x' * 10**6)"])
def test_stop_ends_a_loop_and_keeps_the_last_edit(site, page, body):
    with serving(site) as url:
        notebook = opened(page, url)
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"import hourglass as hg\nwhile True: {body}")
        page.get_by_role("button", name="▶ Run").click()
        if body != "pass":
            expect(page.locator(".jp-CodeCell").first).to_contain_text("the rest is hidden")
        page.get_by_role("button", name="■ Stop").click()
        expect(page.locator("#hourglass-notice")).to_contain_text("Stopped")
        assert notebook.python("print(1 + 1)") == "2"
        page.reload()
        expect(page.locator(".jp-CodeCell").first).to_contain_text(f"while True: {body}")


def test_a_download_carries_a_name_that_marking_finds(site, page, tmp_path):
    with serving(site) as url:
        notebook = opened(page, url)
        assert downloaded(page, " Zoë  O'Neil ").suggested_filename == "Zoë O'Neil - 01_play.ipynb"
        page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(99)")
        page.get_by_role("link", name="lesson 2").last.click()
        page.wait_for_url("**02_hot_cells.ipynb")
        notebook.wait_for_kernel()
        with page.expect_download() as download:  # From the File menu, and it does not ask again.
            notebook.command("docmanager:download")
        download.value.save_as(tmp_path / "class" / download.value.suggested_filename)
        assert len(page.context.pages) == 2  # The blank one that the browser starts with, and this.
    (path,) = (tmp_path / "class").iterdir()
    assert nbformat.read(path, 4).metadata.authors == [{"name": "Zoë O'Neil"}]
    assert main(["mark", str(path.parent), "--out", str(tmp_path / "marks")]) == 0
    assert "Zoë O'Neil" in (tmp_path / "marks/marks.csv").read_text(encoding="utf-8-sig")


def test_the_play_page_fetches_the_book_only_for_horseshoe(site, page):
    asked, board = [], Panel(page.locator("#game"))
    with serving(site, on_request=asked.append) as url:
        page.goto(url)
        board.play_to_the_end(typing=True)
        expect(page.locator(".question")).to_contain_text("Why were four cells closed?")
        page.wait_for_function("navigator.serviceWorker.controller")
        Notebook(page, None).wait_for(lambda: any("ipython-" in path for path in asked))
        assert not any(path.endswith(".book") for path in asked)
    page.goto("about:blank")
    page.goto(f"{url}/index.html#horseshoe")
    expect(page.locator("#waiting")).to_contain_text("could not be fetched")
    page.get_by_role("link", name="Play", exact=True).click()
    board.button("Play again").click()
    board.says("Easy played")


def test_a_forgotten_tab_does_not_write_over_newer_work(site, page):
    with serving(site) as url:
        pages = page, page.context.new_page()
        for each in pages:
            each.goto(f"{url}/#challenges")
            expect(each.locator("#waiting")).to_be_empty()
        first, second = (Panel(each.locator("#game")) for each in pages)
        first.click("T3")
        expect(first.root).to_contain_text("Passed: 1 of 7")
        second.root.get_by_label("Challenge").select_option(index=2)
        expect(second.root.locator(".hg-heading")).to_contain_text("Make a fork")
        page.reload()
        expect(page.locator("#waiting")).to_be_empty()
        expect(first.root.locator(".hg-heading")).to_have_text("Make a forkYou are XPassed: 1 of 7")


def test_links_on_the_play_page(site, page):
    board, name = Panel(page.locator("#game")), "<img src=x onerror=alert(1)>"
    drawn = write_link("position", hg.Game.from_drawing("###\n###", name=name).position())
    with serving(site.parent) as url:
        page.goto(f"{url}/course/#{drawn}")
        expect(board.root.locator(".hg-heading")).to_have_text(name)
        page.goto(f"{url}/course/#{drawn[:-3]}")
        expect(page.locator("#waiting")).to_contain_text("This link is damaged")
        page.goto(f"{url}/course/#horseshoe")
        board.root.get_by_label("Level").select_option("Two people")
        for cell in "T2", "T3", "T5", "M1":
            board.click(cell)
            board.says(f"played {cell}")
        board.root.get_by_text("Share").click()
        page.goto(board.root.get_by_role("textbox", name="as a puzzle").input_value())
        expect(board.root).to_contain_text("X to play and win")
        board.type("hint")
        board.says("Win in 23 plies")


def test_a_first_visit_and_a_second_to_a_newer_site(site, pyodide, page, tmp_path):
    own, sizes, outside = shutil.copytree(site, tmp_path / "host/course"), [], []
    with serving(own.parent, sizes) as url:
        page.context.on(
            "request", lambda r: r.url.startswith((url, "blob", "data")) or outside.append(r)
        )
        notebook = opened(page, f"{url}/course")
        assert len(run_the_first_cell(notebook).play_to_the_end(typing=False)) >= 5
        assert notebook.python("print(hg.solve(hg.HORSESHOE.position('t2 t3 t5 m1')))").endswith(
            "23 plies"
        )
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.insert_text(" # my own work")
        page.wait_for_timeout(7000)  # It saves by itself.

        lesson = own / "files/01_play.ipynb"
        lesson.write_text(lesson.read_text().replace("Can you beat", "A newer title: can you beat"))
        build_site(own, pyodide=pyodide)
        sizes.clear()
        notebook = opened(page, f"{url}/course")
        assert notebook.python("import hourglass as hg; print(hg.solve(hg.HORSESHOE))") == "draw"
        assert max(sizes) < 200_000 and not outside
        assert "# my own work" in downloaded(page, "Ann").path().read_text()


def test_work_from_the_first_releases_site_is_kept(pyodide, page, tmp_path):
    if not any(pyodide.glob("matplotlib-*.whl")):
        pytest.skip("Set HOURGLASS_PYODIDE to a folder that has matplotlib.")
    archive, old, site = tmp_path / "old.zip", tmp_path / "old", tmp_path / "host/course"
    subprocess.run(["git", "archive", "--output", archive, "b21b2a6"], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, old)
    build = [sys.executable, "-m", "hourglass", "site", site, "--student", "--pyodide", pyodide]
    subprocess.run(build, cwd=old, check=True)
    for path in site.rglob("*"):  # A host's dates are to the second, and this site is an old one.
        os.utime(path, (time.time() - 60,) * 2)
    with serving(site.parent) as url:
        page.goto(f"{url}/course/lab/index.html?path=01_play.ipynb")
        notebook = Notebook(page, None)
        notebook.wait_for_kernel()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.insert_text(" # my own work")
        notebook.command("docmanager:save")
        page.goto("about:blank")

        assert build_site(site, pyodide=pyodide) == []
        page.goto(f"{url}/course/")
        page.get_by_role("link", name="Start here").click()
        notebook.wait_for_kernel()
        expect(page.locator(".jp-CodeCell").first).to_contain_text("# my own work")
        assert len(run_the_first_cell(notebook).play_to_the_end(typing=False)) >= 5
        opened(page, f"{url}/course", "02_hot_cells.ipynb")
        cells = page.evaluate("jupyterapp.shell.currentWidget.content.model.cells.length")
        assert cells == len(nbformat.read(notebooks()[2], 4).cells)


def test_runaway_recursion_leaves_the_kernel_alive(site, page):
    with serving(site) as url:
        notebook = opened(page, url)
        notebook.python("import hourglass as hg\nfrom functools import cache")
        for code in RUNAWAYS:
            assert "recursion" in notebook.python(f"{code}\nf(hg.HOURGLASS.position())")
            assert "✗" in notebook.python("print(hg.exercises.minimax.check(f))")
        assert notebook.python("print(1 + 1)") == "2"


def test_with_a_stand_in_for_pyodides_host(pyodide, page, tmp_path):
    build_site(tmp_path / "course", student=True)
    loader = tmp_path / "course/hourglass/python.js"
    assert PYODIDE_CDN_URL in loader.read_text()
    with serving(pyodide, headers={"Access-Control-Allow-Origin": "*"}) as other_host:
        loader.write_text(loader.read_text().replace(PYODIDE_CDN_URL, other_host))
        with serving(tmp_path) as url:
            run_the_first_cell(opened(page, f"{url}/course")).play_to_the_end(typing=True)


@contextlib.contextmanager
def nginx(root, home, more_types):
    """Debian's own list of types, which lacks .mjs."""
    port, config = free_port(), home / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid {home}/pid; events {{}} http {{ access_log off;"
        f" include /etc/nginx/mime.types; types {{ {more_types} }} default_type"
        " application/octet-stream;"
        f" server {{ listen 127.0.0.1:{port}; root {root}; }} }}"
    )
    with subprocess.Popen(["nginx", "-c", config, "-e", home / "errors"]) as server:
        time.sleep(1)
        try:
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()


@pytest.mark.skipif(not shutil.which("nginx"), reason="nginx is not installed.")
def test_behind_nginx_under_a_sub_path(site, page, tmp_path):
    with nginx(site.parents[1], tmp_path, "") as url:
        page.goto(f"{url}/school/course/")
        page.get_by_role("link", name="Start here").click()
        expect(page.locator("#hourglass-notice")).to_contain_text(
            "serve .mjs files as text/javascript"
        )
    with nginx(site.parents[1], tmp_path, "text/javascript mjs;") as url:
        run_the_first_cell(opened(page, f"{url}/school/course")).play_to_the_end(typing=False)


@pytest.fixture(scope="module")
def solved_site(pyodide, tmp_path_factory):
    if not any(pyodide.glob("matplotlib-*.whl")):
        pytest.skip("Set HOURGLASS_PYODIDE to a folder that has matplotlib.")
    folder = tmp_path_factory.mktemp("solved")
    build_site(folder, student=True, pyodide=pyodide)
    for path in folder.glob("files/*.ipynb"):
        notebook = nbformat.read(path, 4)
        with_solutions(notebook)
        nbformat.write(notebook, path)
    build_site(folder, pyodide=pyodide)
    return folder


@pytest.mark.parametrize("lesson", notebooks(), ids=lambda path: path.stem)
def test_a_lesson_runs_with_its_solutions(solved_site, page, lesson):
    page.set_default_timeout(15 * MINUTES)
    with serving(solved_site) as url:
        opened(page, url, lesson.name).run_all()
        cells = page.evaluate("jupyterapp.shell.currentWidget.content.model.toJSON().cells")
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert not [
        each for each in outputs if "error" in each["output_type"] or each.get("name") == "stderr"
    ]
    count = len(with_solutions(nbformat.read(lesson, 4)))
    assert f"Passed so far: {count} of {count}" in str(outputs[-1])
    assert any("image/png" in each.get("data", {}) for each in outputs)
