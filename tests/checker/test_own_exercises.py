import pytest

import hourglass as hg
from tests.checker.student_programs.corpus import NEGAMAX, cell


@hg.exercise(hints=["Count them.", "Nine, plus one."], solution="cells = 10", points=2)
def how_many_cells(answer):
    return answer == len(hg.HOURGLASS.cells)


def test_a_judge_may_return_true_or_false():
    assert how_many_cells.check(10).message == "✓ That is right."
    assert how_many_cells.check(9).message == "✗ That is not right yet."
    assert "run how_many_cells.hint()" in how_many_cells.check(...).message
    assert "Count them" in str(how_many_cells.hint()) and how_many_cells.points == 2
    assert how_many_cells.solution().code == "cells = 10\n"


def test_an_exercise_with_no_hints_says_so():
    bare = hg.exercise(lambda answer: True)
    assert "no hints" in str(bare.hint()) and "no worked" in str(bare.solution())
    assert "hint" not in bare.check(...).message and "Nothing has" not in str(bare.why())


def asserts(answer):
    assert answer == 2, "Try two."
    return True


@pytest.mark.parametrize(
    ("judge", "said"),
    [
        (lambda answer: (False, "Too few."), "Too few."),
        (asserts, "Try two."),
        (lambda answer: None, "returned None"),
        (lambda answer: "Wrong!", "A judge returns True, False or a score"),
        (lambda answer: answer(), "TypeError"),
    ],
)
def test_anything_but_true_is_a_failure_with_a_reason(judge, said):
    result = hg.exercise(judge).check(1)
    assert not result and said in result.message


def test_the_answer_runs_within_the_limits():
    def recurses(number):
        return recurses(number)

    assert "kept calling itself" in hg.exercise(lambda f: f(1) == 1).check(recurses).message


def test_a_judge_can_use_the_whole_game_comparison():
    @hg.exercise()
    def noughts(answer):
        return hg.exercises.minimax.check(answer, game=hg.TIC_TAC_TOE)

    assert noughts.check(cell(NEGAMAX)["value"])
    result = noughts.check(cell(NEGAMAX.replace("-value", "value"))["value"])
    assert "noughts.why()" in str(result) and "hg.TIC_TAC_TOE.position" in result.message
    assert "-value" in str(noughts.fix())
