"""The site's first page: a board that is ready before Python is, the rules and the lessons."""

import json
from html import escape
from pathlib import Path
from urllib.parse import quote

from hourglass.classroom.web_page import tag
from hourglass.course.contents import first_lesson
from hourglass.display import front_end
from hourglass.engine.rules.catalogue import HORSESHOE, HOURGLASS
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.figures.board_figures import board
from hourglass.figures.picture import png
from hourglass.site.own_pages import own_page, site_text
from hourglass.site.play_page import TABS, news_of, screen_for

# The address under which JupyterLite 0.8 registers it. Under another, the two would take turns.
SERVICE_WORKER = "service-worker.js?enableCache=false"
# JupyterLite's pages read their settings from every index.html above them, this one included.
SETTINGS = (
    '<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">'
    "{}</script>"
)
PLY = "A ply is one move by one player. A hint such as “win in 3” counts plies."
# The whole cube would be too small to read beside the rules.
TOP_CELLS = {cell: place for cell, place in HORSESHOE.places.items() if place[0] == 0}
TOP_LINES = [line for line in HORSESHOE.lines if TOP_CELLS.keys() >= set(line)]
TOP_LAYER = Game(HORSESHOE.name, TOP_CELLS, TOP_LINES, line_word=HORSESHOE.line_word)
# For each game: a finished position to show, and the rules.
RULES = {
    HOURGLASS.position("t1 t2 w2 b1 b3"): [
        "Take turns to mark a cell. X goes first.",
        "Three in a row wins: across, down or on a diagonal.",
        "The first move of a game may not take a hot cell: one with a flag.",
    ],
    TOP_LAYER.position("t1 t5 t2 t7 t3 t8 t4 t9 t6"): [
        "Take turns to mark a cell of the cube. X goes first.",
        "Five marks in a U shape win: three in a row, and one more beside each end.",
        "The U may lie flat on one layer, or stand upright across the layers.",
    ],
}


def _link(notebook: str, words: str) -> str:
    return f'<a href="notebooks/index.html?path={quote(notebook)}">{escape(words)}</a>'


def title_of_notebook(notebook: Path) -> str:
    try:
        heading = "".join(json.loads(notebook.read_bytes())["cells"][0]["source"]).splitlines()[0]
    except (ValueError, LookupError, TypeError):
        return notebook.stem
    return heading.removeprefix("# ") if heading.startswith("# ") else notebook.stem


def _rules(won: Position, lines: list[str]) -> str:
    name, figure = won.game.name, board(won)
    return (
        f'<section class="rules" id="rules-{name.lower()}"><h2>How to play {name}</h2>'
        f"<ol>{''.join(tag('li', line) for line in lines)}</ol>"
        f'<img src="data:image/png;base64,{png(figure)}" width="{figure.get_figwidth() * 96:.0f}"'
        f' alt="X has won, with {" ".join(won.completed_lines[0])}."><p>{PLY}</p></section>'
    )


def front_page(notebooks: list[Path], version: str) -> str:
    """It is one file, so that the board is drawn after a single request.

    It has the notebook's own board, and the first state of each tab, as Python works it out.
    """
    tabs = {fragment: news_of(screen_for(fragment)) for fragment in TABS}
    view = front_end.script("board.js").replace("export default", "const boardView =")
    return own_page(
        "front_page.html",
        "Hourglass: how computers play games",
        {"version": version, "tabs": tabs, "serviceWorker": SERVICE_WORKER},
        f"{view}\n{site_text('play.js')}",
        settings=SETTINGS,
        style=front_end.style() + site_text("page.css", "play.css"),
        rules="".join(_rules(won, lines) for won, lines in RULES.items()),
        start=_link(first_lesson().notebook, "Start here: lesson 1"),
        lessons="".join(
            f"<li>{_link(each.name, title_of_notebook(each))}</li>" for each in notebooks
        ),
    )
