import subprocess
from pathlib import Path

HERE = Path(__file__).parent


def test_the_engine_and_the_checker_pass_their_tests(pyodide, test_tools):
    words = [
        "-q",
        "--tb=short",
        "tests/engine",
        "tests/runner",
        "tests/matches",
        "tests/checker",
        "tests/course/test_exercises.py",
        "tests/course/test_algorithms.py",
    ]
    run = subprocess.run(
        ["node", HERE / "run.mjs", pyodide, HERE.parent.parent, test_tools, *words],
        capture_output=True,
        text=True,
    )
    print(run.stdout[-6000:], run.stderr[-2000:])
    assert run.returncode == 0 and " passed" in run.stdout
