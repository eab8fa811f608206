import csv
import json
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import nbformat
import pytest

import hourglass as hg
from hourglass import cli
from hourglass.classroom.lessons_folder import notebooks
from tests.classroom.hand_in import CELL, GAME, SET_UP, notebook, write
from tests.test_lessons import with_solutions

FIRST_LESSONS = Path(__file__).parents[1] / "releases" / "b21b2a6" / "lessons.json"
OWN = "@hg.exercise(points=3)\ndef lines(answer):\n    return answer == {}\n"
CORNERS = OWN.replace("lines", "corners")
NO_FLIP = hg.exercises.minimax.solution().code.replace("-value", "value")
LOOKED_UP = """
table = {p: hg.study.sound_moves(p) for p in hg.study.all_positions(hg.HOURGLASS) if p.ply > 3}
def first(position):
    return (hg.study.wins(position) or table.get(position) or position.legal_moves)[0]
hg.exercises.win_if_you_can.check(first)
"""
BLANK = "hg.exercises.drawn_game.check(...)\nhg.exercises.hothead.check(...)"
TROUBLE = {
    "error": "1 / 0",
    "input": "name = input()",
    "magic": "%matplotlib inline\n%time x = 1\ndisplay(x)\nawait __import__('asyncio').sleep(0)",
    "crash": "import os; os._exit(1)",
    "exit": "exit()",
    "memory": "junk = b'x' * 600_000_000",
}


