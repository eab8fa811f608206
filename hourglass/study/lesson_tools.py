"""Small things that one lesson needs: the table of levels, a line's direction, source code."""

from __future__ import annotations

import inspect
from functools import wraps
from typing import Any

from hourglass.display.notes import Code
from hourglass.display.table import Table
from hourglass.engine.arguments import BadArgument
from hourglass.engine.players.levels import LEVELS, habits
from hourglass.engine.players.player import BuiltInPlayer
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import kind_of
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_game, read_shape
from hourglass.engine.rules.geometry import fits
from hourglass.engine.rules.move_lists import Moves
from hourglass.engine.rules.tactics import any_moves
from hourglass.engine.search import alpha_beta, proof_checker
from hourglass.engine.search.alpha_beta import Search
from hourglass.engine.search.budget import Budget
from hourglass.engine.search.cell_search import CellSearch
from hourglass.engine.search.effort import nodes_for
from hourglass.engine.search.game_search import read_allowance
from hourglass.english import quoted

# The game that lesson 4 opens on. It is here so that the lesson does not show its moves.
FORK_STORY = HOURGLASS.position("t1 t3 t2 b3 w3 b4 b2 t4 w2")


def levels() -> Table:
    """What each level does on Hourglass, read from the habits that it plays by."""
    search = CellSearch(HOURGLASS)
    actions: dict[object, str] = {
        search.wins: "take a win",
        search.blocks: "block",
        any_moves: "play at random",
        search.best_moves: "play perfectly",
    }

    def told(level: str, moves: str) -> str:
        its_habits = habits(level, HOURGLASS.position(moves), search)
        return "; otherwise ".join(
            f"{f'{percent}% of the time, ' if percent < 100 else ''}{actions[find]}"
            for percent, find in its_habits
        )

    both = {level.title(): (told(level, ""), told(level, "t1 t2")) for level in LEVELS}
    rows = [(name, a, "the same" if a == b else b) for name, (a, b) in both.items()]
    return Table(["level", "its first move", "its later moves"], rows)


def direction(game: Game, line: Moves) -> str:
    """Whether these cells make a "row", "column", "pillar", "diagonal" or bent "shape"."""
    game = read_game(game)
    return kind_of(game, read_shape(game, line))


def slides(game: Game, shape: Moves) -> list[tuple[str, ...]]:
    """Every place to which a shape can slide without turning, where it is now included."""
    game = read_game(game)
    names = {place: cell for cell, place in game.places.items()}
    found = fits([[game.places[cell] for cell in read_shape(game, shape)]], names)
    return [tuple(names[place] for place in places) for places in found]


def source(thing: Any) -> Code:
    """The real source code of a function or class, for a notebook to display."""
    try:
        return Code(inspect.getsource(type(thing) if isinstance(thing, BuiltInPlayer) else thing))
    except (TypeError, OSError):
        raise BadArgument(
            f"There is no source to show for {quoted(thing)}. Give a function that is written in "
            "Python, with no brackets, such as hg.study.forks."
        ) from None


# These two read the arguments of functions that lessons display, so that the displayed code need
# not. `source` looks through them.


@wraps(alpha_beta.searcher)
def searcher(game: Game, budget: Budget | int) -> Search:
    game = read_game(game)
    if not isinstance(budget, Budget):
        budget = Budget(nodes_for(read_allowance(budget), game))
    return alpha_beta.searcher(game, budget)


@wraps(proof_checker.check_proof)
def check_proof(proof: Any, cells: Any, lines: Any, symmetries: Any) -> int:
    try:
        return proof_checker.check_proof(proof, cells, lines, list(symmetries))
    except proof_checker.BadProof:
        raise
    except (TypeError, ValueError, LookupError, AttributeError) as error:
        raise BadArgument(
            "Those are not a proof and its game's cells, lines and symmetries. Write check_proof("
            "hg.study.load_proof(game), game.cells, game.lines, hg.study.symmetries(game))."
        ) from error
