"""Draws a search that has ended."""

from matplotlib.figure import Figure

from hourglass.display import palette
from hourglass.display.table import Table
from hourglass.display.trees import Tree
from hourglass.figures.picture import finish
from hourglass.figures.tree_diagram import TreeSheet
from hourglass.study.search_captions import Moment


def search_tree(tree: Tree, end: Moment) -> Figure:
    routes = end.routes(tree)
    drawing, rows = TreeSheet(tree, routes, None), []
    for route in routes:
        label, is_cut = str(end.labels.get(route, "cut")), route in end.cut
        drawing.node(route, label, palette.PAPER if is_cut else palette.OUTCOME[0], faded=is_cut)
        rows.append((" ".join(route) or "start", label))
    said = "; ".join(f"{route}: {label}" for route, label in rows)
    table = Table(["moves", f"for {tree.sides[0]}"], rows)
    return finish(drawing.sheet.close(), f"The tree after the search. {said}.", table)
