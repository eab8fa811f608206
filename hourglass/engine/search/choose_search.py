"""Picks the search that suits a position: the book, alpha-beta, misère or a forced win."""

from contextlib import suppress
from functools import cached_property
from math import ceil

from hourglass.engine.rules.game import Game
from hourglass.engine.rules.needs import needs_of
from hourglass.engine.rules.position import Position, other
from hourglass.engine.rules.symmetry import alike_moves
from hourglass.engine.search import alpha_beta, misere
from hourglass.engine.search.budget import Budget, Undecided
from hourglass.engine.search.effort import has_few_empty_cells
from hourglass.engine.search.forced_win import ANY_LENGTH, Prover
from hourglass.engine.search.opening_book import OpeningBook, book_for
from hourglass.engine.search.verdict import DRAW, Verdict, before_the_move, merit
from hourglass.engine.solver_rule import solver

# A win by threats alone is quick to find, and a full search can wander long before it.
# So it is tried first, on this fraction of the budget.
THREATS_SHARE = 1 / 4
LENGTH_SHARE = 1 / 8  # The length of a win matters less than the win.


def _suits_alpha_beta(position: Position) -> bool:
    return position.game.misere or has_few_empty_cells(position)


def _worst_parent(position: Position, book: OpeningBook) -> int:
    """The most that the side that has just moved can have, going by the book one ply earlier.

    Any of its marks might have been the last, and no move is worth more than the position before.
    """
    x, o = position.marks("X"), position.marks("O")
    if position.turn == "X":
        return min(book.score(x, set(o) - {last}) for last in o)
    return min(book.score(set(x) - {last}, o) for last in x)


class Solver:
    """Solves positions of one game, within one budget, sharing its tables between them.

    If `verdict` raises Undecided, `cannot_win` names any player who was shown to have no win.
    """

    def __init__(self, game: Game, budget: Budget) -> None:
        self._game, self._budget, self._book = game, budget, book_for(game)
        self._search = (misere if game.misere else alpha_beta).searcher(game, self._budget)
        self.cannot_win: str | None = None

    @cached_property
    def _prover(self) -> Prover:
        return Prover(self._game, self._budget)

    @solver
    def verdict(self, position: Position, *, with_length: bool = True) -> Verdict:
        nodes = self._budget.left
        self.cannot_win = None
        if position.winner:
            return Verdict(1 if position.winner == position.turn else -1, 0)
        if position.is_over:
            return DRAW
        if self._book and self._book.covers(position.ply):
            return self._by_book(position, self._book)
        if _suits_alpha_beta(position):
            return self._by_alpha_beta(position)
        value = self._value(position)
        if not (value and with_length):
            return Verdict(value, None)
        with self._budget.at_most(int(nodes * LENGTH_SHARE)):
            return Verdict(value, self.length(position, value))

    @solver
    def length(self, position: Position, value: int) -> int | None:
        """The plies to the end of a position known to be won or lost, if the budget shows it."""
        winner = position.turn if value > 0 else other(position.turn)
        try:
            if _suits_alpha_beta(position):
                return self._by_alpha_beta(position).plies
            moves = min(need.bit_count() for need in needs_of(position, winner))
            while not self._can_win(position, winner, moves):
                moves += 1
        except Undecided:
            return None
        return 2 * moves - 1 if winner == position.turn else 2 * moves

    def _by_book(self, position: Position, book: OpeningBook) -> Verdict:
        if position.ply:
            return book.verdict(position)
        openings = [book.verdict(position.play(move)) for move in position.legal_moves]
        return max(map(before_the_move, openings), key=merit)  # The book knows nothing of a ban.

    def _by_alpha_beta(self, position: Position) -> Verdict:
        left = position.free.bit_count()
        if position.ply:
            mine, yours = position.bits(position.turn), position.bits(other(position.turn))
            starts, sign = [(mine, yours)], 1
        else:  # The ban and the symmetries are dealt with here, so the searches know neither.
            starts = [(0, position.game.bit[group[0]]) for group in alike_moves(position)]
            sign = -1

        def score(alpha: int, beta: int) -> int:
            best = -left
            for mine, yours in starts:
                low = max(alpha, best)
                window = (low, beta) if sign > 0 else (-beta, -low)
                best = max(best, sign * self._search(mine, yours, *window))
                if best >= beta:
                    break
            return best

        # Win, draw or loss first: the narrow window prunes most, and a draw needs nothing more.
        bound = score(-1, 1)
        if bound == 0:
            return DRAW
        try:
            exact = score(bound - 1, left) if bound > 0 else score(-left, bound + 1)
        except Undecided:
            return Verdict(1 if bound > 0 else -1, None)
        return Verdict(1 if exact > 0 else -1, left - abs(exact) + 1)

    def _value(self, position: Position) -> int:
        players = {position.turn: 1, other(position.turn): -1}
        if self._book and self._book.covers(position.ply - 1):
            best_before = _worst_parent(position, self._book)
            if best_before < 0:
                return 1
            if best_before == 0:
                self.cannot_win = other(position.turn)
                del players[self.cannot_win]
        for player, value in players.items():
            if self._wins_by_threats(position, player):
                return value
        for player, value in players.items():
            if self._can_win(position, player):
                return value
            self.cannot_win = player
        return 0

    def _wins_by_threats(self, position: Position, player: str) -> bool:
        with suppress(Undecided), self._budget.at_most(ceil(self._budget.left * THREATS_SHARE)):
            return position.ply > 0 and self._prover.can_win(position, player, by_threats=True)
        return False

    def _can_win(self, position: Position, player: str, moves: int = ANY_LENGTH) -> bool:
        if position.ply:
            return self._prover.can_win(position, player, moves)
        # The prover knows nothing of the ban, so the openings are played here, heaviest first.
        if player == "O" and not position.game.banned:
            return False  # If O had a winning plan, X could steal it by moving first.
        weights = self._prover.need_weights.weigh(list(position.game.masks))
        weight = dict(zip(position.game.cells, weights, strict=False))
        openings = sorted((group[0] for group in alike_moves(position)), key=lambda c: -weight[c])
        if player == "X" and moves != ANY_LENGTH:
            moves -= 1  # The opening was one of them.
        results = (self._prover.can_win(position.play(move), player, moves) for move in openings)
        return any(results) if player == "X" else all(results)
