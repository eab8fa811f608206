"""Traces a check that came to nothing back to the code that is to blame."""

import re
from collections.abc import Collection

from hourglass.classroom.hand_ins.statements import Statement
from hourglass.classroom.marking.demonstrations import is_untouched
from hourglass.classroom.marking.notebook_run import NotebookRun
from hourglass.classroom.marking.recorder import Check
from hourglass.course import contents
from hourglass.course.own_questions.paper import UNCLEAR

UNKNOWN_NAME = re.compile(r"raised NameError: name '(\w+)' is not defined")  # Python's words.


def defined_too_late(error: str, number: int, statements: list[Statement]) -> str:
    """The name that this statement's error is about, if only a later `def` or `class` makes it."""
    if not (unknown := UNKNOWN_NAME.search(error)):
        return ""
    makers = [n for n, each in enumerate(statements) if unknown[1] in each.makes]
    is_late = makers and makers[0] > number and statements[makers[0]].kind == "definition"
    return unknown[1] if is_late else ""


def _failed_maker(
    names: Collection[str], number: int, statements: list[Statement], faults: Collection[int]
) -> int | None:
    """A statement that failed, and was the last above this one to make one of these names."""
    latest = {name: n for n, each in enumerate(statements[:number]) for name in each.makes}
    makers = [latest[name] for name in names if name in latest]
    return min((n for n in makers if n in faults), default=None)


def first_cause(number: int, statements: list[Statement], faults: Collection[int]) -> int:
    """A line may have failed only because an earlier one did."""
    while (maker := _failed_maker(statements[number].uses, number, statements, faults)) is not None:
        number = maker
    return number


def _missed_the_answer(check: Check, statements: list[Statement]) -> bool:
    """Whether it judged the lesson's blank function, when the student wrote one of that name."""
    made = [x for x in statements if x.kind == "definition" and check["function"] in x.makes]
    return check["symptom"] == "blank" and len(made) > 1 and not is_untouched(made)


def _may_be_set_aside(check: Check, statements: list[Statement]) -> bool:
    """Once it has gone, only a line that names one of the kit's exercises shows what was tried."""
    name, calls = check["exercise"], statements[check["statement"]].calls
    is_on_a_paper = check["paper"] or check["symptom"] == UNCLEAR
    is_named = name in contents.exercises() and (name, "check") in calls
    return is_named and not (check["score"] or is_on_a_paper)


def without_misleading_checks(run: NotebookRun, statements: list[Statement]) -> NotebookRun:
    """A check that earned nothing is set aside, unless it judged the student's latest try.

    Its diagnosis would be of an older answer, or of code that is right. No mark changes.
    """
    faults, blocked, judged = dict(run.faults), dict(run.blocked), []
    for check in run.checks:
        number = check["statement"]
        error = UNKNOWN_NAME.search(check["message"]) if check["symptom"] == "error" else None
        needed = {*statements[number].uses, *(error.groups() if error else ())}
        if not _may_be_set_aside(check, statements):
            judged.append(check)
        elif (maker := _failed_maker(needed, number, statements, run.faults)) is not None:
            blocked[number] = maker
        elif error and defined_too_late(error[0], number, statements):
            faults[number] = error[0]
        elif not _missed_the_answer(check, statements):
            judged.append(check)

    def was_tried_again(check: Check) -> bool:
        later = [statements[n] for n in [*faults, *blocked] if n > check["statement"]]
        return any((check["exercise"], "check") in each.calls for each in later)

    checks = [x for x in judged if not (_may_be_set_aside(x, statements) and was_tried_again(x))]
    return run._replace(checks=checks, faults=faults, blocked=blocked)
