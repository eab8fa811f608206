import subprocess
from pathlib import Path

from playwright.sync_api import sync_playwright

from hourglass.static_site import build_site
from tests.browser.lab import FLAGS, Notebook, find_chromium, serving

HERE = Path(__file__).parent


def test_the_engine_and_the_checker_pass_their_tests(pyodide, test_tools):
    words = [
        "-q",
        "--tb=short",
        "tests/engine",
        "tests/exercises",
        "-k",
        "not standard_library",
    ]  # That one starts a process.
    run = subprocess.run(
        ["node", HERE / "run.mjs", pyodide, HERE.parent.parent, test_tools, *words],
        capture_output=True,
        text=True,
    )
    print(run.stdout[-6000:], run.stderr[-2000:])
    assert run.returncode == 0 and " passed" in run.stdout


def test_a_game_in_the_site_with_no_other_host(pyodide, tmp_path):
    warnings = build_site(tmp_path / "course", student=True, pyodide=pyodide)
    assert len(warnings) == 1 and "lacks matplotlib" in warnings[0]
    with serving(tmp_path) as url, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium(), args=FLAGS).new_page()
        page.on("console", lambda message: print(message.text[:300]))
        notebook, elsewhere = Notebook(page, None), []
        page.context.route(
            lambda to: not to.startswith(url),
            lambda r: (elsewhere.append(r.request.url), r.abort()),
        )
        page.goto(f"{url}/course/")
        notebook.wait_for_kernel()
        page.locator(".jp-CodeCell .cm-content").first.click()
        page.keyboard.press("Shift+Enter")
        assert len(notebook.panel().play_to_the_end(typing=False)) >= 5
        assert elsewhere == []
