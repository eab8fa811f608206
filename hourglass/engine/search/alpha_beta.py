"""Alpha-beta search with a table and forced moves, for boards with few empty cells.

A score is seen from the side to move: 0 is a draw, and a win scores the number of cells that
were empty just before its last move. So quick wins score most, and slow losses cost least.
"""

from collections.abc import Callable

from hourglass.engine.rules.game import Game
from hourglass.engine.search.budget import Budget
from hourglass.engine.solver_rule import solver

Search = Callable[[int, int, int, int], int]


class Gaps(dict[int, int]):
    """For a set of marks, the cells that would complete a line. Each is worked out once."""

    def __init__(self, game: Game) -> None:
        self.lines, self.full = game.masks, game.full

    def __missing__(self, marks: int) -> int:
        cells, unmarked = 0, self.full ^ marks
        for line in self.lines:
            if (line & unmarked).bit_count() == 1:
                cells |= line & unmarked
        self[marks] = cells
        return cells


def searcher(game: Game, budget: Budget) -> Search:
    """A search of this game, with an empty table."""
    lines_through = dict(zip(game.bit.values(), map(len, game.through.values()), strict=True))
    busiest_first = sorted(lines_through, key=lines_through.__getitem__, reverse=True)
    gaps, full = Gaps(game), game.full
    table: dict[tuple[int, int], tuple[int, int]] = {}

    def search(mine: int, yours: int, alpha: int, beta: int) -> int:
        """The score if it lies between alpha and beta; otherwise a bound on that side."""
        free = full ^ mine ^ yours
        left = free.bit_count()
        if gaps[mine] & free:
            return left  # Win at once.
        if left <= 1:
            return 0
        danger = gaps[yours] & free
        if danger & (danger - 1):
            return -(left - 1)  # Two threats, and only one can be blocked.
        if danger:
            return -search(yours, mine | danger, -beta, -alpha)  # Block: there is no choice.

        # The score lies between `low` and `high`. An earlier visit may have narrowed them.
        if known := table.get((mine, yours)):
            low, high = known
        else:
            # There is no threat on the board, so nobody wins before their second move from now.
            high = left - 2  # My quickest win comes after two more cells are filled,
            low = -(left - 3) if left > 3 else 0  # and yours after three, if there is room.
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        budget.spend()
        alpha = low if low > alpha else alpha  # Narrow the window to what is possible.
        beta = high if high < beta else beta

        threatening: list[int] = []  # These go first, since each leaves only one reply.
        quiet: list[int] = []
        for move in busiest_first:
            if move & free:
                threats = gaps[mine | move] & free
                if not threats:
                    quiet.append(move)
                elif threats & (threats - 1):
                    return left - 2  # A fork: nothing wins sooner.
                else:
                    threatening.append(move)

        best = -left
        for move in threatening + quiet:
            sure = alpha if alpha > best else best  # What I can count on so far.
            score = -search(yours, mine | move, -beta, -sure)
            if score > best:
                best = score
                if best >= beta:
                    break  # The opponent will never allow this, so look no further.
        # A score outside the window is only a bound; stored as exact, it misjudges rare positions.
        if best > alpha:
            low = best  # The score is at least this.
        if best < beta:
            high = best  # The score is at most this.
        table[mine, yours] = low, high
        return best

    return search


solver(searcher)  # Marked here, to keep the decorator out of the source that a lesson displays.
