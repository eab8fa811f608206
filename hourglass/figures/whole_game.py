"""Every position of a small game in one picture, with a played game traced through it."""

from math import ceil, sqrt

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hourglass.display import palette
from hourglass.display.table import Table
from hourglass.engine.counting.position_graph import all_positions
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.position import Position
from hourglass.figures.chart_style import chart, legend
from hourglass.figures.picture import finish
from hourglass.matches.review import history

MOST_POSITIONS = 20_000
RESULTS = {1: "X wins", 0: "draw", -1: "O wins"}
COLOURS = {1: palette.BLUE, 0: palette.FAINT, -1: palette.RED}
BLOCK = 0.8  # The width of one ply's dots.


def _values_for_x(game: Game) -> dict[Position, int]:
    values: dict[Position, int] = {}
    for position in reversed(all_positions(game, limit=MOST_POSITIONS)):
        children = [values[position.play(move)] for move in position.legal_moves]
        ending = 0 if not position.winner else 1 if position.winner == "X" else -1
        values[position] = (max if position.turn == "X" else min)(children, default=ending)
    return values


def whole_game(position: Game | Position, *, ax: Axes | None = None) -> Figure:
    """A dot for each position, by ply and result. Given a position, its game is traced on top."""
    end = read_position(position)
    values, plies = _values_for_x(end.game), range(len(end.game.cells) + 1)
    groups: dict[tuple[int, int], list[Position]] = {(n, v): [] for n in plies for v in RESULTS}
    for each, value in values.items():
        groups[each.ply, value].append(each)
    across = max(1, round(sqrt(max(map(len, groups.values()))) / 3))
    gap = across / 2  # Rows left empty between one result and the next.

    dots: dict[Position, tuple[float, float]] = {}
    for (ply, value), members in groups.items():
        draws = ceil(len(groups[ply, 0]) / across)
        for place, member in enumerate(members):
            row, column = divmod(place, across)
            x = ply + BLOCK * (column - (min(across, len(members)) - 1) / 2) / across
            dots[member] = x, value * (draws / 2 + gap + row) if value else row - draws / 2

    title = f"All {len(values):,} positions, and who wins with best play"
    ax = chart(ax, title, "ply", "", 5.4)
    for value, words in RESULTS.items():
        spots = [dots[each] for each in values if values[each] == value]
        where = {1: "above", 0: "middle", -1: "below"}[value]
        ax.scatter(
            [x for x, _ in spots],
            [y for _, y in spots],
            (36 / across) ** 2 / 2,
            COLOURS[value],
            linewidths=0,
            label=f"{words} ({where})",
        )
    said = ""
    if end.ply:
        game = history(end)
        xs, ys = zip(*map(dots.__getitem__, game), strict=True)
        style = {"markerfacecolor": palette.PAPER, "markersize": 7}
        ax.plot(xs, ys, "o-", color=palette.INK, label="this game", **style)  # type: ignore[arg-type]
        said = f" The traced game goes: {', '.join(RESULTS[values[each]] for each in game)}."
    ax.set(xticks=plies, yticks=[])
    ax.spines["left"].set_visible(False)
    legend(ax, loc="upper left", markerscale=1)
    for handle in ax.get_legend().legend_handles[: len(RESULTS)]:  # type: ignore[union-attr]
        handle.set_sizes([50])  # type: ignore[union-attr]
    rows = [(ply, *(len(groups[ply, value]) for value in RESULTS)) for ply in plies]
    totals = "; ".join(f"{w} in {list(values.values()).count(v):,}" for v, w in RESULTS.items())
    return finish(ax, f"{title}: {totals}.{said}", Table(["ply", *RESULTS.values()], rows))
