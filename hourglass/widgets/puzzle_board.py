"""Puzzles in a notebook: a view of a PuzzleScreen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hourglass.display.puzzle_screen import PuzzleScreen
from hourglass.display.saved_work import subject_of
from hourglass.display.scene import Json
from hourglass.engine.arguments import read_seed, whole_number
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import is_layered
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.position import Position
from hourglass.matches.puzzles import MOST_PUZZLES
from hourglass.widgets.panel import Panel
from hourglass.widgets.still import Still
from hourglass.widgets.views import BoardView

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Puzzles(Panel):
    _title = "puzzles"
    screen: PuzzleScreen

    def __init__(self, screen: PuzzleScreen) -> None:
        super().__init__(BoardView(), screen)

    def _receive(self, message: Json) -> None:
        self.screen.receive(message)

    def work(self) -> Json:
        return self.screen.work()

    def still(self) -> Still:
        solved = len(self.screen.solved)
        return Still(self._picture, f"Solved: {solved}." if solved else "")

    def _picture(self) -> Figure:
        from hourglass.figures.board_figures import boards

        puzzles = self.screen.puzzles
        shown = puzzles[: 1 if is_layered(puzzles[0].position.game) else 3]  # What fits in a row.
        return boards(
            {f"Puzzle {n}\n{p.position.turn}: {p.task}": p.position for n, p in enumerate(shown, 1)}
        )


def puzzles(
    game: Game | Position = HOURGLASS,
    count: int = 6,
    *,
    seed: int | None = None,
    win_in: int | None = None,
) -> Puzzles:
    """Generated puzzles: find the fork and stop the fork, or wins from `win_in` plies upwards."""
    count = whole_number(count, "count", most=MOST_PUZZLES)
    start, chosen = read_position(game), read_seed(seed)
    board = Puzzles(PuzzleScreen(start, count, chosen, win_in))
    subject = f"{subject_of(start)} {count} {chosen!r}" + (f" {win_in}" if win_in else "")
    board.keep_work(board.screen, subject)
    return board
