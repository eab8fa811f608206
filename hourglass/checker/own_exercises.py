"""`hg.exercise`: a teacher's own exercise, made from a function that judges an answer."""

from collections.abc import Callable, Iterable
from functools import partial, wraps
from typing import Any

from hourglass.checker.exercise import Exercise
from hourglass.checker.result import Blank, Result, Wrong
from hourglass.checker.student_function import advice_on, is_stub
from hourglass.engine.arguments import BadArgument, as_real, read_list, read_number, read_text
from hourglass.engine.english import quoted
from hourglass.runner.fault import Fault
from hourglass.runner.runner import Runner

STEPS_FOR_A_JUDGE = 20_000_000


def exercise(
    judge: Callable[..., Any] | None = None,
    *,
    hints: Iterable[str] | str = (),
    solution: str = "",
    points: float = 1,
) -> Any:
    """Make an exercise from the function below, which takes an answer and judges it.

    The judge returns True or False, either of those with a message, or another check's result.
    """
    rule = 'Give the hints in a list, such as hints=["Count the corners."]'
    hints = [hints] if isinstance(hints, str) else list(map(read_text, read_list(hints, rule)))
    if read_number(points, "points") < 0:
        raise BadArgument(f"points must be 0 or more, not {quoted(points)}.")
    if judge is None:
        return partial(exercise, hints=hints, solution=solution, points=points)
    if isinstance(judge, type) or not (callable(judge) and hasattr(judge, "__name__")):
        raise BadArgument(
            f"A judge is a function that takes an answer, not {quoted(judge)}. Write"
            " @hg.exercise(hints=[...]) on the line above its `def`."
        )
    return Exercise(
        _within_limits(judge), hints, read_text(solution), read_number(points, "points")
    )


def _within_limits(judge: Callable[..., Any]) -> Callable[..., Result]:
    """The judge calls the student's function, so it runs within the same limits."""

    @wraps(judge)
    def limited(answer: Any, **options: Any) -> Result:
        if is_stub(answer):
            raise Blank
        try:
            verdict = Runner(STEPS_FOR_A_JUDGE).call(partial(judge, answer, **options))
        except Fault as fault:
            if isinstance(fault.error, AssertionError):
                raise Wrong(str(fault.error) or "That is not right yet.") from None
            message = f"With this answer, the check {fault}.{advice_on(fault)}"
            raise Wrong(message, mistake=fault.kind) from None
        return _as_result(verdict)

    return limited


def _as_result(verdict: Any) -> Result:
    if isinstance(verdict, Result):
        return verdict
    passed, message = verdict if isinstance(verdict, tuple) and len(verdict) == 2 else (verdict, "")
    if isinstance(passed, str) or as_real(passed) not in (0, 1):
        raise Wrong(
            f"The exercise's judge returned {quoted(verdict)}, so this is not marked as passed. A"
            " judge returns True or False, with a message after it if it likes."
        )
    if not passed:
        raise Wrong(read_text(message) or "That is not right yet.")
    return Result(True, f"✓ {read_text(message) or 'That is right.'}")
