"""Asks any player for its move, and says what went wrong if it gives none."""

from collections.abc import Callable
from typing import Any

from hourglass.engine.english import clipped
from hourglass.engine.players.levels import read_player
from hourglass.engine.players.player import BuiltInPlayer, Player
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.move_lists import IllegalMove
from hourglass.engine.rules.position import Position
from hourglass.engine.search.budget import Undecided
from hourglass.runner.fault import Fault
from hourglass.runner.limiter import Limiter

# Enough for a plain minimax to choose Hourglass's first move.
STEPS_PER_MOVE = 60_000_000
MOST_PAUSE = 10.0  # Seconds. A bot may pretend to think, though its pauses are skipped.
TOO_SLOW = "If it searches, put @cache above the function that calls itself"


def is_built_in(player: object) -> bool:
    """Whether it is one of the kit's own players. A student's subclass of one is not."""
    return isinstance(player, BuiltInPlayer) and type(player).__module__.startswith("hourglass.")


def name_of(player: object) -> str:
    """What to call a player in a message."""
    name = getattr(player, "__name__", None)
    return clipped(name, 24) if isinstance(name, str) and name != "<lambda>" else "Your bot"


def take_turn(
    player: Callable[[Position], Any],
    position: Position,
    limit: int = STEPS_PER_MOVE,
    most_pause: float = MOST_PAUSE,
) -> Position:
    """The position after the player's move, or a Fault that says why there is none."""
    if is_built_in(player):
        try:
            return position.play(player(position))
        except (ValueError, Undecided) as why:
            raise Fault("error", f"could not move: {str(why).rstrip('.')}", error=why) from None
    try:
        # The player gets a copy, so nothing that it does to the position reaches the game.
        move = Limiter(most_pause).call(player, position.game.position(position.moves), limit=limit)
    except Fault as fault:
        if fault.kind == "steps":
            raise Fault("steps", f"{fault}. {TOO_SLOW}") from None
        raise
    if move is ...:
        raise Fault("illegal", "is not written yet: it still returns `...`")
    if move is None:
        raise Fault("illegal", "returned None, not a move (is a `return` missing?)")
    try:
        return position.play(move)
    except IllegalMove as why:
        raise Fault("illegal", f"made an illegal move: {str(why).rstrip('.')}") from None


def play_game(x: Player | str, o: Player | str, start: Game | Position = HOURGLASS) -> Position:
    """The end of one game between two players. A bot that fails raises an error saying how."""
    x, o = read_player(x), read_player(o)
    position = read_position(start)
    while not position.is_over:
        player = x if position.turn == "X" else o
        try:
            position = take_turn(player, position)
        except Fault as fault:
            raise ValueError(f"{name_of(player)} {fault}.") from fault.error
    return position
