"""Turns some nodes of a tree into what tree.js draws."""

from collections.abc import Mapping

from hourglass.display import board_geometry
from hourglass.display.trees import Tree, slots
from hourglass.engine.rules.describe import extent, marks
from hourglass.engine.rules.move_lists import Route
from hourglass.widgets.scene import Json

MOST_SHOWN = 300


def tree_scene(
    tree: Tree,
    shown: list[Route],
    labels: Mapping[Route, str],
    looks: Mapping[Route, list[str]],
    notes: Mapping[Route, list[str]] | None = None,
) -> Json:
    """`looks` are style names. All but "here" and "path" are also spoken.

    `notes` are short lines that a node shows above its label.
    """
    places, nodes = slots(shown), []
    for route in sorted(shown, key=lambda route: (len(route), places[route])):
        position, label = tree.position(route), labels.get(route, "")
        lines = notes[route] if notes else []
        way_here = route if position else route[-1:]  # In a tree of numbers, A1 implies A.
        spoken = [" ".join(way_here) or "top", *(lines or [label or "no value"])]
        spoken += [f"{tree.mover(route)} to move"] if tree.moves(route) else ["leaf"]
        spoken += [SPOKEN[look] for look in looks.get(route, []) if look in SPOKEN]
        node: Json = {
            "id": " ".join(route),
            "parent": " ".join(route[:-1]) if route else None,
            "x": places[route],
            "y": len(route),
            "move": route[-1] if route else "top",
            "label": label,
            "notes": lines,
            "looks": looks.get(route, []),
            "spoken": ", ".join(spoken) + (f". {marks(position)}" if position else ""),
        }
        if position:
            node["marks"] = [position.mark(cell) for cell in position.game.cells]
            node["last"] = position.game.cells.index(route[-1]) if route else None
        nodes.append(node)
    deepest = max((route for route in shown if tree.moves(route)), key=len, default=())
    movers = [tree.mover(deepest[:level]) for level in range(len(deepest) + 1)]
    return {"nodes": nodes, "movers": movers, "board": _small_board(tree)}


SPOKEN = {
    "closed": "closed",
    "open": "open",
    "twin": "the same position as another",
    "cut": "skipped",
}


def _small_board(tree: Tree) -> Json | None:
    """Where each cell goes, with any layers side by side."""
    if not (position := tree.position(())):
        return None
    layers, rows, columns = map(len, extent(position.game))
    spots = board_geometry.spots(position.game).values()
    cells = [(layer * (columns + 0.5) + column, row) for layer, row, column in spots]
    return {"cells": cells, "width": layers * (columns + 0.5) - 0.5, "height": rows}
