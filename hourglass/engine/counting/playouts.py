"""Games of random moves, played to the end."""

import random
from functools import lru_cache
from typing import Any

from hourglass.engine.arguments import Seed, read_seed
from hourglass.engine.rules.class_game import ClassPosition
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_any_position
from hourglass.engine.rules.position import Position

SAMPLED_GAMES = 2000
LONGEST_PLAYOUT = 1000
MOST_SAMPLED_GAMES = 100_000_000


def random_game(game: Game | Position, rng: random.Random | int | None = None) -> Position:
    """The end of one game of random moves. `rng` is a `random.Random`, or a seed.

    In a class, play may never end, so it stops after LONGEST_PLAYOUT plies.
    """
    position: Any = read_any_position(game)
    position = position.own if isinstance(position, ClassPosition) else position
    dice: Any = rng if hasattr(rng, "choice") else random.Random(read_seed(rng))
    for _ in range(LONGEST_PLAYOUT):
        if position.is_over:
            break
        position = position.play(dice.choice(tuple(position.legal_moves)))
    return position  # type: ignore[no-any-return]


@lru_cache(maxsize=8)
def random_endings(start: Position, games: int, seed: Seed) -> tuple[tuple[int, str | None], ...]:
    """The length and the winner of each of a seeded run of random games."""
    rng = random.Random(seed)
    ends = (random_game(start, rng) for _ in range(games))
    return tuple((end.ply - start.ply, end.winner) for end in ends)
