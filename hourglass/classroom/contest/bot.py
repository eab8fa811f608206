"""Runs inside an entrant's process: loads its bot, and asks that for moves."""

import inspect
import pickle
import random
import sys
from collections.abc import Callable
from typing import Any

from hourglass.classroom.hand_ins import shell
from hourglass.course import contents
from hourglass.engine.english import listing
from hourglass.engine.rules.game import Game
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.fault import Fault
from hourglass.runner.moves import ask_for_move
from hourglass.runner.runner import Runner

MODULE = "entrant"  # What a .py file is run as, so that what it does as `__main__` is left out.


class _Loaded:
    bot: Callable[..., Any]
    game: Game


def set_up() -> None:
    shell.start()
    contents.lessons()  # This loads the kit, so that a bot's first use of it costs no steps.


def load(
    pieces: list[tuple[str, list[int]]], names: list[str], is_a_module: bool, pickled_game: str
) -> str:
    """Run these statements of these cells, and find the bot. Returns any notes on it."""
    _Loaded.game, variables = pickle.loads(bytes.fromhex(pickled_game)), shell.variables()
    if is_a_module:
        variables["__name__"], sys.modules[MODULE] = MODULE, sys.modules["__main__"]
    errors: list[str] = []
    for source, places in pieces:
        shell.run(source, places.__contains__, lambda place, error: errors.append(error))
    errors = list(filter(None, errors))
    found = [name for name in names if callable(variables.get(name))]
    if is_a_module and len(names) > 1:  # With one name, the teacher has insisted on it.
        found += [name for name in reversed(variables) if _takes_one_position(variables[name])]
    if not found:
        lack = f"has no function called {listing(names, 'or')}"
        raise Fault("error", f"could not be loaded: its code {errors[0]}" if errors else lack)
    _Loaded.bot = variables[found[0]]
    notes = [] if found[0] in names else [f"Its function {found[0]} was taken for the bot."]
    if lent := sorted(name for name, each in contents.exercises().items() if each.was_lent):
        notes.append(f"It plays with the worked solution to {listing(lent)}.")
    return " ".join(notes)


def _takes_one_position(function: Any) -> bool:
    if not (inspect.isfunction(inspect.unwrap(function)) and function.__module__ == MODULE):
        return False
    parameters = inspect.signature(function).parameters.values()
    return sum(each.default is each.empty for each in parameters) == 1


def move(moves: list[str], steps: int, seed: int) -> str:
    random.seed(seed)
    runner = Runner(steps, forbidden=SOLVER)
    return ask_for_move(runner, _Loaded.bot, _Loaded.game.position(moves)).moves[-1]
