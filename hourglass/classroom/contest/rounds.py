"""Loads the entrants, pairs them round by round, and judges every move against the truth."""

import random
from collections import Counter
from functools import partial
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from hourglass.classroom.contest.entrant import Entrant
from hourglass.classroom.hand_ins.class_list import class_list
from hourglass.classroom.hand_ins.download import File, handed_in
from hourglass.classroom.hand_ins.student import Student
from hourglass.classroom.hand_ins.workroom import Workroom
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


def _candidates(files: list[File]) -> dict[str, tuple[Student, File]]:
    """The files that may hold a bot, each under a name of its own."""
    found, entries = class_list(files), list[tuple[Student, File]]()
    for student in found.students:
        notebooks = [file for file in student.to_be_marked() if file.is_notebook]
        scripts = [file for file in student.files if file.is_python]
        # Beside a notebook or a bot.py, a Python file is only there to be imported.
        bots = [file for file in scripts if student.files[file].stem in BOT_NAMES]
        entries += [(student, file) for file in [*notebooks, *bots] or scripts]
    for file in (each for each in found.unassigned if each.is_python and not each.is_work):
        beside = [each for each in found.unassigned if each.path.parent == file.path.parent]
        files_of_its_own = {file: PurePosixPath(file.path.name)}
        entries.append((Student(file.path.stem, files=files_of_its_own, beside=beside), file))
    named: dict[str, tuple[Student, File]] = {}
    for student, file in sorted(entries, key=lambda entry: str(entry[1].path).casefold()):
        name = student.label
        named[f"{name} ({file.path})" if name in named else name] = student, file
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
        with handed_in(source, ignoring=out) as files, Workroom(self.jobs) as room:
            self._enter(source, files, room)
            self._play_rounds(room)
        return self.record

    def _enter(self, source: Path, files: list[File], room: Workroom) -> None:
        names = [self.rules.function] if self.rules.function else BOT_NAMES
        candidates, left_out = _candidates(files), self.record.left_out

        def load(name: str) -> Entrant | str:
            """The entrant, or why it is left out."""
            try:
                entrant = Entrant(room, *candidates[name], self.rules.game, names)
                entrant.start()
            except ValueError as why:
                return str(why)
            except Fault as fault:
                return f"It {fault}."
            return entrant

        for name, loaded in zip(candidates, room.each(load, [*candidates], "Loading"), strict=True):
            path = str(candidates[name][1].path)
            if isinstance(loaded, Entrant):
                self.entrants[name] = loaded
                self.record.files[name], self.record.notes[name] = path, loaded.notes
            else:
                left_out[name] = path, loaded
        if len(self.entrants) < 2:
            reasons = " ".join(f"{file}: {why}" for file, why in list(left_out.values())[:3])
            raise ValueError(
                f"A contest needs two bots, and {source} has {len(self.entrants)}. A bot is a"
                f" function called {listing(names, 'or')}, in a notebook or a .py file."
                f" {reasons}".strip()
            )

    def _play_rounds(self, room: Workroom) -> None:
        rules, games = self.rules, self.record.games
        dice, progress = random.Random(rules.seed), Progress("Playing")
        names = dice.sample(list(self.entrants), len(self.entrants))
        rounds = max(rules.rounds, 1 + len(names) % 2)  # So that nobody only sits out.
        for number in range(rounds):
            opening = drawn_opening(rules.game, self.record.opening_marks, dice)
            matches = [
                room.threads.submit(self._match, a, b, opening, dice.getrandbits(48))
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
