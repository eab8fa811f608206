"""A game's positions, each made once and linked to its children, so that walking them is quick."""

from collections.abc import Callable
from typing import Any

from hourglass.engine.rules.position import Position


class StoredPosition(Position):
    """A position whose answers are stored. Even `play` is a look-up that runs no Python."""

    __slots__ = ("children", "is_over", "legal_moves", "play", "score", "turn", "winner")
    is_over: bool
    legal_moves: tuple[str, ...]
    play: Any
    turn: str
    winner: str | None

    def __init__(self, position: Position, find: Callable[[Position], "StoredPosition"]) -> None:
        super().__init__(
            position.game, position.bits("X"), position.bits("O"), position.moves, position.winner
        )
        self.is_over, self.legal_moves = position.is_over, position.legal_moves
        self.turn, self.winner = position.turn, position.winner
        self.score = 0 if self.winner is None else 1 if self.winner == self.turn else -1
        self.children = _Children(position, find)
        self.play = self.children.__getitem__

    def __copy__(self) -> "StoredPosition":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return self.game.position, (self.moves,)


class _Children(dict[str, StoredPosition]):
    def __init__(self, position: Position, find: Callable[[Position], StoredPosition]) -> None:
        self.position, self.find = position, find

    def __missing__(self, move: str) -> StoredPosition:
        self[move] = self.find(self.position.play(move))
        return self[move]


class Graph:
    """The nodes of one game, made as they are first reached."""

    def __init__(self) -> None:
        self.nodes: dict[tuple[int, int], StoredPosition] = {}

    def find(self, position: Position) -> StoredPosition:
        key = position.bits("X"), position.bits("O")
        if key not in self.nodes:
            self.nodes[key] = StoredPosition(position, self.find)
        return self.nodes[key]
