"""Marks everything that was handed in, several notebooks at a time, and writes the results."""

import hashlib
import json
import re
import shutil
import threading
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hourglass.classroom.files import write_csv, write_whole
from hourglass.classroom.hand_ins.download import File, copy_modules, handed_in, modules_beside
from hourglass.classroom.hand_ins.process import StudentProcess
from hourglass.classroom.hand_ins.statements import code_cells, statements_of
from hourglass.classroom.hand_ins.workroom import SECONDS_TO_START, Workroom
from hourglass.classroom.marking import recorder
from hourglass.classroom.marking.marks import Marked, points_for, summed_up, unread
from hourglass.classroom.marking.notebook_run import run_notebook
from hourglass.classroom.marking.pages import Work, class_page, feedback_page, total_of
from hourglass.course import contents
from hourglass.engine.english import listing
from hourglass.runner.fault import KIT, Fault

SAVED = ".marked"  # A folder in OUT, with each notebook's result under a hash of all it depends on.
LONGEST_PAGE_NAME = 60


class Limits(NamedTuple):
    seconds: float = 30  # For one statement.
    megabytes: float = 1000


def mark_class(
    source: Path,
    out: Path,
    *,
    points: dict[str, float],
    modules: Sequence[Path],
    limits: Limits,
    jobs: int,
) -> Work:
    """`points` are those that the teacher has set, and `modules` hold their own exercises."""
    if out.resolve() == source.resolve():
        raise ValueError("Name another folder for --out, so that nothing handed in is changed.")
    teachers = _teachers_points(modules)
    with handed_in(source, ignoring=out) as files, Workroom(jobs) as room:
        chosen = _to_be_marked(files)
        if not chosen:
            raise ValueError(f"There are no notebooks in {source}.")
        (out / SAVED).mkdir(parents=True, exist_ok=True)
        marker = _Marker(room, files, out / SAVED, list(modules), limits)
        work = list(zip(chosen, room.each(marker.mark, chosen, "Marking"), strict=True))
    everyone = [marked for _, marked in work]
    set_here = points_for(everyone, teachers, {})
    known = {*contents.exercises(), *set_here}
    if unknown := [name for name in points if name not in known]:
        raise ValueError(
            f"--points names {listing(unknown)}, but these notebooks' exercises are"
            f" {listing(set_here) or 'none'}. Mend it and run this"
            " again: the notebooks will not be run a second time."
        )
    _note_odd_exercises(everyone, {*contents.exercises(), *teachers})
    _write(out, work, points_for(everyone, teachers, points), set(teachers))
    return work


def _teachers_points(modules: Sequence[Path]) -> dict[str, float]:
    points: dict[str, float] = {}
    for module in modules:
        try:
            found = recorder.exercises_in(module)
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


def _to_be_marked(files: list[File]) -> list[File]:
    """The notebooks; any ZIP that would not open; and one file of each student who has neither."""
    chosen = [file for file in files if file.is_notebook or file.path.suffix.lower() == ".zip"]
    present = {(file.student, file.account) for file in chosen}
    others = {
        (file.student, file.account): file
        for file in files
        if file.student and (len(file.path.parts) > 1 or not file.is_python)
    }
    chosen += [file for owner, file in others.items() if owner not in present]
    return [file for file in files if file in chosen] if any(f.is_notebook for f in chosen) else []


def _note_odd_exercises(everyone: list[Marked], vouched_for: set[str]) -> None:
    """An exercise that only the notebooks define should be the same in each of them."""
    for marked in everyone if len(everyone) > 1 else []:
        for name in sorted(marked.checks.keys() - vouched_for):
            judges = [other.checks[name]["judge"] for other in everyone if name in other.checks]
            if len(judges) == 1:
                marked.doubts.append(f"No other notebook has the exercise {name}.")
            elif 2 * judges.count(marked.checks[name]["judge"]) <= len(judges):
                marked.doubts.append(f"Its judge for {name} differs from other notebooks'.")


