"""Search for large boards. It asks one question: can the attacker force a line?

It works on *needs*: for each line still open to a player, the cells that they still need.
A need of n cells weighs 2**-n. Erdős and Selfridge showed that an attacker who is to move cannot
win once their needs weigh less than a half, and that ends many branches early. So does a
pairing. Of the defences, threats are tried first: each leaves the attacker only one move.
"""

import sys
from collections.abc import Sequence
from functools import lru_cache, partial

from hourglass.engine.rules.game import Game
from hourglass.engine.rules.needs import completing_cells, needs_of, threat_and_fork_cells
from hourglass.engine.rules.position import Position, other
from hourglass.engine.search.budget import Budget
from hourglass.engine.search.pairing import MOST_NEEDS, has_pairing
from hourglass.engine.solver_rule import solver

ANY_LENGTH = 99
MOVES_WORTH_A_PAIRING = 4  # A shorter attack is quicker to refute by search.
PAIRINGS_KEPT = 20_000
NEEDS_PER_NODE = 4  # Looking for a pairing takes as long as a node, for every so many needs.

_ONE = 1 << 16  # A weight of 1. Needs of over 16 cells round up, which errs on the safe side.
_FIELD = 32


class NeedWeights(dict[int, int]):
    """Weighs needs. Each becomes one long integer with a field for each cell and a last field
    for the total, so that a single sum weighs every cell at once."""

    def __init__(self, game: Game) -> None:
        self.size = len(game.cells)

    def __missing__(self, need: int) -> int:
        if len(self) > 100_000:
            self.clear()
        fields = sum(1 << _FIELD * i for i in range(self.size) if need >> i & 1)
        self[need] = (fields | 1 << _FIELD * self.size) * max(1, _ONE >> need.bit_count())
        return self[need]

    def weigh(self, needs: list[int]) -> Sequence[int]:
        """The weight of the needs through each cell, and last the weight of them all."""
        packed = sum(map(self.__getitem__, needs))
        return memoryview(packed.to_bytes((self.size + 1) * 4, sys.byteorder)).cast("I").tolist()


def _pay_for_pairing(budget: Budget, needs: frozenset[int]) -> bool:
    if len(needs) <= MOST_NEEDS:  # With more, it does not look.
        for _ in range(len(needs) // NEEDS_PER_NODE):
            budget.spend()
    return has_pairing(needs)


class Prover:
    """Proves and refutes forced wins, and remembers both.

    `wins` maps (attacker's marks, defender's marks) to (moves needed, winning move as a bit).
    """

    def __init__(self, game: Game, budget: Budget) -> None:
        self.budget = budget
        self._has_pairing = lru_cache(PAIRINGS_KEPT)(partial(_pay_for_pairing, budget))
        self.need_weights = NeedWeights(game)
        self.indices = range(len(game.cells))
        self.wins: dict[tuple[int, int], tuple[int, int]] = {}
        self._failures: tuple[dict[tuple[int, int], int], ...] = ({}, {})
        self._by_threats = False

    @solver
    def can_win(
        self, position: Position, player: str, moves: int = ANY_LENGTH, *, by_threats: bool = False
    ) -> bool:
        """Whether the player can force a line within this many moves of their own.

        With `by_threats`, every one of those moves must be a threat or a block.
        The position must be unfinished, with no ban in force.
        """
        self._by_threats = by_threats
        attacker, defender = position.bits(player), position.bits(other(player))
        needs, rival = needs_of(position, player), needs_of(position, other(player))
        if position.turn == player:
            return bool(completing_cells(needs)) or self._attack(
                attacker, defender, needs, rival, moves
            )
        return not completing_cells(rival) and self._defend(attacker, defender, needs, rival, moves)

    def _attack(
        self, mine: int, yours: int, needs: list[int], rival: list[int], moves: int
    ) -> bool:
        """The attacker is to move, and cannot win at once."""
        key = mine, yours
        if self.wins.get(key, (ANY_LENGTH + 1,))[0] <= moves:
            return True
        failures = self._failures[self._by_threats]
        if moves < 2 or failures.get(key, 0) >= moves:
            return False
        self.budget.spend()
        if moves < ANY_LENGTH:  # Neither side has time for a longer need.
            needs = [need for need in needs if need.bit_count() <= moves]
            rival = [need for need in rival if need.bit_count() <= moves]
        danger = completing_cells(rival)
        if danger & (danger - 1):
            return False
        after = moves - 1 if moves < ANY_LENGTH else moves
        for move in [danger] if danger else self._attacks(needs, rival, moves):
            kept = ~move
            if self._defend(
                mine | move,
                yours,
                [need & kept for need in needs],
                [need for need in rival if not need & move],
                after,
            ):
                self.wins[key] = moves, move
                return True
        failures[key] = moves
        return False

    def _attacks(self, needs: list[int], rival: list[int], moves: int) -> list[int]:
        """The attacker's moves that could win, the likeliest first."""
        threats, forks = threat_and_fork_cells(needs)
        if forks:
            return [forks & -forks]  # The lowest bit: any one fork will do.
        if moves == 2 or (self._by_threats and not threats):
            return []
        weights = self.need_weights.weigh(needs)
        if weights[-1] < _ONE // 2:
            return []
        order = sorted(self.indices, key=weights.__getitem__, reverse=True)
        if self._by_threats:
            return [1 << i for i in order if threats >> i & 1]
        # After any other move the defender can take the heaviest cell; enough must be left.
        least = _ONE // 2 + weights[order[0]] - weights[-1]
        if least > 0:
            return [1 << i for i in order if weights[i] >= least or i == order[0]]
        spoilers = 0
        for need in rival:
            spoilers |= need
        return [1 << i for i in order if weights[i] or spoilers >> i & 1]

    def _defend(
        self, mine: int, yours: int, needs: list[int], rival: list[int], moves: int
    ) -> bool:
        """The defender is to move, and cannot win at once. True if every defence fails."""
        threats = completing_cells(needs)
        if threats & (threats - 1):
            return True
        if threats:
            defences = [threats]
        elif self._by_threats or moves < 2:
            return False
        else:
            self.budget.spend()
            if moves < ANY_LENGTH:
                needs = [need for need in needs if need.bit_count() <= moves]
            defences = self._defences(needs, rival, moves)
            if not defences:
                return False
        for move in defences:
            kept = ~move
            if not self._attack(
                mine,
                yours | move,
                [need for need in needs if not need & move],
                [need & kept for need in rival],
                moves,
            ):
                return False
        return True

    def _defences(self, needs: list[int], rival: list[int], moves: int) -> list[int]:
        """The defender's moves that could hold, the likeliest first. None if one surely does."""
        threats, forks = threat_and_fork_cells(rival)
        if forks:
            return []
        weights = self.need_weights.weigh(needs)
        order = sorted(self.indices, key=weights.__getitem__, reverse=True)
        if weights[-1] - weights[order[0]] < _ONE // 2:
            return []
        if moves >= MOVES_WORTH_A_PAIRING:
            heaviest = 1 << order[0]
            if self._has_pairing(frozenset([need for need in needs if not need & heaviest])):
                return []
        useful = 0
        for need in rival:
            useful |= need
        cells = [1 << i for i in order if weights[i] or useful >> i & 1]
        return [c for c in cells if c & threats] + [c for c in cells if not c & threats]
