"""The site's first page: what this is, a picture, and a link to each lesson."""

import json
from html import escape
from pathlib import Path
from urllib.parse import quote

from hourglass.classroom.web_page import page, tag
from hourglass.course.contents import first_lesson
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.figures.board_figures import board
from hourglass.figures.picture import png

# JupyterLite's pages read their settings from every index.html above them, this one included.
SETTINGS = (
    '<script id="jupyter-config-data" type="application/json" data-jupyter-lite-root=".">'
    "{}</script>"
)
STYLE = (
    "<style>ul { list-style: none; padding: 0 } li a { display: block; padding: 0.5em 0 }</style>"
)


def _link(notebook: str, words: str) -> str:
    return f'<a href="notebooks/index.html?path={quote(notebook)}">{escape(words)}</a>'


def _title(notebook: Path) -> str:
    try:
        heading = "".join(json.loads(notebook.read_bytes())["cells"][0]["source"]).splitlines()[0]
    except (ValueError, LookupError, TypeError):
        return notebook.stem
    return heading.removeprefix("# ") if heading.startswith("# ") else notebook.stem


def front_page(notebooks: list[Path]) -> str:
    picture = png(board(HOURGLASS.position("t1 t3 t2 b3 w3 b4 b2"), threats=True))
    links = "".join(f"<li>{_link(each.name, _title(each))}</li>" for each in notebooks)
    body = [
        SETTINGS + STYLE,
        tag(
            "p",
            "Play a ten-cell game, find out why four of its cells are banned, then write a player"
            " that nobody can beat. It all runs in this browser, with nothing to install.",
        ),
        f'<img src="data:image/png;base64,{picture}" width="280"'
        ' alt="An Hourglass board, on which X threatens to win in two places at once.">',
        f"<h2>{_link(first_lesson().notebook, 'Start here: play the computer')}</h2>",
        f"<h2>The lessons</h2><ul>{links}</ul>",
        tag("h2", "Your work"),
        tag(
            "p",
            "It is saved every few seconds, in this browser on this computer, and nowhere else. A"
            " guest or private window forgets it when you leave. To hand it in, or to keep it"
            " safe, press “Download it to hand in” at the foot of the lesson.",
        ),
        '<p><a href="tree/index.html">Your files</a> lets you upload a lesson that you downloaded.'
        " Once you have changed a lesson, you always get your own copy. For a fresh one, rename"
        " yours there.</p>",
    ]
    return page("Hourglass: how computers play games", body)
