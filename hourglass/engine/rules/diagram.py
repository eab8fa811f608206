"""A board as plain text."""

from collections.abc import Mapping

from hourglass.engine.rules.geometry import Place, spans


def diagram(labels: Mapping[Place, str], width: int) -> str:
    """Each label in its place, in columns of this width, with any layers side by side."""
    layers, rows, columns = spans(labels)

    def row_of(layer: int, row: int) -> str:
        return "".join(labels.get((layer, row, column), "").center(width) for column in columns)

    return "\n".join(" |".join(row_of(layer, row) for layer in layers).rstrip() for row in rows)
