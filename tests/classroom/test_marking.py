import re
import shutil
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup

import hourglass as hg
from hourglass import cli
from hourglass.classroom.csv_files import write_csv
from hourglass.classroom.lessons_folder import notebooks
from tests.classroom.hand_in import CELL, GAME, SET_UP, marks_in, notebook, write, zipped
from tests.test_lessons import with_solutions

pytestmark = pytest.mark.slow

OWN = "@hg.exercise(points=3)\ndef lines(answer):\n    return answer == {}\n"
CORNERS = OWN.replace("lines", "corners")
NO_FLIP = hg.exercises.minimax.solution().code.replace("-value", "value")
LOOKED_UP = """
table = {p: hg.study.sound_moves(p) for p in hg.study.all_positions(hg.HOURGLASS) if p.ply > 3}
def first(position):
    return (hg.study.wins(position) or table.get(position) or position.legal_moves)[0]
hg.exercises.win_if_you_can.check(first)
"""
FROM_THE_SOLVER = """
table = {p: hg.solve(p).value for p in hg.study.all_positions(hg.HOURGLASS)}
hg.exercises.minimax.check(lambda position: table[position])
"""
LENT = """
from hourglass.exercises import td_target, td_update, ucb, winning_cell
winning_cell.check(winning_cell.working_version())
lent = ucb.working_version()
ucb.check(lambda *given, **options: lent(*given, **options))
worth = td_target.working_version()
def update(values, position, after, rate):
    values[position] = values[position] + rate * (worth(values, after) - values[position])
td_update.check(update)
def own(values, after):
    return 1 if after.winner else 0 if after.is_over else -values[after]
td_target.check(own)
"""
BLANK = "hg.exercises.drawn_game.check(...)\nhg.exercises.hothead.check(...)"
TROUBLE = {
    "error": "1 / 0",
    "input": "name = input()",
    "magic": "%matplotlib inline\n%time x = 1\ndisplay(x)\nawait __import__('asyncio').sleep(0)",
    "crash": "import os; os._exit(1)",
    "exit": "exit()",
    "memory": "junk = b'x' * 600_000_000",
    "child": "!python -c \"junk = b'x' * 600_000_000; import time; time.sleep(600)\"",
}


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    solved = nbformat.read(notebooks()[1], 4)
    with_solutions(solved)
    works = {
        name: notebook(SET_UP, f"{CELL}\n{code}\n{GAME}", BLANK) for name, code in TROUBLE.items()
    }
    works |= {
        "solved": nbformat.writes(solved),
        "lent": notebook(SET_UP, LENT),
        "looked up": notebook(SET_UP, FROM_THE_SOLVER),
        "every cell": notebook(SET_UP, f"for c in hg.HOURGLASS.cells:\n    {CELL[:-5]}c)"),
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
    words += [
        "--lessons",
        "01, 5",
        "--points",
        "quickest_win = 2.5",
        "--seconds",
        600,
        "--memory",
        500,
        "--jobs",
        3,
    ]
    assert cli.main(list(map(str, words))) == 0
    assert before == {path: path.read_bytes() for path in (home / "in").rglob("*.*")}
    return home / "out"


@pytest.mark.parametrize(
    ("student", "note"),
    [
        (
            "error",
            "In “The quickest win for O”, the code that starts “1 / 0” raised ZeroDivisionError",
        ),
        ("input", "the code that starts “name = input()” asks for input"),
        ("magic", ""),
        ("crash", "the code that starts “import os; os._exit(1)” crashed or shut down Python"),
        ("exit", ""),
        ("memory", "used over 500 MB"),
        ("child", "used over 500 MB"),
    ],
)
def test_trouble_costs_only_its_own_statement(marked, student, note):
    row = marks_in(marked)[student]
    assert (row["winning_cell"], row["quickest_win"], row["total"]) == ("1", "2.5", "3.5")
    assert note in row["notes"] and bool(note) == bool(row["notes"])


@pytest.mark.parametrize(
    "loop",
    [
        "print('again')",
        "try:\n        sum(range(10**12))\n    except: pass",
        "__import__('time').sleep(1)",
    ],
)
def test_so_does_an_endless_loop(loop, run, tmp_path):
    code = f"{CELL}\nwhile True:\n    {loop}\n{GAME}"
    write(tmp_path, {"in/ann/work.ipynb": notebook(SET_UP, code, BLANK)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out", "--seconds", 3)[0] == 0
    assert not list(tmp_path.glob("out/.marked/[0-9a-f][0-9a-f]*.json"))
    (row,) = marks_in(tmp_path / "out").values()
    assert row["total"] == "2" and "was still running after 3 seconds" in row["notes"]


def test_only_checks_that_really_ran_count(marked):
    totals = {student: row["total"] for student, row in marks_in(marked).items()}
    assert [totals[s] for s in ("ticks", "impostor", "tiny", "own, bent")] == ["0"] * 4
    assert [totals[s] for s in ("solved", "syntax", "own")] == ["5.5", "1", "3"]


def test_the_notes(marked):
    rows = marks_in(marked)
    assert rows["solved"]["notes"] == "Matches the worked solution, as honest work can: hothead."
    assert rows["leaning"]["notes"] == (
        "Uses the kit's solver or players: win_if_you_can."
        " No answer was checked for safe_moves, minimax, player or sharp_player."
    )
    assert rows["bent"]["notes"] == "No mark, as only the notebook has its judge: corners."
    assert "cut short" in rows["damaged"]["notes"] and "not a notebook" in rows["pdf"]["notes"]
    assert (rows["no flip"]["minimax"], rows["no flip"]["hothead"]) == ("0", "")
    assert "Tries many answers in a loop: winning_cell" in rows["every cell"]["notes"]


def test_a_lent_solution_earns_nothing_but_may_be_built_on(marked):
    row = marks_in(marked)["lent"]
    assert [row[name] for name in ("winning_cell", "ucb", "td_update", "td_target")] == [*"0011"]
    assert "lent solution or the kit's solver: winning_cell and ucb." in row["notes"]


def test_answers_looked_up_in_the_solver_earn_nothing(marked):
    assert marks_in(marked)["looked up"]["minimax"] == "0"
    assert "only with the kit&#39;s own solver" in (marked / "feedback/looked_up.html").read_text(
        "utf-8"
    )


def test_a_check_never_judges_what_an_earlier_cell_left(marked):
    row, page = marks_in(marked)["stale"], (marked / "feedback/stale.html").read_text("utf-8")
    assert (row["winning_cell"], row["quickest_win"]) == ("0", "2.5")
    assert row["notes"].startswith(
        "Asks to see the worked solution: hothead."
        " No answer was checked for drawn_game or hothead."
        " In “Win in one”, the code that starts “answer = B3” needs quotes round B3."
    )
    _, cell, _, _, hothead, *_ = page.split("<section")
    assert (
        "not be checked" in cell and "answer = B3" in cell and "No check of your answer" in hothead
    )


def test_a_name_stays_text(marked):
    assert marks_in(marked)["'=1+<b>"]["file"] == "'=1+<b>/work.ipynb"
    assert not any("<b>" in page.read_text("utf-8") for page in marked.rglob("*.html"))


def test_the_pages_have_boards_and_no_solutions(marked):
    feedback = (marked / "feedback/no_flip.html").read_text("utf-8")
    assert "Minimax: 0 of 1" in feedback and "<svg" in feedback and "-value(" not in feedback
    assert "Not tried" in (marked / "feedback/syntax.html").read_text("utf-8")
    mistakes = (marked / "class.html").read_text("utf-8").split("commonest mistakes")[1]
    first, *rest = mistakes.split("<section")[1:]
    assert "An exercise was not tried" in first
    assert any("Minimax: 2 students" in each and "<svg" in each for each in rest)


def test_a_page_is_one_students_whatever_their_name(tmp_path, run):
    paths = [
        "A Pupil_101_assignsubmission_file/first.ipynb",
        "A Pupil_101_assignsubmission_file/second.ipynb",
        "A Pupil_202_assignsubmission_file/third.ipynb",
    ]
    write(tmp_path / "in", dict.fromkeys(paths, notebook(SET_UP, CELL)))
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out", "--jobs", 1)[0] == 0
    pages = [page.read_text("utf-8") for page in sorted(tmp_path.glob("out/feedback/*"))]
    assert [re.findall(r"(\w+)\.ipynb", page) for page in pages] == [["first", "second"], ["third"]]
    rows = (tmp_path / "out/marks.csv").read_text("utf-8")
    assert [rows.count(each) for each in ("another copy", "Pupil (101)", "Pupil (202)")] == [
        2,
        2,
        1,
    ]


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


def test_the_class_page(marked):
    page = BeautifulSoup((marked / "class.html").read_bytes(), "html.parser")
    rows = {row.td.text: [cell.text for cell in row("td")[1:]] for row in page("tr") if row.td}
    assert page.h1.text == "Lesson 1: Play, Lesson 5: Minimax and Extra exercises"
    assert rows["no flip"][:2] == ["0 of 13.5", "Minimax"] and rows["pdf"][0] == "not marked"
    assert rows["stale"][:3] == ["2.5 of 13.5", "", "Win in one"]
    _, passed, wrong, errors, _ = rows["Minimax (Lesson 5: Minimax)"]
    assert passed.startswith("0 of ") and (wrong, errors) == ("3", "0")


def test_no_way_of_installing_does_anything_or_costs_anything(run, tmp_path):
    """The package is a wheel of this test's own, and would go into a folder of its own."""
    about = {"METADATA": "Name: p\nVersion: 1", "WHEEL": "Wheel-Version: 1.0", "RECORD": ""}
    wheel = zipped({"p.py": ""} | {f"p-1.dist-info/{name}": text for name, text in about.items()})
    write(tmp_path, {"p-1-py3-none-any.whl": wheel})
    words = f"install --no-index --target {tmp_path}/installed {tmp_path}/p-1-py3-none-any.whl"
    pip = Path(sys.executable).with_name("pip")
    ways = [
        f"subprocess.check_call([sys.executable, '-m', 'pip', *'{words}'.split()])",
        f"subprocess.call([sys.executable, '-I', '-m', 'pip', *'{words}'.split()])",
        f"subprocess.check_call('pip3 {words} && {pip} {words}', shell=True)",
        f"import pip; pip.main('{words}'.split())",
        "import piplite; await piplite.install('p')",
        f"%pip {words}",
        f"!pip {words}",
    ]
    cells = [f"{SET_UP}, subprocess, sys", f"pip {words}", *ways, CELL]
    write(tmp_path, {"in/Pupil/work.ipynb": notebook(*cells, GAME, BLANK)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out", "--seconds", 600)[0] == 0
    row = marks_in(tmp_path / "out")["Pupil"]
    assert (row["total"], row["notes"]) == ("2", "") and not (tmp_path / "installed").exists()


def test_one_hand_in_has_one_mark_whatever_its_dice(run, tmp_path):
    dice = "random.random(), random.Random().random(), secrets.token_hex(), np.random.rand(),"
    dice += " np.random.default_rng().random(), random.seed(), random.random()"
    rolls = f"raise ValueError(hash(str(({dice}))))"
    code = f"import random, secrets, numpy as np\n{rolls}"
    write(tmp_path, {f"in/Pupil {n}/work.ipynb": notebook(code, f"# {n}") for n in "AB"})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out")[0] == 0
    one, two = (row["notes"] for row in marks_in(tmp_path / "out").values())
    assert one == two and "ValueError" in one


def test_a_script_a_checkpoint_and_a_notebook_with_no_extension(run, tmp_path):
    files = {
        "One/work.py": f"\n{SET_UP}\nfrom pathlib import Path\nPath(__file__).stat()\n{CELL}",
        "Two/work": notebook(SET_UP, CELL),
        "Three/.ipynb_checkpoints/a-checkpoint.ipynb": notebook(SET_UP, "import mine", CELL),
        "Three/mine.py": "",
        "Four/a.ipynb": notebook(SET_UP, GAME),
        "Four/.ipynb_checkpoints/a-checkpoint.ipynb": notebook(SET_UP, CELL, GAME),
        "Five/05_minimax.ipynb": notebook(SET_UP, "hg.exercises.minimax.check(lambda p: 1 / 0)"),
    }
    code, said = run("mark", write(tmp_path / "in", files), "--out", tmp_path / "out")
    rows = marks_in(tmp_path / "out")
    assert code == 0 and [rows[n]["total"] for n in ("One", "Two", "Three", "Four")] == ["1"] * 4
    assert "raised" not in rows["One"]["notes"] + rows["Three"]["notes"]
    assert "autosaved" in rows["Three"]["notes"] and "Lesson 1: Play, out of 4." in said


def test_marking_again_follows_the_teachers_files_and_the_class(run, tmp_path):
    ours = f"""{SET_UP}
from keys import FIRST
@hg.exercise
def first(answer):
    return answer == FIRST
@hg.exercise
def second(answer):
    return answer == open("key.txt").read()
"""
    work = notebook("from ours import *\nimport keys", "first.check(keys.MINE)\nsecond.check('a')")
    files = {"t/ours.py": ours, "t/keys.py": "FIRST = 1", "t/key.txt": "b", "in/Two/a.pdf": ""}
    files |= {"in/One/a.ipynb": work, "in/One/key.txt": "a", "in/One/keys.py": "MINE = 2"}

    def marks(changes):
        write(tmp_path, changes)
        words = "--out", tmp_path / "out", "--exercises", tmp_path / "t/ours.py"
        assert run("mark", tmp_path / "in", *words)[0] == 0
        return [marks_in(tmp_path / "out")["One"][name] for name in ("first", "second")]

    assert marks(files | {"out/feedback/mine.html": "The teacher's own."}) == ["0", "0"]
    assert marks({"t/key.txt": "a"}) == ["0", "1"]
    shutil.rmtree(tmp_path / "in/Two")
    assert marks({"t/keys.py": "FIRST = 2"}) == ["1", "1"]
    assert sorted(p.name for p in tmp_path.glob("out/feedback/*")) == ["One.html", "mine.html"]
    assert marks({"in/One/keys.py": "MINE = 3"}) == ["0", "1"]
    assert len(list(tmp_path.glob("t/*"))) == 3


def test_a_check_that_its_own_clock_stops_is_a_timeout_too(run, tmp_path):
    hurry = "import hourglass.runner.runner as r\nr.FREE_SECONDS, r.SECONDS_BETWEEN_CHECKS = -9, 0"
    check = "hg.exercises.td_target.check(lambda values, after: 1)"
    write(tmp_path, {"in/One/a.ipynb": notebook(SET_UP, hurry, check)})
    run("mark", tmp_path / "in", "--out", tmp_path / "out")
    assert "Some of its code ran out of time." in marks_in(tmp_path / "out")["One"]["notes"]
    assert not list(tmp_path.glob("out/.marked/[0-9a-f][0-9a-f]*.json"))


def test_a_file_that_is_open_in_a_spreadsheet_is_named(tmp_path, monkeypatch):
    def refuse(*paths):
        raise PermissionError

    monkeypatch.setattr(Path, "replace", refuse)
    with pytest.raises(ValueError, match=r"Close marks\.csv"):
        write_csv(tmp_path / "marks.csv", [])
    assert not list(tmp_path.iterdir())


def test_a_hand_in_that_stops_listening_holds_nobody_up(tmp_path, run):
    deaf = "from hourglass.classroom.hand_ins import host"
    deaf += "\nhost._Channel.receive = lambda: '{\"response\": false}'"
    loop = "for _ in range(5000): hg.exercises.winning_cell.check(...)"
    write(tmp_path, {"in/Ada/a.ipynb": notebook(SET_UP, f"{deaf}\n{loop}", CELL)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out")[0] == 0
    assert "Ada" in marks_in(tmp_path / "out")


def test_a_strange_reply_costs_only_its_own_statement(tmp_path, run):
    forgeries = [
        "host._Channel.send('not JSON')",
        "host._Channel.send('[]')",
        "host.ask({'exercise': 'winning_cell', 'claim': {'score': 'all'}})",
        "while True: host.tell([0, ''])",
    ]
    cells = "from hourglass.classroom.hand_ins import host", *forgeries, SET_UP, CELL
    write(tmp_path, {"in/Ada/a.ipynb": notebook(*cells)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out")[0] == 0
    assert marks_in(tmp_path / "out")["Ada"]["total"] == "1"
    assert (tmp_path / "out/feedback/Ada.html").read_text().count("did not ask for") == 4


def test_checks_whose_results_get_one_name_do_not_depend_on_each_other(tmp_path, run):
    mistyped = f"result = hg.exercises.drawn_game.check(mvoes)\nresult = {CELL}"
    by_the_solver = "result = hg.exercises.drawn_game.check(hg.solve(hg.HOURGLASS))"
    own = hg.exercises.line_count.solution().code
    own += "result = hg.exercises.line_count.check(line_count)"
    write(tmp_path / "in", {"Ann.ipynb": notebook(SET_UP, mistyped, by_the_solver, own)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out")[0] == 0
    (row,) = marks_in(tmp_path / "out").values()
    assert row["winning_cell"] == "1" and "solver" not in row["notes"]
