"""Minimax as a textbook gives it, with each speed-up on a switch, to be counted and watched."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from hourglass.engine.arguments import BadArgument, read_flag
from hourglass.engine.counting.position_graph import Graph
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.move_lists import Route
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.symmetry import class_of
from hourglass.engine.search.budget import Undecided
from hourglass.engine.solver_rule import solver
from hourglass.english import clipped, quoted

Order = Callable[[Position], Iterable[str]]

MOST_VISITS = 5_000_000
MOST_POSITIONS = 100_000


class Event(NamedTuple):
    """A moment in a search. The numbers are seen from the side to move after `path`."""

    kind: str  # "enter", "weigh" (a child has answered), "cut" or "leave"
    path: tuple[str, ...]
    alpha: float
    beta: float
    best: float
    moves: tuple[str, ...] = ()  # the move weighed, or the moves cut


class Outcome(NamedTuple):
    value: int
    visits: int


@dataclass
class TextbookSearch:
    """A search of anything with `is_over`, `score`, `turn`, `legal_moves` and `play`.

    With a `key`, it keeps a table. `best` is the highest score that there can be.
    """

    prune: bool = False
    key: Callable[[Any], object] | None = None
    order: Callable[[Route], tuple[str, ...]] | None = None
    watch: Callable[[Event], None] | None = None
    best: float = 1
    is_too_long: Callable[[int], bool] = lambda visits: False
    visits: int = 0

    def run(self, root: Any) -> float:
        prune, key, order, watch, top = self.prune, self.key, self.order, self.watch, self.best
        bounds: dict[object, tuple[float, float]] = {}
        path: list[str] = []
        visits = 0

        def search(node: Any, alpha: float, beta: float) -> float:
            nonlocal visits
            visits += 1
            if watch:
                watch(Event("enter", tuple(path), alpha, beta, node.score))
            if node.is_over:
                return node.score  # type: ignore[no-any-return]
            if self.is_too_long(visits):
                raise Undecided(
                    f"This search is too long to count: stopped after {visits:,} visits."
                )
            if key:
                low, high = bounds.get(name := key(node), (-top, top))
                if low == high or low >= beta or high <= alpha:
                    return low if low >= beta else high
            best, floor = -top, alpha
            moves = order(tuple(path)) if order else node.legal_moves
            for move in moves:
                path.append(move)
                child = node.play(move)
                if child.turn == node.turn:  # In a class, a side may move twice running.
                    value = search(child, alpha, beta)
                else:
                    value = -search(child, -beta, -alpha)
                path.pop()
                if value > best:
                    best = value
                    if prune and best > alpha:
                        alpha = best
                if watch:
                    watch(Event("weigh", tuple(path), alpha, beta, best, (move,)))
                if alpha >= beta:
                    if watch and (rest := moves[moves.index(move) + 1 :]):
                        watch(Event("cut", tuple(path), alpha, beta, best, rest))
                    break
            if key:
                bounds[name] = (best if best > floor else low, best if best < beta else high)
            if watch:
                watch(Event("leave", tuple(path), floor, beta, best))
            return best

        value = search(root, -top, top)
        self.visits = visits
        return value


@solver
def textbook_search(
    start: Game | Position,
    *,
    prune: bool = False,
    table: bool = False,
    symmetry: bool = False,
    order: Order | None = None,
    watch: Callable[[Event], None] | None = None,
) -> Outcome:
    """The value for the side to move, and how many positions the search visited."""
    prune, symmetry = read_flag(prune, "prune"), read_flag(symmetry, "symmetry")
    table = read_flag(table, "table") or symmetry  # Mirror images are only met again in a table.
    options: dict[str, object] = {"order": order, "watch": watch}
    for name, function in options.items():
        if function is not None and (isinstance(function, type) or not callable(function)):
            raise BadArgument(f"{name} is a function, with no brackets, not {quoted(function)}.")
    root = read_position(start)
    graph = Graph()
    search = TextbookSearch(prune=prune, watch=watch)
    search.is_too_long = lambda visits: visits > MOST_VISITS or len(graph.nodes) > MOST_POSITIONS
    if table:
        search.key = class_of if symmetry else id  # The graph makes each position only once.
    if order:  # It gets a real position, which knows the route that the search took.
        search.order = lambda path: _ordered(root.game.position(root.moves + path), order)
    return Outcome(int(search.run(graph.find(root))), search.visits)


def _ordered(position: Position, order: Order) -> tuple[str, ...]:
    given = order(position)
    moves = tuple(given) if isinstance(given, Iterable) else ()
    if len(moves) != len(position.legal_moves) or any(m not in moves for m in position.legal_moves):
        where = f"After {' '.join(position.moves)}" if position.ply else "On the empty board"
        raise ValueError(
            f"A move order must give every legal move once. {where} they are"
            f" {', '.join(position.legal_moves)}, but it gave {clipped(repr(moves or given), 80)}."
        )
    return moves


def search_costs(start: Game | Position) -> dict[str, int]:
    """The positions visited as each idea is added to plain minimax, from real searches."""
    ideas = {
        "plain minimax": (False, False, False),
        "table": (False, True, False),
        "alpha-beta": (True, False, False),
        "alpha-beta + table": (True, True, False),
        "alpha-beta + table + symmetry": (True, True, True),
    }
    return {
        name: textbook_search(start, prune=prune, table=table, symmetry=symmetry).visits
        for name, (prune, table, symmetry) in ideas.items()
    }
