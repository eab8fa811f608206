"""The node from which students build a Monte Carlo search tree."""

from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.position import Position, other


class Node:
    """A position in a search tree, and what the playouts through it have shown."""

    def __init__(self, position: Position) -> None:
        self.position = read_position(position)
        self.mover = other(self.position.turn)  # The player whose move led here.
        self.children: dict[str, Node] = {}  # By move. Only the moves that have been tried.
        self.visits = 0
        self.total = 0.0  # The mover's rewards, added up: 1 a win, and a half a draw.

    def __repr__(self) -> str:
        moves = " ".join(self.position.moves) or "the empty board"
        return f"<Node at {moves}: total {self.total:g}, visits {self.visits}>"
