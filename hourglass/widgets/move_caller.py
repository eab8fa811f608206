"""Goes through a game, and asks the reader to call each of one side's moves."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hourglass.display.saved_work import subject_of
from hourglass.display.scene import Json, Scene
from hourglass.engine.rules.any_game import history
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.move_lists import IllegalMove, read_word
from hourglass.engine.rules.position import Position, other, read_side
from hourglass.engine.search.cell_search import CellSearch
from hourglass.english import counted
from hourglass.matches.typed_commands import asks_for_status
from hourglass.widgets.panel import Panel
from hourglass.widgets.views import BoardView

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class MoveCaller(Panel):
    """It says nothing of the moves' worth until the end, so that each call is the reader's own."""

    _title = "game"

    def __init__(self, end: Position, side: str) -> None:
        super().__init__(BoardView())
        self._end, self._side = end, side
        self._turns = [position for position in history(end)[:-1] if position.turn == side]
        if not self._turns:
            raise ValueError(f"{side} makes no move in that game, so there is none to call.")
        self.restore({"calls": []})
        self.keep_work(self, f"{side} {subject_of(end)}")

    def work(self) -> Json:
        return {"calls": list(self._calls)}

    def restore(self, work: Json) -> None:
        pairs = zip(self._turns, work["calls"], strict=False)
        self._calls = [turn.play(call).moves[-1] for turn, call in pairs]
        self._ask("")

    @property
    def _position(self) -> Position:
        return (*self._turns, self._end)[len(self._calls)]

    def _receive(self, message: Json) -> None:
        position = self._position
        try:
            typed = read_word(str(message["text"]))
            if asks_for_status(typed) or typed == "HELP":
                self.screen.say(f"{position.say_position()} {self._prompt()}")
            elif position is self._end:
                self.screen.say(
                    "That is the end of the game. Press Start afresh for another go.", "refusal"
                )
            elif message["stamp"] == self.screen.stamp:
                call, played = position.play(typed).moves[-1], self._end.moves[position.ply]
                self._calls.append(call)
                agreed = "so did" if call == played else f"{played} was played by"
                self._ask(f"You said {call}, and {agreed} the real {self._side}. ")
        except IllegalMove as why:
            self.screen.say(str(why), "refusal")

    def _prompt(self) -> str:
        position = self._position
        if position is not self._end:
            last = f"{other(self._side)} plays {position.moves[-1]}. " if position.ply else ""
            return f"{last}It is ply {position.ply + 1}. What would you play as {self._side}?"
        worse = []
        for turn, call in zip(self._turns, self._calls, strict=True):
            values = {move: v.value for move, v in CellSearch(turn.game).hints(turn).items() if v}
            if call in values and values[call] < max(values.values()):
                worse.append(call)
        ending = position.say_result() if position.is_over else "The record ends here."
        return (
            f"{ending} Of your {counted(len(self._calls), 'call')}, the solver finds"
            f" {counted(len(worse), 'mistake')}."
        )

    def _ask(self, news: str) -> None:
        self.screen.stamp += 1
        position = self._position
        heading = [f"Call {self._side}'s moves", f"{len(self._calls)} of {len(self._turns)} called"]
        scene = Scene(position, playable=position is not self._end)
        example = position.game.cells[0].lower()
        standing = "done" if position is self._end else "open"
        self.screen.show_cells(
            position.game, scene, heading, news + self._prompt(), example=example, standing=standing
        )

    def _picture(self) -> Figure:
        from hourglass.figures.board_figures import boards

        return boards({f"Ply {turn.ply + 1}: {self._side} to move": turn for turn in self._turns})


def call_moves(position: Position, side: str = "O") -> MoveCaller:
    """Go through the game that led to this position, and call each of one side's moves."""
    return MoveCaller(read_position(position), read_side(side))
