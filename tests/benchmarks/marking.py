"""Marks copies of lesson 5, of mixed quality: python -m tests.benchmarks.marking [COPIES]"""

import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path

import nbformat

import hourglass as hg
from hourglass import cli
from hourglass.classroom.lessons_folder import notebooks
from tests.classroom.hand_in import marks_in
from tests.test_lessons import exercises_in

from .timing import peak_megabytes, seconds

SLIPS = [
    ("-value", "value"),
    ("best = -1", "best = 0"),
    ("if not", "if"),
    ("return -1", "return 1"),
]
KINDS = {
    "all": 6,
    "required": 4,
    "half": 3,
    "slip": 4,
    "blank": 1,
    "error": 1,
    "hangs": 1,
}  # In twentieths.


def hand_in(kind, number, rng):
    work = nbformat.read(notebooks()[5], 4)
    count = {"all": 5, "half": 2, "blank": 0}.get(kind, 4)
    slip = rng.choice(SLIPS) if kind == "slip" else ("", "")
    for cell, check in exercises_in(work)[:count]:
        answer = getattr(hg.exercises, check[1]).solution().code.replace(*slip)
        cell.source = (
            f"# Copy {number}\n{re.sub('move(?!s)', f'move_{number}', answer)}\n{check[0]}"
        )
    trouble = {"error": "input()", "hangs": "while True:\n    pass"}.get(kind, f"copy = {number}")
    work.cells.insert(9, nbformat.v4.new_code_cell(trouble))
    return nbformat.writes(work)


if __name__ == "__main__":
    copies, rng = int((sys.argv[1:] or [120])[0]), random.Random(0)
    kinds = [kind for kind, share in KINDS.items() for _ in range(share)]
    with tempfile.TemporaryDirectory() as home:
        for number in range(copies):
            kind = kinds[number % len(kinds)]
            folder = Path(home, "in", f"{kind} {number}")
            folder.mkdir(parents=True)
            (folder / "work.ipynb").write_text(hand_in(kind, number, rng), encoding="utf-8")
        taken = seconds(lambda: cli.main(["mark", f"{home}/in", "--out", f"{home}/out", "--yes"]))
        rows = marks_in(Path(home, "out"))
    print(sorted(Counter((name.split()[0], row["total"]) for name, row in rows.items()).items()))
    print(f"{copies} notebooks in {taken:.0f} s. The marker peaks at {peak_megabytes():.0f} MB.")
