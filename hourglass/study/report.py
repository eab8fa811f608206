"""A report on any game. A game of marks on cells has more to say, and pictures."""

from __future__ import annotations

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import inf, log10
from typing import Any

from hourglass.display.notes import show
from hourglass.display.table import Table
from hourglass.engine.counting.census import EndlessCensus, quick_census
from hourglass.engine.counting.estimates import estimate_nodes
from hourglass.engine.counting.playouts import LONGEST_PLAYOUT, SAMPLED_GAMES, random_endings
from hourglass.engine.counting.random_odds import random_play
from hourglass.engine.rules.any_game import AnyPosition, Subject
from hourglass.engine.rules.game_arguments import unplayed
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.symmetry import symmetries
from hourglass.engine.search.effort import Effort, nodes_for
from hourglass.engine.search.game_search import Allowance, read_allowance
from hourglass.engine.search.position_table import PositionTable
from hourglass.engine.start import Search, read_start
from hourglass.english import counted, listing
from hourglass.study import openings

WHO_WINS = "Who wins?"
MOVES_NAMED = 8
TOO_MANY_TO_PRINT = 10**15

Row = tuple[str, str]


class Report:
    """Has `verdict`, `openings`, `census`, `positions`, `nodes` and `random_play`.

    What is not known is None.
    """

    def __init__(self, start: AnyPosition, search: Search, budget: Allowance) -> None:
        self._start = start
        self.game = start.game
        counts, is_whole = quick_census(start, search, self._budget_to_count(budget))
        self._is_endless = isinstance(counts, EndlessCensus)
        self.census = counts if is_whole or self._is_endless else None
        self.positions = sum(counts.positions) if self.census else None
        self.nodes: float | None = inf if self._is_endless else None
        if is_whole:
            self.nodes = sum(counts.nodes)
        self.random_play: dict[str, float] | None = None
        self._how_chances_were_found = f"Estimated from {SAMPLED_GAMES:,} games."
        self._investigate(search, budget)

    def _budget_to_count(self, budget: Allowance) -> Allowance:
        return budget

    def _investigate(self, search: Search, budget: Allowance) -> None:
        start, table = self._start, search.table(self._start, budget)
        known = search.known_moves(start, budget)
        self.verdict = search.known_verdict(start, budget)
        self.openings = {start.own_move(name): known.get(name) for name in start.legal_moves}
        if table.is_complete:
            self.random_play = _shares(_random_winners(table))

    def _rows(self) -> list[Row]:
        verdict = openings.say_verdict(self.verdict, self._start.turn)
        values = {move: known or "not known" for move, known in self.openings.items()}
        return [
            (WHO_WINS, self._start.say_result() if self._start.is_over else verdict),
            ("Openings, with no ban" if self.game.banned else "Openings", _grouped(values, "on")),
            ("Random play", self._say_random_play()),
            ("Size of the tree", self._say_size()),
        ]

    def _say_random_play(self) -> str:
        if not (chances := self.random_play):
            return "Not known."
        return (
            f"X wins {chances['X']:.1%}, O wins {chances['O']:.1%}, and {chances['draw']:.1%} are"
            f" drawn. {self._how_chances_were_found}"
        )

    def _say_size(self) -> str:
        if self.nodes is None:
            return "Not known: the game is too large to count here."
        if self.positions is None:
            return f"About 10^{round(log10(self.nodes))} nodes: an estimate, from random games."
        positions = counted(self.positions, "different position")
        if self._is_endless:
            return f"Endless: play can go round for ever, which is a draw. It has {positions}."
        if self.nodes > TOO_MANY_TO_PRINT:
            return f"About 10^{round(log10(self.nodes))} nodes, and {positions}."
        return f"{counted(int(self.nodes), 'node')}, and {positions}."

    @property
    def table(self) -> Table:
        return Table(["Question", self.game.name], self._rows())

    def __repr__(self) -> str:
        lines = [f"{ask}{'' if ask == WHO_WINS else ':'} {answer}" for ask, answer in self._rows()]
        return "\n".join([self.game.name, *lines])

    def _ipython_display_(self) -> None:
        show(self.table)


