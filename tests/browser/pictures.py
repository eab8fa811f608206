"""Remakes the README's pictures: a screenshot from real JupyterLab, and the animated fork."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

import hourglass as hg
from tests.browser.lab import FLAGS, Lab, find_chromium
from tests.brute import FORK_GAME

IMAGES = Path(__file__).resolve().parents[2] / "docs" / "images"

if __name__ == "__main__":
    hg.figures.gif(hg.HOURGLASS.position(FORK_GAME), IMAGES / "fork.gif", overwrite=True)
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        lab = Lab(Path(home))
        try:
            browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
            name = lab.write(
                f"import hourglass as hg\nhg.play(moves='{FORK_GAME[:17]}', hints=True)"
            )
            board = lab.open(browser, name).run_all().panel().root
            board.evaluate("root => root.style.width = '740px'")
            board.screenshot(path=IMAGES / "board.png")
        finally:
            lab.stop()
