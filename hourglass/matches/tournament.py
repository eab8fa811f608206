"""Everybody plays everybody, in both seats. A bot that fails loses that game, and no more."""

import copy
import random
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import permutations
from typing import NamedTuple

from hourglass.engine.arguments import read_seed, whole_number
from hourglass.engine.players.levels import read_player
from hourglass.engine.players.player import BuiltInPlayer, Player
from hourglass.engine.rules.position import Position, other
from hourglass.matches.turns import name_of, take_turn
from hourglass.runner.fault import Fault

MOST_GAMES = 20_000
MOST_RUNAWAYS = 3
MOST_PAUSE = 1.0  # Seconds of `sleep` in one move. Shorter pauses are skipped.

Entrants = Mapping[str, Player | str] | Iterable[Player | str]


class Played(NamedTuple):
    """One game. After a forfeit, `position` is where the loser failed to move."""

    x: str
    o: str
    position: Position
    winner: str | None
    forfeit: str | None


def read_entrants(entrants: Entrants) -> dict[str, Player]:
    """The players by name. Two of one name are numbered."""
    if isinstance(entrants, str) or not isinstance(entrants, Iterable):
        raise ValueError('Give the players in a list, such as [my_bot, "easy", "medium"].')
    pairs = entrants.items() if isinstance(entrants, Mapping) else [(None, e) for e in entrants]
    players: dict[str, Player] = {}
    for given, entrant in pairs:
        player = read_player(entrant)
        name = stem = name_of(player) if given is None else str(given)
        number = 1
        while name in players:
            number += 1
            name = f"{stem} ({number})"
        players[name] = player
    if len(players) < 2:
        raise ValueError("A tournament needs at least two players.")
    return players


def play_all(
    players: dict[str, Player],
    start: Position,
    rounds: int,
    seed: int | None,
    steps: int,
    progress: Callable[[int, int], None],
) -> list[Played]:
    """In each round, every player opens once against every other."""
    rounds = whole_number(rounds, "rounds")
    total = rounds * len(players) * (len(players) - 1)
    if total > MOST_GAMES:
        raise ValueError(
            f"That is {total:,} games, and the limit is {MOST_GAMES:,}. Use fewer rounds."
        )
    dice, outside, games = random.Random(read_seed(seed)), random.getstate(), list[Played]()
    referee = _Referee(steps)
    try:
        for x, o in list(permutations(players, 2)) * rounds:
            random.seed(dice.getrandbits(64))  # For bots that use the random module.
            seats = {"X": _seated(players[x], dice), "O": _seated(players[o], dice)}
            games.append(referee.play({"X": x, "O": o}, seats, start))
            progress(len(games), total)
    finally:
        random.setstate(outside)
    return games


class _Referee:
    """Plays games. Stopping a bot takes seconds, so one that keeps needing it is retired."""

    def __init__(self, steps: int) -> None:
        self.steps = steps
        self.runaways: Counter[tuple[str, str]] = Counter()  # In a row, by name and side.

    def play(self, names: dict[str, str], seats: dict[str, Player], position: Position) -> Played:
        while not position.is_over:
            name, side = names[position.turn], position.turn
            try:
                if self.runaways[name, side] >= MOST_RUNAWAYS:
                    why = f"had to be stopped in {MOST_RUNAWAYS} games running as {side}"
                    raise Fault("retired", f"{why}, so it was not asked again")
                position = take_turn(seats[side], position, self.steps, MOST_PAUSE)
            except Fault as fault:
                self.runaways[name, side] += fault.ran_away
                return Played(
                    names["X"], names["O"], position, names[other(side)], f"{name} {fault}."
                )
        for side, name in names.items():
            self.runaways.pop((name, side), None)
        winner = names[position.winner] if position.winner else None
        return Played(names["X"], names["O"], position, winner, None)


def _seated(player: Player, dice: random.Random) -> Player:
    """One of the kit's own players is copied, with dice that follow from the tournament's seed."""
    if isinstance(player, BuiltInPlayer):
        player = copy.copy(player)
        player.rng = random.Random(dice.getrandbits(64))
    return player