class _Marker:
    def __init__(
        self, room: Workroom, files: list[File], saved: Path, modules: list[Path], limits: Limits
    ) -> None:
        self.room, self.files, self.saved = room, files, saved
        self.modules, self.limits = modules, limits
        self.saving = threading.Lock()
        kit = sorted(Path(KIT).rglob("*.py"))
        self.settings = hashlib.sha256(repr(limits).encode())
        for path in [*kit, *modules]:
            self.settings.update(path.read_bytes())

    def mark(self, file: File) -> Marked:
        if not file.is_notebook:
            is_zip = file.path.suffix.lower() == ".zip"
            return unread("This ZIP is empty or damaged." if is_zip else "It is not a notebook.")
        try:
            cells = code_cells(file.read())
        except ValueError as why:
            return unread(str(why))
        digest = self.settings.copy()
        digest.update(json.dumps(cells).encode())
        for module in modules_beside(file, self.files):
            with suppress(ValueError):
                digest.update(module.path.name.encode() + module.read())
        saved = self.saved / f"{digest.hexdigest()}.json"
        with suppress(OSError, ValueError, TypeError):
            return Marked(*json.loads(saved.read_bytes()))

        statements = statements_of(cells)
        run = run_notebook(statements, partial(self._start, file), self.limits.seconds)
        marked = summed_up(run, statements)
        with self.saving:  # Two copies of one notebook have one file.
            write_whole(saved, json.dumps(marked))
        return marked

    def _start(self, notebook: File) -> StudentProcess:
        def fill(folder: Path) -> None:
            copy_modules(notebook, self.files, folder)
            for module in self.modules:
                shutil.copyfile(module, folder / module.name)

        python = self.room.start(fill, recorder.set_up, self.limits.megabytes)
        paths = [str(module.resolve()) for module in self.modules]
        try:
            python.ask(partial(recorder.add_teachers_exercises, paths), SECONDS_TO_START)
        except Fault as fault:
            raise OSError(f"Beside {notebook.path}, your file of exercises {fault}.") from None
        return python


def _by_student(work: Work) -> list[tuple[str, Work]]:
    """What goes on each page. Work that may be two people's stays apart."""
    by_owner: dict[tuple[str, str], Work] = defaultdict(list)
    for file, marked in work:
        by_owner[file.student or str(file.path), file.account].append((file, marked))
    sheets = []
    for (name, account), own in by_owner.items():
        is_one_persons = account or not _repeats(own)
        sheets += [(name, own)] if is_one_persons else [(name, [each]) for each in own]
    return sheets


def _repeats(own: Work) -> list[Marked]:
    """The notebooks that have an exercise in common with another."""
    times = Counter(exercise for _, marked in own for exercise in marked.exercises)
    return [marked for _, marked in own if any(times[name] > 1 for name in marked.exercises)]


def _note_doubles(sheets: list[tuple[str, Work]]) -> None:
    names = Counter(name for name, _ in sheets)
    for name, own in sheets:
        for marked in _repeats(own):
            marked.doubts.append("This student handed in another copy, which has its own row.")
        for _, marked in own if names[name] > 1 else []:
            marked.doubts.append("Another row has this name, and may be another student's.")


def _write(out: Path, work: Work, points: dict[str, float], for_everyone: set[str]) -> None:
    sheets = _by_student(work)
    _note_doubles(sheets)
    kits = contents.exercises()
    for _, marked in work:  # An exercise of the teacher's own belongs to no lesson.
        if marked.exercises:
            marked.exercises.extend(n for n in points if n in for_everyone or n not in kits)

    pages: dict[str, str] = {}
    for student, own in sheets:
        address = _free_address(student, {address.casefold() for address in pages.values()})
        pages |= {str(file.path): address for file, _ in own}
        write_whole(out / address, feedback_page(student, own, points))
    write_whole(out / "class.html", class_page(work, points, pages))

    def row(file: File, marked: Marked) -> list[object]:
        marks = [
            float(worth * marked.passed(name)) if name in marked.exercises else ""
            for name, worth in points.items()
        ]
        return [str(file.path), file.student, *marks, float(total_of(marked, points)), marked.notes]

    headings: list[object] = ["file", "student", *points, "total", "notes"]
    write_csv(out / "marks.csv", [headings, *(row(*each) for each in work)])


def _free_address(student: str, taken: set[str]) -> str:
    stem = re.sub(r"[^\w-]+", "_", student).strip("_")[:LONGEST_PAGE_NAME] or "student"
    addresses = (
        f"feedback/{stem}{f'_{n}' if n > 1 else ''}.html" for n in range(1, len(taken) + 2)
    )
    return next(address for address in addresses if address.casefold() not in taken)
