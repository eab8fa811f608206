"""A verdict: what best play leads to, and which of two is the better."""

from collections.abc import Collection
from typing import NamedTuple

from hourglass.english import counted

OUTCOMES = {1: "win", 0: "draw", -1: "loss"}
RESULTS = {1: "X wins", 0: "draw", -1: "O wins"}  # By the value for X.
LONGER_THAN_ANY_GAME = 10**9


class Verdict(NamedTuple):
    """What best play leads to: `value` is +1 for a win, 0 for a draw and -1 for a loss.

    `plies` counts the moves to the end. It is None for a draw, or where it is not proved.
    """

    value: int
    plies: int | None

    def __str__(self) -> str:
        word = OUTCOMES[self.value]
        return word if self.plies is None else f"{word} in {counted(self.plies, 'ply', 'plies')}"


DRAW = Verdict(0, None)


def for_x(verdict: Verdict, turn: str) -> int:
    """The value for X, from the verdict for the side whose `turn` it is."""
    return verdict.value if turn == "X" else -verdict.value


def merit(verdict: Verdict) -> int:
    """Higher is better: a quick win, a slow win, a draw, a slow loss, a quick loss."""
    return verdict.value * (2 * LONGER_THAN_ANY_GAME - (verdict.plies or LONGER_THAN_ANY_GAME))


def before_the_move(verdict: Verdict, *, is_the_same_side: bool = False) -> Verdict:
    """The verdict on a move for the side that makes it, from the verdict on where it leads."""
    value = verdict.value if is_the_same_side else -verdict.value
    return Verdict(value, None if verdict.plies is None else verdict.plies + 1)


def after_the_move(verdict: Verdict, *, is_the_same_side: bool = False) -> Verdict:
    """The other way round."""
    value = verdict.value if is_the_same_side else -verdict.value
    return Verdict(value, None if verdict.plies is None else verdict.plies - 1)


def best_of(moves: Collection[Verdict | None]) -> Verdict | None:
    """A position's verdict, as far as those on all its moves show it. None is "not known"."""
    best = max(filter(None, moves), key=merit, default=None)
    if best is None or (None in moves and best.value < 1):
        return None
    unsure = any(v is None or (v.value == best.value and v.plies is None) for v in moves)
    return Verdict(best.value, None) if unsure else best
