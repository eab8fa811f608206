"""Figures: engine values in, a matplotlib Figure out.

Each takes `ax=` to draw in axes of your own. The figure's `description` says in words what it
shows, and its `table` holds the numbers.
"""

from .panels import board, boards, cell_map, filmstrip, lines, lines_per_cell, move_values

__all__ = ["board", "boards", "cell_map", "filmstrip", "lines", "lines_per_cell", "move_values"]
