"""Every position of a small game in one picture, with a played game traced through it."""

from math import ceil, sqrt
from statistics import mean

from matplotlib.axes import Axes
from matplotlib.collections import EllipseCollection
from matplotlib.figure import Figure

from hourglass.display import palette
from hourglass.display.table import Table
from hourglass.engine.rules.any_game import history
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.position import Position
from hourglass.engine.search.verdict import RESULTS, for_x
from hourglass.engine.solve import all_verdicts
from hourglass.figures.chart_style import chart, legend
from hourglass.figures.picture import finish

MOST_POSITIONS = 20_000
COLOURS = {1: palette.BLUE, 0: palette.FAINT, -1: palette.RED}
# These lengths are in steps from one dot to the next.
DOT, GAP, NARROWEST_PLY = 0.72, 3, 7


def _lay_out(
    groups: dict[tuple[int, int], list[Position]],
) -> tuple[dict[Position, tuple[float, float]], list[float]]:
    """Each position's spot, and the middle of each ply. Every column is equally wide."""
    plies = sorted({ply for ply, _ in groups})
    fullest = max(sum(len(groups[ply, value]) for value in RESULTS) for ply in plies)
    across = max(NARROWEST_PLY, ceil(sqrt(fullest / len(plies))))
    dots, middles, left = dict[Position, tuple[float, float]](), [], 0
    for ply in plies:
        draws = ceil(len(groups[ply, 0]) / across)
        for value in RESULTS:
            for place, member in enumerate(groups[ply, value]):
                row, column = divmod(place, across)
                y = value * (draws // 2 + GAP + row) if value else row - draws // 2
                dots[member] = left + column + max(0, across - len(groups[ply, value])) // 2, y
        middles.append(left + (across - 1) / 2)
        left += across + GAP
    return dots, middles


def _middle_of(band: list[Position], dots: dict[Position, tuple[float, float]]) -> list[float]:
    return [mean(axis) for axis in zip(*map(dots.__getitem__, band), strict=True)]


def whole_game(position: Game | Position, *, ax: Axes | None = None) -> Figure:
    """A dot for each position, by ply and result. Given a position, its game is traced on top."""
    end = read_position(position)
    verdicts, plies = all_verdicts(end.game, limit=MOST_POSITIONS), range(len(end.game.cells) + 1)
    values = {each: for_x(verdict, each.turn) for each, verdict in verdicts.items()}
    groups: dict[tuple[int, int], list[Position]] = {(n, v): [] for n in plies for v in RESULTS}
    for each, value in values.items():
        groups[each.ply, value].append(each)
    dots, middles = _lay_out(groups)

    title = f"All {len(values):,} positions, and who wins with best play"
    ax = chart(ax, title, "ply", "one dot for each position", 5.5)
    for value, words in RESULTS.items():
        spots = [dots[each] for each in values if values[each] == value]
        shapes = EllipseCollection(DOT, DOT, 0, units="x", offsets=spots or None, linewidths=0)
        shapes.set(offset_transform=ax.transData, facecolor=COLOURS[value], visible=bool(spots))
        ax.add_collection(shapes, autolim=False)
        where = {1: "above", 0: "middle", -1: "below"}[value]
        ax.plot([], [], "o", color=COLOURS[value], label=f"{words} ({where})")
    said = ""
    if end.ply:
        game = history(end)
        xs, ys = zip(*(_middle_of(groups[x.ply, values[x]], dots) for x in game), strict=True)
        style = {"markerfacecolor": palette.PAPER, "markersize": 7}
        ax.plot(xs, ys, "o-", color=palette.INK, label="this game", **style)  # type: ignore[arg-type]
        said = f" The traced game goes: {', '.join(RESULTS[values[each]] for each in game)}."
    xs, ys = zip(*dots.values(), strict=True)
    ax.set(xlim=(-GAP, max(xs) + GAP), ylim=(min(ys) - GAP, max(ys) + GAP), yticks=[])
    ax.set_xticks(middles, map(str, plies))
    ax.spines["left"].set_visible(False)
    legend(ax, loc="upper center", bbox_to_anchor=(0.5, -0.1), ncols=2)
    rows = [(ply, *(len(groups[ply, value]) for value in RESULTS)) for ply in plies]
    totals = "; ".join(f"{w} in {list(values.values()).count(v):,}" for v, w in RESULTS.items())
    return finish(ax, f"{title}: {totals}.{said}", Table(["ply", *RESULTS.values()], rows))
