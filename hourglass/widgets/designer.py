"""Design a game by clicking, and watch the verdict follow."""

from __future__ import annotations

from copy import deepcopy
from itertools import product

from hourglass.display.controls import Control, button, drawer, menu, switch, text_box
from hourglass.display.scene import Json, Scene
from hourglass.display.screen import Screen
from hourglass.display.sharing import share
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.drawing_grid import LONGEST_SIDE, MOST_CELLS, Grid
from hourglass.engine.rules.drawings import Design, cell_name, letters, read_design, write_design
from hourglass.engine.rules.game import Game, build, design_of
from hourglass.engine.rules.game_arguments import read_game
from hourglass.engine.rules.geometry import Place
from hourglass.engine.search.effort import Effort, is_small, nodes_for
from hourglass.english import counted
from hourglass.matches.match import Match
from hourglass.matches.share_links import LONGEST_NAME
from hourglass.study.openings import opening_values, overall, say_verdict
from hourglass.widgets.board_toggle import BoardToggle
from hourglass.widgets.panel import Panel
from hourglass.widgets.still import Still, picture_of
from hourglass.widgets.views import BoardView

SHAPE = 0  # The "In a row" choice that stands for a drawn shape.
LENGTHS = range(2, 9)
ADD, BAN = "cell", "ban"
TOOLS = {ADD: "adds or removes", BAN: "bans or allows"}
NEW_NAME = "Your game"


