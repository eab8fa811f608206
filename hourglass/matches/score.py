"""A match's score."""

from __future__ import annotations

from typing import NamedTuple


class Score(NamedTuple):
    """Games won, lost and drawn, from one side's view."""

    wins: int = 0
    losses: int = 0
    draws: int = 0

    def plus(self, winner: str | None, side: str) -> Score:
        """The score after one more game, in which this side held the mark `side`."""
        if winner is None:
            return self._replace(draws=self.draws + 1)
        if winner == side:
            return self._replace(wins=self.wins + 1)
        return self._replace(losses=self.losses + 1)
