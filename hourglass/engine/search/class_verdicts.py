"""What solve.py gives for a game that is written as a class. Its budget counts positions."""

from typing import Any

from hourglass.engine.arguments import read_limit
from hourglass.engine.rules.class_game import ClassPosition, as_given
from hourglass.engine.search.verdict import Verdict
from hourglass.engine.solver_rule import solver


def table_from(start: ClassPosition, budget: object = None) -> Any:
    """A PositionTable of just the positions that can follow this one."""
    return start.game.rulebook.table(start.own, _read_budget(budget), must_start_there=True)


def _table_with(position: ClassPosition, budget: object) -> Any:
    return position.game.rulebook.table(position.own, _read_budget(budget))


def _read_budget(budget: object) -> int | None:
    rule = "For a class, a budget is a number of positions, such as 1_000_000"
    return None if budget is None else read_limit(budget, rule)


def solve(position: ClassPosition, budget: object) -> Verdict:
    table = _table_with(position, budget)
    if (verdict := verdicts_in(table, position)[0]) is None:
        raise table.too_large()
    return verdict


def analyse(position: ClassPosition, budget: object, subject: object) -> dict[Any, Verdict]:
    table = _table_with(position, budget)
    _, by_name = verdicts_in(table, position)
    known = dict(zip(as_given(subject, position, by_name), by_name.values(), strict=True))
    if len(known) < len(position.legal_moves):
        raise table.too_large(known)
    return known


def can_go_round(position: ClassPosition) -> bool:
    """Whether some play from here is known never to end."""
    table = position.game.rulebook.quick_table(position.own)
    return table.numbers[position.own] not in table.heights


def known_verdict(position: ClassPosition) -> Verdict | None:
    return verdicts_in(position.game.rulebook.quick_table(position.own), position)[0]


def known_moves(position: ClassPosition) -> dict[str, Verdict]:
    return verdicts_in(position.game.rulebook.quick_table(position.own), position)[1]


@solver
def verdicts_in(table: Any, position: ClassPosition) -> tuple[Verdict | None, dict[str, Verdict]]:
    """The verdict on the position, and on each move that the table settles."""
    verdict, moves = position.game.rulebook.verdicts(position.own, table)
    pairs = zip(position.legal_moves, moves, strict=True)
    return verdict, {name: known for name, known in pairs if known}
