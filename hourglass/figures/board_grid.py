"""Lays out several boards in rows, with their titles and captions."""

import textwrap
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.patheffects import withStroke

from hourglass.display import palette
from hourglass.engine.rules.describe import is_layered
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.figures.board_drawing import BoardDrawing, Stroke, board_size, strokes_of
from hourglass.figures.cube_drawing import draw_cube
from hourglass.figures.picture import with_narrow
from hourglass.figures.sheet import WIDEST, Sheet

MOST_PANELS = 100
HALO = [withStroke(linewidth=3, foreground=palette.CELL)]  # A line may run behind a name.
PHONE_INCHES, CELLS_ON_A_PHONE, TALLEST_ON_A_PHONE = 2.8, 11, 40


class Tile(NamedTuple):
    """One board among several."""

    position: Position
    title: str = ""
    caption: str = ""
    notes: Mapping[str, str] | None = None
    fills: Mapping[str, str] | None = None
    strokes: Sequence[Stroke] | None = None
    has_names: bool = True  # Not if lines would run through them.


def draw_tiles(
    tiles: Sequence[Tile],
    ax: Axes | None,
    *,
    across: int,
    inches: float,
    names: bool = True,
    cube: bool = False,
) -> Axes:
    """Boards in rows of `across`, with cells at most `inches` wide."""
    if not 0 < len(tiles) <= MOST_PANELS:
        raise ValueError(f"A figure holds 1 to {MOST_PANELS} boards, not {len(tiles):,}.")
    sizes = [board_size(tile.position.game) for tile in tiles]
    wide, tall = (max(axis) for axis in zip(*sizes, strict=True))
    side = max(tall, 3.9) if cube else 0
    across = min(across, len(tiles))
    pitch = wide + side + (1.6 if across > 1 and is_layered(tiles[0].position.game) else 0.7)
    if any(tile.title or tile.caption for tile in tiles):
        pitch = max(pitch, min(4.7, WIDEST / across / inches))
    inches = min(inches, WIDEST / (across * pitch))
    letter = 10.5 / 72 / inches  # Text is the same size in every figure, whatever the boards are.

    titles = [_wrapped(tile.title, pitch, letter * 1.08) for tile in tiles]
    captions = [_wrapped(tile.caption, pitch, letter * 0.83) for tile in tiles]
    head, tall = max(map(len, titles)) * letter * 1.3 + 0.3, max(tall, side)
    heights = [
        head + tall + 0.3 + max(map(len, captions[i : i + across])) * letter * 1.15
        for i in range(0, len(tiles), across)
    ]
    sheet = Sheet(ax, across * pitch, sum(heights) + 0.05, inches)
    for i, tile in enumerate(tiles):
        left, top = i % across * pitch, sum(heights[: i // across]) + head
        x, y = left + (pitch - side - sizes[i][0]) / 2, top + (tall - sizes[i][1]) / 2
        strokes = strokes_of(tile.position) if tile.strokes is None else tile.strokes
        board = BoardDrawing(sheet, tile.position, (x, y), notes=tile.notes)
        board.draw(strokes, tile.fills, names=names and tile.has_names)
        if cube:
            draw_cube(sheet, tile.position, x + sizes[i][0] + 0.2, top, side, strokes)
        middle = left + pitch / 2
        sheet.text(middle, top - 0.17, "\n".join(titles[i]), letter, va="bottom", weight="bold")
        sheet.text(middle, top + tall + 0.22, "\n".join(captions[i]), letter * 0.88, va="top")
    return with_narrow(sheet.close(), lambda: tiles_for_a_phone(tiles, names=names, cube=cube))


def tiles_for_a_phone(tiles: Sequence[Tile], *, names: bool, cube: bool = False) -> Axes:
    """One or two in a row. A cell's name is written large, where no mark or note needs the room."""
    wide, tall = map(max, zip(*(board_size(tile.position.game) for tile in tiles), strict=True))
    has_long_notes = any(len(note) > 2 for tile in tiles for note in (tile.notes or {}).values())
    across = 1 if has_long_notes else max(1, min(len(tiles), int(CELLS_ON_A_PHONE / (wide + 0.7))))
    pitch = max(wide + 0.5, (4.5 if has_long_notes else 7) / across)
    inches = PHONE_INCHES / (across * pitch)
    letter, side = 9 / 72 / inches, 0.55 * pitch if cube else 0
    titles = [_wrapped(tile.title, pitch, letter * 1.15) for tile in tiles]
    captions = [_wrapped(tile.caption, pitch, letter) for tile in tiles]
    head = max(map(len, titles)) * letter * 1.3 + 0.3
    heights = [
        head + tall + side + 0.35 + max(map(len, captions[i : i + across])) * letter * 1.25
        for i in range(0, len(tiles), across)
    ]
    sheet = Sheet(None, across * pitch, sum(heights), inches, TALLEST_ON_A_PHONE)
    sheet.least_letter = letter
    for i, tile in enumerate(tiles):
        middle, top = (i % across + 0.5) * pitch, sum(heights[: i // across]) + head
        position = tile.position
        strokes = strokes_of(position) if tile.strokes is None else tile.strokes
        left = middle - board_size(position.game)[0] / 2
        board = BoardDrawing(sheet, position, (left, top), notes=tile.notes)
        board.draw(strokes, tile.fills, names=False)
        for cell in position.game.cells:
            if names and tile.has_names and not (position.mark(cell) or cell in board.notes):
                sheet.text(
                    *board.centres[cell], cell, letter, color=palette.FAINT, path_effects=HALO
                )
        if cube:
            draw_cube(sheet, position, middle - side / 2, top + tall + 0.1, side, strokes)
        sheet.text(middle, top - 0.17, "\n".join(titles[i]), letter, va="bottom", weight="bold")
        sheet.text(middle, top + tall + side + 0.2, "\n".join(captions[i]), letter, va="top")
    return sheet.close()


def _wrapped(text: str, room: float, size: float) -> list[str]:
    width = max(8, int((room - 0.2) / (size * 0.6)))
    return [line for part in text.split("\n") for line in textwrap.wrap(part, width)]


def across_for(game: Game, most: int) -> int:
    """How many of this game's boards fit in a row, where `most` of Hourglass's would."""
    return max(1, min(most, round(most * 4.7 / (board_size(game)[0] + 0.7))))
