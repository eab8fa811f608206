"""A game tree to look at: that of a position, or a textbook's tree of numbers.

A node is named by its route from the top. Values are for X, or for Max, who wants it high.
"""

import ast
import random
from collections import defaultdict
from collections.abc import Iterable
from math import inf
from typing import Any

from hourglass.engine.arguments import BadArgument, Seed, as_real, read_seed
from hourglass.engine.rules.any_game import AnyPosition
from hourglass.engine.rules.move_lists import LONGEST_TEXT, Route, plain
from hourglass.engine.search.effort import Effort
from hourglass.engine.search.verdict import RESULTS, for_x
from hourglass.engine.start import read_start
from hourglass.english import clipped, quoted

MOST_NUMBERS = 200
MOST_CHILDREN = 26  # One for each letter.
MOST_LEVELS = 8
Numbers = float | list["Numbers"]


class PositionTree:
    """`best` is the highest value that there can be."""

    sides, best = ("X", "O"), 1.0

    def __init__(self, top: object) -> None:
        self.root, self._search = read_start(top)
        self._search.check_the_rules()
        self._positions: dict[Route, AnyPosition] = {(): self.root}

    @property
    def is_endless(self) -> bool:
        """Whether play is known to be able to go round for ever."""
        return self._search.is_endless(self.root)

    def position(self, route: Route) -> AnyPosition:
        if route not in self._positions:
            self._positions[route] = self.position(route[:-1]).play(route[-1])
        return self._positions[route]

    def moves(self, route: Route) -> tuple[str, ...]:
        return self.position(route).legal_moves

    def mover(self, route: Route) -> str:
        return self.position(route).turn

    def value(self, route: Route) -> float | None:
        """With best play. None where a short search does not settle it."""
        position = self.position(route)
        verdict = self._search.known_verdict(position, Effort.GLANCE)
        return verdict and for_x(verdict, position.turn)

    def number(self, value: float) -> str:
        return ("0", "+1", "−1")[int(value)]

    def word(self, value: float) -> str:
        return RESULTS[int(value)]


class NumberTree:
    """Max chooses at the top. Its moves are A, B and C; below A come A1, A2 and so on."""

    sides, best = ("Max", "Min"), inf
    is_endless = False

    def __init__(self, numbers: Numbers) -> None:
        self.nodes: dict[Route, Numbers] = {(): numbers}
        waiting: list[Route] = [()]
        for route in waiting:
            below = self.nodes[route]
            for move, child in zip(
                self.moves(route), below if isinstance(below, list) else [], strict=True
            ):
                self.nodes[(*route, move)] = child
                waiting.append((*route, move))

    def position(self, route: Route) -> None:
        return None

    def moves(self, route: Route) -> tuple[str, ...]:
        below = self.nodes[route]
        places = range(len(below) if isinstance(below, list) else 0)
        if len(route) % 2:
            return tuple(f"{route[-1]}{place + 1}" for place in places)
        return tuple(route[-1] + chr(ord("a") + n) if route else chr(ord("A") + n) for n in places)

    def mover(self, route: Route) -> str:
        return self.sides[len(route) % 2]

    def value(self, route: Route) -> float:
        below = self.nodes[route]
        if not isinstance(below, list):
            return below
        choose = min if len(route) % 2 else max
        return choose(self.value((*route, move)) for move in self.moves(route))

    def number(self, value: float) -> str:
        return f"{value:g}".replace("inf", "∞").replace("-", "−")

    word = number


Tree = PositionTree | NumberTree


def is_max(tree: Tree, route: Route) -> bool:
    return tree.mover(route) == tree.sides[0]


def lines_of(position: AnyPosition, most: int = 8, longest: int = 24) -> list[str]:
    """A position's text, cut to fit a node."""
    lines = [clipped(line, longest) for line in str(position).expandtabs().splitlines()] or [""]
    return lines if len(lines) <= most else [*lines[: most - 1], "…"]


def level_movers(tree: Tree, shown: Iterable[Route]) -> list[str]:
    """Who chooses at each level that has a choice. Where both sides do, nothing."""
    sides = defaultdict(set)
    for route in filter(tree.moves, shown):
        sides[len(route)].add(tree.mover(route))
    return [each.pop() if len(each) == 1 else "" for _, each in sorted(sides.items())]


def routes(tree: Tree, most: int, depth: int | None = None) -> list[Route] | None:
    """Every node, parents first. None if there are more than `most`."""
    found: list[Route] = [()]
    for route in found:
        if depth is None or len(route) < depth:
            found += [(*route, move) for move in tree.moves(route)]
        if len(found) > most:
            return None
    return found


def slots(shown: list[Route]) -> dict[Route, float]:
    """How far along each node goes: leaves side by side, and a parent midway over its children."""
    places: dict[Route, float] = {}
    children: dict[Route, list[Route]] = {route: [] for route in shown}
    for route in filter(None, shown):
        children[route[:-1]].append(route)
    leaves = 0

    def place(route: Route) -> float:
        nonlocal leaves
        if below := [place(child) for child in children[route]]:
            places[route] = (below[0] + below[-1]) / 2
        else:
            places[route], leaves = leaves + 0.5, leaves + 1
        return places[route]

    place(())
    return places


def practice_numbers(seed: Seed) -> Numbers:
    """A tree of different numbers, small enough to do by hand."""
    dice = random.Random(seed)
    widths = dice.choice([(3, 3), (2, 2, 2), (3, 2, 2)])
    leaves = iter(dice.sample(range(1, 21), 12))

    def grow(level: int) -> Numbers:
        if level == len(widths):
            return next(leaves)
        return [grow(level + 1) for _ in range(widths[level])]

    return grow(0)


def read_tree(subject: Any, seed: object = None) -> Tree:
    """The tree of a position, of lists of numbers, or with only a seed, one for practice."""
    if (subject is None) == (seed is None):
        raise BadArgument(
            "Give one of these: a position, lists of numbers such as [[3, 12], [2, 4]], or seed=1"
            " for a practice tree."
        )
    if subject is None:
        return NumberTree(practice_numbers(read_seed(seed)))
    if isinstance(subject, str) and plain(subject[:100]).strip().startswith(("[", "(")):
        try:
            subject = ast.literal_eval(plain(subject[:LONGEST_TEXT]).replace("−", "-").strip())
        except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
            raise BadArgument(f"Check the brackets and commas in {quoted(subject)}.") from None
    subject = subject.tolist() if hasattr(subject, "ndim") else subject
    if type(subject) in (list, tuple) and not any(isinstance(each, str) for each in subject):
        return NumberTree(_read_numbers(subject, 0, []))
    return PositionTree(subject)


def _read_numbers(subject: Any, level: int, seen: list[float]) -> Numbers:
    if level > MOST_LEVELS or len(seen) >= MOST_NUMBERS:
        raise BadArgument(f"A tree has at most {MOST_NUMBERS} numbers, and {MOST_LEVELS} levels.")
    if isinstance(subject, list | tuple):
        if not 0 < len(subject) <= MOST_CHILDREN:
            raise BadArgument(f"Each list in a tree holds 1 to {MOST_CHILDREN} things.")
        return [_read_numbers(each, level + 1, seen) for each in subject]
    number = as_real(subject)
    if number is None or not abs(number) < 1e6:
        raise BadArgument(f"A leaf is a number of up to six digits, not {quoted(subject)}.")
    seen.append(number)
    return number