class Designer(Panel):
    """`game` is the game as it stands, and `game.drawing` its text."""

    _title = "designer"

    def __init__(self, game: Game) -> None:
        super().__init__(BoardView(), Screen(self._controls))
        self._tool, self._name = ADD, NEW_NAME
        self._history: list[Design] = []
        self._side = BoardToggle(
            self, self._view, ("Play this game", "Back to the design"), self._match
        )
        self._matches: dict[Game, Match] = {}  # Each design keeps its game and its score.
        self._played: Game | None = None
        self._size = [1, 1, 1]
        self._load(design_of(game))
        self.keep_work(self)

    @property
    def game(self) -> Game:
        """The game on the canvas, or ValueError saying why it is not one yet."""
        if not self._cells:
            raise ValueError("There are no cells. Click a square to add one.")
        return build(self._design(), self._name.strip()[:LONGEST_NAME])

    @property
    def _drawing(self) -> str:
        return write_design(self._design())

    def _design(self) -> Design:
        width = max([self._width, *(column + 1 for _, _, column in self._cells)])
        grid = Grid(dict(sorted(self._cells.items())), width)
        return Design(grid, self._length or self._shape, self._misere)

    def _controls(self) -> list[Control]:
        choices = {*LENGTHS, self._length, *([SHAPE] if self._shape else [])}
        lengths = {length: str(length or "shape") for length in sorted(choices)}
        return [
            button("Undo", self._undo),
            text_box("Name", self._name, self._set_name),
            menu("A click", self._tool, TOOLS, self._set_tool),
            menu("In a row", self._length, lengths, self._set_length),
            switch("Misère", self._misere, self._set_misere),
            *self._links(),
            drawer("Drawing", self._drawing, 6, self._open),
        ]

    def _links(self) -> list[Control]:
        try:
            return share(self.game.position())
        except ValueError:  # It is not a game yet.
            return []

    def _set_name(self, name: str) -> None:
        self._name = name
        self._publish()

    def _set_tool(self, tool: str) -> None:
        self._tool = tool
        self.screen.say(f"A click now {TOOLS[tool]} a cell.")

    def _set_length(self, length: int) -> None:
        self._length = length
        self._publish()

    def _set_misere(self, misere: bool) -> None:
        self._misere = misere
        self._publish()

    def _load(self, design: Design) -> None:
        (cells, self._width), goal, self._misere = design
        self._cells = dict(cells)
        self._size = [max(axis) + 1 for axis in zip(*cells, strict=True)] or self._size
        self._shape = [] if isinstance(goal, int) else goal
        self._length = goal if isinstance(goal, int) else SHAPE
        self._publish()

    def _undo(self) -> None:
        if len(self._history) < 2:
            self.screen.say("There is no change to undo.", "refusal")
        else:
            self._history.pop()
            self._load(self._history[-1])

    def _open(self, drawing: str) -> bool:
        try:
            self._load(read_design(drawing))
        except ValueError as why:
            self.screen.say(str(why), "refusal")
            return False
        return True

    def _canvas(self) -> dict[str, Place]:
        """The squares to click. A flat canvas grows, to keep a spare row and column."""
        if self._size[0] == 1:
            for _, row, column in self._cells:
                self._size[1:] = (
                    min(LONGEST_SIDE, max(old, new + 2, 4))
                    for old, new in zip(self._size[1:], (row, column), strict=True)
                )
        layers, rows, columns = self._size
        self._width = columns if layers > 1 else 0
        places = product(range(layers), range(rows), range(columns))
        return {cell_name(place, columns, layers > 1): place for place in places}

    def _receive(self, message: Json) -> None:
        name = message["text"]
        place = self._canvas().get(name)
        if place is None:
            self.screen.say("The canvas had changed, so that click did nothing.", "refusal")
        elif place not in self._cells and len(self._cells) == MOST_CELLS:
            self.screen.say(f"The limit is {MOST_CELLS} cells. Remove one first.", "refusal")
        elif self._tool == BAN:
            self._cells[place] = not self._cells.get(place)
            self._publish(
                f"{name} is {'banned' if self._cells[place] else 'allowed'} as an opening. "
            )
        elif self._cells.pop(place, None) is None:
            self._cells[place] = False
            self._publish(f"Added {name}. ")
        else:
            self._publish(f"Removed {name}. ")

    def _publish(self, news: str = "") -> None:
        canvas, self.screen.stamp = self._canvas(), self.screen.stamp + 1
        cells = {
            name: {
                "mark": None,
                "open": True,
                "pressed": place in self._cells,
                "label": f"{name}, "
                + {None: "no cell", False: "cell", True: "cell, banned as an opening"}[
                    self._cells.get(place)
                ],
                "looks": {None: ["off"], False: [], True: ["hot"]}[self._cells.get(place)],
                "note": "ban" if self._cells.get(place) else "",
            }
            for name, place in canvas.items()
        }
        heading = ["Design a game", counted(len(self._cells), "cell")]
        if self._history[-1:] != [self._design()]:
            self._history.append(self._design())
        try:
            game = self.game
        except ValueError as why:
            self._draw(cells, heading, news + str(why), "refusal")
            return
        heading.append(counted(len(game.lines), game.line_word))
        if not is_small(game):  # The click must not wait for the search.
            self._draw(deepcopy(cells), heading, f"{news}Working out the result.")
        openings = opening_values(game, nodes_for(Effort.HINT, game))
        scene, names = Scene(game.position()), {place: name for name, place in canvas.items()}
        for cell in game.cells:
            scene.cells[cell] = cells[names[game.places[cell]]]
        scene.show_verdicts({c: v for c, v in openings.items() if c not in game.banned})
        self._draw(cells, heading, news + say_verdict(overall(game, openings)))

    def _draw(self, cells: Json, heading: list[str], message: str, kind: str = "") -> None:
        layers, rows, columns = self._size
        outline = [[(0, 0), (columns, 0), (columns, rows), (0, rows)]]
        layout = {
            "rows": rows,
            "columns": columns,
            "compact": True,
            "cells": list(self._canvas().items()),
            "layers": [
                {"name": f"Layer {letters(i)}" if layers > 1 else "Canvas", "plate": outline}
                for i in range(layers)
            ],
        }
        self.screen.show_cells(
            layout, {"cells": cells, "links": [], "dots": False}, heading, message, kind
        )

    def _match(self) -> Match | None:
        try:
            game = self.game
        except ValueError as why:
            self.screen.say(f"It cannot be played yet. {why}", "refusal")
            return None
        if game not in self._matches:
            level = self._matches[self._played].opponent if self._played else "medium"
            self._matches[game] = Match(game, level)
        self._played = game
        return self._matches[game]

    def work(self) -> Json:
        board = self._side.board
        is_current = board and self._played and self._played.drawing == self._drawing
        return {
            "name": self._name,
            "drawing": self._drawing if self._cells else None,
            "board": board.work() if board and is_current else None,
            "is_playing": self._side.shown is not None,
        }

    def restore(self, work: Json) -> None:
        self._side.show(None)
        self._matches, self._played = {}, None
        self._name = work.get("name", self._name)
        if work["drawing"]:
            self._load(read_design(work["drawing"]))
        else:
            self._cells = {}
            self._publish()
        if work["board"]:
            self._side.show(self._match())
            if self._side.board:
                self._side.board.screen.restore(work["board"])
            if not work["is_playing"]:
                self._side.show(None)

    def still(self) -> Still:
        board, words = self._side.board, ""
        if board and self.work()["board"] and board.record:
            words = f"The game played on it: {board.record}."
        try:
            position = board.position if board and self._side.shown else self.game.position()
        except ValueError as why:
            return Still(None, str(why), "Drawing", self._drawing)
        return Still(lambda: picture_of(position), words, "Drawing", self._drawing)


def design(game: Game | str = HOURGLASS) -> Designer:
    """A canvas for a game of your own, starting from a game or a drawing."""
    return Designer(read_game(game))
