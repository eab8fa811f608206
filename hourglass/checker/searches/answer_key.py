"""The true answer in every position of a small game."""

import random
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from itertools import zip_longest

from hourglass.engine.arguments import BadArgument
from hourglass.engine.rules.class_game import ClassGame, ClassPosition
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.engine.search.class_verdicts import table_from, verdicts_in
from hourglass.engine.search.verdict import LONGER_THAN_ANY_GAME, Verdict

MOST_POSITIONS = 50_000
ENDLESS_TREE = 10**6  # The size that one is given.


def sign(number: float) -> int:
    return 1 if number > 0 else -1 if number < 0 else 0


def _in_turn(groups: Iterable[list[Position]]) -> list[Position]:
    """The first of each group, then the second of each, and so on."""
    return [position for row in zip_longest(*groups) for position in row if position is not None]


def _hardest_first(score: int) -> tuple[bool, int]:
    """The longest wins and losses. A search that stops short will call those draws."""
    return score == 0, abs(score)


class AnswerKey:
    """A plain backward induction, which shares no code with the kit's own search.

    A score is for the side to move. Its sign is the value, and a quicker finish makes it larger.
    """

    is_endless = has_extra_moves = False

    def __init__(self, game: Game) -> None:
        self.game = game
        self.score: dict[Position, int] = {}
        self._move_scores: dict[Position, dict[str, int]] = {}
        self.size: dict[Position, int] = {}  # The nodes in the tree below it.
        self._fill_all()

        alike: dict[int, dict[int, list[Position]]] = defaultdict(lambda: defaultdict(list))
        for position, score in random.Random(0).sample(list(self.score.items()), len(self.score)):
            alike[self._stage(position)][score].append(position)
        # The first few of each ply hold every result and every length, so they are a fair sample.
        self.by_ply = [
            _in_turn(groups[score] for score in sorted(groups, key=_hardest_first))
            for _, groups in sorted(alike.items())
        ]
        sample = [position for ply in self.by_ply for position in ply[:30]]
        self._draws = [each for each in sample if not (self.score[each] or each.is_over)]

    def _fill_all(self) -> None:
        self._fill(self.game.position())

    def _stage(self, position: Position) -> int:
        return position.ply

    def _fill(self, position: Position) -> tuple[int, int]:
        if (size := self.size.get(position)) is not None:
            return self.score[position], size
        if len(self.size) > MOST_POSITIONS:
            raise BadArgument(
                f"{self.game.name} has over {MOST_POSITIONS:,} positions: too many to check an"
                " answer on them all. Use a smaller game."
            )
        scores, size = {}, 1
        for move in position.legal_moves:
            score, below = self._fill(position.play(move))
            scores[move], size = -score, size + below
        result = 0 if not position.winner else 1 if position.winner == position.turn else -1
        score = max(scores.values(), default=result * (1 + position.free.bit_count()))
        self.score[position], self._move_scores[position], self.size[position] = score, scores, size
        return score, size

    def value(self, position: Position, side: str | None = None) -> int:
        """+1, 0 or -1 for this side, or for the side to move."""
        return sign(self.score[position]) * (1 if side in (None, position.turn) else -1)

    def scores_of_moves(self, position: Position) -> dict[str, int]:
        return self._move_scores[position]

    def best_moves(self, position: Position) -> list[str]:
        """The quickest wins, else the draws, else the slowest losses."""
        scores = self.scores_of_moves(position)
        return [move for move in scores if scores[move] == self.score[position]]

    def plies_to_win(self, position: Position) -> int:
        """How many moves the winner needs, with best play. In a draw, 0."""
        score = abs(self.score[position])
        return score and position.free.bit_count() + 1 - score

    def draws_near(self, size: int) -> list[Position]:
        """Drawn positions, starting with those whose tree is nearest to this size."""
        return sorted(self._draws, key=lambda position: abs(self.size[position] - size))


class ClassKey(AnswerKey):
    """For a game that is written as a class. Here the truth does come from the kit's solver."""

    game: ClassGame

    def _fill_all(self) -> None:
        table = table_from(self.game.position())
        if not table.is_complete:
            raise BadArgument(
                f"{self.game.name} has over {table.most:,} positions: too many to check an answer"
                " on. Use a smaller game."
            )
        positions = [self.game.position()]
        for own, parent in zip(table.positions[1:], table.first_parents[1:], strict=True):
            before = positions[parent]
            positions.append(ClassPosition(self.game, own, before, before.ply + 1))
        # A tree that is endless counts as larger than any other.
        sizes, self._heights = dict[int, int](), dict[Position, int]()
        for number, height in table.heights.items():
            sizes[number] = 1 + sum(sizes[child] for child in table.children[number])
            self._heights[positions[number]] = height
        self.is_endless, largest = 0 not in sizes, max([ENDLESS_TREE, *sizes.values()])
        for number, position in enumerate(positions):
            self.score[position] = _score(table.verdict(number, table.turns[number]))
            self.size[position] = sizes.get(number, largest)
        self._table, turns = table, table.turns
        self.has_extra_moves = any(
            turns[child] == turn
            for turn, children in zip(turns, table.children, strict=True)
            for child in children
        )

    def scores_of_moves(self, position: Position) -> dict[str, int]:
        assert isinstance(position, ClassPosition)
        return {move: _score(each) for move, each in verdicts_in(self._table, position)[1].items()}

    def _stage(self, position: Position) -> int:
        return -self._heights.get(position, len(self.score))

    def plies_to_win(self, position: Position) -> int:
        return self.score[position] and LONGER_THAN_ANY_GAME - abs(self.score[position])


def _score(verdict: Verdict) -> int:
    return verdict.value * (LONGER_THAN_ANY_GAME - (verdict.plies or 0))


@lru_cache(maxsize=3)
def answer_key(game: Game) -> AnswerKey:
    return ClassKey(game) if isinstance(game, ClassGame) else AnswerKey(game)