class BoardReport(Report):
    """It adds `ban` and `replies`. Its `openings` are every cell's, as if there were no ban."""

    _start: Position

    def _budget_to_count(self, budget: Allowance) -> Allowance:
        return Effort.REPORT  # The caller's budget is in nodes, and is for the searches.

    def _investigate(self, search: Search, budget: Allowance) -> None:
        start, game = self._start, self._start.game
        nodes = nodes_for(budget, game)
        self.openings = openings.opening_values(game, nodes // 2)
        self.verdict = verdict = openings.overall(game, self.openings)
        if verdict is None or (verdict.value and verdict.plies is None):
            self.verdict = search.known_verdict(start, nodes // 4) or verdict
        self.replies = openings.safe_replies(game, self.openings, nodes // 4)
        self.ban = openings.smallest_ban(self.openings)
        if self.census:
            chances = random_play(game, self.census)
            self.random_play = {end: float(chance) for end, chance in chances.items()}
            self._how_chances_were_found = "Exact."
        else:
            self.random_play = _shares(won for _, won in random_endings(start, SAMPLED_GAMES, 0))
            self.nodes = sum(estimate_nodes(game))

    def _rows(self) -> list[Row]:
        game = self._start.game
        most = max(map(len, game.through.values()))
        busiest = listing(cell for cell in game.cells if len(game.through[cell]) == most)
        board = (
            f"{counted(len(game.cells), 'cell')}, {counted(len(game.lines), game.line_word)}, "
            f"{counted(len(symmetries(game)), 'symmetry', 'symmetries')}. {game.rule}"
        )
        if game.banned:
            board += f" Banned as openings: {listing(game.banned)}."
        who_wins, opening_values, chances, size = super()._rows()
        return [
            ("The board", board),
            who_wins,
            opening_values,
            ("Busiest cells", f"{busiest}, with {counted(most, game.line_word)} each."),
            ("O's safe replies", _grouped(self.replies, "after")),
            chances,
            size,
            ("Smallest ban that draws", openings.say_ban(self.openings)),
        ]

    def _ipython_display_(self) -> None:
        from hourglass.study.report_pictures import report_boards, report_charts

        game, is_exact = self._start.game, self.census is not None
        boards = report_boards(game, self.openings, self.replies)
        show(self.table, boards, report_charts(game, self.random_play or {}, is_exact=is_exact))


def report(game: Subject, *, budget: int | None = None) -> Report:
    """Is this game any good? What is not proved within the budget is called not known."""
    start, search = read_start(game)
    unplayed(start, "For one position, use hg.solve or hg.analyse.")
    kind = BoardReport if start.on_cells else Report
    return kind(start, search, read_allowance(budget, Effort.REPORT))


def _grouped(values: Mapping[Any, object], joiner: str) -> str:
    """The openings that are alike, together. The largest group comes last."""
    groups = defaultdict(list)
    for move, value in values.items():
        groups[str(value)].append(move)
    said = []
    for place, (value, moves) in enumerate(sorted(groups.items(), key=lambda g: len(g[1])), 1):
        which = listing(moves)
        if len(groups) == 1:
            which = "every opening"
        elif place == len(groups) and len(moves) > MOVES_NAMED:
            which = "the rest"
        said.append(f"{value.capitalize()} {joiner} {which}.")
    return " ".join(said) or "There are none."


def _random_winners(table: PositionTable) -> Iterable[str | None]:
    """Where play can go round for ever, a game that outlasts LONGEST_PLAYOUT is a draw."""
    dice, longest = random.Random(0), table.heights.get(0, LONGEST_PLAYOUT)
    for _ in range(SAMPLED_GAMES):
        number = plies = 0
        while table.children[number] and plies < longest:
            number, plies = dice.choice(table.children[number]), plies + 1
        yield table.winners[number]


def _shares(winners: Iterable[str | None]) -> dict[str, float]:
    ends = Counter(winner or "draw" for winner in winners)
    return {end: ends[end] / ends.total() for end in ("X", "O", "draw")}
