"""Games as text: a drawn board, then any rules on lines of their own.

    # * * #
    . # # .
    # * * #
    in a row: 3
    misere: no

A line of `---` starts a new layer. A line `shape:` is followed by a drawing of the winning shape.
"""

import re
from collections.abc import Collection, Mapping
from itertools import product
from typing import NamedTuple

from hourglass.engine.arguments import read_flag, whole_number
from hourglass.engine.rules.drawing_grid import (
    MOST_CELLS,
    Grid,
    read_grid,
    read_lines,
    refuse_wider_spacing,
)
from hourglass.engine.rules.geometry import Place, cornered, is_straight, placements, straight_lines

_RULE = r"\s*(in[ _-]*a[ _-]*row|mis[eè]re|shape)\s*[:=]\s*(.*?)\.?\s*"
_RULES_BY_INITIAL = {"i": "in a row", "m": "misere", "s": "shape"}


class Design(NamedTuple):
    """`goal` is the number in a row, or a shape."""

    grid: Grid
    goal: int | list[Place]
    misere: bool


def letters(index: int) -> str:
    """A, B, … Z, AA, AB: the name of a row or a layer."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def cell_name(place: Place, width: int, layered: bool) -> str:
    """A row's letter and a column's number; or a layer's letter and a number in reading order."""
    layer, row, column = place
    return (
        f"{letters(layer)}{row * width + column + 1}" if layered else f"{letters(row)}{column + 1}"
    )


def read_design(
    drawing: str, in_a_row: int | None = None, misere: bool | None = None, shape: str | None = None
) -> Design:
    """A drawing's board and rules, whether or not any line fits."""
    board: list[str] = []
    rules: dict[str, str] = {}
    drawn_shape: list[str] = []
    for line in read_lines(drawing):
        if found := re.fullmatch(_RULE, line, re.IGNORECASE):
            rule = _RULES_BY_INITIAL[found[1][0].lower()]
            if rule in rules:
                raise ValueError(f"The drawing gives '{found[1]}' twice. Keep one.")
            rules[rule] = found[2].lower()
        else:
            (drawn_shape if "shape" in rules else board).append(line)
    if misere is None and rules.get("misere") == "":
        raise ValueError("Write yes or no after 'misere:'.")
    misere = read_flag(rules.get("misere") if misere is None else misere, "misere")
    if rules.get("shape"):
        raise ValueError("Draw the shape on the lines below 'shape:', not beside it.")
    length: object = in_a_row
    shape_lines = None if shape is None else read_lines(shape)
    if length is None and shape is None:
        length = rules.get("in a row")
        shape_lines = drawn_shape if "shape" in rules else None
    if length is not None and shape_lines is not None:
        raise ValueError("Give either a number in a row or a shape, not both.")
    grid = read_grid(board, "drawing")
    if shape_lines is not None:
        refuse_wider_spacing(shape_lines, board)
        return Design(grid, list(read_grid(shape_lines, "shape").cells), misere)
    goal = 3 if length is None else whole_number(length, "in_a_row", 2)
    return Design(grid, goal, misere)


def lay_out(design: Design) -> tuple[dict[Place, str], list[list[str]]]:
    """The name of the cell in each place, and every line or shape that fits on them."""
    grid, goal, _ = design
    layered = any(layer for layer, _, _ in grid.cells)
    names = {place: cell_name(place, grid.width, layered) for place in grid.cells}
    if isinstance(goal, int):
        lines = straight_lines(goal, names) if goal <= MOST_CELLS else []
        fault = f"No line of {goal} fits on this board. Add cells, or ask for fewer in a row."
    else:
        if len(goal) < 2:
            raise ValueError("A shape needs at least two cells.")
        lines = placements(goal, names)
        fault = (
            "The shape fits nowhere on this board, however it is turned. Add cells, or shrink it."
        )
    if not lines:
        raise ValueError(fault)
    return names, [[names[place] for place in line] for line in lines]


def goal_of(board: Collection[Place], lines: list[list[Place]]) -> int | list[Place] | None:
    """The number in a row, or the shape, that gives exactly these lines. None if nothing does."""
    wanted = set(map(frozenset, lines))
    if (
        is_straight(lines[0])
        and set(map(frozenset, straight_lines(len(lines[0]), board))) == wanted
    ):
        return len(lines[0])
    if set(map(frozenset, placements(lines[0], board))) == wanted:
        return min((cornered(line) for line in lines), key=lambda shape: max(shape)[:2])
    return None


def grid_of(places: Mapping[str, Place], banned: Collection[str]) -> Grid:
    """The grid that these cells are drawn on."""
    cells = {place: cell in banned for cell, place in places.items()}
    width = max(column for _, _, column in cells) + 1
    if any(layer for layer, _, _ in cells):  # Empty columns count in a layered board's names.
        for cell, (_, row, column) in places.items():
            if row and (number := re.search(r"\d+", cell)):
                width = max(width, (int(number[0]) - 1 - column) // row)
    return Grid(cells, width)


def write_design(design: Design) -> str:
    """A drawing that `read_design` opens with the same board and rules."""
    grid, goal, misere = design
    lines = [write_grid(*grid)] if grid.cells else []
    if misere:
        lines.append("misere: yes")
    if isinstance(goal, int):
        lines.append(f"in a row: {goal}")
    else:
        lines += ["shape:", write_grid(dict.fromkeys(goal, False))]
    return "\n".join(lines) + "\n"


def write_grid(cells: dict[Place, bool], width: int = 0) -> str:
    """Places as `#`, `*` where banned, and `.` for every gap."""
    layers, rows, columns = (max(axis) + 1 for axis in zip(*cells, strict=True))
    marks = {None: ".", False: "#", True: "*"}
    lines = []
    for layer, row in product(range(layers), range(rows)):
        if layer and not row:
            lines.append("---")
        lines.append(
            " ".join(marks[cells.get((layer, row, c))] for c in range(max(columns, width)))
        )
    return "\n".join(lines)
