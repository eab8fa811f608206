"""Runs one notebook's statements, so that a fault costs only what depends on it."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from hourglass.classroom.hand_ins.process import StudentProcess
from hourglass.classroom.hand_ins.statements import Statement
from hourglass.classroom.marking import recorder
from hourglass.runner.fault import Fault

MOST_RESTARTS = 8
# After a statement has used up its time, those that are not checks get this share of theirs.
PATIENCE_AFTER_A_TIMEOUT = 1 / 3


class NotebookRun(NamedTuple):
    checks: list[dict[str, Any]]  # What recorder.py wrote, each with its statement's number.
    faults: dict[int, str]  # What went wrong, by the statement's number.
    blocked: dict[int, int]  # The checks that were left out, each with the statement to blame.
    is_finished: bool


def run_notebook(
    statements: list[Statement], start: Callable[[], StudentProcess], seconds: float
) -> NotebookRun:
    """A statement that has to be stopped is left out, and the others are run again from the top.

    `start` gives a fresh Python, and `seconds` is the time for one statement.
    """
    stopped: dict[int, Fault] = {}
    while True:
        attempt, python = _Attempt(statements, stopped, seconds), start()
        is_finished = attempt.run(python)
        python.stop()
        if is_finished or len(stopped) > MOST_RESTARTS:
            faults = attempt.errors | {number: str(fault) for number, fault in stopped.items()}
            return NotebookRun(attempt.checks, faults, attempt.blocked, is_finished)


class _Attempt:
    def __init__(
        self, statements: list[Statement], stopped: dict[int, Fault], seconds: float
    ) -> None:
        self.statements, self.stopped, self.seconds = statements, stopped, seconds
        self.checks: list[dict[str, Any]] = []
        self.errors: dict[int, str] = {}
        self.blocked: dict[int, int] = {}

    def run(self, python: StudentProcess) -> bool:
        """Whether it reached the end. If not, `stopped` has gained a statement."""
        for number, statement in enumerate(self.statements):
            if (blamed := self._to_blame(number)) is not None:
                self.blocked[number] = blamed
            elif number not in self.stopped:
                try:
                    call = partial(recorder.run, statement.code)
                    error, checks = python.ask(call, self._seconds_for(number))
                except Fault as fault:
                    self.stopped[number] = fault
                    return False
                self.checks += [check | {"statement": number} for check in checks]
                if error:
                    self.errors[number] = error
        return True

    def _to_blame(self, number: int) -> int | None:
        """The failed statement, in this check's own cell, that should have made its answer.

        The check would otherwise judge whatever an earlier cell left under the same name.
        """
        check = self.statements[number]
        wanted = set(check.uses) if "check" in check.attributes else set()
        for earlier in reversed(range(number)):
            statement = self.statements[earlier]
            if statement.cell != check.cell:
                break
            if wanted & statement.makes and (earlier in self.errors or earlier in self.stopped):
                return earlier
            wanted -= statement.makes
        return None

    def _seconds_for(self, number: int) -> float:
        has_overrun = any(fault.kind == "time" for fault in self.stopped.values())
        is_a_check = "check" in self.statements[number].attributes
        if has_overrun and not is_a_check and number > max(self.stopped):  # It has not run before.
            return self.seconds * PATIENCE_AFTER_A_TIMEOUT
        return self.seconds
