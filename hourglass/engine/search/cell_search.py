"""The search of a game of marks on cells. Its budget counts nodes."""

from contextlib import suppress
from functools import lru_cache, partial

from hourglass.engine.rules import tactics
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.symmetry import alike_moves
from hourglass.engine.search import effort, large_boards
from hourglass.engine.search.budget import Budget, Undecided
from hourglass.engine.search.choose_search import Solver
from hourglass.engine.search.effort import Effort
from hourglass.engine.search.game_search import Allowance, GameSearch, Habits, Moves
from hourglass.engine.search.ply_counter import PlyCount, PlyCounter
from hourglass.engine.search.position_table import PositionTable
from hourglass.engine.search.verdict import Verdict, before_the_move
from hourglass.engine.solver_rule import solver
from hourglass.english import counted

# The moves are tried in rounds, so that one hard move cannot starve the easy ones. In each round,
# a move may use this fraction of an even share of what is left. The last round gets the leftovers.
SHARE_BY_ROUND = (1 / 16, 1 / 2, 1, 1)
SHARE_FOR_LENGTHS = 1 / 4

# In a small game, how often each level's first move is a random one, in per cent.
CARELESS = {"medium": 40, "hard": 10}
CARELESS_PLIES = 2


class CellSearch(GameSearch[Position]):
    """A Game cannot change, so what is remembered here cannot go stale."""

    def __init__(self, game: Game) -> None:
        self.game = game

    @property
    def is_small(self) -> bool:
        return effort.is_small(self.game)

    @property
    def is_solved(self) -> bool:
        return effort.is_solved(self.game)

    def is_endless(self, position: Position) -> bool:
        return False  # Each move fills a cell.

    def check_the_rules(self) -> None:
        """A Game checks its own, as it is made."""

    def verdict(self, position: Position, budget: Allowance = Effort.FULL) -> Verdict:
        nodes = effort.nodes_for(budget, self.game)
        search = Solver(self.game, Budget(nodes))
        try:
            return search.verdict(position)
        except Undecided:
            known = search.cannot_win and f"{search.cannot_win} cannot force a win"
            raise Undecided(
                f"Not known: this position was not solved within {counted(nodes, 'node')}. So far,"
                f" {known or 'neither side is shown to have a win'}. To search for longer, pass"
                f" budget={10 * nodes:_}.",
                known=known,
            ) from None

    def move_verdicts(
        self, position: Position, budget: Allowance = Effort.FULL
    ) -> dict[str, Verdict]:
        nodes = effort.nodes_for(budget, self.game)
        known = _settle_moves(position, Budget(nodes))
        if len(known) < len(position.legal_moves):
            raise Undecided(
                f"Not known: {len(known)} of the {len(position.legal_moves)} moves were settled"
                f" within {counted(nodes, 'node')}. To search for longer, pass"
                f" budget={10 * nodes:_}.",
                known=known,
            )
        return known

    @solver
    def hints(self, position: Position) -> dict[str, Verdict | None]:
        return _hints(position)

    @solver
    def sound_moves(self, position: Position) -> Moves:
        return _sound_moves(position)

    def wins(self, position: Position) -> Moves:
        return tactics.wins(position)

    def blocks(self, position: Position) -> Moves:
        return tactics.blocks(position)

    def habits(self, level: str, position: Position) -> Habits:
        if self.is_small and position.ply < CARELESS_PLIES:
            return [(CARELESS[level], tactics.any_moves), (100, self.best_moves)]
        if self.is_small:
            return [(100, self.best_moves)]
        if level == "medium":
            return large_boards.MEDIUM
        return [(100, partial(large_boards.hard_moves, self))]

    def count_plies(self, start: Position, budget: Allowance) -> tuple[list[PlyCount], str]:
        """Here the budget counts moves tried."""
        if budget is Effort.FULL:
            return _count_plies(start, effort.census_moves(start))
        return _quick_count(start) if isinstance(budget, Effort) else _count_plies(start, budget)

    def table(self, start: Position, budget: Allowance) -> PositionTable:
        return PositionTable(start, effort.nodes_for(budget, self.game))


def _settle_moves(position: Position, budget: Budget) -> dict[str, Verdict]:
    """The verdicts on as many moves as the budget settles, the easiest first."""
    search = Solver(position.game, budget)
    children = {group: position.play(group[0]) for group in alike_moves(position)}

    known: dict[tuple[str, ...], Verdict] = {}
    for share in SHARE_BY_ROUND:
        waiting = [group for group in children if group not in known]
        for done, group in enumerate(waiting):
            even_share = budget.left // (len(waiting) - done)
            with suppress(Undecided), budget.at_most(int(even_share * share)):
                known[group] = search.verdict(children[group], with_length=False)

    # Lengths come last, so that no move goes unsettled for the sake of another's length.
    verdicts: dict[str, Verdict] = {}
    for done, (group, child) in enumerate(children.items()):
        if group not in known:
            continue
        value, plies = known[group]
        if value and plies is None:
            even_share = budget.left // (len(children) - done)
            with budget.at_most(int(even_share * SHARE_FOR_LENGTHS)):
                plies = search.length(child, value)
        verdicts |= dict.fromkeys(group, before_the_move(Verdict(value, plies)))
    return {move: verdicts[move] for move in position.legal_moves if move in verdicts}


@lru_cache(maxsize=128)
def _hints(position: Position) -> dict[str, Verdict | None]:
    return GameSearch.hints(CellSearch(position.game), position)


@lru_cache(maxsize=20_000)
def _sound_moves(position: Position) -> Moves:
    return GameSearch.sound_moves(CellSearch(position.game), position)


def _count_plies(start: Position, allowed: int) -> tuple[list[PlyCount], str]:
    counter, left = PlyCounter(start), allowed
    plies = [counter.count]
    while counter.moves_to_try:
        left -= counter.moves_to_try
        if left < 0:
            return plies, (
                f"the count reached its budget of {counted(allowed, 'move')}. To count further,"
                f" pass budget={10 * allowed:_}."
            )
        counter.advance()
        plies.append(counter.count)
    return plies, ""


@lru_cache(maxsize=32)
def _quick_count(start: Position) -> tuple[list[PlyCount], str]:
    """As far as it goes in a second or two."""
    if start.free.bit_count() <= effort.COUNTABLE_EMPTY_CELLS:
        return _count_plies(start, effort.census_moves(start))
    return _count_plies(start, effort.FIRST_PLIES_MOVES)
