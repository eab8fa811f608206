"""Loads the entrants, pairs them round by round, and judges every move against the truth."""

import random
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hourglass.classroom.contest.entrant import Entrant
from hourglass.classroom.hand_ins import File, copy_modules, handed_in
from hourglass.display.progress import Progress
from hourglass.engine.english import listing
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.engine.search.budget import Budget
from hourglass.engine.search.choose_search import Solver
from hourglass.engine.search.effort import ENOUGH_NODES, is_small, is_solved
from hourglass.matches.referee import Played, Referee, Seat
from hourglass.runner.fault import Fault

BOT_NAMES = ["bot", "my_player", "player", "sharp_player"]
OPENING_MARKS, SMALL_OPENING_MARKS = 6, 2
OPENINGS_TRIED = 1000


class ContestRules(NamedTuple):
    game: Game
    rounds: int = 10  # In each, an entrant plays one opening from both sides.
    steps: int = 500_000
    seed: int | None = 0
    function: str | None = None


class ContestRecord(NamedTuple):
    games: list[Played]
    opening_marks: int
    files: dict[str, str]  # By entrant,
    notes: dict[str, str]  # as these are.
    kept: Counter[str]  # How many of each entrant's moves kept the value,
    moves: Counter[str]  # out of how many.
    left_out: dict[str, tuple[str, str]]  # By name: the file, and the reason.


def value_of(position: Position) -> int:
    return Solver(position.game, Budget(ENOUGH_NODES)).verdict(position, with_length=False).value


def drawn_opening(game: Game, marks: int, dice: random.Random) -> Position:
    for _ in range(OPENINGS_TRIED):
        position = game.position()
        while position.ply < marks and not position.is_over:
            position = position.play(dice.choice(position.legal_moves))
        if not position.is_over and value_of(position) == 0:
            return position
    raise ValueError(
        f"No drawn opening was found in {game.name}, so it cannot hold a fair contest."
    )


def pairings(names: list[str], number: int) -> list[tuple[str, str]]:
    """One round of a round robin: the first stays put, and the others move round a circle.

    Nobody meets anybody twice before meeting everybody. With an odd number, one sits out.
    """
    fixed, *circle = ([""] if len(names) % 2 else []) + names
    turn = number % len(circle)
    seats = [fixed, *circle[turn:], *circle[:turn]]
    return [(seats[n], seats[-1 - n]) for n in range(len(seats) // 2) if seats[n]]


def _candidates(files: list[File]) -> dict[str, File]:
    """The files that may hold a bot, each under a name of its own."""
    named: dict[str, File] = {}
    with_notebooks = {file.student for file in files if file.is_notebook}
    for file in files:
        # Beside a student's notebook, a Python file is only there to be imported.
        is_a_module = file.student in with_notebooks and file.path.stem not in BOT_NAMES
        if file.is_notebook or (file.is_python and not is_a_module):
            name = file.student or str(file.path)
            named[f"{name} ({file.path})" if name in named else name] = file
    return named


class Contest:
    def __init__(self, rules: ContestRules, jobs: int) -> None:
        if not is_solved(rules.game):
            raise ValueError(
                f"A contest needs a solved game, such as Horseshoe, not {rules.game.name}."
            )
        self.rules, self.jobs = rules, jobs
        # The budget of steps is small here, so only a process that must start again is slow.
        self.referee = Referee(slow_kinds=("time", "memory", "crash"))
        self.entrants: dict[str, Entrant] = {}
        marks = SMALL_OPENING_MARKS if is_small(rules.game) else OPENING_MARKS
        self.record = ContestRecord([], marks, {}, {}, Counter(), Counter(), {})

    def hold(self, source: Path, out: Path | None = None) -> ContestRecord:
        cores = ThreadPoolExecutor(self.jobs)
        with tempfile.TemporaryDirectory(prefix="hg", ignore_cleanup_errors=True) as scratch:
            try:
                self._enter(source, out, Path(scratch), cores)
                self._play_rounds(cores)
            finally:
                cores.shutdown(wait=False, cancel_futures=True)
                for entrant in list(self.entrants.values()):
                    entrant.is_closed = True
                    entrant.stop()
                cores.shutdown()
        return self.record

    def _enter(
        self, source: Path, out: Path | None, scratch: Path, cores: ThreadPoolExecutor
    ) -> None:
        names = [self.rules.function] if self.rules.function else BOT_NAMES
        left_out = self.record.left_out
        with handed_in(source, ignoring=out) as files:
            for number, (name, file) in enumerate(_candidates(files).items()):
                folder = scratch / str(number)
                folder.mkdir()
                copy_modules(file, files, folder)
                try:
                    self.entrants[name] = Entrant(name, file, folder, self.rules.game, names)
                except ValueError as why:
                    left_out[name] = str(file.path), str(why)
        progress = Progress(f"Loading {len(self.entrants)}")
        starts = {name: cores.submit(entrant.start) for name, entrant in self.entrants.items()}
        for done, (name, start) in enumerate(starts.items(), 1):
            try:
                start.result()
                self.record.files[name] = str(self.entrants[name].file.path)
                self.record.notes[name] = self.entrants[name].notes
            except Fault as fault:
                left_out[name] = str(self.entrants.pop(name).file.path), f"It {fault}."
            progress(done, len(starts))
        if len(self.entrants) < 2:
            reasons = " ".join(f"{file}: {why}" for file, why in list(left_out.values())[:3])
            raise ValueError(
                f"A contest needs two bots, and {source} has {len(self.entrants)}. A bot is a"
                f" function called {listing(names, 'or')}, in a notebook or a .py file."
                f" {reasons}".strip()
            )

    def _play_rounds(self, cores: ThreadPoolExecutor) -> None:
        rules, games = self.rules, self.record.games
        dice, progress = random.Random(rules.seed), Progress("Playing")
        names = dice.sample(list(self.entrants), len(self.entrants))
        rounds = max(rules.rounds, 1 + len(names) % 2)  # So that nobody only sits out.
        for number in range(rounds):
            opening = drawn_opening(rules.game, self.record.opening_marks, dice)
            matches = [
                cores.submit(self._match, a, b, opening, dice.getrandbits(48))
                for a, b in pairings(names, number)
            ]
            for match in matches:
                for game in match.result():
                    games.append(game)
                    self._judge(game)
                progress(len(games), rounds * 2 * len(matches))

    def _match(self, a: str, b: str, opening: Position, seed: int) -> list[Played]:
        one, two = (
            Seat(name, partial(self.entrants[name].play, steps=self.rules.steps, seed=seed))
            for name in (a, b)
        )
        return [self.referee.play(one, two, opening), self.referee.play(two, one, opening)]

    def _judge(self, game: Played) -> None:
        moves, first = game.position.moves, self.record.opening_marks
        values = [
            value_of(self.rules.game.position(moves[:n])) for n in range(first, len(moves) + 1)
        ]
        for ply, (before, after) in enumerate(pairwise(values), first):
            mover = game.o if ply % 2 else game.x
            self.record.moves[mover] += 1
            self.record.kept[mover] += -after == before
