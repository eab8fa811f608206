"""Calls a student's function for an exercise, and turns a fault into a failing result."""

import ast
import dis
import inspect
from collections.abc import Callable
from textwrap import dedent
from types import FunctionType
from typing import Any

from hourglass.checker.result import Blank, Wrong
from hourglass.engine.english import counted, quoted
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Fault
from hourglass.runner.moves import after_answer, own_copy
from hourglass.runner.runner import STEPS_PER_CALL, Forbidden, Runner


def forbid(function: Callable[..., Any]) -> Forbidden:
    """For an exercise whose task is to do this function's job."""
    return {function.__code__: function.__name__}


_ADVICE = {
    "steps": " Is there a loop that never ends?",
    "recursion": " Each call must be given a position that is nearer to the end of the game.",
    "borrowed": " That gives the answer away: this exercise is to work it out yourself.",
}
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}


def advice_on(fault: Fault) -> str:
    error = fault.error
    is_about_text = isinstance(error, AttributeError) and isinstance(error.obj, str)
    if is_about_text and hasattr(Position, str(getattr(error, "name", ""))):
        return (
            " Somewhere a move is passed where a position is needed. position.play(move) makes the"
            " position."
        )
    if isinstance(error, TypeError) and "tuple" in str(error) and "concatenate" in str(error):
        return " A list in round brackets is a tuple. list(...) turns one into an ordinary list."
    return _ADVICE.get(fault.kind, "")


def is_stub(answer: object) -> bool:
    """Whether it is a function whose body is only `...`, `pass` or the like."""
    function = inspect.unwrap(answer) if callable(answer) else answer
    if not isinstance(function, FunctionType):
        return False
    steps = list(dis.get_instructions(function))
    if function.__code__.co_names == ("NotImplementedError",):
        return not any(step.opname.startswith("LOAD_FAST") for step in steps)
    constants = [step.argval for step in steps if step.opname.endswith("_CONST")]
    is_idle = all(step.opname in _DOES_NOTHING for step in steps)
    return is_idle and all(each is None or each is ... for each in constants)


def gaps_in(function: Callable[..., Any]) -> list[int]:
    """The lines on which `...` still stands for a value. With no source, there are none."""
    try:
        lines, first = inspect.getsourcelines(function)
        tree = ast.parse(dedent("".join(lines)))
    except (OSError, TypeError, SyntaxError):
        return []
    holders = [
        n for n in ast.walk(tree) if isinstance(n, ast.Return | ast.Assign | ast.If | ast.Call)
    ]
    values = [each for holder in holders for each in ast.iter_child_nodes(holder)]
    gaps = [each for each in values if isinstance(each, ast.Constant) and each.value is ...]
    return sorted(first + gap.lineno - 1 for gap in gaps)


def as_function(answer: object, gaps: int = 0) -> Callable[..., Any]:
    """The student's function, unless it is still a stub, or has some of its `gaps` left."""
    if not callable(answer):
        raise Wrong(
            f"Give the function itself, with no brackets after its name. This is {quoted(answer)}."
        )
    left = gaps_in(answer) if gaps else []
    if is_stub(answer) or 0 < gaps == len(left):
        raise Blank
    if left:
        raise Wrong(
            f"There {'is' if len(left) == 1 else 'are'} {counted(len(left), 'gap')} still to fill."
            f" Look for the three dots on line {left[0]}."
        )
    return answer


def failure(where: str, fault: Fault, position: Position | None = None) -> Wrong:
    return Wrong(f"{where}, your function {fault}.{advice_on(fault)}", position, fault.kind)


class StudentFunction:
    """An answer that should be a function, called under the runner.

    Calling it may raise Fault. Its other methods end the check with a failing result instead.
    """

    def __init__(
        self,
        answer: object,
        *,
        gaps: int = 0,
        forbidden: Forbidden | None = None,
        limit: int = STEPS_PER_CALL,
    ) -> None:
        self.function = as_function(answer, gaps)
        self.runner = Runner(limit, forbidden=forbidden)

    def __call__(self, *arguments: Any) -> Any:
        own = [own_copy(each) if isinstance(each, Position) else each for each in arguments]
        return self.runner.call(self.function, *own)

    def ask(self, where: str, position: Position | None, *arguments: Any) -> Any:
        """Its answer. If it gives none, `where` and `position` say which case that was."""
        try:
            return self(*arguments)
        except Fault as fault:
            raise failure(where, fault, position) from None

    def value(self, subject: object, *more: Any) -> Any:
        """Its answer about a position or a cell. Giving back nothing is a failure too."""
        position = subject if isinstance(subject, Position) else None
        where = f"Given {subject!r}" if position is None else "On this board"
        self.runner.printed = ""
        answer = self.ask(where, position, subject, *more)
        if answer is ...:
            raise Wrong("Your function still returns `...`. Put your own answer in its place.")
        if answer is None:
            why = "It ran to its end without meeting a `return` that gives a value."
            if self.runner.printed:
                why = "`print` shows a value, but only `return` gives it back."
            raise Wrong(f"{where}, your function returned None. {why}", position, "no return")
        return answer

    def move(self, position: Position) -> str:
        """The legal move that it chooses."""
        try:
            return after_answer(position, self.value(position)).moves[-1]
        except Fault as fault:
            raise Wrong(f"On this board, your player {fault}.", position, "illegal move") from None
