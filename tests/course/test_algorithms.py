"""The algorithms of lessons 7 and 10 to 12: usual slips are named, and other right ways pass."""

import random

import pytest

import hourglass as hg
from tests.slow import sampled

EX = hg.exercises


def edited(name, *changes):
    """The worked solution, with each old text replaced by the new text that follows it."""
    code, names = getattr(EX, name).solution().code, {"hg": hg}
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    exec(code, names)
    return list(names.values())[-1]


@pytest.mark.parametrize(
    ("name", "old", "new", "mistake"),
    [
        ("expectimax", "sum(odds[move] * ", "min(", "minimax"),
        ("expectimax", "odds[move] * ", "1 / len(odds) * ", "possible moves alike"),
        ("expectimax", "odds[move] * ", "", "not weighted"),
        ("depth_limited", "depth == 0", "depth < 0", "too deep"),
        ("depth_limited", "depth == 0", "depth <= 1", "too shallow"),
        ("depth_limited", "depth == 0", "depth == 1", "stops at 1"),
        ("depth_limited", "depth - 1", "depth", "no countdown"),
        ("depth_limited", "return -WIN", "return -1", "guess outranks a win"),
        ("depth_limited", "1_000_000", "100", "guess outranks a win"),
        ("depth_limited", "best = -WIN", "best = -1", "floor of -1"),
        ("depth_limited", "-search", "search", "no flip"),
        ("depth_limited", "return evaluate", "return -evaluate", "wrong side"),
        ("evaluation", "mine - theirs", "theirs - mine", "wrong side"),
        ("evaluation", "mine - theirs", "(mine - theirs) * (-1) ** position.ply", "wrong side"),
        ("evaluation", "mine - theirs", "7", "constant"),
        ("evaluation", "mine - theirs", "__import__('random').random()", "random"),
        ("evaluation", "mine - theirs", "hash(position) % 1009", "weak"),
        ("evaluation", "mine - theirs", "hg.solve(position).value", "borrowed"),
        ("evaluation", "mine - theirs", "len(hg.study.sound_moves(position))", "borrowed"),
        ("table_bounds", "value <= alpha", "False", "low as exact"),
        ("table_bounds", "= alpha", " alpha", None),
        ("table_lookup", " or entry.depth < depth", "", "any depth"),
        ("table_lookup", "entry is None or ", "", "no entry"),
        ("table_order", " if move != entry.move", "", "twice"),
        ("deepening", "deepest + 1", "deepest", "stops short"),
        ("deepening", "break", "raise", "uncaught"),
        ("flat_playouts", "total / playouts", "1 - total / playouts", "wrong side"),
        ("flat_playouts", ", position.turn)", ", 'X')", "one side"),
        ("flat_playouts", "0.5 if", "0 if", "no draws"),
        ("flat_playouts", " / playouts", "", "total"),
        ("ucb", "return inf", "return 0", "never tried"),
        ("ucb", "visits == 0", "False", "no visits"),
        ("ucb", "log(parent_visits) / visits", "log(visits) / parent_visits", "swapped"),
        (
            "selection",
            " and len(node.children) == len(node.position.legal_moves)",
            "",
            "never tried",
        ),
        ("selection", "above))", "root.visits))", "root's visits"),
        ("selection", "ucb(c.total", "ucb(c.visits - c.total", "wrong side"),
        ("expansion", " if move not in node.children", "", "replaced"),
        ("expansion", "return node.children[move]", "return node", "not returned"),
        ("backing_up", "node.mover", "node.position.turn", "wrong side"),
        ("backing_up", "node.mover", "path[-1].mover", "leaf's side"),
        ("backing_up", "in path", "in path[1:]", "no root"),
        ("td_target", "-values", "values", "wrong side"),
        ("td_target", "after.is_over", "False", "draw bootstrapped"),
        ("td_update", "worth(values, after) -", "-values[after] -", "bootstrapped"),
        ("td_update", " - values[position])", ")", "no error"),
        ("self_play", "< epsilon", "< 0", "no exploring"),
        ("self_play", "< epsilon", "> epsilon", "not greedy"),
        (
            "self_play",
            "        update(values, position, position.play(move), rate)\n",
            "",
            "not updated",
        ),
        ("learn_weights", "error * feature", "error", "no features"),
    ],
)
def test_a_usual_slip_is_named(name, old, new, mistake):
    result = getattr(EX, name).check(edited(name, old, new))
    assert not result and result.mistake == mistake, result


def test_a_message_reports_what_the_function_really_did():
    for_x = edited("evaluation", "mine - theirs", "(mine - theirs) * (-1) ** position.ply")
    assert "It scores for X, even when O" in EX.evaluation.check(for_x).message
    last = EX.table_order.check(lambda ms, e: sorted(ms, key=lambda m: bool(e) and m == e.move))
    assert "gives ('M5', 'T1', 'B2')" in last.message


def test_learning_from_random_moves_is_named():
    learn = "        update(values, position, position.play(move), rate)\n"
    play = "        position = position.play(move)\n"
    answer = edited("self_play", learn, "", play, learn + play)
    assert EX.self_play.check(answer).mistake == "learns from exploring"


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("depth_limited", "1_000_000", "float('inf')"),
        ("depth_limited", "return -WIN", "return -WIN - depth"),
        ("table_bounds", "from math import inf", "inf = 10**9"),
        ("table_lookup", "return entry.high", "return alpha"),
        ("ucb", "return inf", "return 1e9"),
        ("selection", "c=1.4", "c=2 ** 0.5"),
        ("expansion", "random.choice(untried)", "untried[-1]"),
        (
            "self_play",
            "choice(position.legal_moves)",
            "choice([m for m in position.legal_moves if m != move] or [move])",
        ),
    ],
)
def test_another_right_way_passes(name, old, new):
    result = getattr(EX, name).check(edited(name, old, new))
    assert result, result


@pytest.mark.parametrize("name", ["flat_playouts", "expansion", "self_play"])
@pytest.mark.parametrize("seeds", sampled([10, 100], in_ci=slice(1)))
def test_a_right_answer_passes_whatever_its_own_dice(name, seeds):
    outside = random.getstate()
    for seed in range(seeds):
        answer = edited(
            name, "import random", f"from random import Random; random = Random({seed})"
        )
        assert getattr(EX, name).check(answer), seed
    assert random.getstate() == outside


def test_an_evaluation_is_placed_among_the_baselines_and_its_worst_boards_are_drawn():
    result = EX.evaluation.check(edited("evaluation"))
    assert result and all(name in result.message for name in ("YOURS", "guessing", "well-tuned"))
    assert "most confidently wrong" in result.picture.text
    wrong = result.picture.text.split("Yours plays ")[1][:2]
    assert wrong not in hg.study.sound_moves(result.position)
    pytest.importorskip("matplotlib")  # Pyodide under Node has none.
    assert len(result.picture.draw().table.rows) == 2


def test_the_two_kinds_of_blindness_are_not_confused():
    assert "it is a right move" in EX.playout_trap.check("b1 t4").message
    assert "it is a mistake" in EX.search_blind_spot.check("b1 w2 t2 b3").message


def test_a_lesson_goes_on_with_the_students_function_only_once_it_passes(capsys):
    right, wrong = edited("ucb"), edited("ucb", "return inf", "return 0")
    EX.ucb.check(right)
    assert EX.ucb.working_version() is right and not capsys.readouterr().out
    EX.ucb.check(wrong)
    assert EX.ucb.working_version()(0, 0, 1) > 1000 and "worked solution" in capsys.readouterr().out
