"""How many of a game's positions are won, drawn and lost, ply by ply."""

from typing import NamedTuple

from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_unplayed_game
from hourglass.engine.search.budget import Undecided
from hourglass.engine.search.effort import SMALL_GAME, is_small
from hourglass.engine.search.opening_book import book_for
from hourglass.engine.solve import all_verdicts


class Results(NamedTuple):
    """Counts of positions, by the result with best play for the side to move."""

    won: int
    drawn: int
    lost: int


def results_by_ply(game: Game) -> list[Results]:
    """The results at each ply. They count mirror images, and leave out games that have been won."""
    game = read_unplayed_game(game, "These counts are for a whole game.")
    book = book_for(game)
    if book and not game.banned:
        return [Results(*counts) for counts in book.results]
    if not is_small(game):
        raise Undecided(
            f"Not known: {game.name} is too large. These counts need a game of {SMALL_GAME} cells"
            " or fewer, or one that was solved ahead of time, as Horseshoe was."
        )
    counts = [{1: 0, 0: 0, -1: 0} for _ in range(len(game.cells) + 1)]
    for position, verdict in all_verdicts(game).items():
        if not position.winner:
            counts[position.ply][verdict.value] += 1
    return [Results(*each.values()) for each in counts]
