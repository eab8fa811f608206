"""A mark is what the student would see after Restart and Run All. nbclient says what that is."""

import json
import shutil

import nbformat
import pytest
from nbclient import NotebookClient

from hourglass import cli
from hourglass.classroom.hand_ins.notebook_file import code_cells
from hourglass.classroom.hand_ins.statements import statements_of
from hourglass.classroom.lessons_folder import notebooks
from hourglass.classroom.marking.demonstrations import demonstrations
from hourglass.course import contents
from tests.classroom.hand_in import CELL, GAME, SET_UP, marks_in, notebook, write, zipped
from tests.test_lessons import with_solutions

CHECK = "hg.exercises.winning_cell.check({})".format
SHOW = """
import hourglass as hg
print([name for name in hg.exercises.__all__ if getattr(hg.exercises, name).has_passed])
"""
# Each has its cells, and the other files that were handed in with them.
HAND_INS = {
    "underscore": ([SET_UP, "'B3'", CHECK("_"), "1; 't1 b1 t4 b2 w2 b3';", GAME[:-20] + "_)"], {}),
    "package": (
        [SET_UP, "from mine.cells import best\n%run other.ipynb", CHECK("best"), GAME[:-20] + "m)"],
        {
            "mine/__init__.py": "",
            "mine/cells.py": "best = open('notes/cell.txt').read()",
            "notes/cell.txt": "B3",
            "other.ipynb": nbformat.writes(
                nbformat.v4.new_notebook(
                    cells=[nbformat.v4.new_code_cell("m = 't1 b1 t4 b2 w2 b3'")]
                )
            ),
        },
    ),
    "magics": (
        [
            SET_UP,
            "%%writefile made.py\nbest = 'B3'",
            f"%%capture\nimport made\n{CHECK('made.best')}",
        ],
        {},
    ),
    "fallback": (
        ["try:\n    import hourglass as hg\nexcept ImportError:\n    %pip install x", CELL],
        {},
    ),
    "numbered outputs": ([SET_UP, "'B3'", "", "'T1'", CHECK("_3"), CHECK("Out[2]")], {}),
    "timed": ([SET_UP, f"%%time\nx = 1\n{GAME}", "%time best = 'B3'", CHECK("best")], {}),
    "out of order": ([SET_UP, CHECK("best"), "best = 'B3'", GAME], {}),
    "shell": (
        [SET_UP, "lines = !echo B3", CHECK("lines[0]"), "cd notes", "open('a')"],
        {"notes/a": ""},
    ),
    "waiting": ([SET_UP, f"import asyncio\nawait asyncio.sleep(0)\n{CELL}"], {}),
    "zipped data": (
        [SET_UP, "from zipfile import ZipFile", CHECK("ZipFile('d.zip').read('a').decode()")],
        {"d.zip": zipped({"a": "B3"})},
    ),
    "future": (
        [SET_UP, "from __future__ import annotations", f"def f(a: nothing): pass\n{CELL}"],
        {},
    ),
    "syntax": ([SET_UP, f"{CELL}\n(", GAME], {}),
}


@pytest.mark.slow
@pytest.mark.parametrize("name", HAND_INS)
def test_the_marks_are_those_of_a_plain_run(name, tmp_path):
    cells, others = HAND_INS[name]
    write(tmp_path / "in/Pupil", others | {"work.ipynb": notebook(*cells)})
    shutil.copytree(tmp_path / "in/Pupil", tmp_path / "plain")
    plain = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, [*cells, SHOW])))
    NotebookClient(plain, allow_errors=True).execute(cwd=tmp_path / "plain")
    seen = json.loads(plain.cells[-1].outputs[0].text.replace("'", '"'))

    words = "--out", f"{tmp_path}/out", "--student-level", "1", "--yes"
    assert cli.main(["mark", f"{tmp_path}/in", *words]) == 0
    row = marks_in(tmp_path / "out")["Pupil"]
    assert seen and seen == sorted(name for name in row if row[name] == "1" and name != "total")


# The project has no solution. test_project_marks.py marks it.
WITH_SOLUTIONS = [x for x in contents.lessons() if not any(e.is_the_project for e in x.exercises)]


@pytest.mark.slow
@pytest.mark.parametrize("lesson", WITH_SOLUTIONS, ids=lambda lesson: lesson.notebook)
def test_a_lesson_earns_nothing_untouched_and_all_with_its_solutions(lesson, run, tmp_path):
    work = nbformat.read(notebooks()[int(lesson.notebook[:2])], 4)
    write(tmp_path, {"in/Blank/a.ipynb": nbformat.writes(work)})
    with_solutions(work)
    for cell in work.cells:  # A practice paper earns no marks.
        cell.source = cell.source.replace('code="practice 1", student=""', 'code="7", student="s"')
        cell.source = cell.source.replace("assert result, result", "")
    write(tmp_path, {"in/Solved/a.ipynb": nbformat.writes(work)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out")[0] == 0
    blank, solved = marks_in(tmp_path / "out").values()
    assert (blank["total"], solved["total"]) == ("0", str(len(lesson.exercises)))
    assert not blank["notes"] and "raised" not in solved["notes"]


@pytest.mark.parametrize("name", ["suspect", "hasty"])
def test_a_right_answer_earns_its_mark_whatever_its_name(name, run, tmp_path):
    code = contents.exercises()["minimax"].solution().code.replace("value", name)
    write(
        tmp_path, {"in/Ann/a.ipynb": notebook(SET_UP, code, f"hg.exercises.minimax.check({name})")}
    )
    run("mark", tmp_path / "in", "--out", tmp_path / "out")
    assert marks_in(tmp_path / "out")["Ann"]["minimax"] == "1"


@pytest.mark.parametrize(
    ("added", "is_skipped"),
    [("x = 1", True), ("print(learner)", False), ("print(_)", False), ("%time print(1)", False)],
)
def test_an_experiment_is_skipped_only_if_nothing_could_use_it(added, is_skipped):
    statements = statements_of([*code_cells(notebooks()[12].read_bytes()), added])
    (training,) = (each for each in statements if each.first_line.startswith("for games in"))
    assert (training in demonstrations(statements)) == is_skipped


def test_a_misspelt_name_gets_the_advice_that_the_student_saw(run, tmp_path):
    misspelt = "def value_2(position):\n    return value1(position)"
    cells = [*code_cells(notebooks()[13].read_bytes()), misspelt]
    write(
        tmp_path, {"in/Ann/a.ipynb": notebook(*cells, "hg.exercises.one_ply_more.check(value_2)")}
    )
    run("mark", tmp_path / "in", "--out", tmp_path / "out")
    assert "nearest name is value_1" in (tmp_path / "out/feedback/Ann.html").read_text("utf-8")


@pytest.mark.parametrize(("added", "is_skipped"), [("x = 1", True), ("def hasty(p): 0", False)])
def test_a_bad_example_is_skipped_unless_it_may_have_been_mended(added, is_skipped):
    statements = statements_of([added, *code_cells(notebooks()[5].read_bytes())])
    skipped = [each for each in demonstrations(statements) if "check" in each.attributes]
    assert [each.first_line for each in skipped] == [
        "hg.exercises.minimax.check(hasty)"
    ] * is_skipped
