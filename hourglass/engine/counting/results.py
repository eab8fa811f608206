"""How many of a game's positions are won, drawn and lost, ply by ply."""

from typing import NamedTuple

from hourglass.engine.counting.position_graph import Graph, StoredPosition
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_unplayed_game
from hourglass.engine.search.budget import Undecided
from hourglass.engine.search.effort import SMALL_GAME, is_small
from hourglass.engine.search.opening_book import book_for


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
    values: dict[StoredPosition, int] = {}
    counts = [{1: 0, 0: 0, -1: 0} for _ in range(len(game.cells) + 1)]
    for node in Graph(game).every_node():  # The fullest boards come first.
        values[node] = max((-values[node.play(m)] for m in node.legal_moves), default=node.score)
        if not node.winner:
            counts[node.ply][values[node]] += 1
    return [Results(*each.values()) for each in counts]
