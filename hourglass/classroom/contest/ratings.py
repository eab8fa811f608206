"""Ratings on the Elo scale, fitted to all the games at once (the Bradley–Terry model)."""

from math import log
from typing import NamedTuple

import numpy as np

from hourglass.matches.referee import Played

POINTS_PER_LOG_ODDS = 400 / log(10)  # A lead of 400 points means odds of ten to one.
AVERAGE = 1500
# Before any game, ratings are taken to be spread this widely. That keeps an unbeaten one finite.
PRIOR_SPREAD = 500 / POINTS_PER_LOG_ODDS
STANDARD_ERRORS = 1.96  # For 95%.
NEWTON_STEPS = 50


class Rating(NamedTuple):
    points: float
    error: float  # The reach of its 95% error bar, each way.


def ratings(games: list[Played]) -> dict[str, Rating]:
    """A draw counts as half a win, which makes the error bars a little too wide if anything."""
    names = list(dict.fromkeys(name for game in games for name in (game.x, game.o)))
    count, place = len(names), {name: n for n, name in enumerate(names)}
    played, scored = np.zeros((count, count)), np.zeros(count)
    for game in games:
        for me, rival in (game.x, game.o), (game.o, game.x):
            played[place[me], place[rival]] += 1
            scored[place[me]] += 0.5 if game.winner is None else game.winner == me

    strength = np.zeros(count)
    for _ in range(NEWTON_STEPS):
        chance = 1 / (1 + np.exp(strength[None, :] - strength[:, None]))
        slope = scored - (played * chance).sum(axis=1) - strength / PRIOR_SPREAD**2
        weight = played * chance * (1 - chance)
        curvature = np.diag(weight.sum(axis=1) + 1 / PRIOR_SPREAD**2) - weight
        strength += np.clip(np.linalg.solve(curvature, slope), -1, 1)

    from_the_mean = np.eye(count) - 1 / count  # Only differences can be known.
    variance = np.diag(from_the_mean @ np.linalg.inv(curvature) @ from_the_mean)
    return {
        name: Rating(
            AVERAGE + float(strength[n]) * POINTS_PER_LOG_ODDS,
            STANDARD_ERRORS * float(variance[n]) ** 0.5 * POINTS_PER_LOG_ODDS,
        )
        for n, name in enumerate(names)
    }