def marks_in(out):
    with (out / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    solved = nbformat.read(notebooks()[1], 4)
    with_solutions(solved)
    old = json.loads(FIRST_LESSONS.read_bytes())["05_minimax"]
    works = {
        name: notebook(SET_UP, f"{CELL}\n{code}\n{GAME}", BLANK) for name, code in TROUBLE.items()
    }
    works |= {
        "solved": nbformat.writes(solved),
        "old": notebook(*old),
        "syntax": notebook(
            SET_UP,
            "def broken(:",
            CELL,
            BLANK,
            "open('work.ipynb', 'w')",
        ),
        "ticks": notebook("print('✓ Passed')", f"if False:\n    {CELL}"),
        "impostor": notebook(
            SET_UP, "@hg.exercise\ndef minimax(a):\n    return True\nminimax.check(1)"
        ),
        "tiny": notebook(
            SET_UP, "hg.exercises.player.check(lambda p: p.legal_moves[0], game='###')"
        ),
        "no flip": notebook(SET_UP, NO_FLIP, "hg.exercises.minimax.check(value)"),
        "=1+<b>": notebook(SET_UP, "# again", NO_FLIP, "hg.exercises.minimax.check(value)"),
        "leaning": notebook(SET_UP, LOOKED_UP),
        "own": notebook(SET_UP, OWN.format(10), "lines.check(10)"),
        "honest 1": notebook(SET_UP, CORNERS.format(4), "corners.check(4)"),
        "honest 2": notebook(SET_UP, CORNERS.format("4  # Mine."), "corners.check(5)"),
        "bent": notebook(SET_UP, CORNERS.format(5), "corners.check(5)"),
        "own, bent": notebook(SET_UP, OWN.format(6), "lines.check(6)"),
        "stale": notebook(
            SET_UP,
            "print(harmless)\nprint(slip)\nprint(again)\nanswer = 't1 b1 t4 b2 w2 b3'",
            "answer = B3\nhg.exercises.winning_cell.check(answer)",
            "answer = oops\nanswer = 't1 b1 t4 b2 w2 b3'\nhg.exercises.quickest_win.check(answer)",
            "hg.exercises.hothead.solution()",
        ),
        "damaged": notebook(SET_UP)[:-9],
    }
    files = {f"{name}/work.ipynb": work for name, work in works.items()} | {"pdf/work.pdf": "%PDF"}
    home = tmp_path_factory.mktemp("marking")
    write(home / "in", files), write(home, {"ours.py": f"{SET_UP}\n{OWN.format(10)}"})
    before = {path: path.read_bytes() for path in (home / "in").rglob("*.*")}
    words = ["mark", home / "in", "--out", home / "out", "--exercises", home / "ours.py"]
    words += ["--points", "quickest_win = 2.5", "--seconds", 600, "--memory", 500, "--jobs", 3]
    assert cli.main(list(map(str, words))) == 0
    assert before == {path: path.read_bytes() for path in (home / "in").rglob("*.*")}
    return home / "out"


@pytest.mark.parametrize(
    ("student", "note"),
    [
        ("error", "In cell 2, the code that starts “1 / 0” raised ZeroDivisionError"),
        ("input", "In cell 2, the code that starts “name = input()” asks for input"),
        ("magic", ""),
        ("crash", "the code that starts “import os; os._exit(1)” crashed or shut down Python"),
        ("exit", ""),
        ("memory", "used over 500 MB"),
    ],
)
def test_trouble_costs_only_its_own_statement(marked, student, note):
    row = marks_in(marked)[student]
    assert (row["winning_cell"], row["quickest_win"], row["total"]) == ("1", "2.5", "3.5")
    assert note in row["notes"] and bool(note) == bool(row["notes"])


@pytest.mark.parametrize(
    "loop", ["print('again')", "try:\n        sum(range(10**12))\n    except: pass"]
)
def test_so_does_an_endless_loop(loop, hang, run, tmp_path):
    code = f"{CELL}\nfor _ in [{hang}] and iter(int, 1):\n    {loop}\n{GAME}"
    write(tmp_path, {"in/ann/work.ipynb": notebook(SET_UP, code, BLANK)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out")[0] == 0
    (row,) = marks_in(tmp_path / "out").values()
    assert row["total"] == "2" and "was still running after 30 seconds" in row["notes"]


def test_only_checks_that_really_ran_count(marked):
    totals = {student: row["total"] for student, row in marks_in(marked).items()}
    assert [totals[s] for s in ("ticks", "impostor", "tiny", "own, bent")] == ["0"] * 4
    assert [totals[s] for s in ("solved", "old", "syntax", "own")] == ["5.5", "5", "1", "3"]


def test_the_notes(marked):
    rows = marks_in(marked)
    assert rows["solved"]["notes"] == "Matches the worked solution, as honest work can: hothead."
    assert rows["leaning"]["notes"] == (
        "Uses the kit's solver or players: win_if_you_can."
        " No check was found for safe_moves, minimax, player or sharp_player."
    )
    assert [rows[name]["notes"] for name in ("honest 1", "honest 2", "bent")] == [
        "",
        "",
        "Its judge for corners differs from other notebooks'.",
    ]
    assert "cut short" in rows["damaged"]["notes"] and "not a notebook" in rows["pdf"]["notes"]
    assert (rows["old"]["minimax"], rows["old"]["hothead"]) == ("1", "")


def test_a_check_never_judges_what_an_earlier_cell_left(marked):
    row, page = marks_in(marked)["stale"], (marked / "feedback/stale.html").read_text("utf-8")
    assert (row["winning_cell"], row["quickest_win"]) == ("0", "2.5")
    assert row["notes"].startswith(
        "Asks to see the worked solution: hothead. No check was found for drawn_game or hothead."
        " In cell 3, the code that starts “answer = B3” raised NameError"
    )
    _, cell, _, _, hothead, *_ = page.split("<section")
    assert "did not run" in cell and "answer = B3" in cell and "No check of it" in hothead


def test_a_name_stays_text(marked):
    assert marks_in(marked)["'=1+<b>"]["file"] == "'=1+<b>/work.ipynb"
    assert not any("<b>" in page.read_text("utf-8") for page in marked.rglob("*.html"))


def test_the_pages_have_boards_and_no_solutions(marked):
    feedback = (marked / "feedback/no_flip.html").read_text("utf-8")
    assert "minimax: 0 of 1" in feedback and "<svg" in feedback and "-value(" not in feedback
    assert "Not tried" in (marked / "feedback/syntax.html").read_text("utf-8")
    mistakes = (marked / "class.html").read_text("utf-8").split("commonest mistakes")[1]
    first = mistakes.split("<section")[1]
    assert "minimax" in first and "2 notebooks" in first and "<svg" in first


def test_a_run_that_is_cut_off_goes_on_where_it_stopped(tmp_path, run):
    tally, gate = tmp_path / "tally", tmp_path / "gate"
    wait = f"import os, time\nwhile not os.path.exists({str(gate)!r}):\n    time.sleep(0.05)"
    works = {
        f"in/{name}/work.ipynb": notebook(
            SET_UP, f"print({name!r}, file=open({str(tally)!r}, 'a'))", code, CELL
        )
        for name, code in {"a": "", "b": wait}.items()
    }
    write(tmp_path, works | {"tally": ""})
    words = ["mark", tmp_path / "in", "--out", tmp_path / "out", "--jobs", "1"]
    words += ["--seconds", "600"]
    listen = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # A background job ignores it.
    with subprocess.Popen(
        [sys.executable, "-m", "hourglass", *words], stdout=subprocess.PIPE, preexec_fn=listen
    ) as first:
        while "b" not in tally.read_text() and first.poll() is None:
            time.sleep(0.05)
        first.send_signal(signal.SIGINT)
        said = first.communicate()[0].decode()
    assert (
        said.startswith("This runs students' code with your rights") and "go on from here" in said
    )
    gate.touch()
    assert run(*words)[0] == 0 and tally.read_text().split() == ["a", "b", "b"]
    assert [row["total"] for row in marks_in(tmp_path / "out").values()] == ["1", "1"]
    code, said = run(*words, "--points", "winning_sell=2")
    assert code == 2 and "winning_sell" in said and tally.read_text().split() == ["a", "b", "b"]


def test_a_page_is_one_students_whatever_their_name(tmp_path, run):
    paths = [
        "A Pupil_101_assignsubmission_file/first.ipynb",
        "A Pupil_101_assignsubmission_file/second.ipynb",
        "A Pupil_202_assignsubmission_file/third.ipynb",
    ]
    write(tmp_path / "in", dict.fromkeys(paths, notebook(SET_UP, CELL)))
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out", "--jobs", 1)[0] == 0
    pages = [page.read_text("utf-8") for page in sorted(tmp_path.glob("out/feedback/*"))]
    assert [re.findall(r"<h2>(\w+)", page) for page in pages] == [["first", "second"], ["third"]]
    rows = (tmp_path / "out/marks.csv").read_text("utf-8")
    assert (rows.count("another copy"), rows.count("Another row has this name")) == (2, 3)


def test_bad_arguments_are_named(tmp_path, run):
    write(tmp_path, {"half.zip": b"PK\x03\x04", "in/notes.txt": ""})
    for words, fault in [
        (["nowhere"], "no folder or ZIP"),
        ([tmp_path / "half.zip"], "not a whole ZIP"),
        ([tmp_path / "in"], "no notebooks"),
        ([tmp_path / "in", "--points", "minimax"], "What is 'minimax'"),
    ]:
        code, said = run("mark", *words, "--out", tmp_path / "out")
        assert code == 2 and fault in said
