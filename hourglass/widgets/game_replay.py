"""A game, step by step, with the chance to take over."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hourglass.display.controls import Control
from hourglass.display.move_scene import scene_of
from hourglass.display.saved_work import subject_of
from hourglass.display.scene import Json
from hourglass.display.sharing import share
from hourglass.engine.arguments import read_flag
from hourglass.engine.players.levels import strongest
from hourglass.engine.rules.any_game import AnyPosition, Subject, has_the_members
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.game_arguments import read_position, unplayed
from hourglass.engine.rules.move_lists import Moves
from hourglass.engine.rules.position import other
from hourglass.engine.start import read_start
from hourglass.matches.match import Match
from hourglass.matches.review import read_played_game, steps_of
from hourglass.widgets.board_toggle import BoardToggle
from hourglass.widgets.stepper import Stepper
from hourglass.widgets.still import Still, picture_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Replay(Stepper):
    _title = "replay"

    def __init__(
        self,
        position: AnyPosition,
        title: str,
        ending: str = "",
        *,
        big: bool = False,
        exercise: bool = False,
    ) -> None:
        self._end, self._search = read_start(position)
        self._steps, self._ending = steps_of(self._end, self._search), ending
        self._is_an_exercise = exercise
        super().__init__(title, "Ply", position.ply, big=big)
        labels = "Take over here", "Back to the replay"
        self._side = BoardToggle(self, self._view, labels, self._take_over)
        self._taken: tuple[int, Match] | None = None  # The step, and the game that began there.
        self.keep_work(self, subject_of(position))

    def _controls(self) -> list[Control]:
        return share(self._end.on_cells)

    def _frame(self, step: int) -> Json:
        position, _, caption, mistake = self._steps[step]
        scene = scene_of(position, playable=False).show_threats()
        if mistake:
            scene.tag(position.moves[-1], "mistake", "a mistake", "?")
        values = [each.value_for_x for each in self._steps]
        return {
            "layout": scene.layout(),
            "scene": scene.json(),
            "values": values[: step + 1] if self._is_an_exercise else values,
            "message": f"{caption} {self._ending}".strip() if step == self._last else caption,
        }

    def _take_over(self) -> Match:
        if self._taken is None or self._taken[0] != self.step:
            self._taken = self.step, self._new_match()
        return self._taken[1]

    def _new_match(self) -> Match:
        """You play the side to be saved. If it would have no move to make, go back until it has."""
        here, game = self._steps[self.step].position, self._end.game
        you = other(self._end.winner) if self._end.winner else None
        if not (here.is_over or (you and here.turn != you and self._search.wins(here))):
            return Match(game, strongest(self._search), moves=here.moves, you=you, exercise=True)
        turns = [step for step in self._steps[: self.step] if you in (None, step.position.turn)]
        hopeful = [step for step in turns if step.verdict and step.verdict.value >= 0]
        start = (hopeful or turns or self._steps[:1])[-1].position
        match = Match(game, strongest(self._search), moves=start.moves, you=you, exercise=True)
        match.message = (
            f"It is too late there, so this goes back to ply {start.ply}. {match.prompt()}"
        )
        return match

    def work(self) -> Json:
        board, at = self._side.board, {"at": self.step, "is_playing": self._side.shown is not None}
        return at | (
            {"step": self._taken[0], "board": board.work()} if board and self._taken else {}
        )

    def restore(self, work: Json | None) -> None:
        work, self._taken = work or {}, None
        if "board" in work:
            self.step = work["step"]
            self._side.show(self._take_over())
            assert self._side.board
            self._side.board.screen.restore(work["board"])
        if not work.get("is_playing", "board" in work):
            self._side.show(None)
        self.step = work.get("at", self.step)

    def still(self) -> Still:
        if self._taken and (board := self._side.board):
            words = f"You took over from {self._end.record}. Take over again to get a board."
            return board.still()._replace(words=words)
        return Still(self._picture, text=self._end.record)

    def _picture(self) -> Figure:
        from hourglass.figures.animation import game_frame

        if not self._end.on_cells:
            return picture_of(self._end)
        boards = [read_position(step.position) for step in self._steps]
        forks = [x.ply for x in boards if not x.is_over and len(x.threats(other(x.turn))) > 1]
        return game_frame(self._steps, forks[-1] if forks and self._end.winner else self._last)


def replay(
    moves: AnyPosition | Moves,
    game: Subject | None = None,
    *,
    big: bool = False,
    exercise: bool = False,
) -> Replay:
    """Step through a game, given as a move list or as the position in which it ended.

    A move list is one of Hourglass's, unless `game` says otherwise. `big` is for a projector.
    In an `exercise`, the graph is drawn only as far as the step on show.
    """
    if game is None and (hasattr(moves, "position") or has_the_members(moves)):
        position, _ = read_played_game(moves)
    else:
        start, _ = read_start(HOURGLASS if game is None else game)
        position = unplayed(start, "The moves come first.").game.position(moves)
    big, exercise = read_flag(big, "big"), read_flag(exercise, "exercise")
    return Replay(position, f"{position.game.name} replay", big=big, exercise=exercise)
