"""Figures: engine values in, a matplotlib Figure out.

Each takes `ax=` to draw in axes of your own. The figure's `description` says in words what it
shows, and its `table` holds the numbers.
"""

from .animation import gif
from .charts import bars, convergence, curves, game_value
from .panels import board, boards, cell_map, filmstrip, lines, lines_per_cell, move_values
from .sizes import branching, compare_sizes, endings, tree_size
from .summary import pairing
from .trees import tree

__all__ = [
    "bars",
    "board",
    "boards",
    "branching",
    "cell_map",
    "compare_sizes",
    "convergence",
    "curves",
    "endings",
    "filmstrip",
    "game_value",
    "gif",
    "lines",
    "lines_per_cell",
    "move_values",
    "pairing",
    "tree",
    "tree_size",
]
