import pytest

import hourglass as hg
from hourglass import study
from tests.checker.student_programs.corpus import cell

H, EX = hg.HOURGLASS, hg.exercises


def first_moves(position):
    return position if position.is_over else first_moves(position.play(position.legal_moves[0]))


def games_below(position):
    return sum(games_below(position.play(move)) for move in position.legal_moves) or 1


@pytest.mark.parametrize("name", [name for name in EX.__all__ if getattr(EX, name)._solution])
def test_the_worked_solution_passes(name):
    exercise, names = getattr(EX, name), {"hg": hg}
    exec(exercise.solution().code, names)
    result = exercise.check(list(names.values())[-1])
    assert result, result
    assert str(exercise.hint()) != str(exercise.hint())


@pytest.mark.parametrize(
    "name", ["hothead", "line_count", "minimax", "alphabeta", "player", "move_order", "playout"]
)
def test_a_stub_is_not_tried_yet(name):
    for stub in lambda position: ..., lambda position: None:
        assert getattr(EX, name).check(stub).mistake == "blank"


@pytest.mark.parametrize(
    ("name", "answer", "said", "drawn"),
    [
        ("winning_cell", "t2", "does not complete a line", True),
        ("winning_cell", "t1", "taken", True),
        ("quickest_win", "t1 b1 t2 b2 t3", "make O win", True),
        ("quickest_win", "t2 t1", "hot cell", False),
        ("quickest_win", "t1 b1 t4 b2 w2 w3 t2 b3", "in fewer", True),
        ("drawn_game", "t1 t2", "not full", True),
        ("hothead", lambda p: p.legal_moves[0], "could have had", True),
        ("hothead", lambda p: "T2" if p.ply else "T1", "illegal", True),
        ("line_count", lambda cell: len(H.lines_through(cell)[:3]), "T2 is in 4 lines", False),
        ("line_count", H.lines_through, "should give a number", False),
        ("safe_replies", "t3 w2", "T3 loses", True),
        ("safe_replies", "b2", "missed 1 safe move", True),
        ("needed_lines", ["t2 w2 b2", "t2 w3 b4"], "missed 1 line", False),
        ("needed_lines", "t1 t2 t3", "not needed", False),
        ("nodes_at_ply_3", 720, "forgets the ban", False),
        ("nodes_at_ply_3", "312", "different positions", False),
        ("another_route", "t1 w2 t2 b4", "same order", False),
        ("another_route", "t1 t2 w2 b4", "different one", True),
        ("count_nodes", games_below, "has 2 nodes, but your function says 1", True),
        ("find_fork", "t2", "makes no threat", True),
        ("save_the_game", "b3", "X can force a win", True),
        (
            "fork_moves",
            lambda p: [m for m in p.legal_moves if len(study.threat_lines(p.play(m), p.turn)) > 1],
            "two or more different cells",
            True,
        ),
        ("win_if_you_can", lambda p: p.legal_moves[0], "can win on", True),
        ("safe_moves", lambda p: p.legal_moves, "opponent wins on", True),
        ("leaves_skipped", 6, "looked at", False),
        ("leaves_skipped", 2, "More can be", False),
        ("move_order", lambda p: p.legal_moves, "The target is", False),
        ("move_order", lambda p: p.legal_moves[:1], "every legal move once", True),
        ("easy_wins", "50%", "by luck", True),
        ("easy_wins", 58, "per cent", False),
        ("playout", lambda p: p.play(p.legal_moves[0]), "until the game is over", True),
        (
            "playout",
            first_moves,
            "equally likely",
            True,
        ),
        ("count_nodes", lambda p: sum(hg.census(p).nodes), "kit's own census", True),
        ("beat_easy", lambda p: study.sound_moves(p)[0], "most possible is 98.2%", True),
        ("beat_easy", study.Gambler("easy"), "kit's own player", True),
        ("playout", study.random_game, "kit's own random_game", True),
        ("win_if_you_can", hg.computer("hard"), "kit's own player", True),
        ("line_count", lambda cell: print(len(cell)), "only `return` gives it back", False),
        ("line_count", lambda cell: {"T1": 2}.get(cell), "Given 'T2'", False),
        ("count_nodes", lambda p: len(p.legal_moves), "has 1 node, but your function says 0", True),
        ("count_nodes", lambda p: p.legal_moves[0].is_over, "but this is text", True),
        ("move_order", lambda p: study.wins(p) + [*p.legal_moves], "list(...) turns", True),  # noqa: RUF005
        ("count_nodes", lambda p: [], "should give a number", True),
        ("count_wins", study.wins, "should give a number", True),
        ("count_wins", 2, "is 2, and not a function", False),
        ("hot_moves", lambda p: ["move"], "a list of moves", True),
        ("make_a_move", H.position("t1").play, "add brackets", False),
        ("nodes_at_ply_3", 6 * 5 * 4, "ban ends after one move", False),
        (
            "safe_moves",
            lambda p: [m for m in p.legal_moves if study.wins(p.play(m))],
            "leaves out",
            True,
        ),
        ("win_if_you_can", lambda p: p.legal_moves, "a whole list", True),
        ("finish_horseshoe", "t7", "does not complete", True),
        ("flat_pairing", ["b1 b3"], "holds no whole pair", True),
        ("flat_pairing", "a1 a2, a2 a3", "A2 is in 2 pairs", False),
        ("hourglass_pairing", [("b1", "b2")], "B1 is taken", True),
        ("five_lines", "#####", "has 3 lines", True),
        ("second_player_wins", H, "it is a draw", True),
        ("second_player_wins", H.variant(misere=True), "without misère", False),
        ("fair_game", "#.#\n***\n***\n#.#", "board of Hourglass", False),
        ("fair_game", "####\n####\n####", "X, who opens, wins", True),
        ("fair_game", "####", "dull", True),
    ],
)
def test_a_likely_wrong_answer_is_told_why(name, answer, said, drawn):
    result = getattr(EX, name).check(answer)
    assert not result and said in result.message
    assert (result.position is not None) == drawn


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("winning_cell", " ｂ3. "),
        ("safe_replies", ["w3", "B2"]),
        ("safe_replies", {"W3", "B2"}),
        ("nodes_at_ply_3", " 432 "),
        ("line_count", lambda cell, n={c: len(H.lines_through(c)) for c in H.cells}: n.get(cell)),
        ("easy_wins", "7/12"),
        ("easy_wins", "58,3 %"),
        ("flat_pairing", "B3 b1;\r\nc2-a2"),
        ("flat_pairing", {"b1": "b3", "a2": "c2"}),
    ],
)
def test_a_right_answer_however_it_is_typed(name, answer):
    assert getattr(EX, name).check(answer)


def test_gaps_that_are_left_are_pointed_out():
    stub = "def f(p):\n    found = []\n    for m in p.legal_moves:\n        if ...:\n            found.append(...)\n    return found\n"  # noqa: E501
    assert EX.hot_moves.check(cell(stub)["f"]).mistake == "blank"
    half = stub.replace("if ...", "if m in game.banned")
    said = EX.hot_moves.check(cell(half)["f"]).message
    assert "1 gap still to fill" in said and "line 5, in f: found.append(...)" in said
    assert EX.hot_moves.check(cell(half.replace("...", "m"))["f"])
    assert "✓ Fill the gaps: passed" in str(hg.progress(0))
