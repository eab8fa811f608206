"""Three games that are not marks on cells. Lesson 14 shows them, as models for a student's own."""

from __future__ import annotations

from dataclasses import dataclass

from hourglass.engine.rules.catalogue import TIC_TAC_TOE
from hourglass.engine.rules.position import other

EDGES = "+ a + b +\nc   d   e\n+ f + g +\nh   i   j\n+ k + l +"
BOXES = "acdf", "bdeg", "fhik", "gijl"


@dataclass(frozen=True)
class DotsAndBoxes:
    """Draw an edge. If that closes a box, you score it, and you move again."""

    free: str = "abcdefghijkl"  # The edges that are not drawn yet.
    lead: int = 0  # X's boxes, less O's.
    turn: str = "X"

    @property
    def legal_moves(self) -> list[str]:
        return list(self.free)

    def play(self, edge: str) -> DotsAndBoxes:
        free = self.free.replace(edge, "")
        closed = sum(edge in box and not set(box) & set(free) for box in BOXES)
        lead = self.lead + closed if self.turn == "X" else self.lead - closed
        return DotsAndBoxes(free, lead, self.turn if closed else other(self.turn))

    @property
    def is_over(self) -> bool:
        return self.free == ""

    @property
    def winner(self) -> str | None:
        if not self.is_over or self.lead == 0:
            return None
        return "X" if self.lead > 0 else "O"

    def __str__(self) -> str:
        picture = EDGES
        for edge in set("abcdefghijkl") - set(self.free):
            picture = picture.replace(f"+ {edge} +", "+---+").replace(edge, "|")
        leader = "X" if self.lead > 0 else "O"
        return picture + (f"\n{leader} up {abs(self.lead)}" if self.lead else "\nlevel")


MEN = 3
SLIDES = sorted(pair for a, b, c in TIC_TAC_TOE.lines for pair in [(a, b), (b, a), (b, c), (c, b)])


@dataclass(frozen=True)
class Morris:
    """Each side places three men, and then slides one along a line. Three in a row wins."""

    x_men: frozenset[str] = frozenset()
    o_men: frozenset[str] = frozenset()
    turn: str = "X"

    @property
    def legal_moves(self) -> list[str]:
        if self.winner:
            return []
        mine = self.x_men if self.turn == "X" else self.o_men
        empty = [cell for cell in TIC_TAC_TOE.cells if cell not in self.x_men | self.o_men]
        if len(mine) < MEN:
            return empty
        return [f"{start}-{end}" for start, end in SLIDES if start in mine and end in empty]

    def play(self, move: str) -> Morris:
        changed = frozenset(move.split("-"))  # A man leaves the one cell, and comes to the other.
        if self.turn == "X":
            return Morris(self.x_men ^ changed, self.o_men, "O")
        return Morris(self.x_men, self.o_men ^ changed, "X")

    @property
    def is_over(self) -> bool:
        return not self.legal_moves

    @property
    def winner(self) -> str | None:
        for side, men in ("X", self.x_men), ("O", self.o_men):
            if tuple(sorted(men)) in TIC_TAC_TOE.lines:
                return side
        return None

    def __str__(self) -> str:
        marks = dict.fromkeys(self.x_men, "X") | dict.fromkeys(self.o_men, "O")
        rows = [[marks.get(row + column, ".") for column in "123"] for row in "ABC"]
        lines = [f"{name} {' '.join(row)}" for name, row in zip("ABC", rows, strict=True)]
        return "\n".join(["  1 2 3", *lines])


IN_A_ROW = 4
DIRECTIONS = (1, 0), (0, 1), (1, 1), (1, -1)


@dataclass(frozen=True)
class ConnectFour:
    """Drop a counter into a column. Four in a row wins."""

    columns: tuple[str, ...] = ("", "", "", "")  # Each lists its counters, from the bottom up.
    height: int = 4
    turn: str = "X"
    winner: str | None = None

    @property
    def legal_moves(self) -> list[int]:
        if self.winner:
            return []
        return [n for n, column in enumerate(self.columns, 1) if len(column) < self.height]

    def play(self, move: int) -> ConnectFour:
        columns = list(self.columns)
        columns[move - 1] += self.turn
        winner = self.turn if _is_in_a_row(columns, move - 1) else None
        return ConnectFour(tuple(columns), self.height, other(self.turn), winner)

    @property
    def is_over(self) -> bool:
        return not self.legal_moves

    def __str__(self) -> str:
        filled = [column.ljust(self.height, ".") for column in self.columns]
        rows = [" ".join(row) for row in zip(*filled, strict=True)]
        return "\n".join([*reversed(rows), " ".join(str(n + 1) for n in range(len(filled)))])


def _is_in_a_row(columns: list[str], place: int) -> bool:
    """Whether the top counter of this column is one of four in a row."""
    row, mark = len(columns[place]) - 1, columns[place][-1]
    for right, up in DIRECTIONS:
        run = 1
        for way in 1, -1:
            x, y = place + way * right, row + way * up
            while 0 <= x < len(columns) and 0 <= y < len(columns[x]) and columns[x][y] == mark:
                run, x, y = run + 1, x + way * right, y + way * up
        if run >= IN_A_ROW:
            return True
    return False
