"""The exercises of lesson 0: just enough Python."""

from numbers import Real
from typing import Any

from hourglass.engine.english import counted, listing, quoted
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import wins
from hourglass.exercises.exercise import exercise
from hourglass.exercises.result import Wrong
from hourglass.exercises.shared_checks import sample, slip_that_fits
from hourglass.exercises.student_function import StudentFunction
from hourglass.exercises.typed_answers import as_cells


@exercise(
    "Look back at the box that played B1. Here the position is called start.",
    'Put start.play("b4") to the right of the = sign, in place of the three dots.',
    solution='after = hg.HOURGLASS.position("t1").play("b4")',
)
def make_a_move(answer: Any) -> str:
    if callable(answer):
        raise Wrong("Nothing is played until you add brackets, with the move inside, in quotes.")
    if not isinstance(answer, Position):
        raise Wrong(f"That is {quoted(answer)}, and not a position. Use start.play to make one.")
    if answer != HOURGLASS.position("t1 b4"):
        raise Wrong("That is this board. It should have an X on T1 and an O on B4.", answer)
    return "You have made a move from Python."


@exercise(
    "The first gap is a test: is this move in game.banned?",
    "The second gap is the thing to add to the list: the move.",
    solution="""
    def hot_moves(position):
        found = []
        for move in position.legal_moves:
            if move in hg.HOURGLASS.banned:
                found.append(move)
        return found
    """,
)
def hot_moves(answer: Any) -> str:
    function = StudentFunction(answer, gaps=2)
    for position in sample(10):
        given = as_cells(HOURGLASS, function.value(position))
        right = tuple(move for move in position.legal_moves if move in HOURGLASS.banned)
        if given != right:
            raise Wrong(
                f"On this board your function gives {listing(given) or 'an empty list'}. The legal"
                f" hot cells are {listing(right) or 'none'}.",
                position,
            )
    return "It picks out the hot cells on every board tried."


@exercise(
    "Start with count = 0. Then loop over position.legal_moves, as hot_moves does.",
    "Inside the loop: if position.play(move).winner, add one to count. Return count at the end.",
    solution="""
    def count_wins(position):
        count = 0
        for move in position.legal_moves:
            if position.play(move).winner:
                count = count + 1
        return count
    """,
)
def count_wins(answer: Any) -> str:
    function = StudentFunction(answer)
    for position in sample(20):
        given, right = function.value(position), wins(position)
        if not isinstance(given, Real):
            raise Wrong(f"Your function gives {quoted(given)}, but it should give a number.")
        if given != len(right):
            early = {
                "It stops after the first move. Is `return` indented inside the loop?": (
                    lambda p: int(p.legal_moves[0] in wins(p))
                ),
                "It stops at the first win. Is `return` indented inside the loop?": (
                    lambda p: min(1, len(wins(p)))
                ),
            }
            why = slip_that_fits(lambda p: function.value(p), early, sample(20))
            cells = f": {listing(right)}" if right else ""
            raise Wrong(
                f"On this board your function gives {quoted(given)}. But {position.turn} has"
                f" {counted(len(right), 'winning move')}{cells}. {why}".strip(),
                position,
            )
    return "You have written a function that looks a move ahead."
