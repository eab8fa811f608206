"""A surface for simple shapes and text, measured in cells with y pointing down."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.path import Path

from hourglass.display import board_geometry, palette
from hourglass.figures.fonts import literal
from hourglass.figures.picture import new_picture, read_axes

WIDEST, TALLEST = 7.2, 12  # inches


class Sheet:
    """Collects shapes, and draws them in one go at `close`; hundreds of patches would be slow."""

    def __init__(
        self, ax: Axes | None, width: float, height: float, inches: float, tallest: float = TALLEST
    ) -> None:
        ax = read_axes(ax)
        if ax is None:
            inches = min(inches, WIDEST / width, tallest / height)
            ax = new_picture(width * inches, height * inches).add_axes((0, 0, 1, 1))
        room = ax.get_position(original=True).transformed(ax.figure.transSubfigure)
        self.points = min(room.width / width, room.height / height) * 72 / ax.figure.dpi
        ax.set(xlim=(0, width), ylim=(height, 0), aspect="equal")
        ax.set_axis_off()
        self.ax = ax
        self.least_letter = 0.0  # Any smaller text is made this size.
        self._shapes: list[tuple[Path, str, str, float, Any]] = []

    def close(self) -> Axes:
        if self._shapes:
            paths, fills, edges, widths, dashes = zip(*self._shapes, strict=True)
            shapes = PathCollection(paths, facecolors=fills, edgecolors=edges, linewidths=widths)
            shapes.set(linestyle=list(dashes), capstyle="round", joinstyle="round", clip_on=False)
            self.ax.add_collection(shapes, autolim=False)
        return self.ax

    def line(
        self,
        points: Sequence[board_geometry.Point],
        colour: str = palette.INK,
        width: float = 0.03,
        dashes: tuple[float, ...] = (),
    ) -> None:
        style = (0, dashes) if dashes else "solid"
        self._shapes.append((Path(points), "none", colour, width * self.points, style))

    def polygon(
        self, points: Sequence[board_geometry.Point], fill: str, edge: str, width: float
    ) -> None:
        path = Path([*points, points[0]], closed=True)
        self._shapes.append((path, fill, edge, width * self.points, "solid"))

    def box(
        self, x: float, y: float, w: float, h: float, fill: str, edge: str = "", width: float = 0.1
    ) -> None:
        """A rectangle. With no `edge`, an edge of its own colour rounds its corners."""
        self.polygon([(x, y), (x + w, y), (x + w, y + h), (x, y + h)], fill, edge or fill, width)

    def circle(self, x: float, y: float, radius: float, fill: str, edge: str, width: float) -> None:
        self._shapes.append((Path.circle((x, y), radius), fill, edge, width * self.points, "solid"))

    def text(self, x: float, y: float, text: object, size: float, **style: Any) -> None:
        style = {"ha": "center", "va": "center", "color": palette.INK} | style
        self.ax.text(
            x, y, literal(text), fontsize=max(size, self.least_letter) * self.points, **style
        )

    def mark(self, player: str, x: float, y: float, size: float, colour: str = "") -> None:
        colour, reach = colour or palette.PLAYER[player], 0.21 * size
        if player == "O":
            self.circle(x, y, reach * 1.1, "none", colour, 0.11 * size)
            return
        for slope in (reach, -reach):
            self.line([(x - reach, y - slope), (x + reach, y + slope)], colour, 0.115 * size)
