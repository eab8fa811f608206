"""The time to the first move in a site, with a cold cache. The sites take turns.

python -m tests.benchmarks.site SITE [SITE ...]   (each built with --student --pyodide)
"""

import sys
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import expect, sync_playwright

from tests.browser.lab import FLAGS, Notebook, find_chromium, serving

ROUNDS = 5


def first_move(playwright, site):
    """The seconds from opening lesson 1 until Python has taken a move, and the bytes fetched."""
    sizes = []
    with serving(site, sizes) as url:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS)
        page = browser.new_page()
        page.set_default_timeout(180_000)
        start = time.perf_counter()
        page.goto(f"{url}/notebooks/index.html?path=01_play.ipynb")
        notebook = Notebook(page, None)
        notebook.wait_for_kernel()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        page.locator(".hourglass [data-cell=T1]").click()
        expect(notebook.panel().status).to_contain_text("played", timeout=180_000)
        taken, fetched = time.perf_counter() - start, sum(sizes)
        browser.close()
    return taken, fetched


if __name__ == "__main__":
    sites = [Path(site) for site in sys.argv[1:]]
    with sync_playwright() as playwright:
        rounds = [[first_move(playwright, site) for site in sites] for _ in range(ROUNDS)]
    for site, results in zip(sites, zip(*rounds, strict=True), strict=True):
        times, sizes = zip(*results, strict=True)
        spread = f"{min(times):.1f} to {max(times):.1f}"
        print(f"{site}: {median(times):.1f} s ({spread}), {median(sizes) / 1e6:.0f} MB")
