"""A tree that you can touch: a view of one of the modes in study/tree_modes.py."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from hourglass.display.scene import Json
from hourglass.display.tree_scene import tree_scene
from hourglass.display.trees import Tree, read_tree
from hourglass.engine.arguments import BadArgument, whole_number
from hourglass.engine.english import listing, quoted
from hourglass.engine.rules.move_lists import read_word
from hourglass.study.growing_tree import Growing
from hourglass.study.search_node import Node
from hourglass.study.tree_modes import Exploring, Practising, TreeMode, Watching
from hourglass.widgets.controls import in_a_row
from hourglass.widgets.panel import Panel
from hourglass.widgets.still import Still
from hourglass.widgets.views import TreeView

EXPLORE, ALPHA_BETA = "explore", "alpha-beta"
MODES: dict[str, Callable[[Tree], TreeMode]] = {
    EXPLORE: Exploring,
    "back up": Practising,
    "minimax": partial(Watching, prune=False),
    ALPHA_BETA: partial(Watching, prune=True),
}


class TreePanel(Panel):
    """In the two modes that search, read or set `step`."""

    _title = "tree"

    def __init__(self, mode: TreeMode, name: str = "") -> None:
        """A mode that has a `name` in MODES gets a menu of the others."""
        super().__init__(TreeView())
        self._mode, self._name = mode, name
        if name:
            self._menu = self.controls.menu("Mode", self._begin)
            self.controls.set(self._menu, name, {each: each for each in MODES})
            again = self.controls.button("Start again", lambda: self._begin(self._name))
            self.children = (self._view, in_a_row(self._menu, again))
        self._draw()

    @property
    def step(self) -> int:
        return self._mode.step if isinstance(self._mode, Watching) else 0

    @step.setter
    def step(self, step: int) -> None:
        if isinstance(self._mode, Watching):
            self._mode.go_to(whole_number(step, "A step", 0, self._mode.last_step))
            self._draw()
        else:
            whole_number(step, "A step", 0, 0)

    def _begin(self, name: str) -> None:
        try:
            self._mode, self._name = MODES[name](self._mode.tree), name
        except ValueError as why:  # The tree is too large for that mode.
            self.controls.set(self._menu, self._name)
            self.screen.say(str(why), "refusal")
        else:
            self._draw()

    def _receive(self, message: Json) -> None:
        mode, text = self._mode, str(message["text"])
        if message["type"] == "action":
            if text in mode.actions():
                mode.act(text, is_fresh=message.get("here") == " ".join(mode.here))
                self._draw()
        elif (route := tuple(text.split())) in mode.nodes():
            mode.pick(route)
            self._draw()
        else:
            self.screen.say("The tree had changed, so that did nothing.", "refusal")

    def _draw(self) -> None:
        mode, (message, kind) = self._mode, self._mode.news
        self.screen.draw(
            {
                "heading": mode.heading(),
                "tree": tree_scene(mode.tree, mode.nodes(), mode.here),
                "here": " ".join(mode.here),
                "actions": mode.actions(),
                "message": message,
                "kind": kind,
            }
        )

    def still(self) -> Still:
        return Still(self._mode.picture)


def tree(
    position: Any = None,
    mode: str = EXPLORE,
    *,
    seed: int | None = None,
    grow: Callable[[Node], object] | None = None,
) -> TreePanel:
    """The tree of a position or of lists of numbers; or, given only a seed, one for practice.

    `mode` is "explore", "back up", "minimax" or "alpha-beta". It also takes the root `Node` of a
    Monte Carlo tree, with a function that will `grow` that by one playout.
    """
    if grow is not None and not (callable(grow) and isinstance(position, Node)):
        raise BadArgument("grow is a function that adds one playout to a tree of hg.study.Node.")
    if isinstance(position, Node) and isinstance(mode, str) and mode == EXPLORE:
        return TreePanel(Growing(position, grow))
    typed = read_word(mode).replace("-", "").replace("_", "") if isinstance(mode, str) else None
    names = [name for name in MODES if read_word(name).replace("-", "") == typed]
    if not names:
        raise BadArgument(f"mode is {listing(map(quoted, MODES), 'or')}, not {quoted(mode)}.")
    return TreePanel(MODES[names[0]](read_tree(position, seed)), names[0])


def alpha_beta(position: Any = None, *, seed: int | None = None) -> TreePanel:
    """Step through a real alpha-beta search of a small tree. It takes what `tree` does."""
    return tree(position, ALPHA_BETA, seed=seed)
