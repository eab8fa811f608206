"""What the exercises of several lessons share."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from hourglass.engine.english import counted
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.game_arguments import read_unplayed_game
from hourglass.engine.rules.move_lists import read_word
from hourglass.engine.rules.position import Position, read_side
from hourglass.engine.search.solve import analyse, solve
from hourglass.exercises.checking.answer_key import AnswerKey, answer_key
from hourglass.exercises.checking.goals import MoveGoal, ValueGoal
from hourglass.exercises.result import Wrong
from hourglass.exercises.typed_answers import (
    after_move,
    as_cells,
)
from hourglass.matches.review import outlook
from hourglass.runner.runner import unlimited

Slips = Mapping[str, Callable[[Any], object]]  # What to say, and a function that has that slip.


def slip_that_fits(ask: Callable[[Any], object], slips: Slips, cases: Sequence[Any]) -> str:
    """The words for a slip that gives the student's answer in every case, or none.

    One case is not enough: on a small board, many slips give the same wrong answer.
    """
    with suppress(Wrong):
        for words, slip in slips.items():
            if all(ask(case) == slip(case) for case in cases):
                return words
    return ""


def sample(count: int, *, earliest: int = 0) -> list[Position]:
    """Unfinished positions from every ply, simplest first, and the same each time."""
    plies = reversed(answer_key(HOURGLASS).by_ply[earliest:])
    return [p for ply in plies for p in [each for each in ply if not each.is_over][:count]]


def value_goal(game: object, scored_for: object, *, must_prune: bool = False) -> ValueGoal:
    is_mover = scored_for is None or read_word(str(scored_for)) == "MOVER"
    side = None if is_mover else read_side(scored_for)
    return ValueGoal(_key_for(game), side, must_prune=must_prune)


def move_goal(game: object, *, sharp: bool) -> MoveGoal:
    return MoveGoal(_key_for(game), sharp)


def _key_for(game: Any) -> AnswerKey:
    with unlimited():
        return answer_key(read_unplayed_game(game, "A check starts from the empty board."))


def holding_moves(position: Position, answer: Any) -> list[str]:
    """The moves that do not lose, if the answer names them all and no others."""
    cells, verdicts = as_cells(HOURGLASS, answer), analyse(position)
    for cell in cells:
        after = after_move(position, cell)
        if verdicts[cell].value < 0:
            raise Wrong(f"{cell} loses. After it, {outlook(after, solve(after))}", after)
    safe = [move for move in verdicts if verdicts[move].value >= 0]
    if len(cells) < len(safe):
        raise Wrong(
            "Nothing there loses, but you have missed"
            f" {counted(len(safe) - len(cells), 'safe move')}.",
            position,
        )
    return safe
