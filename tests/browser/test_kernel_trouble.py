"""Restarts, shutdowns, lost connections, reloads and reopened notebooks, in real JupyterLab."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.brute import FORK_GAME

pytestmark = pytest.mark.slow

EVERY_KIND = [
    "hg.play(level=None)",
    "hg.design()",
    "hg.widgets.puzzles()",
    f"hg.replay('{FORK_GAME}')",
    "hg.widgets.line_picker()",
    "hg.widgets.alpha_beta(hg.HOURGLASS.position('t1 t2 t3 t4 w2 b1 w3'))",
    "hg.widgets.shrinking_tree(hg.HOURGLASS.position('t1 t2'))",
]


def panels(book):
    return [book.panel(index) for index in range(len(EVERY_KIND))]


def poke(panel):
    """Try to change it, and say whether it then looks the same."""
    cells = panel.root.locator("[data-cell][aria-disabled=false]:visible")
    slider, before = panel.root.get_by_role("slider"), panel.marks()
    if slider.count():
        step = slider.input_value()
        panel.button("Next").click()
        return slider.input_value() == step
    if not cells.count():
        nodes = panel.root.locator(".hg-tree").inner_text()
        panel.button("Next").click()
        return panel.root.locator(".hg-tree").inner_text() == nodes
    cells.first.click()
    return panel.root.locator(".hg-cell .hg-mark:visible").count() == len(before)


def do_some_work(book):
    board, designer, puzzles, replay, *_ = panels(book)
    board.click("W2")
    board.says("played W2")
    designer.click("B1")
    designer.says("Added B1")
    puzzles.button("Next puzzle").click()
    puzzles.says("Stop the fork")
    replay.button("Take over here").click()
    replay.says("Your turn")
    return puzzles.marks(), replay.marks()


def carry_on(book, puzzle_marks, replay_marks):
    board, designer, puzzles, replay, *_ = panels(book)
    for panel in board, designer, puzzles, replay:
        expect(panel.button("Start afresh")).to_be_visible()
    assert board.violations() == []
    assert (board.marks(), puzzles.marks()) == ({"W2": "X"}, puzzle_marks)
    expect(designer.cell("B1")).to_have_attribute("aria-pressed", "true")
    replay.says("Carrying on")
    assert replay.marks() == replay_marks


def wait_for_the_stills(book, words):
    book.wait_for(lambda: all(word in json.dumps(book.save()) for word in words))


@pytest.mark.parametrize(
    ("action", "said"),
    [
        ("restartKernel", "has restarted"),
        pytest.param("shutdown", "has shut down", marks=pytest.mark.slow),
    ],
)
def test_every_kind_says_that_python_has_gone(notebook, action, said):
    book = notebook(*EVERY_KIND)
    every = panels(book)
    book.session(action)
    for panel in every:
        panel.says(said)
        assert poke(panel)
        panel.says(said)
    assert every[0].violations() == []


def test_work_that_was_never_saved_outlasts_a_restart(notebook):
    book = notebook(*EVERY_KIND)
    work = do_some_work(book)
    book.session("restartKernel")
    book.panel(3).says("Run All Cells")
    book.run_all()
    expect(book.page.locator(".hg-dead")).to_have_count(0)
    carry_on(book, *work)


def test_shift_enter_commits_a_guess_and_its_cell_keeps_it_through_an_error(notebook):
    book = notebook('hg.guess("random wins", "The result")')
    question = book.panel()
    box = question.root.get_by_role("textbox", name="Guess")
    box.fill("49 %")
    box.press("Shift+Enter")
    question.says("You said 49.")
    book.command("notebook:clear-all-cell-outputs")
    (saved,) = book.save()["cells"][0]["metadata"]["hourglass"].values()
    assert saved["work"]["guess"] == "49 %"
    book.page.evaluate("localStorage.clear()")
    book.run_all().panel().says("You said 49.")


def test_a_reload_then_a_save_then_another_computer(notebook, lab, browser):
    book = notebook(*EVERY_KIND)
    panels(book)
    book.save()
    book.reload()
    work = do_some_work(book)
    assert not any(poke(panel) for panel in panels(book)[6:])
    wait_for_the_stills(book, ["X has W2", "# # # .", "You took over", '"index": 1'])
    assert "widgets" not in book.save()["metadata"]
    book.session("shutdown")
    book.page.goto("about:blank")

    elsewhere = lab.open(browser, book.path.name, height=1000 * len(EVERY_KIND))
    page = elsewhere.page
    board = page.locator(".hg-still").first  # The other widgets' marks are random.
    expect(board.get_by_role("img", name=re.compile("X has W2"))).to_be_visible()
    expect(page.locator(".hg-still pre").first).to_have_text("W2")
    expect(page.get_by_text("Choose Run All Cells for the live board").first).to_be_visible()
    expect(page.get_by_text("Error displaying widget").first).to_be_attached()
    expect(page.locator(":text('Error displaying widget'):visible")).to_have_count(0)
    carry_on(elsewhere.run_all(), *work)
    page.context.close()


def test_a_board_that_was_scrolled_out_of_sight_plays_on(notebook):
    book = notebook("hg.play(level=None)", *["print('\\n' * 20)"] * 12, height=800)
    scroll = "place => jupyterapp.shell.currentWidget.content.scrollToItem(place)"
    book.page.evaluate(scroll, 0)
    board = book.panel()
    board.click("T1")
    board.says("played T1")
    book.page.evaluate(scroll, 10)
    expect(board.root).not_to_be_in_viewport()
    book.page.evaluate(scroll, 0)
    board.click("T2")
    board.says("played T2")
    expect(book.page.locator(".hg-still")).to_be_hidden()


def test_an_untrusted_notebook_after_a_reload(notebook):
    book = notebook("hg.play(level=None)")
    book.panel().click("W2")
    wait_for_the_stills(book, ["X has W2"])
    saved = book.save()
    saved["metadata"]["changed"] = "so that its signature no longer holds"
    book.path.write_text(json.dumps(saved))
    book.reload()
    expect(book.page.get_by_role("img", name=re.compile("X has W2"))).to_be_visible()
    board = book.run_all().panel()
    board.button("Start afresh").click()
    expect(board.button("Bring it back")).to_be_visible()
    assert board.marks() == {}


def test_a_busy_kernel_shows_no_move_until_it_is_played(notebook, tmp_path):
    gate = tmp_path / "go"
    book = notebook(
        f"""import os, time
board = hg.play(level=None)
def wait(*_):
    while not os.path.exists({str(gate)!r}):
        time.sleep(0.05)
board.screen.set_hints = wait
board"""
    )
    board = book.panel()
    board.root.get_by_label("Hints").click()  # A busy kernel's box does not stay ticked.
    board.click("T1")
    board.says("busy")
    assert board.root.locator(".hg-cell .hg-mark").count() == 0
    gate.touch()
    board.says("played T1")


def test_it_goes_on_when_the_connection_returns(notebook):
    book = notebook("hg.play(seed=1)")
    board = book.panel()
    board.click("T1")
    board.says("You played T1")
    # The kernel's socket is closed, and no new one opens until the test allows it.
    book.page.evaluate(
        """() => {
            const kernel = jupyterapp.shell.currentWidget.sessionContext.session.kernel;
            const open = kernel._createSocket;
            kernel._createSocket = () => {};
            window.mend = () => (kernel._createSocket = open)();
            kernel._ws.close();
        }"""
    )
    board.says("connection to Python is lost")
    board.click("B4")
    assert "B4" not in board.marks() or board.marks()["B4"] == "O"
    book.page.evaluate("mend()")
    board.says("Medium played")
