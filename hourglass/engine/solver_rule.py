"""What counts as the kit's solver: each function that is marked with one of the decorators here.

The searches and the book are marked, so whatever calls them is caught when it does. A function
that can answer from a cache calls nothing, so it needs a mark of its own, in front of the cache.
"""

from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])

SOLVER: dict[CodeType, str] = {}  # All the marked code, with what to call it in a message.
SOLVER_NAMES: set[str] = set()  # The marked functions. A method goes by the name of its class.


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of each function written inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def solver(function: Function) -> Function:
    """Marks a function that tells the true value of a position. It is left unchanged."""
    return _marked(function, "solver")


def solving_player(function: Function) -> Function:
    """Marks a function that chooses moves by their true values, or makes a player that does."""
    return _marked(function, "player")


def _marked(function: Function, kind: str) -> Function:
    SOLVER.update(dict.fromkeys(codes_in(function.__code__), kind))
    SOLVER_NAMES.add(function.__qualname__.partition(".")[0])
    return function
