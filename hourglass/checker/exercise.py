"""An exercise: a check that says what is wrong, hints, and a worked solution."""

import copy
import inspect
import sys
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any, Protocol

from hourglass.checker.cases import Task, forbid
from hourglass.checker.diagnosis import check_function
from hourglass.checker.result import UNJUDGED, Blank, Explanation, Result, Wrong
from hourglass.display.notes import Code, Note
from hourglass.engine.arguments import BadArgument
from hourglass.english import listing
from hourglass.matches.entry_rules import lent_until_scored

Judge = Callable[..., str | Result | Task]


class CheckMaker(Protocol):
    """While a hand-in is marked, the last of MARKERS gives each check's result."""

    def judge(self, exercise: "Exercise", answer: Any, options: dict[str, Any]) -> Result: ...

    def on_lend(self, exercise: "Exercise", solution: Any) -> None:
        """It may raise, to refuse the loan."""


MARKERS: list[CheckMaker] = []


def checked(task: Task, solution: str, *, look_into: bool = True) -> Result:
    task.forbidden = {**task.forbidden, **forbid(Exercise.check)}
    try:
        verdict = check_function(task, solution, look_into=look_into)
    except Wrong as wrong:
        return wrong.result
    if not verdict and task.first_half:
        half = replace(task.first_half(), on_right=task.on_right)
        verdict.score = checked(half, "", look_into=False).passed / 2
    return verdict


def _has_been_rewritten(answer: Any) -> bool:
    """Whether the name of this function or class now stands for another."""
    home = sys.modules.get(getattr(answer, "__module__", ""))
    now = getattr(home, getattr(answer, "__name__", ""), answer)
    return inspect.unwrap(now) is not inspect.unwrap(answer)


