"""Joins the files of widgets/frontend, for a notebook or the play page. There is no build step."""

from pathlib import Path

FOLDER = Path(__file__).parents[1] / "widgets" / "frontend"
SHARED = ["elements", "shared", "host", "link", "memory", "actions", "cells", "cube"]
SHARED += ["moves", "scoreboard", "drawer", "controls"]


def script(view: str) -> str:
    """One view's file, after the files that all the views share."""
    return _joined(*(f"{name}.js" for name in SHARED), view)


def style() -> str:
    return _joined("board.css", "controls.css")


def _joined(*names: str) -> str:
    return "\n".join((FOLDER / name).read_text(encoding="utf-8") for name in names)
