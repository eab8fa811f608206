"""Draws one board on a sheet, layer upon layer: plate, cells, lines, marks, notes and names."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hourglass.display import board_geometry, palette
from hourglass.engine.arguments import read_flag
from hourglass.engine.rules.describe import extent, layer_name
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import threat_lines
from hourglass.figures.sheet import Sheet

LAYER_GAP = 0.6
LAYER_TITLE = 0.55


class Stroke(NamedTuple):
    """A line of the game, drawn through its cells."""

    cells: tuple[str, ...]
    colour: str
    dashes: tuple[float, ...] = ()
    width: float = 0.09
    nudge: board_geometry.Point = (0, 0)
    only_between: bool = False  # Whether it leaves the cells themselves clear.


def strokes_of(position: Position, *, threats: bool = False) -> list[Stroke]:
    """The line that ended the game, and if wanted the open threats."""
    threats = read_flag(threats, "threats")
    found = [Stroke(line, palette.INK) for line in position.completed_lines]
    for player in "XO" if threats else "":
        colour = palette.PLAYER[player]
        found += [
            Stroke(line, colour, width=0.07, only_between=True)
            for line in threat_lines(position, player)
        ]
    return found


def board_size(game: Game, *, titles: bool = True) -> tuple[float, float]:
    """The width and height of a board with its layers side by side."""
    layers, rows, columns = map(len, extent(game))
    return layers * (columns + LAYER_GAP) - LAYER_GAP, rows + LAYER_TITLE * (titles and layers > 1)


class BoardDrawing:
    """A position with its top left corner at (x, y). `draw` paints the board and its marks.

    A `faded` board is grey. Without `titles`, the layers of a layered board are not named.
    """

    def __init__(
        self,
        sheet: Sheet,
        position: Position,
        corner: board_geometry.Point,
        *,
        notes: Mapping[str, str] | None = None,
        titles: bool = True,
        faded: bool = False,
    ) -> None:
        self.sheet, self.position, self.faded = sheet, position, faded
        self.notes = notes or {}  # What to write on empty cells. Lines keep off them.
        self.spots = board_geometry.spots(position.game)
        self.layers, _, columns = extent(position.game)
        self.width, self.titled = len(columns), titles and len(self.layers) > 1
        x, y = corner
        self.top = y + LAYER_TITLE if self.titled else y
        self.lefts = [x + i * (self.width + LAYER_GAP) for i in range(len(self.layers))]
        self.centres = {
            cell: (self.lefts[layer] + (column + 0.5), self.top + (row + 0.5))
            for cell, (layer, row, column) in self.spots.items()
        }

    def draw(
        self,
        strokes: Iterable[Stroke],
        fills: Mapping[str, str] | None = None,
        *,
        names: bool = True,
        ring_last_move: bool = True,
    ) -> None:
        fills = self._usual_fills() | dict(fills or {})
        self._plate()
        for cell in self.centres:
            if ring_last_move and (cell,) == self.position.moves[-1:]:
                self._square(cell, 0.39, self._ink(palette.INK), rounding=0.22)
            self._cell(cell, fills[cell])
        for stroke in strokes:
            self._stroke(stroke)
        for cell in self.centres:
            self._mark(cell, names=names)
            if names:
                self._name(cell, fills[cell])
        self._write_notes(names=names)

    def _write_notes(self, *, names: bool) -> None:
        """Each is as large as fits."""
        for cell, (x, y) in self.centres.items():
            if cell in self.notes and not self.position.mark(cell):
                rows = self.notes[cell].split("\n")
                height = min(0.4, 1.05 / max(1, *map(len, rows)), 0.5 / len(rows))
                self.sheet.text(
                    x, y + 0.11 if names else y, self.notes[cell], height, weight="bold"
                )

    def _ink(self, colour: str) -> str:
        return palette.FADED_INK if self.faded else colour

    def _usual_fills(self) -> dict[str, str]:
        position, game = self.position, self.position.game
        fills = {cell: palette.HOT if cell in game.banned else palette.CELL for cell in game.cells}
        for line in position.completed_lines:
            fills |= {cell: palette.TINT[position.mark(cell) or "X"] for cell in line}
        return fills

    def _plate(self) -> None:
        colour = palette.FADED_PLATE if self.faded else palette.PLATE
        for layer, left in enumerate(self.lefts):
            places = [(row, column) for at, row, column in self.spots.values() if at == layer]
            for shape in board_geometry.plate(places):
                corners = [(left + x, self.top + y) for x, y in shape]
                self.sheet.polygon(corners, colour, colour, 0.12)
            if self.titled:
                title = layer_name(self.position.game, self.layers[layer])
                self.sheet.text(left + self.width / 2, self.top - 0.32, title, 0.3)

    def _square(self, cell: str, reach: float, fill: str, rounding: float) -> None:
        x, y = self.centres[cell]
        self.sheet.box(x - reach, y - reach, 2 * reach, 2 * reach, fill, "", rounding)

    def _cell(self, cell: str, fill: str) -> None:
        self._square(cell, 0.38, palette.FADED_CELL if self.faded else fill, rounding=0.13)
        if cell in self.position.game.banned and not self.faded:
            x, y = self.centres[cell]  # A corner flag, so that colour is not the only sign.
            flag = [(x + 0.39, y - 0.39), (x + 0.24, y - 0.39), (x + 0.39, y - 0.24)]
            self.sheet.polygon(flag, palette.AMBER, palette.AMBER, 0.04)

    def _stroke(self, stroke: Stroke) -> None:
        layer_of = {cell: self.spots[cell][0] for cell in stroke.cells}
        if len(set(layer_of.values())) > 1:  # Across layers, frames show what links cannot.
            for x, y in map(self.centres.__getitem__, stroke.cells):
                self.sheet.box(x - 0.465, y - 0.465, 0.93, 0.93, "none", stroke.colour, 0.05)
        for cell in stroke.cells if stroke.only_between else ():
            if not self.position.mark(cell):
                self.sheet.circle(*self.centres[cell], 0.07, stroke.colour, "none", 0)
        right, down = stroke.nudge
        for link in board_geometry.links(self.position.game, stroke.cells):
            if layer_of[link[0]] == layer_of[link[1]]:
                ends = [(x + right, y + down) for x, y in map(self.centres.__getitem__, link)]
                clear = board_geometry.between(*ends)
                ends = [
                    short if self._keeps_off(stroke, cell) else end
                    for cell, end, short in zip(link, ends, clear, strict=True)
                ]
                self.sheet.line(ends, self._ink(stroke.colour), stroke.width, stroke.dashes)

    def _keeps_off(self, stroke: Stroke, cell: str) -> bool:
        """Only the line that ended the game is struck through its marks."""
        has_ended_it = stroke.cells in self.position.completed_lines
        is_in_use = bool(self.position.mark(cell)) or cell in self.notes
        return stroke.only_between or (is_in_use and not has_ended_it)

    def _mark(self, cell: str, *, names: bool) -> None:
        if player := self.position.mark(cell):
            x, y = self.centres[cell]
            drop, size = (0.08, 0.8) if names else (0, 1)  # Clear of the cell's name.
            self.sheet.mark(player, x, y + drop, size, self._ink(palette.PLAYER[player]))

    def _name(self, cell: str, fill: str) -> None:
        x, y = self.centres[cell]
        # On a patch of the cell's colour, since a diagonal passes through this corner.
        patch = {"facecolor": fill, "linewidth": 0, "pad": 0.3}
        style = {"ha": "left", "va": "top", "color": palette.FAINT, "bbox": patch}
        self.sheet.text(x - 0.385, y - 0.39, cell, 0.21, **style)
