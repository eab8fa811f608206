"""A student's Monte Carlo tree as it grows, with its visits and averages beside the true values."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from hourglass.display.trees import PositionTree
from hourglass.engine.english import counted
from hourglass.engine.rules.move_lists import Route
from hourglass.runner.fault import Fault
from hourglass.runner.runner import Runner
from hourglass.study.backing_up import name_of
from hourglass.study.search_node import Node
from hourglass.widgets.panel import Panel
from hourglass.widgets.scene import Json
from hourglass.widgets.still import Still
from hourglass.widgets.tree_scene import MOST_SHOWN, tree_scene
from hourglass.widgets.views import TreeView

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PLAYOUTS = {f"Add {count:,}": count for count in (1, 10, 100, 1000)}
STEPS_PER_PLAYOUT = 1_000_000


class GrowingTree(Panel):
    _title = "tree"

    def __init__(self, root: Node, grow: Callable[[Node], object] | None) -> None:
        super().__init__(TreeView())
        self._root, self._grow, self._tree = root, grow, PositionTree(root.position)
        self._open: set[Route] = {()}
        self._here: Route = ()
        self._truths: dict[Route, str] = {}
        self.children = (self._view,)
        self._draw(f"{self._summary()} Pick a node to open it.")

    def _receive(self, message: Json) -> None:
        text = str(message["text"])
        if message["type"] == "action" and self._grow and text in PLAYOUTS:
            self._add(self._grow, PLAYOUTS[text])
        elif (route := tuple(text.split())) in self._shown():
            self._toggle(route)

    def _add(self, grow: Callable[[Node], object], playouts: int) -> None:
        runner = Runner(STEPS_PER_PLAYOUT)
        try:
            for _ in range(playouts):
                runner.call(grow, self._root)
        except Fault as fault:
            self._draw(f"Your function {fault}.", "refusal")
        else:
            self._draw(self._summary())

    def _toggle(self, route: Route) -> None:
        shown, self._here = self._shown(), route
        node, name = shown[route], name_of(route).replace("the top", "The top")
        if route not in self._open and len(shown) + len(node.children) > MOST_SHOWN:
            self._draw(f"That would show over {MOST_SHOWN} nodes. Close some first.", "refusal")
            return
        self._open ^= {route}
        children = counted(len(node.children), "child", "children")
        self._draw(f"{name} has {children} so far. For {node.mover}: {self._figures(route, node)}.")

    def _shown(self) -> dict[Route, Node]:
        shown: list[tuple[Route, Node]] = [((), self._root)]
        for route, node in shown:
            moves = self._tree.moves(route) if route in self._open else ()
            shown += [((*route, m), node.children[m]) for m in moves if m in node.children]
        return dict(shown)

    def _truth(self, route: Route) -> str:
        """The reward that best play would give to the player who moved here."""
        if route not in self._truths:
            for_x = self._tree.value(route)
            sign = -1 if self._tree.mover(route) == "X" else 1
            self._truths[route] = "?" if for_x is None else f"{(sign * for_x + 1) / 2:g}"
        return self._truths[route]

    def _notes(self, route: Route, node: Node) -> list[str]:
        average = f"{node.total / node.visits:.2f}" if node.visits else "none"
        return [counted(node.visits, "visit"), f"avg {average}", f"true {self._truth(route)}"]

    def _figures(self, route: Route, node: Node) -> str:
        return ", ".join(self._notes(route, node)).replace("avg", "average")

    def _summary(self) -> str:
        children = self._root.children
        if not children:
            return "No move has been tried yet."
        move = max(children, key=lambda move: children[move].visits)
        return (
            f"After {counted(self._root.visits, 'playout')}, the most visited move is {move}:"
            f" {self._figures((move,), children[move])}."
        )

    def _draw(self, message: str, kind: str = "") -> None:
        shown = self._shown()
        looks = {
            route: ["open" if route in self._open else "closed"] if node.children else []
            for route, node in shown.items()
        }
        looks.get(self._here, []).append("here")
        notes = {route: self._notes(route, node) for route, node in shown.items()}
        self._view.state = {
            "heading": [
                "Monte Carlo tree",
                "For whoever moved there: 1 a win, 0.5 a draw, 0 a loss",
            ],
            "tree": tree_scene(self._tree, list(shown), {}, looks, notes),
            "here": " ".join(self._here),
            "actions": list(PLAYOUTS) if self._grow else [],
            "serial": self._view.state.get("serial", 0),
        }
        self._say(message, kind)

    def still(self) -> Still:
        return Still(self._picture)

    def _picture(self) -> Figure:
        from hourglass.figures.board_figures import board
        from hourglass.figures.charts import bars

        visits = {
            f"{route[0]}: {', '.join(self._notes(route, node)[1:])}": node.visits
            for route, node in self._shown().items()
            if len(route) == 1
        }
        return bars(visits, "Visits to each move") if visits else board(self._root.position)
