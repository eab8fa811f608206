"""From a click in real JupyterLab to the painted mark, and to Python's confirmation of it."""

import tempfile
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from tests.browser.lab import FLAGS, Lab, find_chromium
from tests.brute import FORK_GAME

TIMED_CLICK = """async cell => {
    const until = async seen => {
        while (!seen()) await new Promise(requestAnimationFrame);
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        return performance.now() - start;
    };
    const start = performance.now();
    cell.click();
    return Promise.all([
        until(() => cell.querySelector(".hg-mark")),
        until(() => cell.classList.contains("hg-taken")),
    ]);
}"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        lab, times = Lab(Path(home)), []
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
            board = (
                lab.open(browser, lab.write("import hourglass as hg\nhg.play(level=None)"))
                .run_all()
                .panel()
            )
            board.root.page.wait_for_timeout(2000)
            for _ in range(6):
                times += [board.cell(move).evaluate(TIMED_CLICK) for move in FORK_GAME.split()]
                board.button("New game").click()
                board.says("New game")
        finally:
            lab.stop()
    for name, column in zip(("shown", "confirmed"), zip(*times, strict=True), strict=True):
        print(
            f"{name}: median {median(column):.0f} ms, worst {max(column):.0f} ms, of {len(column)}"
        )
