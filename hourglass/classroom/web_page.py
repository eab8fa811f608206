"""Plain web pages that need no other file. Whatever a student wrote goes in as text."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from hourglass.display import board_geometry, palette
from hourglass.engine.rules.describe import extent
from hourglass.engine.rules.position import Position

STYLE = """
:root { color-scheme: light dark; }
body { font: 17px/1.5 system-ui, sans-serif; max-width: 52em; margin: 1em auto; padding: 0 1em; }
section { border-left: 5px solid #8d939b; padding: 0.1em 1em; margin: 1.2em 0; }
section.good { border-color: #009e73; }
section.bad { border-color: #d55e00; }
h3 { margin: 0.3em 0; }
p, li, h1 { white-space: pre-wrap; overflow-wrap: anywhere; }
table { border-collapse: collapse; display: block; overflow-x: auto; }
td, th { padding: 0.2em 0.7em; text-align: left; border-bottom: 1px solid #8d939b; }
@media (max-width: 30em) { table { font-size: 12px; } td, th { padding: 0.3em; } }
.board { overflow-x: auto; }
svg { max-width: 100%; height: auto; }
td { vertical-align: top; }
td:nth-child(2) { white-space: nowrap; }
@media print {
  :root { color-scheme: light; }
  body { font-size: 10pt; max-width: none; }
  table { display: table; width: 100%; }
  section, tr { break-inside: avoid; }
  h2, h3 { break-after: avoid; }
  .new-sheet { break-before: page; }
}
button, select { font: inherit; min-height: 44px; max-width: 100%; }
"""
CELL_PIXELS, LEAST_CELL_PIXELS = 64, 50  # Any smaller, and a cell's name is under 11 pixels.

Board = dict[str, Any]  # Plain data, so that it can cross from one process to another.


def page(title: str, body: Iterable[str], style: str = "") -> str:
    return (
        '<!doctype html>\n<html lang="en"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}{style}</style>"
        f"<main>{tag('h1', title)}\n" + "\n".join(body) + "</main></html>\n"
    )


class Html(str):
    """Text that is HTML already."""


def tag(name: str, text: object) -> str:
    return f"<{name}>{text if isinstance(text, Html) else escape(str(text))}</{name}>"


def bullets(items: Sequence[str]) -> str:
    return f"<ul>{''.join(tag('li', item) for item in items)}</ul>" if items else ""


def prose(text: str) -> str:
    """A paragraph in which an indented line, or anything in backticks, is set as code."""
    coded = re.sub(r"(?m)`([^`\n]+)`|^( {4}.+)", r"<code>\1\2</code>", escape(text))
    return f"<p>{coded}</p>"


def table(headings: Sequence[str], rows: Iterable[Iterable[object]]) -> str:
    head = "".join(tag("th", heading) for heading in headings)
    body = "".join(f"<tr>{''.join(tag('td', value) for value in row)}</tr>" for row in rows)
    return f'<table tabindex="0"><thead><tr>{head}</tr></thead>{body}</table>'


def board_data(position: Position) -> Board:
    """Each cell's name, place and mark, with any layers side by side."""
    columns = len(extent(position.game)[2])
    cells = [
        [cell, layer * (columns + 0.4) + column, row, position.mark(cell) or ""]
        for cell, (layer, row, column) in board_geometry.spots(position.game).items()
    ]
    turn = "The game is over." if position.is_over else f"{position.turn} is to move."
    return {"cells": cells, "turn": turn, "moves": " ".join(position.moves)}


def board_picture(board: Board) -> str:
    cells = [(str(name), float(x), float(y), str(mark)) for name, x, y, mark in board["cells"]]
    width, height = max(x for _, x, _, _ in cells) + 1, max(y for _, _, y, _ in cells) + 1
    shapes = [
        f'<g transform="translate({x} {y})"><rect x=".04" y=".04" width=".92" height=".92" rx=".1"'
        f' fill="{palette.CELL}" stroke="{palette.FAINT}" stroke-width=".03"/>'
        f'<text x=".1" y=".28" font-size=".22" fill="{palette.FAINT}">{escape(name)}</text>'
        f'<text data-mark="{escape(name)}" x=".55" y=".82" font-size=".62" font-weight="bold"'
        f' text-anchor="middle" fill="{palette.PLAYER.get(mark, palette.INK)}">'
        f"{escape(mark)}</text></g>"
        for name, x, y, mark in cells
    ]
    marks = ", ".join(f"{mark} on {name}" for name, _, _, mark in cells if mark) or "no marks"
    return (
        f'<div class="board"><svg style="min-width: {width * LEAST_CELL_PIXELS:.0f}px"'
        f' role="img" aria-label="A board with {escape(marks)}" viewBox="0 0 {width} {height}"'
        f' width="{width * CELL_PIXELS:.0f}" text-rendering="geometricPrecision">'
        f"{''.join(shapes)}</svg></div>"
    )
