"""Checks a small function against a model of it, and names a slip that explains every answer.

A model is a right answer with a `slip=` option, which makes it go wrong in one of the usual ways.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import isclose
from typing import Any, NamedTuple

from hourglass.checker.result import Wrong
from hourglass.checker.student_function import StudentFunction, advice_on, failure
from hourglass.engine.arguments import as_real
from hourglass.engine.english import quoted
from hourglass.engine.rules.position import Position
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.chance import seeded
from hourglass.runner.fault import Fault
from hourglass.runner.runner import Forbidden

Function = Callable[..., Any]


class Case(NamedTuple):
    """One trial. `observe` calls a function on fresh arguments, and returns all that matters."""

    where: str  # Such as "With depth 2 on this board".
    observe: Callable[[Function], object]
    position: Position | None = None


class Raised(NamedTuple):
    kind: type


def is_same(a: object, b: object) -> bool:
    """Equal but for rounding, and for which kind of number or list was used."""
    if isinstance(a, list | tuple) and isinstance(b, list | tuple):
        return len(a) == len(b) and all(map(is_same, a, b))
    x, y = as_real(a), as_real(b)
    if x is not None and y is not None:
        return isclose(x, y, abs_tol=1e-9)
    return type(a) is type(b) and a == b


def shown(outcome: object) -> str:
    if isinstance(outcome, list | tuple) and len(outcome) < 10:
        return f"({', '.join(map(shown, outcome))})"
    number = as_real(outcome)
    return quoted(outcome) if number is None else f"{float(number):.4g}"


def _gives(got: object, right: object) -> str:
    missing = " Is a `return` missing?" if got is None else ""
    return f"your function gives {shown(got)}, but it should give {shown(right)}.{missing}"


def compare(
    answer: object,
    model: Function,
    slips: Mapping[str, str],
    cases: Sequence[Case],
    *,
    tell: Callable[[Any, Any], str] = _gives,
    gaps: int = 0,
    forbidden: Forbidden = SOLVER,
) -> None:
    """Raise Wrong at the first case in which the answer and the model differ.

    `slips` has the words for each of the model's slips. `tell` words one wrong outcome.
    """
    student = StudentFunction(answer, gaps=gaps, forbidden=forbidden)

    def outcome(function: Function, case: Case) -> object:
        try:
            return case.observe(function)
        except Fault as fault:
            if fault.error is None:  # It had to be stopped, so do not wait for that again.
                raise failure(case.where, fault, case.position) from None
            faults.setdefault(case.where, fault)
            return Raised(type(fault.error))
        except Exception as error:
            if function is student:
                raise
            return Raised(type(error))

    def fits(slip: str) -> bool:
        slipped = partial(model, slip=slip)
        return all(is_same(got, outcome(slipped, case)) for case, got in tried)

    faults: dict[str, Fault] = {}
    with seeded():
        tried = [(case, outcome(student, case)) for case in cases]
    for case, got in tried:
        if is_same(got, right := case.observe(model)):
            continue
        slip = next(filter(fits, slips), None)
        fault = faults.get(case.where) if isinstance(got, Raised) else None
        said = f"your function {fault}.{advice_on(fault)}" if fault else tell(got, right)
        message = f"{case.where}, {said} {slips.get(slip or '', '')}".strip()
        raise Wrong(message, case.position, slip or (fault.kind if fault else None))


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
