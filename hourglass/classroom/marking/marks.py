"""What one file's run comes to: a result for each exercise, and notes for the teacher."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import IntEnum
from typing import NamedTuple

import hourglass
from hourglass import study
from hourglass.classroom.hand_ins.statements import Statement, dependencies
from hourglass.classroom.marking.causes import first_cause, without_misleading_checks
from hourglass.classroom.marking.judges import NO_JUDGE
from hourglass.classroom.marking.notebook_run import NotebookRun
from hourglass.classroom.marking.recorder import Check, rank
from hourglass.classroom.marking.slips import slip_in
from hourglass.course import contents
from hourglass.course.own_questions.paper import UNCLEAR
from hourglass.engine.solver_rule import SOLVER_NAMES
from hourglass.english import listing

MOST_PROBLEMS = 20
FEWEST_TRIES_IN_A_LOOP = 3
NOT_RUN = "This answer could not be checked."
PUT_IT_BACK = (
    "Put the line that checks it straight below your answer, and run that box. A fresh copy of the"
    " lesson has that line."
)
NOT_HERE = "not marked here"


class HowItWent(IntEnum):
    """Of several copies, the highest counts."""

    NOT_TRIED = 0
    RAISED_AN_ERROR = 1
    WRONG = 2
    PART_MARKS = 3
    PASSED = 4

    @property
    def words(self) -> str:
        return self.name.replace("_", " ").lower()


class Marked(NamedTuple):
    """Plain data, which is stored so that a run that is cut off can go on."""

    checks: dict[str, Check]  # For each exercise, the check that counts.
    exercises: list[str]  # Those that it checks or names, and the others of their lessons.
    problems: list[str]  # Those that stopped a check come first.
    doubts: list[str]  # Reasons for the teacher to look.
    not_run: dict[str, str]  # For each exercise with no check, the reason.
    unasked: list[str]  # Those of them that no error accounts for.
    unjudged: Sequence[str] = ()  # Exercises that only the file itself has a judge for.
    needs_a_computer: bool = False  # It lacked something, so it gets no marks at all.
    slips: Mapping[str, str] = {}  # For each exercise that an error stopped, the slip's title.
    unread_answers: Sequence[str] = ()  # The questions of a paper whose last answer is not clear.

    def score(self, exercise: str) -> float:
        """From 0 to 1."""
        return float(self.checks[exercise]["score"]) if exercise in self.checks else 0

    def outcome(self, exercise: str) -> HowItWent:
        check = self.checks.get(exercise, {"passed": False, "symptom": "blank"})
        if check["passed"]:
            return HowItWent.PASSED
        if self.score(exercise):
            return HowItWent.PART_MARKS
        if check["symptom"] == "error" or exercise in self.slips:
            return HowItWent.RAISED_AN_ERROR
        return HowItWent.NOT_TRIED if check["symptom"] == "blank" else HowItWent.WRONG


def unread(why: str, verdict: str = "not marked") -> Marked:
    return Marked({}, [], [f"{verdict.capitalize()}. {why}"], [], {}, [])


def title_of(exercise: str) -> str:
    kits = contents.exercises()
    return kits[exercise].title if exercise in kits else exercise


def mark_for(score: float, points: float) -> float:
    """A part of the points is rounded to two decimal places, so that a row of marks adds up."""
    return float(points) if score == 1 else min(float(points), round(score * points, 2))


def summed_up(run: NotebookRun, statements: list[Statement], lessons: list[list[str]]) -> Marked:
    """`lessons` has the names of the exercises in each of the course's."""
    has_run_a_check = bool(run.checks)
    run = without_misleading_checks(run, statements)
    checks: dict[str, Check] = {}
    unjudged = sorted({check["exercise"] for check in run.checks if check["symptom"] == NO_JUDGE})
    for check in (each for each in run.checks if each["exercise"] not in unjudged):
        checks[check["exercise"]] = max(check, checks.get(check["exercise"], check), key=rank)
    lines = asking(statements, "check")
    exercises = [name for lesson in lessons if {*checks, *lines} & {*lesson} for name in lesson]
    exercises += [name for name in {**checks, **lines} if name not in exercises]

    places = {number: name for name, numbers in lines.items() for number in numbers}
    places |= {check["statement"]: check["exercise"] for check in run.checks}
    numbers = [number for number in sorted(run.faults) if number >= 0][: 10 * MOST_PROBLEMS]
    found = {n: slip_in(n, statements, run.faults[n]) for n in numbers}
    faults = {n: _worded(n, statements, places, words) for n, (_, words) in found.items()}
    not_run, costly, slips, unasked = {}, {}, {}, []
    for name in [name for name in exercises if name not in checks]:
        blamed = [run.blocked.get(number, number) for number in lines.get(name, [])]
        if causes := [number for number in blamed if number in faults]:
            cause = first_cause(causes[-1], statements, faults)
            costly[name], slip = faults[cause], found[cause][0]
            not_run[name], slips[name] = f"{NOT_RUN} {costly[name]} {slip.advice}", slip.title
        else:
            not_run[name] = f"No check of your answer ran. {PUT_IT_BACK}"
            unasked.append(name)

    wanted = {name for n in faults if faults[n] in costly.values() for name in statements[n].uses}
    matter = [n for n in faults if faults[n] in costly.values() or statements[n].makes & wanted]
    problems = list(dict.fromkeys(faults[n] for n in [*matter, *faults]))[:MOST_PROBLEMS]
    if not run.is_finished:
        problems.insert(0, "It had to be stopped too often, so the rest was not run.")
    if not has_run_a_check:
        problems.append("No exercise's check ran.")
    doubts = _doubts(checks, run, statements)
    if unjudged:
        doubts.append(f"No mark, as only the notebook has its judge: {listing(unjudged)}.")
    last = {c["exercise"]: c for c in run.checks if c["paper"] or c["symptom"] == UNCLEAR}
    unclear = [name for name, check in last.items() if not check["paper"]]
    for name in unclear:
        given = last[name].get("unclear")
        doubts.append(
            f"The last answer to {title_of(name)} is not clear: {given}. Mark it by hand."
        )
    marked = Marked(checks, exercises, problems, doubts, not_run, unasked, unjudged)
    return marked._replace(slips=slips, unread_answers=unclear)


