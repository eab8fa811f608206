"""What a player is, and the two simplest: the perfect one and the random one."""

import random
from collections.abc import Callable

from hourglass.engine.arguments import read_seed
from hourglass.engine.rules.class_game import as_given
from hourglass.engine.rules.game_arguments import read_any_position
from hourglass.engine.rules.move_lists import IllegalMove
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import blocks, wins
from hourglass.engine.search.solve import best_moves
from hourglass.engine.solver_rule import solving_player

Player = Callable[[Position], str]


class BuiltInPlayer:
    """A player from this kit. It always ends its turn, so it runs without a step budget."""

    __name__: str
    rng: random.Random

    def __call__(self, position: Position) -> str:
        subject, position = position, read_any_position(position)
        if position.is_over:
            raise IllegalMove("The game is over, so there is no move to choose.")
        move: str = as_given(subject, position, [self.choose(position)])[0]
        return move

    def choose(self, position: Position) -> str:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<player: {self.__name__}>"


class Perfect(BuiltInPlayer):
    """Exact from the first move on, in a game small enough to solve."""

    def __init__(self, seed: int | None = None) -> None:
        self.__name__, self.rng = "Perfect", random.Random(read_seed(seed))

    @solving_player
    def choose(self, position: Position) -> str:
        best = best_moves(position)  # Against a fork all are alike, but a person would still block.
        is_cornered = not wins(position) and not position.game.misere
        blocking = [move for move in best if is_cornered and move in blocks(position)]
        return self.rng.choice(blocking or best)


class Random(BuiltInPlayer):
    """Any legal move, with equal chances."""

    def __init__(self, seed: int | None = None) -> None:
        self.__name__, self.rng = "Random", random.Random(read_seed(seed))

    def choose(self, position: Position) -> str:
        return self.rng.choice(position.legal_moves)
