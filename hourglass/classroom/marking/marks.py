"""What one notebook's run comes to: a result for each exercise, and notes for the teacher."""

import re
from collections import Counter, defaultdict
from typing import Any, NamedTuple

import hourglass
from hourglass import study
from hourglass.classroom.hand_ins.statements import Statement, dependencies
from hourglass.classroom.marking.notebook_run import NotebookRun
from hourglass.course import contents
from hourglass.engine.english import clipped, listing
from hourglass.engine.solver_rule import SOLVER_NAMES

PROBLEMS_NOTED, MOST_PROBLEMS = 3, 20
NOT_RUN = "Its check did not run, when the notebook was run from the top."

Check = dict[str, Any]  # As recorder.py writes it.


class Marked(NamedTuple):
    """Plain data, which is saved so that a run that is cut off can go on."""

    checks: dict[str, Check]  # For each exercise, the check that counts.
    exercises: list[str]  # Those that it checks or names, and the others of their lessons.
    problems: list[str]  # Those that stopped a check come first.
    doubts: list[str]  # Reasons for the teacher to look.
    not_run: dict[str, str]  # For each exercise with no check, the reason.

    @property
    def notes(self) -> str:
        more = len(self.problems) - PROBLEMS_NOTED
        rest = [f"The feedback page lists {more} more."] if more > 0 else []
        return " ".join([*self.doubts, *self.problems[:PROBLEMS_NOTED], *rest])

    def passed(self, exercise: str) -> bool:
        return bool(self.checks.get(exercise, {}).get("passed"))


def unread(why: str) -> Marked:
    return Marked({}, [], [f"Not marked. {why}"], [], {})


def summed_up(run: NotebookRun, statements: list[Statement]) -> Marked:
    checks: dict[str, Check] = {}
    for check in run.checks:  # The last pass counts; or else the last real try.
        known = checks.get(check["exercise"])
        if known is None or _rank(check) >= _rank(known):
            checks[check["exercise"]] = check
    lines = _asking(statements, "check")
    lessons = [[each.name for each in lesson.exercises] for lesson in contents.lessons()]
    exercises = [name for lesson in lessons if {*checks, *lines} & {*lesson} for name in lesson]
    exercises += [name for name in checks if name not in exercises]

    faults = {n: _worded(statements[n], fault) for n, fault in sorted(run.faults.items())}
    not_run, costly, unasked = {}, [], []
    for name in [name for name in exercises if name not in checks]:
        blamed = [run.blocked.get(number, number) for number in lines.get(name, [])]
        causes = [faults[number] for number in blamed if number in faults]
        costly += causes[:1]
        if name in lines:
            not_run[name] = " ".join([NOT_RUN, *causes[:1]])
        else:
            not_run[name] = f"No check of it was found. Add hg.exercises.{name}.check(your answer)."
            unasked.append(name)

    problems = list(dict.fromkeys([*costly, *faults.values()]))[:MOST_PROBLEMS]
    if not run.is_finished:
        problems.insert(0, "It had to be stopped too often, so the rest was not run.")
    if not checks:
        problems.append("No exercise's check ran.")
    doubts = _doubts(checks, run.checks, statements)
    if unasked:
        doubts.append(f"No check was found for {listing(unasked, 'or')}.")
    return Marked(checks, exercises, problems, doubts, not_run)


def _asking(statements: list[Statement], method: str) -> dict[str, list[int]]:
    """For each of the kit's exercises, the statements that call this method of it."""
    found, kits = defaultdict(list), contents.exercises()
    for number, statement in enumerate(statements):
        code = re.sub(r"(?m)^\s*#.*", "", statement.code)
        for name in re.findall(rf"(\w+)\.{method}\b", code):
            if name in kits:
                found[name].append(number)
    return found


def _worded(statement: Statement, fault: str) -> str:
    """Jupyter shows no number for a cell's place, so its code is quoted too."""
    lines = [line.strip() for line in statement.code.splitlines()]
    first = next((line for line in lines if line and not line.startswith("#")), "")
    return f"In cell {statement.cell}, the code that starts “{clipped(first, 50)}” {fault}."


def _rank(check: Check) -> tuple[bool, bool]:
    return check["passed"], check["mistake"] != "blank"


def _doubts(checks: dict[str, Check], every: list[Check], statements: list[Statement]) -> list[str]:
    copied = [name for name, check in checks.items() if check["is_the_solution"]]
    public_solvers = SOLVER_NAMES & {*hourglass.__all__, *study.__all__}
    leaning = {check["exercise"] for check in every if check["mistake"] == "borrowed"}
    for name, check in checks.items():
        if check["function"] and check["mistake"] != "blank":
            *earlier, asked = statements[: check["statement"] + 1]
            used = {
                word
                for each in [*dependencies(asked.uses, earlier), asked]
                for word in each.attributes
            }
            leaning |= {name} if used & public_solvers else set()
    doubts = []
    if copied:
        doubts.append(f"Matches the worked solution, as honest work can: {listing(copied)}.")
    if opened := _asking(statements, "solution"):
        doubts.append(f"Asks to see the worked solution: {listing(opened)}.")
    if leaning:
        doubts.append(f"Uses the kit's solver or players: {listing(sorted(leaning))}.")
    return doubts


def points_for(
    everyone: list[Marked], teachers: dict[str, float], given: dict[str, float]
) -> dict[str, float]:
    """The exercises that get a column, in order, with what each is worth.

    An exercise that only the notebooks define is worth what most of them say.
    """
    seen = dict.fromkeys(name for marked in everyone for name in marked.exercises)
    kits = contents.exercises()
    points = {name: each.points for name, each in kits.items() if name in seen or name in given}
    for name in [name for name in seen if name not in kits and name not in teachers]:
        said = Counter(m.checks[name]["points"] for m in everyone if name in m.checks)
        points[name] = min(said, key=lambda value: (-said[value], value))
    return points | teachers | given
