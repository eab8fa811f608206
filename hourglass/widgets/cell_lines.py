"""A board on which picking a cell lights up its lines."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from hourglass.display import board_geometry
from hourglass.display.saved_work import subject_of
from hourglass.display.scene import Json, Scene
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import kind_of
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_game
from hourglass.english import counted, listing
from hourglass.widgets.panel import Panel
from hourglass.widgets.views import BoardView

if TYPE_CHECKING:
    from matplotlib.figure import Figure


DRAWN = {"row": "solid", "column": "dashed", "diagonal": "dotted", "pillar": "long dashes"}


class LinePicker(Panel):
    _title = "board"

    def __init__(self, game: Game) -> None:
        super().__init__(BoardView())
        self._game = game
        self._pick(None)
        self.keep_work(self, f"lines {subject_of(game.position())}")

    def work(self) -> Json:
        return {"cell": self._cell}

    def restore(self, work: Json) -> None:
        self._pick(work["cell"])

    def _receive(self, message: Json) -> None:
        if message["type"] == "click":
            self._pick(message["text"])

    def _pick(self, cell: str | None) -> None:
        game, self._cell = self._game, cell
        scene, said = (
            Scene(game.position(), ban=False),
            f"Pick a cell to light up its {game.line_word}s.",
        )
        if cell:
            kinds = {line: kind_of(game, line) for line in game.lines_through(cell)}
            for line, nudge in board_geometry.nudges(game, tuple(kinds)).items():
                scene.join(line, kinds[line], nudge)
                for lit in line:
                    scene.tag(lit, "lit", f"in a {game.line_word} with {cell}" * (lit != cell))
            scene.tag(cell, "last", "picked")
            tally = [
                counted(n, kind) + (f" ({DRAWN[kind]})" if kind in DRAWN else "")
                for kind, n in Counter(kinds.values()).items()
            ]
            said = f"{cell} is in {counted(len(kinds), game.line_word)}"
            said += f": {listing(tally)}." if kinds and game.line_word == "line" else "."
            if 0 < len(kinds) <= 8:
                said += f" {'; '.join(map(' '.join, kinds))}."
        self.screen.show_cells(game, scene, [f"The {game.line_word}s of {game.name}"], said)

    def _picture(self) -> Figure:
        from hourglass.figures.line_figures import lines_through

        game = self._game
        return lines_through(game, max(game.cells, key=lambda cell: len(game.through[cell])))


def line_picker(game: Game = HOURGLASS) -> LinePicker:
    """A board on which picking a cell lights up its lines."""
    return LinePicker(read_game(game))
