"""The look that all charts share. Series differ in marker or hatching as well as in colour."""

import textwrap
from copy import deepcopy
from math import log10
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.ticker import FixedLocator, FuncFormatter, LogLocator, MaxNLocator, NullLocator

from hourglass.display import palette
from hourglass.figures.fonts import literal
from hourglass.figures.picture import new_picture, read_axes, with_narrow

SERIES = [
    (palette.BLUE, "o"),
    (palette.RED, "s"),
    (palette.GREEN, "^"),
    (palette.PURPLE, "D"),
    (palette.INK, "v"),
]
NARROW_CHART = 3.15  # inches
LETTERS_IN_A_TITLE, LETTERS_IN_A_LABEL = 28, 15
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def chart(ax: Axes | None, title: str, x: str, y: str, height: float = 3.6) -> Axes:
    """Axes in the kit's style."""
    ax = read_axes(ax) or new_picture(6, height, chart=True).add_subplot()
    ax.set_title(
        literal(title), loc="left", fontsize=12, weight="bold", color=palette.INK, wrap=True
    )
    ax.set_xlabel(literal(x), fontsize=11, color=palette.INK)
    ax.set_ylabel(literal(y), fontsize=11, color=palette.INK)
    ax.set(facecolor=palette.PAPER, axisbelow=True)
    ax.tick_params(labelsize=10.5, color=palette.GRID, labelcolor=palette.INK)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(palette.FAINT)
    ax.grid(axis="y", color=palette.GRID)
    return with_narrow(ax, lambda: _for_a_phone(ax))


def _for_a_phone(wide: Axes) -> Axes:
    """A narrow copy, with its long words wrapped, and its legend underneath."""
    figure: Any = deepcopy(wide.figure)
    FigureCanvasAgg(figure)
    ax, height = figure.axes[0], figure.get_figheight() + 0.3
    title = textwrap.fill(ax.get_title("left"), LETTERS_IN_A_TITLE)
    ax.set_title("", loc="left")
    figure.suptitle(title, x=0.02, ha="left", fontsize=11, weight="bold", color=palette.INK)
    ax.set_xlabel(textwrap.fill(ax.get_xlabel(), LETTERS_IN_A_LABEL + 4))
    if isinstance(ax.yaxis.get_major_locator(), FixedLocator):
        names = [
            textwrap.fill(each.get_text(), LETTERS_IN_A_LABEL) for each in ax.get_yticklabels()
        ]
        ax.set_yticks(ax.get_yticks(), names)
        height += 0.2 * sum(name.count("\n") for name in names)
    if ax.get_xscale() == "log":
        ax.xaxis.set_major_locator(LogLocator(numticks=3))
    elif isinstance(ax.xaxis.get_major_locator(), MaxNLocator):
        ax.xaxis.get_major_locator().set_params(nbins=4)
    if old := ax.get_legend():
        names = [textwrap.fill(each.get_text(), LETTERS_IN_A_TITLE) for each in old.get_texts()]
        style = {"fontsize": 10, "frameon": False, "labelcolor": palette.INK}
        figure.legend(old.legend_handles, names, loc="outside lower left", **style)
        old.remove()
        height += 0.2 * len(names) - 0.4
    figure.set_size_inches(NARROW_CHART, height)
    return ax  # type: ignore[no-any-return]


def legend(ax: Axes, **options: Any) -> None:
    ax.legend(
        fontsize=10, facecolor=palette.PAPER, edgecolor="none", labelcolor=palette.INK, **options
    )


def log_axis(axis: Any, top: float) -> None:
    """Each step up is ten times more. Ordinary numbers are written out, and huge ones as powers."""
    axis.axes.set(**{f"{axis.axis_name}scale": "log"})
    axis.set_major_locator(LogLocator(numticks=9))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(
        FuncFormatter(
            lambda v, _: (
                f"{v:,.0f}" if top < 1e8 else "10" + str(round(log10(v))).translate(_RAISED)
            )
        )
    )


def whole_numbers(axis: Any, bins: int = 11) -> None:
    axis.set_major_locator(MaxNLocator(bins, integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axis.set_major_formatter(FuncFormatter(lambda v, _: f"{v:,.0f}"))
