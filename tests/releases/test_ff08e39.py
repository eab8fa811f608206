"""What worked in release ff08e39 still works. Its fixtures were written by that release."""

import csv
import inspect
import json
import pickle
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import hourglass as hg
from tests.classroom.hand_in import write
from tests.widgets.driving import board_in_view, score_shown, seat_shown, shown_marks

SAVED = Path(__file__).with_name("ff08e39")
G = hg.HOURGLASS


def saved(name):
    return json.loads((SAVED / name).read_text(encoding="utf-8"))


def test_every_name_and_argument_stays():
    """In api.json, `name=` is an optional argument. New ones must be optional too."""
    things = {
        "hg": hg,
        "game": G,
        "position": G.position("t1"),
        "verdict": hg.solve(G),
        "census": hg.census(G),
        "report": hg.report(G),
        "undecided": hg.Undecided(),
        "results": hg.tournament(["easy", "easy"], rounds=1),
        "board": hg.play(),
        "replay": hg.replay("t1"),
        "designer": hg.design(),
        "tree": hg.widgets.alpha_beta(seed=1),
        "figure": hg.figures.board(G),
        "exercise": hg.exercises.minimax,
        "result": hg.exercises.winning_cell.check("t2"),
        "matchboxes": hg.study.Matchboxes(G),
        "monte_carlo": hg.study.MonteCarlo(),
        "node": hg.study.Node(G),
    }
    for name, arguments in saved("api.json").items():
        thing = eval(name, things)
        if name.startswith("hg."):
            module, _, last = name.replace("hg", "hourglass", 1).rpartition(".")
            imported = {}
            exec(f"from {module} import *", imported)
            assert imported[last] is thing, name
        if arguments is None:
            continue
        old = inspect.signature(eval(f"lambda {arguments[1:-1].replace('=', '=0')}: 0"))
        new = inspect.signature(thing)
        kinds = {n: p.kind for n, p in old.parameters.items()}
        in_order = [n for n in kinds if kinds[n] is not inspect.Parameter.KEYWORD_ONLY]
        by_name = {n: n for n in kinds if kinds[n] is not inspect.Parameter.VAR_POSITIONAL}
        required = [n for n, p in old.parameters.items() if p.default is p.empty]
        assert list(new.bind(*in_order).arguments) == in_order, name
        new.bind(**by_name)
        new.bind(*required)


@pytest.mark.parametrize("command", saved("flags.json"))
def test_every_flag_stays(command, run, capsys):
    with pytest.raises(SystemExit):
        run(command, "--help")
    assert set(saved("flags.json")[command]) <= set(capsys.readouterr().out.split())


@pytest.mark.sampled(one_in=13)
@pytest.mark.parametrize("lesson", saved("lessons.json"))
def test_its_lessons_run_with_blanks_and_with_its_solutions(lesson, tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in saved("lessons.json")[lesson]]
    NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=tmp_path)
    assert all(cell.execution_count for cell in cells)


@pytest.mark.parametrize("cell", saved("saved_work.json")["cells"], ids=lambda cell: cell["source"])
def test_work_saved_in_its_notebooks_comes_back(cell, monkeypatch):
    """Each cell also holds the heading and the marks that were on show when it was saved."""
    monkeypatch.setenv("JPY_SESSION_NAME", str(SAVED / "saved_work.json"))
    widget = eval(cell["source"])
    state = board_in_view(widget)
    heading = list(state["heading"])
    if "score" in state:  # That release gave the scoreboard in words.
        heading += [f"{who} {seat_shown(state)}" for who in ("You are", "Player One is")]
        heading += [f"Score: {score_shown(state)}", state["note"]]
    assert set(cell["heading"]) <= set(heading) and shown_marks(state) == cell["marks"]
    assert holds(widget.work(), cell["outputs"][0]["metadata"]["hourglass"]["work"])


def holds(new, old):
    if isinstance(old, dict):
        return all(holds(new[key], old[key]) for key in old)
    return new == old


def test_its_pickles_open():
    position, game, verdict = pickle.loads((SAVED / "positions.pickle").read_bytes())
    assert (position.play("t2"), game) == (G.position("t1 w2 t2"), hg.HORSESHOE)
    assert str(verdict) == "win in 5 plies"


def test_its_lesson_folders_are_updated_and_keep_their_work(run, tmp_path):
    write(tmp_path, saved("lesson_folder.json") | {"02_hot_cells.ipynb": "my work"})
    code, said = run("lab", tmp_path, "--copy-only")
    assert code == 0 and "has been changed: 02_hot_cells.ipynb\n" in said
    assert (tmp_path / "02_hot_cells.ipynb").read_text() == "my work"
    assert b"image/png" not in (tmp_path / "01_play.ipynb").read_bytes()  # Still a student's copy.


def test_a_marking_run_that_it_left_half_done_is_finished(run, tmp_path, monkeypatch):
    stopped = saved("marking_stopped_half_way.json")
    monkeypatch.chdir(write(tmp_path, stopped["files"]))
    assert run(*stopped["command"])[0] == 0
    now = (tmp_path / "out/marks.csv").read_text("utf-8-sig")
    rows = [list(csv.DictReader(text.splitlines())) for text in (stopped["marks.csv"], now)]
    for before, after in zip(*rows, strict=True):
        del before["notes"]
        assert before.items() <= after.items()
