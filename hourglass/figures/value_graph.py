"""The graph of who is winning after each move of a game."""

from collections.abc import Sequence
from itertools import groupby

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hourglass.display import palette
from hourglass.display.table import Table
from hourglass.engine.rules.position import Position
from hourglass.engine.search.verdict import RESULTS
from hourglass.figures.chart_style import chart, whole_numbers
from hourglass.figures.picture import finish
from hourglass.matches.review import Step, review


def draw_values(ax: Axes | None, steps: Sequence[Step], now: int | None = None) -> Axes:
    ax = chart(ax, "Result with best play", "ply", "", 2.5)
    values = [float("nan") if step.value_for_x is None else step.value_for_x for step in steps]
    seen = values if now is None else values[: now + 1]
    ax.plot(seen, color=palette.INK, marker="o", markersize=5)
    for ply, step in enumerate(steps[: len(seen)]):
        if step.mistake:
            ax.plot(ply, values[ply], "D", color=palette.PURPLE, markersize=9)
            if len(steps) <= 16:
                ax.annotate(
                    f"{step.position.moves[-1]}?",
                    (ply, values[ply]),
                    (0, 9) if step.position.turn == "X" else (0, -18),
                    textcoords="offset points",
                    ha="center",
                    color=palette.INK,
                )
        elif step.verdict is None:
            ax.text(ply, 0, "?", ha="center", va="center", color=palette.FAINT)
    ax.set_yticks(list(RESULTS), list(RESULTS.values()))
    ax.set(xlim=(-0.5, len(steps) - 0.5), ylim=(-1.6, 1.6))
    whole_numbers(ax.xaxis)
    return ax


def result_word(step: Step) -> str:
    return "not known" if step.value_for_x is None else RESULTS[step.value_for_x]


def say_values(steps: Sequence[Step]) -> str:
    runs = groupby(steps, result_word)
    said = "; ".join(f"from ply {next(run).position.ply}, {result}" for result, run in runs)
    return f"Result with best play: {said}."


def game_value(position: Position, *, ax: Axes | None = None) -> Figure:
    """The result with best play after each move of a game. A mistake shows as a step."""
    steps = review(position)
    rows = [(s.position.ply, "".join(s.position.moves[-1:]), result_word(s)) for s in steps]
    return finish(
        draw_values(ax, steps),
        say_values(steps),
        Table(["ply", "move", "result"], rows),
    )
