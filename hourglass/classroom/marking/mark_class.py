"""The whole job: find the class, mark each file, and write the results."""

from collections.abc import Callable, Sequence
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from hourglass.classroom.gradebook.feedback_zip import write_feedback_zip
from hourglass.classroom.gradebook.gradebook import Gradebook
from hourglass.classroom.hand_ins.class_list import ClassList, class_list
from hourglass.classroom.hand_ins.download import SAVED, handed_in
from hourglass.classroom.hand_ins.workroom import Workroom
from hourglass.classroom.marking.grades import (
    Work,
    assignment_for,
    note_odd_exercises,
    note_odd_papers,
)
from hourglass.classroom.marking.marker import Limits, Marker
from hourglass.classroom.marking.marks import HowItWent, title_of
from hourglass.classroom.marking.outside import exercises_in
from hourglass.classroom.marking.results import write_marks, write_pages
from hourglass.classroom.marking.starter import Job
from hourglass.classroom.terms import Terms
from hourglass.course import contents
from hourglass.engine.english import counted, listing

FILES_NAMED = 5


class Options(NamedTuple):
    points: dict[str, float]  # Those that the teacher has set.
    modules: Sequence[Path]  # These hold the teacher's own exercises.
    limits: Limits
    jobs: int
    lessons: Sequence[int] = ()
    student_level: int | None = None
    gradebook: Path | None = None
    column: str | None = None
    terms: Terms = Terms()


def mark_class(source: Path, out: Path, options: Options, agreed: Callable[[], bool]) -> None:
    """It prints the class list, and goes on only if that is `agreed`."""
    if out.resolve() == source.resolve():
        raise ValueError("Name another folder for --out, so that nothing handed in is changed.")
    teachers = _teachers_points(options.modules)
    with handed_in(source, ignoring=out) as files, Workroom(options.jobs) as room:
        if not any(file.is_work or file.is_python for file in files):
            why = "".join(f" {f.path}: {f.problem}" for f in files[:FILES_NAMED] if f.problem)
            raise ValueError(f"There are no notebooks in {source}.{why}")
        found = class_list(files, options.student_level)
        book = options.gradebook and Gradebook(options.gradebook, options.column, found.students)
        to_settle = _to_settle(found) + (book.mismatches if book else [])
        print(*_roll(found), *to_settle, sep="\n", flush=True)
        if not agreed():
            return
        jobs = {student: student.to_be_marked() for student in found.students}
        marker = Marker(room, out / SAVED, options.modules, options.limits, options.terms)
        results = marker.mark_all([Job(student, f) for student in jobs for f in jobs[student]])
    everyone = [Work(student, {file: results[file] for file in jobs[student]}) for student in jobs]
    note_odd_exercises(list(results.values()), {*contents.exercises(), *teachers})
    note_odd_papers(everyone)
    assignment = assignment_for(everyone, teachers, options.points, options.lessons)
    write_marks(out, everyone, assignment.points)

    news = []
    for work in everyone if book else []:
        missed = [n for n in assignment.counted if work.outcome(n) < HowItWent.PART_MARKS]
        in_part = [n for n in assignment.counted if work.outcome(n) is HowItWent.PART_MARKS]
        comment = "".join(
            f" {words}: {'; '.join(map(title_of, names))}."
            for words, names in [("Part marks", in_part), ("Not passed", missed)]
            if names
        )
        earned, score = assignment.earned(work), assignment.score(work)
        assert book
        news += book.enter(work.student, earned, assignment.most, f"{score}.{comment}")
    if others := [n for n in assignment.points if n not in assignment.counted]:
        news.append(f"Few students have {listing(others)}, so no grade counts them. See --lessons.")
    if any(each.is_the_project for lesson in assignment.lessons for each in lesson.exercises):
        news.append(f"To draw the project's positions again, add --secret {quote(marker.secret)}")
    if book:
        book.write(out / "gradebook.csv")
    elif (out / "gradebook.csv").exists():
        news.append("gradebook.csv is from an earlier run. Add --gradebook to write it again.")
    pages = write_pages(out, everyone, assignment, to_settle + news)
    write_feedback_zip(out / "feedback.zip", {each: out / pages[each] for each in pages})
    title = f"{assignment.title or 'No exercises'}, out of {assignment.most:g}."
    print(f"Marked {counted(len(results), 'file')}. {title}", *news, f"In {out}:", sep="\n")
    print("  class.html     for you\n  marks.csv      a row for each file")
    print("  feedback/      a page for each student\n  feedback.zip   the same pages, to upload")
    if book:
        print("  gradebook.csv  your sheet, with the grades in")


def _teachers_points(modules: Sequence[Path]) -> dict[str, float]:
    points: dict[str, float] = {}
    for module in modules:
        try:
            found = exercises_in(module)
        except Exception as why:
            raise ValueError(f"{module} could not be run: {type(why).__name__}: {why}") from None
        if not found:
            raise ValueError(f"{module} has no exercise. Make one with @hg.exercise.")
        if taken := [name for name in found if name in contents.exercises()]:
            raise ValueError(
                f"The kit has an exercise called {taken[0]}. Rename the one in {module}."
            )
        points |= {name: exercise.points for name, exercise in found.items()}
    return points


def _roll(found: ClassList) -> list[str]:
    named = [student for student in found.students if student.name]
    platforms = listing(sorted({student.platform for student in named} - {""}))
    lines = [f"{counted(len(named), 'student')}{platforms and f', from {platforms}'}:"]
    for student in named:
        ids = f" ({', '.join(student.ids)})" if student.ids else ""
        work = student.to_be_marked()
        others = len(student.files) - len(work)
        names = [str(student.files[file]) for file in work]
        names += [counted(others, "other file")] if others else []
        lines.append(f"  {student.name}{ids}: {listing(names)}")
    return lines


def _to_settle(found: ClassList) -> list[str]:
    work = [file.path for file in found.unassigned if file.is_work]
    rest = [file.path for file in found.unassigned if not file.is_work]
    said = list(found.doubts)
    if work:
        said.append(
            f"Unassigned, and marked with no name: {listing(work)}. To give a file a name, put it"
            " in a folder named for its student."
        )
    return said + [f"Unassigned, with nothing to mark: {listing(rest)}."] * bool(rest)
