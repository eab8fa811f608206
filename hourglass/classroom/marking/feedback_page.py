"""The page that a student gets back."""

from typing import NamedTuple

from hourglass.classroom.marking import slips
from hourglass.classroom.marking.grades import Assignment, MarkedHandIn
from hourglass.classroom.marking.marks import NOT_RUN, HowItWent, Marked, mark_for, title_of
from hourglass.classroom.marking.recorder import Check
from hourglass.classroom.web_page import render
from hourglass.display.scene import Json

TITLE = "Feedback for"
TONES = {HowItWent.PASSED: "good", HowItWent.PART_MARKS: "", HowItWent.NOT_TRIED: ""}
NOT_ANSWERED = f"Not tried. {slips.NOT_TRIED.advice}"
NO_ERRORS = "No box stopped with an error. Marking may skip the lesson's demonstrations."
UNTOUCHED = (
    "Its checks found no answers. If you did answer some, this may be an old copy: open your"
    " lesson, check that the answers are there, and download it again."
)


class Diagnosis(NamedTuple):
    message: str
    board: Json | None = None
    why: str = ""


class Section(NamedTuple):
    heading: str
    tone: str
    told: Diagnosis


def diagnosis_of(check: Check) -> Diagnosis:
    more = [each for each in check["why"].split("\n\n") if each not in check["message"]]
    return Diagnosis(check["message"], check["board"], "\n\n".join(more))


def _section(name: str, marked: Marked, worth: float) -> Section:
    outcome = marked.outcome(name)
    if name not in marked.checks:
        missing = NOT_RUN if name in marked.exercises else "It is in none of your files."
        told = Diagnosis(marked.not_run.get(name, missing))
    else:
        told = diagnosis_of(marked.checks[name]) if outcome else Diagnosis(NOT_ANSWERED)
    heading = f"{title_of(name)}: {mark_for(marked.score(name), worth):g} of {worth:g}"
    return Section(heading, TONES.get(outcome, "bad"), told)


def _remarks_on(marked: Marked) -> list[str]:
    if marked.needs_a_computer:
        return marked.problems
    if not marked.exercises:
        return [*marked.problems, slips.NOT_OPENED.advice]
    if not any(map(marked.outcome, marked.exercises)):
        return [*marked.problems, UNTOUCHED]
    return marked.problems or [NO_ERRORS]


def feedback_page(work: MarkedHandIn, assignment: Assignment, form: str = "html") -> str:
    """`form` is "html" or "txt"."""
    sections = {
        name: _section(name, work.best_copy(name), worth)
        for name, worth in assignment.points.items()
    }
    counted = [] if assignment.earned(work) is None else assignment.counted
    others = [name for name in sections if name not in assignment.counted and work.outcome(name)]
    return render(
        f"classroom/marking/feedback_page.{form}",
        title=f"{TITLE} {work.student.label}",
        total=f"{assignment.title or 'Your work'}. Mark: {assignment.score(work)}",
        in_the_total=[sections[name] for name in counted],
        others=[sections[name] for name in others],
        files=[(work.student.files[file], _remarks_on(each)) for file, each in work.files.items()],
    )
