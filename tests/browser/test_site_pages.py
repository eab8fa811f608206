"""The site's front page and its lessons, with a real Python in them."""

import nbformat
import pytest
from playwright.sync_api import expect

import hourglass as hg
from hourglass.matches.share_links import write_link
from tests.browser.lab import Notebook, Panel, serving
from tests.browser.site_lessons import downloaded, opened
from tests.classroom.test_class_list import listed, names

pytestmark = pytest.mark.slow
RUNAWAYS = [
    "def f(p):\n    return f(p)",
    "@cache\ndef f(p):\n    return -f(p)",
    "@cache\ndef f(p):\n    return max(-f(p) for move in p.legal_moves)",
    "def f(p):\n    return max(p.legal_moves, key=lambda move: sum(map(f, [p])))",
]


@pytest.fixture
def site(host):
    return host / "course"


@pytest.fixture
def page(browser):
    with browser.new_context() as context:
        yield context.new_page()


def test_a_browser_that_keeps_nothing_is_offered_a_tab_of_its_own(site, page):
    page.add_init_script(
        """Object.defineProperty(window, "localStorage", {get() {
            throw new DOMException("Access is denied", "SecurityError");
        }})"""
    )
    with serving(site) as url:
        page.goto(f"{url}/notebooks/index.html?path=01_play.ipynb")
        notice = page.locator("#hourglass-notice")
        expect(notice).to_contain_text("This browser will not keep any work here")
        link = notice.get_by_role("link", name="a tab of its own")
        expect(link).to_have_attribute("href", page.url)


@pytest.mark.parametrize("body", ["pass", "display(hg); print('x' * 10**6)"])
def test_stop_ends_a_loop_and_keeps_the_last_edit(site, page, body):
    with serving(site) as url:
        notebook = opened(page, url, "15_project.ipynb")
        box = page.locator(".jp-CodeCell").nth(1)  # The first is locked.
        box.locator(".cm-content").click()
        page.keyboard.press("Control+a")
        page.keyboard.insert_text(f"import hourglass as hg\nwhile True: {body}")
        page.get_by_role("button", name="▶ Run").click()
        if body != "pass":
            expect(box).to_contain_text("the rest is hidden")
        page.get_by_role("button", name="■ Stop").click()
        expect(page.locator("#hourglass-notice")).to_contain_text("Stopped")
        assert notebook.python("print(1 + 1)") == "2"
        page.reload()
        expect(box).to_contain_text(f"while True: {body}")


def test_a_download_carries_a_name_that_marking_finds(site, page, tmp_path):
    with serving(site) as url:
        notebook = opened(page, url)
        first = downloaded(page, " Zoë  O'Neil ")
        assert first.suggested_filename == "Zoë O'Neil - 01_play.ipynb"
        first.save_as(tmp_path / "class/renamed.ipynb")
        page.evaluate("jupyterapp.shell.currentWidget.content.scrollToItem(99)")
        page.get_by_role("link", name="lesson 2").last.click()
        page.wait_for_url("**02_hot_cells.ipynb")
        notebook.wait_for_kernel()
        with page.expect_download() as download:  # From the File menu, and it does not ask again.
            notebook.command("docmanager:download")
        download.value.save_as(tmp_path / "class" / download.value.suggested_filename)
        assert len(page.context.pages) == 1
        page.evaluate("localStorage.clear()")  # As on a namesake's computer.
        downloaded(page, "Zoë O'Neil").save_as(tmp_path / "class/namesake.ipynb")
    nbformat.validate(nbformat.read(tmp_path / "class/renamed.ipynb", 4))
    assert names(listed(tmp_path, source="class")) == [("Zoë O'Neil", 1), ("Zoë O'Neil", 2)]


OVERLAPPING_SAVES = """async () => {
    const { context } = jupyterapp.shell.currentWidget;
    const saveAfter = (ms) => new Promise((go) => setTimeout(go, ms)).then(() => context.save());
    await Promise.all(Array.from({ length: 40 }, (_, number) => saveAfter(3 * number)));
    window.hasSaved = true;
}"""


def test_saves_that_overlap_ask_the_student_nothing(site, page):
    with serving(site) as url:
        opened(page, url)
        expect(page.get_by_role("button", name="Download")).to_be_visible()
        page.evaluate(f"void ({OVERLAPPING_SAVES})()")
        page.wait_for_function("window.hasSaved || document.querySelector('.jp-Dialog')")
        assert page.locator(".jp-Dialog").all_inner_texts() == []


def test_the_play_page_fetches_the_book_only_for_horseshoe(site, page, pyodides_host, monkeypatch):
    asked, board = [], Panel(page.locator("#game"))
    monkeypatch.setattr(pyodides_host, "on_request", asked.append)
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
        second.button("3. Make a fork").click()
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


def test_runaway_recursion_leaves_the_kernel_alive(site, page):
    with serving(site) as url:
        notebook = opened(page, url)
        notebook.python("import hourglass as hg\nfrom functools import cache")
        for code in RUNAWAYS:
            assert "recursion" in notebook.python(f"{code}\nf(hg.HOURGLASS.position())")
            assert "✗" in notebook.python("print(hg.exercises.minimax.check(f))")
        assert notebook.python("print(1 + 1)") == "2"
