"""The custom front ends. Each holds only what it shows, and reports what the person did."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from hourglass.display.scene import Json


def _source(*names: str) -> str:
    folder = Path(__file__).with_name("frontend")
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


class View(anywidget.AnyWidget):
    _css = _source("board.css")


class MainView(View):
    """A panel's own view, which also minds the link to Python and keeps the panel's work."""

    state: Any
    memory = traitlets.Dict().tag(sync=True)

    def show(self, state: Json) -> None:
        self.state = state

    def keep(self, memory: Json) -> None:
        self.memory = memory


_SHARED = "shared.js", "host.js", "link.js", "memory.js", "actions.js", "cells.js", "cube.js"


class BoardView(MainView):
    """Cells to click, a live region and the Move box. One trait, so that it changes at a stroke."""

    _esm = _source(*_SHARED, "board.js")
    state = traitlets.Dict().tag(sync=True)


class Drawer(View):
    """Text to copy, or to replace and open. `opened` counts the texts that were accepted."""

    _esm = _source("shared.js", "drawer.js")
    label = traitlets.Unicode().tag(sync=True)
    text = traitlets.Unicode().tag(sync=True)
    rows = traitlets.Int(2).tag(sync=True)
    opened = traitlets.Int(0).tag(sync=True)


class StepView(MainView):
    """One frame of a sequence, with the controls that ask for another."""

    _esm = _source(*_SHARED, "stepper.js")
    frame = traitlets.Dict().tag(sync=True)

    def show(self, state: Json) -> None:
        self.frame = state


class TreeView(MainView):
    """The nodes of a tree, as buttons."""

    _esm = _source(*_SHARED, "tree.js")
    state = traitlets.Dict().tag(sync=True)
