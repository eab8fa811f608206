"""The same help on every exercise: a board, a line, plain words, and then the buttons."""

import ast
import re

import pytest

import hourglass as hg
from hourglass.checker import result as results
from tests.checker.student_programs.corpus import NEGAMAX, cell

H, EX = hg.HOURGLASS, hg.exercises
PLAYER = "def my_player(p):\n    return min(p.legal_moves, key=lambda m: value(p.play(m)))\n"


def checked(old, new):
    assert old in NEGAMAX
    return EX.minimax.check(cell(NEGAMAX.replace(old, new))["value"])


@pytest.mark.parametrize(
    ("old", "new", "said", "line"),
    [
        ("return 0", "return ...", "1 gap still to fill", "line 6, in value: return ..."),
        ("return 0", 'return "0"', "in quotes", 'line 6, in value: return "0"'),
        ("p.is_over", "p.game_over", "nearest name is is_over", "line 5, in value: if p.game_"),
        ("return best", "return Best", "nearest name is best", "line 10, in value: return Best"),
        ("p.legal_moves", "p.legal_moves()", "takes no brackets", "line 8, in value: for move"),
        ("return best", "best", "A `return` is missing", "line 10, in value: best"),
    ],
)
def test_a_beginners_slip_gets_plain_words(old, new, said, line):
    result = checked(old, new)
    assert said in result.message and line in result.message and len(result.lines) == 1


@pytest.mark.parametrize(
    ("old", "new"), [("return 0", "return ..."), ("    return best", "        return best")]
)
def test_a_fault_in_a_helper_is_shown_in_the_helper(old, new):
    names = cell(PLAYER, cell(NEGAMAX.replace(old, new)))
    (line,) = EX.player.check(names["my_player"]).lines
    assert (line.function, line.text) == ("value", new.strip())


def test_a_depth_limit_is_not_mended_by_a_depth_that_never_runs_out():
    code = NEGAMAX.replace("(p):", "(p, depth):").replace("(move))", "(move), depth - 1)")
    code = code.replace("p.is_over", "p.is_over or depth == 0") + PLAYER.replace("(m))", "(m), 2)")
    result = EX.player.check(cell(code)["my_player"])
    assert [line.text for line in result.lines] == ["if p.is_over or depth == 0:"]
    assert "+    if p.is_over:" in str(result.fix())


def test_an_empty_answer_is_shown_what_it_misses():
    result = EX.safe_moves.check(cell("def safe(position):\n    return [][:position.ply]")["safe"])
    missed = re.search(r"leaves out (\w+)", result.message)[1]
    assert not hg.study.wins(result.position.play(missed))


def test_fix_says_whether_a_change_was_looked_for():
    assert "No change was looked for" in str(EX.nodes_at_ply_3.check(5).fix())
    assert "No small change was found" in str(EX.line_count.check(lambda cell: cell * 2).fix())


def test_why_explains_the_students_failure_and_not_the_lessons_example():
    own = checked("-value", "value")
    hasty = NEGAMAX.replace("value", "hasty").replace("    return best", "        return best")
    example = EX.minimax.check(cell(hasty)["hasty"])
    assert str(own.why()) in str(EX.minimax.why()) and str(example.why()) != str(own.why())


def test_two_bugs_are_shown_one_at_a_time_and_mending_one_is_progress():
    one = NEGAMAX.replace("-value", "value")
    first = EX.minimax.check(cell(one.replace("p.is_over", "p.isover"))["value"])
    assert "It takes 2 small changes" in first.message and [n.number for n in first.lines] == [5]
    second = EX.minimax.check(cell(one)["value"])
    assert "That was progress" in second.message and [n.number for n in second.lines] == [9]
    assert "progress" not in EX.minimax.check(cell(one)["value"]).message


def shown_by(result, monkeypatch):
    shown = []
    monkeypatch.setattr(results, "show", lambda *things: shown.extend(things))
    result._ipython_display_()
    return shown[-1]._repr_html_()


def test_a_failure_offers_three_buttons_and_the_students_text_stays_text(monkeypatch):
    html = shown_by(checked("-value(p.play(move)))", "value(p.play(move)))  # <img>"), monkeypatch)
    labels = [each for each in re.findall("<summary>(.*?)<", html) if each != "Another hint"]
    assert labels == ["Hint", "Why?", "Show the fix"] and "# &lt;img&gt;" in html


def test_a_pass_offers_none(monkeypatch):
    assert "<summary>" not in shown_by(EX.nodes_at_ply_3.check(432), monkeypatch)


def test_a_teachers_own_exercise_gets_the_line_and_the_fix():
    doubling = hg.exercise(lambda double: all(double(n) == 2 * n for n in range(5)))
    result = doubling.check(cell("def double(n):\n    return n - n\n")["double"])
    assert "line 2, in double: return n - n" in result.message
    assert "+    return n + n" in str(doubling.fix())


def test_an_answer_may_not_set_off_a_check():
    assert EX.line_count.check(lambda cell: EX.nodes_at_ply_3.check(cell)).mistake == "borrowed"


def test_a_misremembered_exercise_gets_the_nearest_name():
    with pytest.raises(AttributeError, match=r"\bplayer\b"):
        hg.exercises.my_player  # noqa: B018


def test_a_list_that_holds_itself_is_shown():
    code = "def f(*given):\n    found = []\n    found.append(found)\n    return found\n"
    assert "your function gives ([[" in EX.table_bounds.check(cell(code)["f"]).message


def test_a_fix_that_goes_round_a_wrong_line_gives_way_to_one_that_mends_it():
    code = (
        "def count(cell):\n    n = 0\n    for line in game.lines:\n"
        "        if cell in game.lines:\n            n = 1\n    return n\n"
    )
    result = EX.line_count.check(cell(code)["count"])
    assert result.changes_needed == 2 and result.mistake != "missing step"


def test_with_no_repair_an_error_on_another_board_is_shown():
    code = (
        "def forks(p):\n    found = []\n    for move in p.legal_moves:\n"
        "        if p.play(move).threats(p.play(move).turn):\n"
        "            found.apend(7)\n    return found\n"
    )
    result = EX.fork_moves.check(cell(code)["forks"])
    assert "nearest name is append" in result.message and result.lines[0].number == 5


def test_a_check_works_after_ipython_has_shown_a_traceback(monkeypatch):
    """IPython gives a parent to each node that it parses, and all trees share some nodes."""
    load = ast.parse("name").body[0].value.ctx
    monkeypatch.setattr(
        load, "parent", (cannot_be_copied for cannot_be_copied in ()), raising=False
    )

    def value(position):
        return max(-value(position.play(move)) for move in position.legal_moves)

    assert not hg.exercises.minimax.check(value)
