"""What worked in release b21b2a6 still works. Its fixtures were written by that release."""

import inspect
import json
import pickle
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

import hourglass as hg
from hourglass.classroom.lessons_folder import copy_lessons
from hourglass.classroom.site.static_site import update_lessons

SAVED = Path(__file__).with_name("b21b2a6")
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
        "figure": hg.figures.board(G),
        "exercise": hg.exercises.minimax,
        "matchboxes": hg.study.Matchboxes(G),
        "monte_carlo": hg.study.MonteCarlo(),
    }
    for name, arguments in saved("api.json").items():
        thing = eval(name, things)
        if arguments is None:
            continue
        old = inspect.signature(eval(f"lambda {arguments[1:-1].replace('=', '=0')}: 0"))
        new = inspect.signature(thing)
        in_order = [n for n, p in old.parameters.items() if p.kind is not p.KEYWORD_ONLY]
        by_name = {n: n for n, p in old.parameters.items() if p.kind is not p.VAR_POSITIONAL}
        required = [n for n, p in old.parameters.items() if p.default is p.empty]
        assert list(new.bind(*in_order).arguments) == in_order, name
        new.bind(**by_name)
        new.bind(*required)


@pytest.mark.sampled(one_in=10, first=1)
@pytest.mark.parametrize("lesson", saved("lessons.json"))
def test_its_lessons_run_with_blanks_and_with_its_solutions(lesson, tmp_path):
    cells = [nbformat.v4.new_code_cell(source) for source in saved("lessons.json")[lesson]]
    NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=tmp_path)
    assert all(cell.execution_count for cell in cells)


@pytest.mark.parametrize("stored", saved("drawings_and_records.json"))
def test_its_drawings_and_records_open(stored):
    game = hg.Game.from_drawing(stored["drawing"])
    assert (" ".join(game.cells), " ".join(game.banned)) == (stored["cells"], stored["banned"])
    end = game.position(stored["record"])
    assert (len(game.lines), end.is_over, end.winner) == (stored["lines"], True, stored["winner"])


@pytest.mark.parametrize("protocol", [2, 5])
def test_its_pickles_open(protocol):
    content = (SAVED / f"positions.protocol{protocol}.pickle").read_bytes()
    early, odd, horseshoe, struck = pickle.loads(content)
    assert early.play("t2") == G.position("t1 w2 t2") and early.moves == ("T1", "W2")
    assert (early.turn, early.winner, early.legal_moves[0]) == ("X", None, "T2")
    assert odd.is_over and odd.game.misere and odd.game.name == "Odd"
    assert hg.solve(horseshoe, budget=1).value == 0  # It still finds its proof.
    assert struck == G.variant(strike="t1 t2 t3")


def test_its_sites_get_new_lessons_and_keep_a_teachers_edits(tmp_path):
    untouched = (SAVED / "site_lesson_6.json").read_bytes()
    (tmp_path / "06_alpha_beta.ipynb").write_bytes(untouched)
    (tmp_path / "02_hot_cells.ipynb").write_text("my edit")
    assert update_lessons(tmp_path, student=False) == [
        "In files/: Left alone, because it has been changed: 02_hot_cells.ipynb"
    ]
    updated = (tmp_path / "06_alpha_beta.ipynb").read_bytes()
    assert updated != untouched and b"image/png" not in updated


def test_its_lesson_folders_are_updated_and_keep_their_work(tmp_path):
    for name, text in saved("lesson_folder.json").items():
        (tmp_path / name).write_bytes(text.encode())
    (tmp_path / "02_hot_cells.ipynb").write_text("my work")
    said = copy_lessons(tmp_path)
    assert "Updated: 01_play.ipynb" in said
    assert (tmp_path / "02_hot_cells.ipynb").read_text() == "my work"
    assert b"image/png" not in (tmp_path / "01_play.ipynb").read_bytes()  # Still a student's copy.
