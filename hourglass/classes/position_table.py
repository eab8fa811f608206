"""Every position that a class can reach from a start, numbered, and the truth about each."""

from bisect import bisect_left
from collections.abc import Hashable
from functools import cached_property, partial
from time import monotonic
from typing import Any

from hourglass.classes.examiner import Examiner, fields_of, is_sealed, unsteady
from hourglass.engine.arguments import NO_LIMIT
from hourglass.engine.rules.class_game import has_the_members
from hourglass.engine.search.backward import solve_backwards
from hourglass.engine.search.budget import Undecided
from hourglass.engine.search.verdict import DRAW, Verdict
from hourglass.runner.fault import Fault
from hourglass.runner.full_speed import finishes_at_full_speed
from hourglass.runner.runner import Runner

BATCH = 4000  # Positions.
# To ask every position every question would double the work. So past the first, few are asked.
ALL_ASKED, THEN_ONE_IN = 10_000, 50
ASKED_AGAIN = 50


class _Doubt(Exception):
    """Something is amiss. An Examiner will say what."""


class PositionTable:
    """The positions are in order of how soon they can arise. The start is number 0.

    `turns`, `winners` and `children` cover those that have been looked at: all, if `is_complete`.
    """

    def __init__(self, start: Any, most: int, seconds: float) -> None:
        self.most = most
        self.positions, self.numbers = [start], {start: 0}
        self.first_parents = [0]
        self.turns: list[str] = []
        self.winners: list[str | None] = []
        self.children: list[tuple[int, ...]] = []
        self._is_sealed = is_sealed(type(start))
        give_up = monotonic() + seconds
        while not self.is_complete and len(self.positions) <= most and monotonic() < give_up:
            self._add_a_batch()
        self._ask_again()

    @property
    def is_complete(self) -> bool:
        return len(self.children) == len(self.positions)

    def too_large(self, known: object = None) -> Undecided:
        return Undecided(
            f"Not known: {type(self.positions[0]).__name__} has too many positions. So far,"
            f" {len(self.positions):,} were found."
            f" To look further, pass budget={10 * self.most:_}.",
            known=known,
        )

    def _add_a_batch(self) -> None:
        if finishes_at_full_speed(partial(self._look_at, BATCH)):
            return
        # Forget the position that was half done, and do it again under the runner.
        number = len(self.children)
        found = max(1, bisect_left(self.first_parents, number))
        del self.turns[number:], self.winners[number:]
        del self.positions[found:], self.first_parents[found:]
        while len(self.numbers) > found:
            self.numbers.popitem()
        if number < found <= self.most:
            self._look_with_care(number)

    def _look_at(self, count: int) -> None:
        """Quickly, since nearly all of a solve is spent here."""
        positions, numbers = self.positions, self.numbers
        for number in range(len(self.children), len(self.children) + count):
            if number == len(positions) or len(positions) > self.most:
                return
            position = positions[number]
            turn, is_over = position.turn, position.is_over
            is_asked_all = number < ALL_ASKED or number % THEN_ONE_IN == 0
            winner = position.winner if is_over or is_asked_all else None
            moves = tuple(position.legal_moves) if is_asked_all or not is_over else ()
            is_sound = winner in (None, "X", "O") and not moves if is_over else moves and not winner
            if not is_sound or turn not in ("X", "O"):
                raise _Doubt
            children = []
            for move in moves:
                child = position.play(move)
                known = numbers.setdefault(child, len(positions))
                if known == len(positions):
                    if type(child) is not type(position) and not has_the_members(child):
                        raise _Doubt
                    positions.append(child)
                    self.first_parents.append(number)
                elif not self._is_sealed and not _behave_alike(child, positions[known]):
                    raise _Doubt
                children.append(known)
            if not self._is_sealed and numbers.get(position) != number:
                raise _Doubt  # It has changed.
            self.turns.append(turn)
            self.winners.append(winner)
            self.children.append(tuple(children))

    def _ask_again(self) -> None:
        """A spread of positions must still lead where they did."""
        for number in range(0, len(self.children), 1 + len(self.children) // ASKED_AGAIN):
            children = (
                Examiner(self.positions[number], partial(self._moves_to, number)).look().children
            )
            if set(map(self.numbers.get, children.values())) != set(self.children[number]):
                raise unsteady(self.positions[0])

    def _look_with_care(self, number: int) -> None:
        examiner = self._examiner(number)
        for move, child in examiner.look_closely().children.items():
            if not self._is_sealed and child in self.numbers:
                way = partial(self._moves_to, number, move)
                Examiner(child, way).compare_with(self._examiner(self.numbers[child]))
        try:
            Runner(NO_LIMIT).call(self._look_at, 1)
        except Fault:
            raise unsteady(self.positions[0]) from None

    def _examiner(self, number: int) -> Examiner:
        """A position that may have been spoilt by its own `play` is made again from the start."""
        position, way = self.positions[number], partial(self._moves_to, number)
        if not self._is_sealed:
            position = Examiner(self.positions[0], tuple).copy()
            for move in way():
                position = Examiner(position, way).play(move)
        return Examiner(position, way)

    def _moves_to(self, number: int, *more: Hashable) -> list[Hashable]:
        backwards = list(more)
        while number:
            parent = self.first_parents[number]
            moves = Runner().call(_legal_moves, self.positions[parent])
            if len(moves) != len(self.children[parent]):
                raise unsteady(self.positions[0])
            backwards.append(moves[self.children[parent].index(number)])
            number = parent
        return backwards[::-1]

    @cached_property
    def depths(self) -> list[int]:
        """The fewest plies in which each position can arise."""
        depths = [0]
        for parent in self.first_parents[1:]:
            depths.append(depths[parent] + 1)
        return depths

    @cached_property
    def _won(self) -> dict[int, tuple[str, int]]:
        return solve_backwards(self.turns, self.winners, self._all_children)

    @property
    def _all_children(self) -> list[tuple[int, ...]]:
        return self.children + [()] * (len(self.positions) - len(self.children))

    def verdict(self, number: int, side: str) -> Verdict | None:
        """For this side. In a table that is not complete, only a win or a loss can be proved."""
        if number not in self._won:
            is_an_end = number < len(self.children) and not self.children[number]
            return DRAW if self.is_complete or is_an_end else None
        winner, plies = self._won[number]
        is_exact = (
            self.is_complete
            or not plies
            or self.depths[number] + plies <= self.depths[len(self.children)]
        )
        return Verdict(1 if winner == side else -1, plies if is_exact else None)

    @cached_property
    def heights(self) -> dict[int, int]:
        """The longest game from each position. One from which play can go on for ever is absent.

        A position that has not been looked at counts as an end.
        """
        parents: list[list[int]] = [[] for _ in self.positions]
        for parent, children in enumerate(self.children):
            for child in children:
                parents[child].append(parent)
        waiting = [len(children) for children in self._all_children]
        heights = {end: 0 for end, count in enumerate(waiting) if not count}
        queue = list(heights)
        for child in queue:
            for parent in parents[child]:
                waiting[parent] -= 1
                if not waiting[parent]:
                    heights[parent] = heights[child] + 1
                    queue.append(parent)
        return heights


def _legal_moves(position: Any) -> tuple[Hashable, ...]:
    return tuple(position.legal_moves)


def _behave_alike(one: Any, other: Any) -> bool:
    """For two positions that their own class calls equal."""
    if fields_of(one) == fields_of(other):
        return True
    if (one.turn, one.winner, not one.is_over) != (other.turn, other.winner, not other.is_over):
        return False
    moves = set(one.legal_moves)
    return moves == set(other.legal_moves) and all(one.play(m) == other.play(m) for m in moves)
