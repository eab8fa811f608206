"""A tree that you can touch: open it, back its values up, or step through a search of it."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import ipywidgets

from hourglass.display.trees import Tree, read_tree, routes
from hourglass.engine.arguments import BadArgument, whole_number
from hourglass.engine.english import counted, listing, quoted
from hourglass.engine.rules.move_lists import Route, read_word
from hourglass.study.backing_up import BackingUp, name_of
from hourglass.study.search_captions import Moment, narrate
from hourglass.study.search_node import Node
from hourglass.widgets.growing_tree import GrowingTree
from hourglass.widgets.panel import Panel
from hourglass.widgets.scene import Json
from hourglass.widgets.still import Still
from hourglass.widgets.tree_scene import MOST_SHOWN, tree_scene
from hourglass.widgets.views import TreeView

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXPLORE, BACK_UP, MINIMAX, ALPHA_BETA = MODES = "explore", "back up", "minimax", "alpha-beta"
FITS_IN_A_PICTURE = 24


class TreePanel(Panel):
    """In the two modes that search, read or set `step`."""

    _title = "tree"

    def __init__(self, tree: Tree, mode: str) -> None:
        super().__init__(TreeView())
        self._tree, self._step = tree, 0
        self._here: Route = ()
        self._open: set[Route] = set()
        self._moments: list[Moment] = []
        self._begin(mode)
        self._menu = ipywidgets.Dropdown(options=MODES, value=mode, description="Mode")
        self._watch(self._menu, self._change_mode)
        again = self.make_button("Start again", lambda: self._begin(self._mode))
        self.children = (self._view, self.make_row(self._menu, again))

    @property
    def step(self) -> int:
        return self._step

    @step.setter
    def step(self, step: int) -> None:
        self._step = whole_number(step, "A step", 0, max(0, len(self._moments) - 1))
        if self._moments:
            self._here = self._moments[self._step].here
            self._draw(self._moments[self._step].sentence)

    def _begin(self, mode: str) -> None:
        """It raises ValueError, and changes nothing, if the tree is too large for this mode."""
        if mode == BACK_UP:
            self._practice = BackingUp(self._tree)
        is_search = mode in (MINIMAX, ALPHA_BETA)
        self._moments = narrate(self._tree, prune=mode == ALPHA_BETA) if is_search else []
        self._mode, self._here, self._open = mode, (), set()
        if is_search:
            self.step = 0
        elif mode == BACK_UP:
            self._here = self._practice.next_node() or ()
            self._draw(self._practice.question(self._here))
        else:
            self._draw("Pick a node to open it, and again to close it.")

    def _change_mode(self) -> None:
        if self._menu.value != self._mode:
            try:
                self._begin(self._menu.value)
            except ValueError as why:
                self._menu.value = self._mode
                self._say(str(why), "refusal")

    def _receive(self, message: Json) -> None:
        text = str(message["text"])
        route = tuple(text.split())
        if message["type"] == "action":
            self._act(text, is_fresh=message.get("here") == " ".join(self._here))
        elif route not in self._shown():
            self._say("The tree had changed, so that did nothing.", "refusal")
        elif self._mode == EXPLORE:
            self._toggle(route)
        elif self._mode == BACK_UP:
            self._here = route
            self._draw(self._practice.question(route))
        elif steps := [n for n, moment in enumerate(self._moments) if moment.here == route]:
            self.step = steps[0]
        else:
            self._say(f"The search never looks at {name_of(route)}.")

    def _actions(self) -> list[str]:
        if self._mode == BACK_UP:
            return list(self._practice.choices(self._here))
        return ["Back", "Next", "To the end"] if self._moments else []

    def _act(self, action: str, *, is_fresh: bool) -> None:
        if action not in self._actions():
            return
        if self._moments:
            last = len(self._moments) - 1
            step = {"Back": self._step - 1, "Next": self._step + 1}.get(action, last)
            self.step = max(0, min(last, step))
        elif is_fresh:  # Otherwise it was an answer to the question before.
            practice = self._practice
            is_right, said = practice.answer(self._here, practice.choices(self._here)[action])
            if is_right and (following := practice.next_node()) is not None:
                self._here = following
                self._draw(f"{said} {practice.question(following)}")
            else:
                self._draw(said, "result" if is_right else "refusal")

    def _toggle(self, route: Route) -> None:
        tree, self._here = self._tree, route
        moves, name = tree.moves(route), name_of(route).replace("the top", "The top")
        if not moves:
            said = f"{name} is a leaf: {tree.word(tree.value(route) or 0)}."
        elif route in self._open:
            self._open.remove(route)
            said = f"{name} is closed."
        elif len(self._shown()) + len(moves) > MOST_SHOWN:
            said = f"That would show over {MOST_SHOWN} nodes. Close some first."
        else:
            self._open.add(route)
            children = counted(len(moves), "child", "children")
            said = f"{name} has {children}, one for each of {tree.mover(route)}'s moves."
        for twins in self._twins():
            if any(route in (each, each[:-1]) for each in twins):
                said += f" The same position is reached by {listing(map(' '.join, twins))}."
        self._draw(said)

    def _twins(self) -> list[list[Route]]:
        """The groups of nodes on show that hold one position."""
        groups = defaultdict(list)
        for route in self._shown():
            groups[self._tree.position(route) or route].append(route)
        return [group for group in groups.values() if len(group) > 1]

    def _shown(self) -> list[Route]:
        if self._mode == BACK_UP:
            return self._practice.nodes
        if self._moments:
            return self._moments[-1].routes(self._tree)
        shown: list[Route] = [()]
        for route in shown:
            shown += [(*route, move) for move in self._tree.moves(route) if route in self._open]
        return shown

    def _draw(self, message: str, kind: str = "") -> None:
        tree, shown = self._tree, self._shown()
        looks: dict[Route, list[str]] = {route: [] for route in shown}
        for length in range(len(self._here) + 1):
            looks[self._here[:length]].append("path")
        looks[self._here].append("here")
        if self._moments:
            labels, facts = self._label_the_search(looks)
        elif self._mode == BACK_UP:
            labels = {route: tree.word(value) for route, value in self._practice.known.items()}
            facts = f"{len(shown) - len(labels)} to go"
        else:
            labels, facts = self._label_what_is_open(looks)
        wants = "Max wants a high number, and Min a low one"
        if tree.position(()):
            wants = "+1 is a win for X, and −1 for O" if self._moments else ""
        self._view.state = {
            "heading": list(filter(None, [self._mode.capitalize(), facts, wants])),
            "tree": tree_scene(tree, shown, labels, looks),
            "here": " ".join(self._here),
            "actions": self._actions(),
            "serial": self._view.state.get("serial", 0),
        }
        self._say(message, kind)

    def _label_the_search(self, looks: dict[Route, list[str]]) -> tuple[dict[Route, str], str]:
        moment, labels = self._moments[self._step], {}
        for route in looks:
            if route in moment.cut:
                looks[route].append("cut")
                labels[route] = "cut"
            elif label := moment.labels.get(route):
                looks[route] += [] if label.is_settled else ["working"]
                labels[route] = label.text
            else:
                looks[route].append("unseen")
        return labels, f"Step {self._step} of {len(self._moments) - 1}"

    def _label_what_is_open(self, looks: dict[Route, list[str]]) -> tuple[dict[Route, str], str]:
        tree, labels = self._tree, {}
        for route in looks:
            if tree.moves(route):
                looks[route].append("open" if route in self._open else "closed")
            else:
                labels[route] = tree.word(tree.value(route) or 0)
        for route in (route for twins in self._twins() for route in twins):
            looks[route].append("twin")
        facts = counted(len(looks), "node")
        if tree.position(()):
            facts += f", {counted(len(Counter(map(tree.position, looks))), 'position')}"
        return labels, facts

    def still(self) -> Still:
        return Still(self._picture)

    def _picture(self) -> Figure:
        from hourglass.figures.tree_diagram import draw_tree
        from hourglass.study.search_picture import search_tree

        if self._moments:
            return search_tree(self._tree, self._moments[-1])
        depths = [depth for depth in range(9) if routes(self._tree, FITS_IN_A_PICTURE, depth)]
        return draw_tree(self._tree, max(depths), values=False)


def tree(
    position: Any = None,
    mode: str = EXPLORE,
    *,
    seed: int | None = None,
    grow: Callable[[Node], object] | None = None,
) -> TreePanel | GrowingTree:
    """The tree of a position or of lists of numbers; or, given only a seed, one for practice.

    `mode` is "explore", "back up", "minimax" or "alpha-beta". It also takes the root `Node` of a
    Monte Carlo tree, with a function that will `grow` that by one playout.
    """
    if grow is not None and not (callable(grow) and isinstance(position, Node)):
        raise BadArgument("grow is a function that adds one playout to a tree of hg.study.Node.")
    if isinstance(position, Node) and isinstance(mode, str) and mode == EXPLORE:
        return GrowingTree(position, grow)
    typed = read_word(mode).replace("-", "").replace("_", "") if isinstance(mode, str) else None
    names = [name for name in MODES if read_word(name).replace("-", "") == typed]
    if not names:
        raise BadArgument(f"mode is {listing(map(quoted, MODES), 'or')}, not {quoted(mode)}.")
    return TreePanel(read_tree(position, seed), names[0])


def alpha_beta(position: Any = None, *, seed: int | None = None) -> TreePanel:
    """Step through a real alpha-beta search of a small tree. It takes what `tree` does."""
    return TreePanel(read_tree(position, seed), ALPHA_BETA)
