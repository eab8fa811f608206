"""What was set, and what each student's files come to in all."""

from collections import Counter, defaultdict
from collections.abc import Collection
from typing import NamedTuple

from hourglass.classroom.course_file import CourseLesson
from hourglass.classroom.hand_ins.download import File
from hourglass.classroom.hand_ins.student import Student
from hourglass.classroom.marking.marks import NOT_HERE, HowItWent, Marked, mark_for, title_of
from hourglass.classroom.syllabus import SetLesson
from hourglass.course import contents
from hourglass.course.own_questions.paper import tidied_id
from hourglass.english import listing

PROBLEMS_NOTED = 3


class MarkedHandIn(NamedTuple):
    """All that one student had marked."""

    student: Student
    files: dict[File, Marked]

    def outcome(self, exercise: str) -> HowItWent:
        return self.best_copy(exercise).outcome(exercise)

    @property
    def papers(self) -> list[File]:
        """The files with answers to a marked paper. The last of them is the one that counts."""
        found = [f for f, m in self.files.items() if any(c["paper"] for c in m.checks.values())]
        return sorted(found, key=lambda file: (file.saved_at, str(file.path)))

    def best_copy(self, exercise: str) -> Marked:
        """Not so for a paper, or a student could hand in a copy with each answer."""
        kits = contents.exercises()
        if exercise in kits and kits[exercise].question_number and self.papers:
            return self.files[self.papers[-1]]
        return max(
            self.files.values(),
            key=lambda m: (m.score(exercise), m.outcome(exercise), exercise in m.exercises),
        )

    def score_in(self, file: File, exercise: str) -> float:
        marked = self.files[file]
        is_a_paper = exercise in marked.checks and marked.checks[exercise]["paper"]
        return 0 if is_a_paper and file is not self.papers[-1] else marked.score(exercise)

    def has(self, exercise: str) -> bool:
        return any(exercise in marked.exercises for marked in self.files.values())

    @property
    def unread_answers(self) -> list[str]:
        """The questions of a marked paper whose last answer could not be read."""
        return [title_of(x) for marked in self.files.values() for x in marked.unread_answers]

    @property
    def needs_a_computer(self) -> bool:
        return any(marked.needs_a_computer for marked in self.files.values())

    def notes_on(self, file: File) -> str:
        marked, notes = self.files[file], []
        elsewhere = {name for f in self.files if f != file for name in self.files[f].checks}
        if self.student.is_a_draft(file):
            notes.append("Only this draft or autosaved copy was found.")
        if file in self.papers[:-1]:
            notes.append(f"Its paper does not count. The last one does: {self.papers[-1].path}.")
        elif elsewhere & marked.checks.keys() and file not in self.papers:
            notes.append("This student handed in another copy. A pass in either one counts.")
        if self.student.question:
            notes.append(self.student.question)
        notes += marked.doubts
        if unasked := [name for name in marked.unasked if name not in elsewhere]:
            notes.append(f"No answer was checked for {listing(unasked, 'or')}.")
        notes += marked.problems[:PROBLEMS_NOTED]
        if rest := marked.problems[PROBLEMS_NOTED:]:
            notes.append(f"The feedback page lists {len(rest)} more.")
        return " ".join(notes)


class Assignment(NamedTuple):
    points: dict[str, float]  # For every exercise that anybody has.
    own: Collection[str]  # Those of the teacher's file, which belong to no lesson.
    counted: list[str]  # Those that a grade is out of.
    lessons: list[SetLesson]

    @property
    def most(self) -> float:
        return sum(self.points[name] for name in self.counted)

    @property
    def title(self) -> str:
        titles = [each.lesson.title for each in self.lessons]
        if len(self.counted) > sum(len(each.exercises) for each in self.lessons):
            titles.append("Extra exercises" if titles else "Exercises")
        return listing(titles)

    def earned(self, work: MarkedHandIn) -> float | None:
        """None if the work could not be marked, or if it is all for another lesson."""
        if work.needs_a_computer or not any(map(work.has, self.counted)):
            return None
        return sum(self.mark(work, name) for name in self.counted)

    def mark(self, work: MarkedHandIn, exercise: str) -> float:
        return mark_for(work.best_copy(exercise).score(exercise), self.points[exercise])

    def score(self, work: MarkedHandIn) -> str:
        earned = self.earned(work)
        if earned is None:
            return NOT_HERE if work.needs_a_computer else "not marked"
        return f"{earned:g} of {self.most:g}"


def assignment_for(
    everyone: list[MarkedHandIn],
    teachers: dict[str, float],
    given: dict[str, float],
    syllabus: list[SetLesson],
    lessons: Collection[CourseLesson],
) -> Assignment:
    """`teachers` has the points of their own exercises, and `given` those that they have set."""
    known = contents.exercises() | {e.name: e for each in syllabus for e in each.exercises}
    exercises = known.items()
    points = {n: e.points for n, e in exercises if any(work.has(n) for work in everyone)} | teachers
    if unknown := [name for name in given if name not in {*known, *teachers}]:
        raise ValueError(
            f"The points option names {listing(unknown)}, but these notebooks' exercises are"
            f" {listing(points) or 'none'}. Mend it and run this again."
        )
    parts = {each.lesson.name: each.names for each in syllabus}
    chosen = {x.name for x in lessons} or _what_was_set(everyone, parts, has_own=bool(teachers))
    counted = [name for lesson in parts if lesson in chosen for name in parts[lesson]]
    counted += teachers
    kits = {name: each.points for name, each in exercises if name in {*points, *counted, *given}}
    set_here = [each for each in syllabus if each.lesson.name in chosen]
    return Assignment(kits | points | given, teachers.keys(), counted, set_here)


def _what_was_set(
    everyone: list[MarkedHandIn], parts: dict[str, list[str]], *, has_own: bool
) -> set[str]:
    """The lessons that over half as many students worked on as on the commonest.

    So a student who hands in the wrong lesson, or every lesson, changes nobody's grade.
    """
    tried = {
        n: sum(any(map(work.outcome, names)) for work in everyone) for n, names in parts.items()
    }
    handed_in = {
        n: sum(any(map(work.has, names)) for work in everyone) for n, names in parts.items()
    }
    counts = tried if any(tried.values()) else handed_in
    most = max(*counts.values(), len(everyone) if has_own else 0)
    return {lesson for lesson, count in counts.items() if 2 * count > most}


def note_odd_papers(everyone: list[MarkedHandIn]) -> None:
    """Each student's paper should have the class's code, and their own id from the class list."""
    sitters: dict[tuple[str, str], list[tuple[Student, Marked]]] = defaultdict(list)
    for work in everyone:
        for marked in work.files.values():
            for paper in {tuple(each["paper"]) for each in marked.checks.values() if each["paper"]}:
                sitters[paper].append((work.student, marked))
    codes = Counter(code for code, _ in sitters)
    for (code, id_), sat in sorted(sitters.items()):
        for student, marked in sat:
            if others := sorted({each.label for each, _ in sat if each is not student}):
                marked.doubts.append(
                    f"It has the same questions as {listing(others)}: each gave the id {id_}."
                )
            if id_ not in map(tidied_id, known := _known_as(student)) and known:
                marked.doubts.append(
                    f"Its paper is for the id {id_}, but the class list has {listing(known)}."
                )
            if 2 * codes[code] <= codes.total() and len(codes) > 1:
                marked.doubts.append(f"Its paper's code is {code}, unlike most of the class's.")


def _known_as(student: Student) -> list[str]:
    return [each for each in [student.name, *student.account.ids] if each]
