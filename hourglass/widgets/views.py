"""The custom front ends. Each holds only what it shows, and reports what the person did."""

import os

import anywidget
import traitlets

from hourglass.display.front_end import script, style
from hourglass.display.scene import Json

# Jupyter's server tells its kernel the notebook's whole path. Other hosts start it in that folder.
FOLDER = ascii(os.path.dirname(os.path.abspath(os.environ.get("JPY_SESSION_NAME", "notebook"))))


class MainView(anywidget.AnyWidget):
    """A panel's own view, which also minds the link to Python and keeps the panel's work."""

    _css = style()
    state = traitlets.Dict().tag(sync=True)  # One trait, so that a view changes at a stroke.
    memory = traitlets.Dict().tag(sync=True)
    folder = traitlets.Unicode(FOLDER).tag(sync=True)

    def show(self, state: Json) -> None:
        self.state = state

    def keep(self, memory: Json) -> None:
        self.memory = memory


class BoardView(MainView):
    """Cells to click, a live region and the Move box."""

    _esm = script("board.js")


class StepView(MainView):
    """One frame of a sequence, with the controls that ask for another."""

    _esm = script("stepper.js")


class TreeView(MainView):
    """The nodes of a tree, as buttons."""

    _esm = script("tree.js")
