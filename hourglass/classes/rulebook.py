"""All that the kit knows of one class. It is the only way in to a student's game."""

from __future__ import annotations

from functools import lru_cache
from math import inf
from typing import Any
from weakref import WeakSet

from hourglass.classes.examiner import Examiner, Way
from hourglass.classes.position_table import PositionTable
from hourglass.classes.rules_in_force import rules_of
from hourglass.classes.trial import ClassTrial
from hourglass.engine.rules.class_game import Look
from hourglass.engine.search.verdict import Verdict, before_the_move
from hourglass.runner.runner import unlimited

MOST_POSITIONS = 250_000
# A slow class gets fewer, so that the wait is a few seconds. A position costs about two moves.
MOST_STEPS, MOVES_FOR_A_POSITION = 200_000_000, 2
MOST_SECONDS = 30  # Only a backstop, for a class whose time goes on a library.
QUICK_SHARE = 30  # Once a game has proved too large, a hint or a reply gets this part of a budget.
POSITIONS_KEPT, LOOKS_KEPT, CLASSES_KEPT = 400_000, 20_000, 32

GAME_CLASSES: WeakSet[type] = WeakSet()  # Every class that has been given as a game.
_tables: list[tuple[Rulebook, PositionTable]] = []  # The newest first.


class Rulebook:
    def __init__(self) -> None:
        self.budget = 0  # In positions. It is set once the class has passed its trial.
        self._is_too_large = False
        self._looks: dict[Any, Look] = {}

    def try_out(self, start: Any) -> None:
        steps = MOVES_FOR_A_POSITION * ClassTrial(start).steps_for_a_move
        self.budget = min(MOST_POSITIONS, int(MOST_STEPS / max(1, steps)))

    def look(self, position: Any, way: Way) -> Look:
        if position not in self._looks:
            if len(self._looks) > LOOKS_KEPT:
                self._looks.clear()
            with unlimited():
                self._looks[position] = Examiner(position, way).look()
        return self._looks[position]

    def table(
        self, position: Any, budget: int | None = None, *, must_start_there: bool = False
    ) -> PositionTable:
        """A complete table that holds this position, or else one that starts from it."""
        for table in self._kept():
            number = table.numbers.get(position)
            if table.is_complete and len(table.positions) <= (budget or inf):
                if number == 0 or (number and not must_start_there):
                    return table
            elif number == 0 and table.most == (budget or self.budget):
                return table
        with unlimited():
            table = PositionTable(position, budget or self.budget, inf if budget else MOST_SECONDS)
        self._is_too_large |= not (table.is_complete or budget)
        _tables.insert(0, (self, table))
        while len(_tables) > 1 and sum(len(each.positions) for _, each in _tables) > POSITIONS_KEPT:
            _tables.pop()
        return table

    def quick_table(self, position: Any) -> PositionTable:
        """For a hint or a reply, which cannot wait for the whole budget at every move."""
        for table in self._kept():
            if table.is_complete and position in table.numbers:
                return table
        return self.table(position, self.budget // QUICK_SHARE if self._is_too_large else None)

    def _kept(self) -> list[PositionTable]:
        return [table for owner, table in _tables if owner is self]

    def verdicts(
        self, position: Any, table: PositionTable
    ) -> tuple[Verdict | None, list[Verdict | None]]:
        """On the position, and on each of its moves, for the side to move. None is "not known"."""
        look, moves = self.look(position, tuple), list[Verdict | None]()
        for child in look.children.values():
            number = table.numbers.get(child)
            after = None if number is None else table.verdict(number, look.turn)
            moves.append(after and before_the_move(after, is_the_same_side=True))
        return table.verdict(table.numbers[position], look.turn), moves


def rulebook_of(position: Any) -> Rulebook:
    """A class gets a new one whenever its code, or a variable that its code reads, has changed."""
    with unlimited():
        kind: Any = type(position)
        rulebook = _rulebook(kind, tuple(rules_of(kind, set())))
        if not rulebook.budget:
            rulebook.try_out(position)
        Examiner(position, tuple).check_hash(position, "")
    return rulebook


@lru_cache(maxsize=CLASSES_KEPT)
def _rulebook(kind: type, rules: tuple[object, ...]) -> Rulebook:
    GAME_CLASSES.add(kind)
    return Rulebook()
