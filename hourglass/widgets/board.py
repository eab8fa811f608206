"""The board in a notebook: a view of a PlayScreen."""

from __future__ import annotations

from types import FunctionType
from typing import Any, cast

from hourglass.display.challenge_screen import LadderScreen
from hourglass.display.play_screen import PlayScreen
from hourglass.display.saved_work import subject_of
from hourglass.display.scene import Json
from hourglass.engine.arguments import BadArgument, read_flag, whole_number
from hourglass.engine.players.levels import LEVELS
from hourglass.engine.players.player import BuiltInPlayer, Player
from hourglass.engine.rules.any_game import AnyPosition, Subject
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.move_lists import Moves, read_word
from hourglass.engine.start import read_start
from hourglass.matches.match import Match
from hourglass.widgets.panel import Panel
from hourglass.widgets.still import Still, picture_of
from hourglass.widgets.views import BoardView


class Board(Panel):
    """A game to play by mouse, touch or keyboard. `position` and `record` follow the play."""

    _title = "board"
    screen: PlayScreen

    def __init__(self, screen: PlayScreen) -> None:
        super().__init__(BoardView(), screen)

    @property
    def position(self) -> Any:
        """The position on the board now. In a game that is a class, it is one of that class."""
        return self.played.own

    @property
    def played(self) -> AnyPosition:
        """That position, with the moves that led to it."""
        return self.screen.match.position

    @property
    def record(self) -> str:
        """The game so far, as a move list."""
        return self.screen.match.record

    def _receive(self, message: Json) -> None:
        self.screen.receive(message)

    def work(self) -> Json:
        return self.screen.work()

    def still(self) -> Still:
        match = self.screen.match
        words = f"{match.score_line()}." if any(match.score) else ""
        return Still(lambda: picture_of(self.played), words, "Game record", self.record)


def _is_opponent(thing: object) -> bool:
    if isinstance(thing, str):
        return read_word(thing).lower() in LEVELS
    return isinstance(thing, FunctionType | BuiltInPlayer)


def play(
    game: Subject = HOURGLASS,
    level: str | Player | None = "medium",
    *,
    seed: int | None = None,
    moves: Moves | None = None,
    you: str | None = None,
    hints: bool = False,
    dots: bool = False,
    big: bool = False,
    exercise: bool = False,
) -> Board:
    """A board on which to play a game, or to go on from a position or a move list.

    `level` is "easy", "medium" or "hard", any function from a position to a move, or None for two
    people. `you` is "X" or "O"; left out, you take the side to move. `big` is for a projector.
    In an `exercise`, Undo and a new game go back only to the given moves. The game may be
    a position of a class of your own.
    """
    if _is_opponent(game) and isinstance(level, str) and level == "medium":
        game, level = HOURGLASS, cast(Player, game)  # As in play("hard").
    start, _ = read_start(game)
    if start.ply and moves is not None:
        raise BadArgument("Give a position or a move list, not both.")
    match = Match(
        start.game,
        level,
        seed=seed,
        moves=start.moves if moves is None else moves,
        you=you,
        exercise=read_flag(exercise, "exercise"),
    )
    screen = PlayScreen(
        match,
        hints=read_flag(hints, "hints"),
        dots=read_flag(dots, "dots"),
        big=read_flag(big, "big"),
    )
    board = Board(screen)
    board.keep_work(screen, subject_of(match.position))
    return board


def ladder(*, seed: int = 0) -> Board:
    """Seven challenges against perfect play, from taking a win to punishing a mistake."""
    board = Board(LadderScreen(whole_number(seed, "seed", 0)))
    board.keep_work(board.screen, f"ladder {seed}")
    return board
