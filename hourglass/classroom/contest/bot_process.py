"""The program that hosts one bot. It reads a line of JSON for each request, and writes one back."""

import inspect
import json
import linecache
import os
import pickle
import random
import sys
import types
from typing import Any

import hourglass.study  # noqa: F401 (so that loading it costs the bot none of its steps)
from hourglass.engine.english import clipped, listing
from hourglass.engine.rules.game import Game
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.fault import Fault
from hourglass.runner.moves import ask_for_move
from hourglass.runner.runner import Runner


def load(pieces: list[list[str]], names: list[str], may_guess: bool) -> tuple[Any, str]:
    """Run the pieces of code, each with its title. Returns the bot, and notes for the teacher."""
    module = sys.modules["entrant"] = types.ModuleType("entrant")
    space, errors = vars(module), []
    space["display"] = print
    for number, (title, code) in enumerate(pieces):
        filename = f"<{title}, part {number}>"
        linecache.cache[filename] = len(code), None, code.splitlines(keepends=True), filename
        try:
            exec(compile(code, filename, "exec"), space)
        except (Exception, SystemExit) as error:
            words = clipped(str(error).replace(f"{filename}, ", ""), 150).rstrip(".")
            errors.append(f"{title} raised {type(error).__name__}: {words}")
    found = [name for name in names if callable(space.get(name))]
    if may_guess:
        found += [name for name in reversed(space) if _takes_one_position(space[name])]
    if not found:
        lack = f"has no function called {listing(names, 'or')}"
        raise Fault("error", f"could not be loaded: {errors[0]}" if errors else lack)
    notes = [] if found[0] in names else [f"Its function {found[0]} was taken for the bot."]
    if lent := _solutions_lent():
        notes.append(f"It plays with the worked solution to {listing(lent)}.")
    return space[found[0]], " ".join(notes)


def _solutions_lent() -> list[str]:
    exercises = sys.modules.get("hourglass.exercises")  # Most bots never import it.
    names = exercises.__all__ if exercises else []
    return [name for name in names if getattr(exercises, name).was_lent]


def _takes_one_position(function: Any) -> bool:
    if not (inspect.isfunction(inspect.unwrap(function)) and function.__module__ == "entrant"):
        return False
    parameters = inspect.signature(function).parameters.values()
    return sum(each.default is each.empty for each in parameters) == 1


def move_of(bot: Any, game: Game, request: dict[str, Any]) -> str:
    random.seed(request["seed"])
    runner = Runner(request["steps"], forbidden=SOLVER)
    return ask_for_move(runner, bot, game.position(request["moves"])).moves[-1]


def main() -> None:
    # The bot may print, or ask for input. So it loses the real streams, and we keep copies.
    requests, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    sys.path.insert(0, sys.argv[1])
    os.chdir(sys.argv[1])
    for request in map(json.loads, requests):
        try:
            if "pieces" in request:
                random.seed(0)
                game = pickle.loads(bytes.fromhex(request["game"]))
                bot, notes = load(request["pieces"], request["names"], request["may_guess"])
                reply = {"notes": notes}
            else:
                reply = {"move": move_of(bot, game, request)}
        except Fault as fault:
            reply = {"kind": fault.kind, "fault": str(fault)}
        print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
