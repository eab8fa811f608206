"""Alpha-beta search for games in which completing a line loses.

Scores are those of alpha_beta.py. That search's short cuts all rest on a mark being a help, which
it is not here, so this one has its own.
"""

from hourglass.engine.rules.game import Game
from hourglass.engine.search.alpha_beta import Search
from hourglass.engine.search.budget import Budget
from hourglass.engine.solver_rule import solver


class Lines(dict[int, tuple[int, int]]):
    """For a set of marks, two sets of cells, each worked out once.

    `fatal` cells would complete a line of those marks. `clear` cells lie in a line that holds none
    of those marks, so the *other* player could still be made to complete it.
    """

    def __init__(self, game: Game) -> None:
        self.lines = game.masks

    def __missing__(self, marks: int) -> tuple[int, int]:
        fatal = clear = 0
        for line in self.lines:
            gap = line & ~marks
            if not gap & (gap - 1):
                fatal |= gap
            if gap == line:
                clear |= line
        self[marks] = fatal, clear
        return fatal, clear


@solver
def searcher(game: Game, budget: Budget) -> Search:
    """A search of this game, with an empty table."""
    quietest_first = [game.bit[c] for c in sorted(game.cells, key=lambda c: len(game.through[c]))]
    lines, full, size = Lines(game), game.full, len(game.cells)
    table: dict[int, tuple[int, int, int]] = {}

    def search(mine: int, yours: int, alpha: int, beta: int) -> int:
        free = full ^ mine ^ yours
        left = free.bit_count()
        my_fatal, your_clear = lines[mine]
        your_fatal, my_clear = lines[yours]
        safe = free & ~my_fatal
        if not safe:
            return -left
        if left == 1:
            return 0

        key = mine << size | yours
        entry = table.get(key)
        if entry:
            low, high, first = entry
        else:
            # A player who can no longer complete any line cannot lose.
            low = min(0, 2 - left) if free & my_clear else 0
            high = left - 1 if free & your_clear else 0
            first = 0
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        budget.spend()
        alpha, beta = max(alpha, low), min(beta, high)

        # Cells in nobody's open line are all alike, so one stands for the rest.
        idle = safe & ~(my_clear | your_clear)
        safe ^= idle & (idle - 1)
        # Save for last the cells that the opponent dare not take.
        shared = safe & ~your_fatal
        best = -left
        for group in (
            first,
            shared & ~my_clear & ~first,
            shared & my_clear & ~first,
            safe & ~shared & ~first,
        ):
            if group:
                for move in quietest_first:
                    if move & group:
                        score = -search(
                            yours, mine | move, -beta, -(alpha if alpha > best else best)
                        )
                        if score > best:
                            best, chosen = score, move
                            if best >= beta:
                                table[key] = (best, high, chosen)
                                return best
        table[key] = (best if best > alpha else low, best, chosen)
        return best

    return search
