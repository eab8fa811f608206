"""One handed-in bot: the code that makes it, and its moves from a process of its own."""

import pickle
from collections import defaultdict
from functools import partial

from hourglass.classroom.contest import bot
from hourglass.classroom.hand_ins.download import File
from hourglass.classroom.hand_ins.notebook_file import code_cells, script_cells
from hourglass.classroom.hand_ins.statements import Statement, dependencies, statements_of
from hourglass.classroom.hand_ins.student import Student
from hourglass.classroom.hand_ins.workroom import Workroom
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Fault
from hourglass.runner.moves import after_answer

SECONDS_TO_LOAD = 60
# The budget is in steps. The clock is only for a bot that the count of steps cannot stop.
SECONDS_PER_MOVE, SECONDS_PER_STEP = 10, 5e-6
MOST_MEGABYTES = 600


def code_of(file: File, names: list[str]) -> list[tuple[str, list[int]]]:
    """The cells that make the bot, each with the places of the statements to run in it."""
    cells = code_cells(file.read()) if file.is_notebook else script_cells(file.read())
    statements, places = statements_of(cells), defaultdict(list)
    for statement in _needed(statements, names) if file.is_notebook else statements:
        places[statement.cell].append(statement.place)
    return [(cells[cell], places[cell]) for cell in places]


def _needed(statements: list[Statement], names: list[str]) -> list[Statement]:
    name = next(
        (name for name in names if any(name in each.makes for each in statements)), names[0]
    )
    # `working_version()` gives the student's own function only after its check has run.
    checks, wanted = [], {name}
    while True:
        needed = dependencies(wanted, statements)
        lent = {
            w for each in needed if "working_version" in each.attributes for w in each.attributes
        }
        checks = [
            s for s in statements if "check" in s.attributes and s.attributes - {"exercises"} & lent
        ]
        more = {word for check in checks for word in check.uses} - wanted
        if not more:
            return [each for each in statements if each in needed or each in checks]
        wanted |= more


class Entrant:
    """It raises ValueError if the file cannot be read."""

    def __init__(
        self, room: Workroom, student: Student, file: File, game: Game, names: list[str]
    ) -> None:
        self.notes, self._room = "", room
        self._fill = partial(student.set_out, file)
        pieces, pickled = code_of(file, names), pickle.dumps(game).hex()
        self._load = partial(bot.load, pieces, names, not file.is_notebook, pickled)

    def start(self) -> None:
        """Load the bot, or raise Fault."""
        self._python = self._room.start(self._fill, bot.set_up, MOST_MEGABYTES)
        try:
            self.notes = self._python.ask(self._load, SECONDS_TO_LOAD)
        except Fault:
            self._python.stop()
            raise

    def play(self, position: Position, steps: int, seed: int) -> Position:
        """The position after its move, or a Fault. A bot that had to be stopped is loaded again."""
        if not self._python.is_alive:
            self.start()
        call = partial(bot.move, list(position.moves), steps, seed + position.ply)
        move = self._python.ask(call, SECONDS_PER_MOVE + steps * SECONDS_PER_STEP)
        return after_answer(position, move)  # Its own process may have tampered with the rules.
