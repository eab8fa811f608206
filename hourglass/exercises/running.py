"""Calls a student's function for an exercise, and turns a fault into a failing result."""

import ast
import dis
import inspect
from collections.abc import Callable, Mapping
from textwrap import dedent
from types import CodeType, FunctionType
from typing import Any

from hourglass.engine.english import counted, quoted
from hourglass.engine.rules.position import Position
from hourglass.exercises.result import Blank, Wrong
from hourglass.runner.fault import Fault
from hourglass.runner.limiter import Limiter

STEPS_PER_CALL = 5_000_000

Forbidden = Mapping[CodeType, str]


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


def run(
    function: Callable[..., Any],
    argument: object,
    limit: int = STEPS_PER_CALL,
    forbidden: Forbidden | None = None,
) -> Any:
    """Call the student's function, and turn a fault into a failing result."""
    position = argument if isinstance(argument, Position) else None
    given = f"Given {argument!r}" if position is None else "On this board"
    limiter = Limiter(forbidden=forbidden)
    try:
        answer = limiter.call(function, argument, limit=limit)
    except Fault as fault:
        message = f"{given}, your function {fault}.{advice_on(fault)}"
        raise Wrong(message, position, fault.kind) from None
    if answer is ...:
        raise Wrong("Your function still returns `...`. Put your own answer in its place.")
    if answer is None:
        why = "It ran to its end without meeting a `return` that gives a value."
        if limiter.printed:
            why = "`print` shows a value, but only `return` gives it back."
        raise Wrong(f"{given}, your function returned None. {why}", position, "no return")
    return answer


def run_player(
    player: Callable[..., Any], position: Position, forbidden: Forbidden | None = None
) -> str:
    """The legal move that the student's player chooses."""
    move = run(player, position, forbidden=forbidden)
    if isinstance(move, list | tuple | set):
        raise Wrong(
            f"On this board, your player gave back a whole list, {quoted(move)}. It should give"
            " one move. To pick the first of a list, put [0] after it.",
            position,
            "illegal move",
        )
    try:
        return position.play(move).moves[-1]
    except ValueError as why:
        raise Wrong(
            f"On this board, your player's move is illegal. {why}", position, "illegal move"
        ) from None