class Exercise:
    """Has `check(answer)`, `hint()` and `solution()`; and after a check, `why()` and `fix()`."""

    def __init__(
        self, judge: Judge, hints: Iterable[str], solution: str, points: float = 1, home: str = ""
    ) -> None:
        self.name, self.points, self.judge = judge.__name__, points, judge
        self._hints, self._solution, self._asked = list(hints), solution, 0
        # How its methods are called. One from `hg.ask` is named in words, and not in Python.
        self._called = home + self.name if self.name.isidentifier() else "this exercise's "
        self._latest: Result | None = None
        self._example: Result | None = None
        self._own_answer: Any = None  # The last that was judged, once any has passed.
        self.is_optional = self.was_lent = self.does_the_solvers_job = False
        self.title = self.name
        self.bad_examples: tuple[str, ...] = ()
        self.is_the_project = False
        self.question_number = 0  # Its place on each student's own paper, if it has one.
        self.stand_in: Callable[..., object] | None = None

    def check(self, answer: Any = ..., **options: Any) -> Result:
        """Judge an answer. It never raises because of what the answer is or does."""
        self._refuse_unknown(self.judge, options)
        if MARKERS:
            result = MARKERS[-1].judge(self, answer, options)
        else:
            result = self.verdict(answer, options)
        self._remember(answer, result)
        return result

    def verdict(
        self,
        answer: Any,
        options: dict[str, Any],
        check_task: Callable[[Task], Result] | None = None,
    ) -> Result:
        """Marking has its own ways to `check_task`."""
        try:
            is_empty = isinstance(answer, str) and not answer.strip(" .\n")
            if answer is ... or answer is None or is_empty:
                raise Blank
            verdict = self.judge(answer, **options)
            if isinstance(verdict, Task):
                return check_task(verdict) if check_task else checked(verdict, self.solution().code)
        except Blank:
            nudge = f" For a nudge, run {self._called}.hint()" if self._hints else ""
            return Result(False, f"This exercise is not tried yet.{nudge}", None, "blank")
        except Wrong as wrong:
            return wrong.result
        return verdict if isinstance(verdict, Result) else Result(True, f"✓ {verdict}")

    def is_an_example(self, answer: Any) -> bool:
        """Whether it is one of the wrong answers that the lesson itself checks."""
        return getattr(answer, "__name__", None) in self.bad_examples

    def _remember(self, answer: Any, result: Result) -> None:
        is_an_example = self.is_an_example(answer)
        if not result.passed and result.mistake not in UNJUDGED:
            result.hints = () if is_an_example else self._hints
            way = "why" if result.explanation else "hint" if result.hints else ""
            result.next_step = f"Stuck? Run {self._called}.{way}()" if way else ""
        if is_an_example and not result.passed:
            self._example = result
            return
        if self._latest is not None and (news := result.progress_since(self._latest)):
            result.message += f"\n\n{news}"
        self._latest, self._example = result, None
        if result.mistake == "blank":
            self._own_answer = None
        elif result.passed or self._own_answer is not None:
            self._own_answer = answer

    def forget(self) -> None:
        """Go back to not having been tried."""
        self._latest = self._example = self._own_answer = None

    @property
    def was_checked(self) -> bool:
        return self._latest is not None

    @property
    def has_passed(self) -> bool:
        """Whether the answer that was last checked passed."""
        return bool(self._latest)

    @property
    def is_answered(self) -> bool:
        """Whether it has passed, has earned part marks, or is waiting to be marked."""
        latest = self._latest
        if latest is None:
            return False
        has_part_marks = latest.score > 0 and not latest.is_all_or_nothing
        return latest.passed or has_part_marks or latest.mistake == "recorded"

    @property
    def standing(self) -> str:
        """Words for how far it has got."""
        if self._latest is None or not self.is_answered:
            return "not passed yet"
        if self._latest.mistake == "recorded":
            return "answered"
        return "passed" if self.has_passed else f"scored {self._latest.score:.0%}"

    @property
    def _to_explain(self) -> Result | None:
        """The student's own failure comes before that of a lesson's example."""
        own = self._latest
        has_failed = own is not None and not own.passed and own.mistake != "blank"
        return own if has_failed or self._example is None else self._example

    def _refuse_unknown(self, judge: Judge, options: dict[str, Any]) -> None:
        signature = inspect.signature(judge)
        try:
            signature.bind(None, **options)
        except TypeError as why:
            known = listing(f"{name}=" for name in list(signature.parameters)[1:])
            raise BadArgument(
                f"{self.name}.check takes an answer{known and ', and '}{known}. It {why}."
            ) from None

    def why(self) -> Note:
        """The cause of the latest failure, as far as it is known."""
        if (result := self._to_explain) is None:
            return Note(f"Nothing has been checked yet. Run {self._called}.check(...) first.")
        why = copy.copy(result.why())
        if result.edit and isinstance(why, Explanation):
            why.text += f"\n\nStill stuck? To see the change, run {self._called}.fix()"
        return why

    def fix(self) -> Code | Note:
        """The edit that mends the latest failure, if one was found."""
        return self.why() if self._to_explain is None else self._to_explain.fix()

    def next_hint(self) -> str:
        if not self._hints:
            return "This exercise has no hints."
        number, self._asked = self._asked % len(self._hints), self._asked + 1
        return f"Hint {number + 1} of {len(self._hints)}: {self._hints[number]}"

    def hint(self) -> Note:
        """The next hint. Each gives away more than the last."""
        words = self.next_hint()
        is_the_last = not self._hints or self._asked % len(self._hints) == 0
        return Note(words if is_the_last else f"{words} Run this again for another.")

    def solution(self) -> Code:
        """A worked solution, as code to read and run."""
        return Code(self._solution or "# This exercise has no worked solution.")

    def working_version(self) -> Any:
        """Your answer that was last checked, once any has passed. Until then, the worked solution.

        So a lesson can build on an exercise, and still run for a student who is stuck. It
        says so whenever what it gives is not simply your own answer, passed and as it is now.
        """
        if self._own_answer is not None:
            self.was_lent = False
            if not self.has_passed:
                print(f"Your “{self.title}” no longer passes. The lesson goes on with it anyway.")
            if _has_been_rewritten(self._own_answer):
                print(
                    f"You have changed {self._own_answer.__name__} since its last check. Until you"
                    " check it again, the lesson goes on with the version that was checked."
                )
            return (self._latest and self._latest.in_plain_form) or self._own_answer
        if not self._solution:
            raise ValueError(f"{self.name} has not been passed, and it has no worked solution.")
        names: dict[str, Any] = {"hg": sys.modules["hourglass"]}
        exec(compile(self.solution().code, f"<solution to {self.name}>", "exec"), names)
        solution = list(names.values())[-1]
        if self.stand_in:
            solution = lent_until_scored(solution, self.stand_in)
        self.was_lent = True
        for marker in MARKERS:
            marker.on_lend(self, solution)
        is_tried = self._latest is not None and self._latest.mistake != "blank"
        instead = " That takes the place of yours, which is still in its box." if is_tried else ""
        print(
            f"Until you pass “{self.title}”, the lesson goes on with its worked solution.{instead}"
        )
        return solution

    def __repr__(self) -> str:
        return f"<exercise {self.name}: use .check(answer), .hint() or .solution()>"
