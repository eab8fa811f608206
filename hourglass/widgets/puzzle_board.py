"""A board that sets puzzles, and answers each try."""

from __future__ import annotations

import random
from typing import TYPE_CHECKING, Any

from hourglass.engine.arguments import Seed, read_seed, whole_number
from hourglass.engine.english import listing
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import is_layered, marks
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.move_lists import IllegalMove, read_word
from hourglass.engine.rules.position import Position
from hourglass.matches.puzzles import MOST_PUZZLES
from hourglass.matches.puzzles import puzzles as make_puzzles
from hourglass.matches.typed_commands import asks_for_status
from hourglass.widgets.panel import CellPanel
from hourglass.widgets.saved_work import subject_of
from hourglass.widgets.scene import Json, Scene
from hourglass.widgets.still import Still

if TYPE_CHECKING:
    from matplotlib.figure import Figure

WORDS = " Type a cell to try it, or status, hint or next."
HINTS = {
    "find": "Look for an empty cell where two of your open lines cross.",
    "stop": "Look for the cell where two of the other side's open lines cross.",
    "win": "Look at moves that make a threat, or that add to several of your open lines.",
    "best": "Try each move in your head, and look for the other side's best reply.",
}


class Puzzles(CellPanel):
    _title = "puzzles"

    def __init__(self, start: Position, count: int, seed: Seed, win_in: int | None) -> None:
        super().__init__()
        buttons = (
            self.make_button("Next puzzle", self._next),
            self.make_button("Show the answer", self._reveal),
        )
        self.children = (self._view, self.make_row(*buttons))
        self._start, self._count, self._win_in = start, count, win_in
        # Unseeded puzzles get a seed too, so that the same ones can be set again after a restart.
        own_seed = random.Random(seed).getrandbits(32)
        self._given_seed = seed
        self.restore({"seed": own_seed, "index": 0, "solved": [], "revealed": []})
        self.keep_work(f"{subject_of(start)} {count} {seed!r}" + (f" {win_in}" if win_in else ""))

    def work(self) -> Json:
        done = {"solved": sorted(self._solved), "revealed": sorted(self._revealed)}
        return {"seed": self._seed, "index": self._index, **done}

    def _describe(self, work: Json) -> str:
        return f"puzzle {int(work['index']) + 1}, with {len(work['solved'])} solved"

    def restore(self, work: Json) -> None:
        self._seed = work["seed"]
        seed: Any = self._seed if self._given_seed is None else self._given_seed
        self._puzzles = make_puzzles(self._start, self._count, seed=seed, win_in=self._win_in)
        self._solved, self._revealed = set(work["solved"]), set(work["revealed"])
        self._set(work["index"])

    def _set(self, index: int) -> None:
        self._index, self._stamp = index % len(self._puzzles), self._stamp + 1
        self._puzzle = self._puzzles[self._index]
        self._shown = self._puzzle.position  # After a right answer, this has the move on it.
        self._draw(Scene(self._shown), self._puzzle.question)

    def _next(self) -> None:
        self._set(self._index + 1)

    def _reveal(self) -> None:
        puzzle = self._puzzle
        self._shown, scene = puzzle.position, Scene(puzzle.position)
        self._revealed |= {self._index} - self._solved
        for move in puzzle.answers:
            scene.tag(move, "win", "an answer", "here")
        self._draw(
            scene, f"Play {listing(puzzle.answers, 'or')}. {puzzle.explain(puzzle.answers[0])}"
        )

    def _receive(self, message: Json) -> None:
        is_done = self._shown != self._puzzle.position
        task = "This one is done. Press Next puzzle." if is_done else self._puzzle.question
        if message["stamp"] != self._stamp:
            self._say(f"This is a new puzzle. {task}")
            return
        try:
            typed = read_word(str(message["text"]))
            if typed in ("NEXT", "NEXTPUZZLE"):
                self._next()
            elif asks_for_status(typed) or typed == "HELP":
                self._say(f"{marks(self._shown)} {task}" + (WORDS if typed == "HELP" else ""))
            elif is_done:
                self._say(task, "refusal")
            elif typed in ("HINT", "HINTS"):
                self._say(HINTS[self._puzzle.kind])
            else:
                self._try(self._shown.play(typed))
        except IllegalMove as why:
            self._say(str(why), "refusal")

    def _try(self, after: Position) -> None:
        puzzle, move = self._puzzle, after.moves[-1]
        if move in puzzle.answers:
            self._shown, said = after, f"Yes! {puzzle.explain(move)}"
            if self._index in self._revealed:
                said += " The answer was shown, so it does not count as solved."
            else:
                self._solved.add(self._index)
            self._draw(Scene(after, playable=False).show_threats(), said, "result")
        else:
            scene = Scene(puzzle.position)
            scene.tag(move, "loss", "tried", "no")
            self._draw(scene, f"{puzzle.explain(move)} Try again.", "refusal")

    def _draw(self, scene: Scene, message: str, kind: str = "") -> None:
        puzzle = self._puzzle
        heading = [
            puzzle.question if self._shown == puzzle.position else "Done",
            f"Puzzle {self._index + 1} of {len(self._puzzles)}",
            f"Solved: {len(self._solved)}",
        ]
        example = puzzle.position.game.cells[0].lower()
        self._show(puzzle.position.game, scene, heading, message, kind, example=example)

    def still(self) -> Still:
        return Still(self._picture, f"Solved: {len(self._solved)}." if self._solved else "")

    def _picture(self) -> Figure:
        from hourglass.figures.board_figures import boards

        shown = self._puzzles[: 1 if is_layered(self._start.game) else 3]  # What fits in a row.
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
    return Puzzles(read_position(game), count, read_seed(seed), win_in)
