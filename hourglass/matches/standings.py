"""A tournament's table: each player's score, with an error bar."""

from math import sqrt
from typing import NamedTuple

from hourglass.matches.referee import Played


class Standing(NamedTuple):
    """A player's record: `score` is their share of the points, with an error bar."""

    name: str
    won: int
    drawn: int
    lost: int
    forfeits: int
    score: float
    low: float
    high: float


def error_bar(share: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval. Draws lessen the spread, so for a score it errs on the wide side."""
    z = 1.96
    centre = share + z * z / (2 * trials)
    reach = z * sqrt(share * (1 - share) / trials + z * z / (4 * trials * trials))
    scale = 1 + z * z / trials
    return max(0.0, min(share, (centre - reach) / scale)), min(
        1.0, max(share, (centre + reach) / scale)
    )


def standings(games: list[Played]) -> list[Standing]:
    """The table, best first. A win is a point and a draw a half."""
    table = []
    for name in dict.fromkeys(game.x for game in games):
        own = [game for game in games if name in (game.x, game.o)]
        won, drawn = (sum(game.winner == who for game in own) for who in (name, None))
        forfeits = sum(game.forfeit is not None and game.winner != name for game in own)
        score = (won + drawn / 2) / len(own)
        table.append(
            Standing(
                name,
                won,
                drawn,
                len(own) - won - drawn,
                forfeits,
                score,
                *error_bar(score, len(own)),
            )
        )
    return sorted(table, key=lambda standing: -standing.score)
