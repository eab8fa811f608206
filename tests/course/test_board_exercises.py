"""Exercises on any position, and questions of a teacher's own."""

import json
import re

import pytest

import hourglass as hg
from hourglass.course import board_exercises
from hourglass.display.answer_ways import CHECK
from hourglass.widgets.answer_board import AnswerBoard
from tests.widgets.driving import after_a_restart, send

G = hg.HOURGLASS
BOARDS = [each for each in hg.study.all_positions(G)[::97] if not each.is_over and each.ply > 2]


@pytest.fixture(autouse=True)
def fresh(monkeypatch):
    monkeypatch.setattr(board_exercises, "OWN", {})
    monkeypatch.setattr(board_exercises, "show", lambda widget: widget)
    yield
    hg.exercises.winning_cell.about("t1 t3 w2 w3")


def value(board):
    if board.is_over:
        return -bool(board.winner)
    return max(-value(board.play(move)) for move in board.legal_moves)


def can_win(board):
    return any(board.play(move).winner for move in board.legal_moves)


def is_a_winning_fork(after):
    replies = [after.play(move) for move in after.legal_moves]
    return len(after.threats("XO".replace(after.turn, ""))) > 1 and not any(
        each.winner for each in replies
    )


def panel(exercise):
    return AnswerBoard(exercise, "?", exercise.board, exercise.kind.way)


@pytest.mark.parametrize("board", BOARDS, ids=lambda board: board.record)
def test_each_kind_agrees_with_a_plain_search(board):
    after = {move: board.play(move) for move in board.legal_moves}
    forks = [m for m in after if not can_win(board) and is_a_winning_fork(after[m])]
    for kind, right in ("win in one", [m for m in after if after[m].winner]), ("fork", forks):
        if right:
            assert [move for move in after if hg.ask(kind, board).check(move)] == right
        else:
            with pytest.raises(ValueError, match="no move is right"):
                hg.ask(kind, board)
    if safe := [move for move in after if value(after[move]) <= 0]:
        asked = hg.ask("safe replies", board)
        assert asked.check(safe) and not asked.check(safe[1:])
        assert bool(asked.check(list(after))) == (len(safe) == len(after))
    result = ["draw", "x", "O wins."][value(board) * (1 if board.turn == "X" else -1)]
    assert [x for x in ("draw", "x", "O wins.") if hg.ask("Value", board).check(x)] == [result]


def test_help_is_never_offered_under_a_name_that_python_cannot_run():
    asked = hg.ask("win in one", "t1 b1 t2 b2")
    assert "Run this exercise's .check(...) first" in str(asked.why())
    assert asked.check("").message.endswith("run this exercise's .hint()")
    assert asked.check("t4").next_step == "Stuck? Run this exercise's .hint()"
    in_a_lesson = hg.exercises.winning_cell.check("")
    assert in_a_lesson.message.endswith("run hg.exercises.winning_cell.hint()")


def test_a_changed_board_changes_the_check_the_hints_and_the_solution():
    exercise = hg.exercises.winning_cell
    assert exercise.check("B3") and exercise.about("t1 b1 t2 b2") == G.position("t1 b1 t2 b2")
    assert not exercise.has_passed and exercise.check("T3") and not exercise.check("B3")
    assert exercise.solution().code.strip() == 'cell = "T3"'
    assert "waist" not in f"{exercise.hint()}{exercise.hint()}"


def test_an_exercise_is_answered_by_clicks_and_comes_back():
    board = panel(exercise := hg.ask("safe replies", "t4"))
    right = hg.study.sound_moves(G.position("t4"))
    assert "taken" in send(board, "click", "T4") and "Hint 1" in send(board, "action", "Hint")
    send(board, "click", right[0])
    assert "missed 1" in send(board, "action", "Check my answer")
    send(board, "click", right[1])
    assert "✓" in send(board, "action", "Check my answer") and exercise.has_passed
    assert "✓" in send(board, "click", "B1")
    after_a_restart(board, panel(again := hg.ask("safe replies", "t4")))
    assert again.has_passed


@pytest.mark.parametrize(
    ("name", "presses", "typed"),
    [
        ("winning_cell", "T2 B3", " b3 "),
        ("quickest_win", "T1 T4 Undo B1 T4 B2 W2 B3", "t1, b1, t4, b2, w2, b3"),
        ("another_route", "T1 W2 T2 B4 B1 Clear T1 B4 T2 W2", "t1 b4 t2 w2"),
        ("needed_lines", "T2 W2 B2 T2 T4 T4 W3 B4 T4 W3 B2 Check", "t2 w2 b2, t2 w3 b4, b2 w3 t4"),
        ("nodes_at_ply_3", "", "432"),
    ],
)
def test_each_way_to_answer_can_be_clicked_or_typed(name, presses, typed):
    exercise = getattr(hg.exercises, name)
    board = panel(exercise)
    for press in presses.split():
        assert not exercise.has_passed
        send(board, "click" if press in G.cells else "action", press.replace("Check", CHECK))
    assert exercise.has_passed == bool(presses)
    board = panel(exercise)
    assert "✓" not in send(board, "typed", "nonsense") and "✓" in send(board, "typed", typed)
    assert "✓" in after_a_restart(board, panel(exercise)).screen.state["message"]


@pytest.mark.parametrize(
    ("options", "right", "wrong"),
    [
        ({"answer": 4}, "four", "5"),
        ({"answer": 0.25}, "1/4", "0.3"),
        ({"answer": -1}, "-1", "1"),
        ({"answer": "-1"}, "-1", "0"),
        ({"answer": -1234}, "-1,234", "-1232"),
        ({"answer": 1000.5}, "1000.5", "1001.5"),
        ({"answer": 2 / 3}, "0.67", "0.66"),
        ({"answer": 0.1 + 0.2}, "0.3", "0.3004"),
        ({"answer": "no", "choices": ["Yes", "No"]}, "No", "Yes"),
        ({"answer": "t2 t3", "board": ""}, "T3", "W2"),
    ],
)
def test_a_guess_of_ones_own(options, right, wrong):
    said = [send(hg.guess("Well?", why="So.", **options), "typed", x) for x in (right, wrong)]
    assert [bool(re.search("(is|Exactly) right", each)) for each in said] == [True, False]
    assert all(x.endswith("So.") for x in said)


def test_progress_counts_the_notebook_that_it_is_in(tmp_path, monkeypatch):
    code = ["hg.exercises.drawn_game.check(...)", "hg.ask(1)", "hg.ask(2)", "# hothead.check(1)"]
    cells = [{"cell_type": "code", "source": each} for each in code]
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": cells}))
    hg.exercises.drawn_game.forget()
    hg.ask("win in one", "t1 b1 t2 b2").check("T3")
    assert "only the exercises that you have run" in str(hg.progress())
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    assert "1 of 2" in str(hg.progress(17)) and "have not been run" in str(hg.progress())
    hg.ask("value", "t1")
    assert "1 of 3" in str(hg.progress()) and "have not been run" not in str(hg.progress())
