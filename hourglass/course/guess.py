"""`hg.guess`: asks one of the lessons' questions, or one of a teacher's own."""

from collections.abc import Iterable
from typing import Any

from hourglass.checker import questions
from hourglass.checker.questions import Question
from hourglass.course import contents
from hourglass.course.board_exercises import read_board
from hourglass.engine.arguments import BadArgument, as_real, read_list, read_number, read_text
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.english import listing, quoted
from hourglass.widgets.guess_panel import GuessPanel, panel_for


def guess(
    name: str,
    *results: object,
    answer: object = None,
    choices: Iterable[object] | None = None,
    board: object = None,
    why: str = "",
) -> GuessPanel:
    """Ask a question. The results appear only after the reader has answered.

    With an `answer`, `name` is your own question. It asks for one of the `choices`, or for a cell
    of the `board`, or with neither for a number. `why` follows the answer.
    """
    if answer is not None and isinstance(name, str):
        return panel_for(_own_question(name, answer, choices, board, read_text(why)), results)
    key = "_".join(name.lower().split()) if isinstance(name, str) else ""
    known = contents.questions()
    if key not in known:
        raise BadArgument(
            f"No question is called {quoted(name)}. Give a name from a lesson, such as"
            ' hg.guess("games in all"). For a question of your own, add its answer: answer=4.'
        )
    return panel_for(known[key](), results)


def _own_question(text: str, answer: Any, choices: Any, board: object, why: str) -> Question:
    if choices is not None:
        rule = 'Give the choices in a list, such as choices=["Yes", "No"]'
        labels = [str(each).strip() for each in read_list(choices, rule)]
        right = [each for each in labels if each.casefold() == str(answer).strip().casefold()]
        if not right:
            raise BadArgument(f"The answer must be {listing(labels, 'or')}, not {quoted(answer)}.")
        return questions.choice(text, dict.fromkeys(labels, "") | {right[0]: why}, right[0])
    if board is not None:
        position = read_board(board, HOURGLASS)
        cells = position.game.read_cells(answer)
        return questions.cell(text, position, cells, why, lambda cell: "", is_a_move=False)
    if as_real(answer) is None:
        raise BadArgument(
            f'{quoted(answer)} is not a number. For a choice, add choices=["Yes", "No"]. For a'
            ' cell, add board="t1 w2", or board="" for the empty board.'
        )
    return questions.exact_number(text, read_number(answer, "The answer"), why)
