"""The pictures in a report on a game."""

from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hourglass.display import palette
from hourglass.display.table import Table
from hourglass.figures.board_grid import Tile, across_for, draw_tiles
from hourglass.figures.cell_maps import count_tile, value_tile
from hourglass.figures.chart_style import NARROW_CHART
from hourglass.figures.charts import bars
from hourglass.figures.picture import finish, new_picture
from hourglass.figures.tree_sizes import compare_sizes
from hourglass.study.report_findings import Findings


def report_boards(findings: Findings, *, ax: Axes | None = None) -> Figure:
    """The value of each opening, the lines through each cell, and O's safe replies."""
    game = findings.game
    through = {cell: len(game.through[cell]) for cell in game.cells}
    known = {cell: verdict for cell, verdict in findings.openings.items() if verdict}
    replies = {
        cell: (f"{safe}+" if safe else "?") if unknown else str(safe)
        for cell, (safe, unknown, _) in findings.replies.items()
    }
    tiles = [
        value_tile(game.position(), known, "X's openings"),
        count_tile(game, through, f"{game.line_word.title()}s per cell"),
        Tile(
            game.position(),
            "O's safe replies",
            notes=replies,
            fills=dict.fromkeys(game.banned, palette.CLOSED),
        ),
    ]
    rows = [
        (
            c,
            str(findings.openings[c] or "not known"),
            through[c],
            str(findings.replies.get(c, "banned")),
        )
        for c in game.cells
    ]
    return finish(
        draw_tiles(tiles, ax, across=across_for(game, 3), inches=0.6),
        f"Three maps of {game.name}: the value of each opening, the {game.line_word}s through each "
        "cell, and O's safe replies. The report's table gives them in words.",
        Table(["cell", "opening", "lines", "safe replies"], rows),
    )


def report_charts(findings: Findings) -> Figure:
    """How random play comes out, and the size of the tree."""
    wide = new_picture(7.2, 2.6, chart=True)
    stacked = partial(new_picture, NARROW_CHART, 5.6, chart=True)
    wide.narrow = lambda: _draw_charts(findings, *stacked().subplots(2, height_ratios=[1, 3]))
    return _draw_charts(findings, *wide.subplots(1, 2, width_ratios=[2, 3]))


def _draw_charts(findings: Findings, one: Axes, two: Axes) -> Figure:
    chances = dict(zip(["X wins", "O wins", "draw"], findings.random_play.values(), strict=True))
    title = "Random play" if findings.census else "Random (estimate)"
    first = getattr(bars(chances, title, share=True, ax=one), "description", "")
    figure = compare_sizes(findings.game, ax=two)
    return finish(two, f"{first} {getattr(figure, 'description', '')}", getattr(figure, "table"))  # noqa: B009