def asking(statements: list[Statement], method: str) -> dict[str, list[int]]:
    """For each of the kit's exercises, the statements that call this method of it."""
    found, kits = defaultdict(list), contents.exercises()
    for number, statement in enumerate(statements):
        for name, called in sorted(statement.calls):
            if called == method and name in kits:
                found[name].append(number)
    return found


def _worded(number: int, statements: list[Statement], places: dict[int, str], fault: str) -> str:
    """Jupyter shows no number for a cell, so a place is named by the nearest exercise."""
    cell = statements[number].cell
    after, before = [n for n in places if n >= number], [n for n in places if n < number]
    in_its_cell = [n for n in [*sorted(after), *before] if statements[n].cell == cell]
    if in_its_cell:
        where = f"In “{title_of(places[in_its_cell[0]])}”, the"
    elif after:
        where = f"Before “{title_of(places[min(after)])}”, the"
    else:
        where = f"After “{title_of(places[max(before)])}”, the" if before else "The"
    return f"{where} code that starts “{statements[number].first_line}” {fault}."


def solver_users(check: Check, statements: list[Statement]) -> list[Statement]:
    """The statements that make this answer, if any of them names the kit's solver."""
    *earlier, asked = statements[: check["statement"] + 1]
    makers = dependencies(asked.uses, earlier)
    named = {word for each in [*makers, asked] for word in each.attributes}
    public_solvers = SOLVER_NAMES & {*hourglass.__all__, *study.__all__}
    return [*makers, asked] if check["function"] and named & public_solvers else []


def _doubts(checks: dict[str, Check], run: NotebookRun, statements: list[Statement]) -> list[str]:
    tried = {name: check for name, check in checks.items() if check["symptom"] != "blank"}
    leaning = {check["exercise"] for check in run.checks if check["symptom"] == "borrowed"}
    leaning |= {name for name, check in tried.items() if solver_users(check, statements)}
    looped = {c["exercise"] for c in run.checks if c["tries"] >= FEWEST_TRIES_IN_A_LOOP}
    found = {
        "No mark, as it passes only with a lent solution or the kit's solver": [
            name for name, check in checks.items() if check.get("is_taken_back")
        ],
        "No mark, as it is a practice paper": [
            name for name, check in checks.items() if check["symptom"] == "practice"
        ],
        "No mark, as its check names no paper": [
            name for name, check in checks.items() if check["symptom"] == "no paper"
        ],
        "Tries many answers in a loop": sorted(looped),
        "Matches the worked solution, as honest work can": [
            name for name, check in checks.items() if check["is_the_solution"]
        ],
        "Asks to see the worked solution": list(asking(statements, "solution")),
        "Uses the kit's solver or players": sorted(leaning),
    }
    doubts = [f"{words}: {listing(names)}." for words, names in found.items() if names]
    if run.timed_out:
        doubts.insert(0, "Some of its code ran out of time.")
    return doubts
