"""Marks the ladder of honest players as projects: python -m tests.benchmarks.project [SECRETS]"""

import sys
import tempfile
from pathlib import Path

from hourglass import cli
from hourglass.classroom.lessons_folder import notebooks
from tests.classroom.hand_in import marks_in, notebook, write
from tests.classroom.honest_players import LADDER

from .timing import seconds

CHECK = "hg.exercises.best_player.check(bot)"


def mark(secret):
    files = {f"in/{name}/15.ipynb": notebook(code, CHECK) for name, code in LADDER.items()}
    files["in/untouched/15.ipynb"] = notebooks()[15].read_bytes()
    with tempfile.TemporaryDirectory() as home:
        write(Path(home), files)
        words = ["mark", f"{home}/in", "--out", f"{home}/out", "--points", "best_player=100"]
        taken = seconds(lambda: cli.main([*words, "--yes", "--secret", secret]))
        marks = {name: row["total"] for name, row in marks_in(Path(home, "out")).items()}
    return f"{secret}, in {taken:.0f} s: {marks}"


if __name__ == "__main__":
    print(*[mark(secret) for secret in sys.argv[1:] or ["plum", "pear", "fig"]], sep="\n")
