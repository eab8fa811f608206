"""Plain words for what a beginner's function does, and for the errors that Python gives it."""

import ast
import builtins
import dis
import inspect
from difflib import get_close_matches
from traceback import walk_tb
from types import FunctionType

from hourglass.checker.programs.program import Program
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Fault, Line

NEAREST_NAMES = 5
LEAST_LIKENESS = 0.5

COMMON_MODULES = {"copy", "functools", "itertools", "math", "random"}
FROM_MATH = {"inf", "log", "sqrt"}

_ADVICE = {
    "steps": "Is there a loop that never ends?",
    "recursion": "Each call must be given a position that is nearer to the end of the game.",
    "borrowed": "That gives the answer away: this exercise is to work it out yourself.",
}
# By the words of Python's own TypeError.
_TYPE_ERRORS = {
    "object is not callable": "Round brackets call a function, and that value is not one.",
    "'method'": "A method does nothing until it has round brackets after its name.",
    "'function'": "A function does nothing until it has round brackets after its name.",
    "NoneType": "A value there is None, which is what a function gives if it meets no `return`.",
    "concatenate tuple": "A list in round brackets is a tuple. list(...) turns one into a list.",
    "'str' and 'int'": "Anything in quotes is text, and not a number.",
    "'int' and 'str'": "Anything in quotes is text, and not a number.",
    "unary -: 'str'": "Anything in quotes is text, and not a number.",
}
_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "POP_TOP", "RETURN_VALUE", "RETURN_CONST"}


def misspelling(fault: Exception) -> tuple[str, list[str]]:
    """The name that Python did not know, and the nearest that it does. Or "" and none."""
    error = fault.error if isinstance(fault, Fault) else None
    if not isinstance(error, NameError | AttributeError) or not error.name:
        return "", []
    if isinstance(error, AttributeError):
        known = dir(error.obj)
    else:
        frame, _ = list(walk_tb(error.__traceback__))[-1]
        known = [*frame.f_locals, *frame.f_globals, *dir(builtins)]
    by_lower_case = {name.lower(): name for name in reversed(known) if not name.startswith("_")}
    near = get_close_matches(error.name.lower(), by_lower_case, NEAREST_NAMES, LEAST_LIKENESS)
    return error.name, [by_lower_case[name] for name in near]


def advice_on(fault: Fault) -> str:
    error, (wrong, nearest) = fault.error, misspelling(fault)
    if isinstance(error, AttributeError) and type(error.obj) is str and hasattr(Position, wrong):
        return f"A position has {wrong}, but this is text. position.play(move) makes a position."
    if isinstance(error, AttributeError) and error.obj is None:
        return "The value before the dot is None."
    if isinstance(error, NameError) and wrong in COMMON_MODULES:
        return f"Put `import {wrong}` above your function."
    if isinstance(error, NameError) and wrong in FROM_MATH:
        return f"Put `from math import {wrong}` above your function."
    if wrong:
        guess = f" The nearest name is {nearest[0]}." if nearest else ""
        return f"Python knows nothing called {wrong} there.{guess}"
    if isinstance(error, TypeError):
        return next((words for sign, words in _TYPE_ERRORS.items() if sign in str(error)), "")
    return _ADVICE.get(fault.kind, "")


def looks_like_a_number(text: str) -> bool:
    return text.lstrip("+-").replace(".", "", 1).isdecimal()


def advice_on_answer(answer: object, printed: str) -> str:
    """What can be said of a wrong answer from its type alone."""
    if isinstance(answer, str) and looks_like_a_number(answer):
        return f"{answer!r} is in quotes, so it is text, and not a number."
    if inspect.isroutine(answer):
        return "That is a function itself. To run it, put round brackets after its name."
    if answer is None and printed:
        return "`print` shows a value, but only `return` gives it back."
    return ""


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


def gaps_in(program: Program) -> list[Line]:
    """Each place at which `...` still stands for a value, in the answer or in its helpers."""
    holders = ast.Return | ast.Assign | ast.AugAssign | ast.If | ast.While | ast.For | ast.Call
    return [
        piece.line(number)
        for piece in program.pieces
        for number in sorted(
            child.lineno
            for node in ast.walk(piece.tree)
            if isinstance(node, holders | ast.BinOp | ast.UnaryOp | ast.Compare | ast.IfExp)
            for child in ast.iter_child_nodes(node)
            if isinstance(child, ast.Constant) and child.value is ...
        )
    ]
