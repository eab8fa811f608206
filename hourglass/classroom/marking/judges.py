"""Gives the verdicts, in the marker's own process. A hand-in's word can only lower its mark."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from hourglass.checker.cases import Task
from hourglass.checker.exercise import MARKERS, Exercise
from hourglass.checker.result import Result, Wrong
from hourglass.classroom.hand_ins.parcels import Parcel
from hourglass.classroom.hand_ins.replies import expected
from hourglass.classroom.hand_ins.worker_pool import Allowance, StudentPython, WorkerPool
from hourglass.classroom.marking import recorder
from hourglass.classroom.marking.recorder import Check, as_data, rank
from hourglass.classroom.marking.remote import BrokenOff, Link, Remote, RemoteFunction
from hourglass.classroom.marking.retrial import HeardFunction, retrial
from hourglass.classroom.marking.teachers_file import TeachersFile
from hourglass.course import contents
from hourglass.course.own_questions.paper import UNCLEAR, Paper, marked_answer
from hourglass.english import clipped, quoted
from hourglass.runner.chance import seeded
from hourglass.runner.fault import Fault
from hourglass.runner.runner import unlimited

LONGEST_NAME = 200
MOST_JUDGED = 200  # In one statement.
TIME_FOR_CALLS = 10  # As a multiple of a statement's. A call from outside takes far longer.
PRACTICE_EARNS_NOTHING = "This is a practice paper, which shows the answers. It earns no marks."
NO_JUDGE = "no judge"


class Judges(NamedTuple):
    pool: WorkerPool
    exercises: Mapping[str, Exercise]  # The kit's, and the course's, each on the course's board.
    files: Sequence[Path]  # Of the teacher's own exercises.
    partial_credit: bool
    secret: str  # Decides which further cases a function is tried on.
    # Most right functions give the very same answers, so each full set is judged only once.
    known_right: set[str]


class Hearing:
    """Hears the checks of one run of a hand-in. `seconds` is the time for one statement."""

    def __init__(self, judges: Judges, python: StudentPython, code: str, seconds: float) -> None:
        self._judges, self._seconds = judges, seconds
        with judges.pool.judging, seeded():
            files = [TeachersFile(path) for path in judges.files]
            self.outlines = [file.outline(code) for file in files]
        self._files = {name: file for file in files for name in file.exercises}
        self._link = Link(python, [kind for file in files for kind in file.classes])
        self.class_names = self._link.class_names()
        self._start_a_statement()

    def _start_a_statement(self) -> None:
        self._checks: dict[str, Check] = {}
        self._tries, self._judged = Counter[str](), 0
        self._link.time = Allowance(TIME_FOR_CALLS * self._seconds)

    def take_checks(self) -> list[Check]:
        """At the end of a statement: for each exercise, the check in it that counts."""
        checks = [check | {"tries": self._tries[name]} for name, check in self._checks.items()]
        self._start_a_statement()
        return checks

    def hear(self, question: Any) -> bool:
        """Whether it passes, unless it is on a paper. Any more might give the answer away."""
        evidence = expected(question, recorder.EVIDENCE_SHAPE)
        name, claim = clipped(evidence["exercise"], LONGEST_NAME), evidence["claim"]
        verdict = self._verdict(name, evidence)
        check = {key: claim[key] for key in recorder.CLAIM_SHAPE}
        check |= {"exercise": name, "paper": None} | verdict
        check["passed"] = check["score"] == 1
        check["is_the_solution"] &= check["passed"]
        self._checks[name] = max(check, self._checks.get(name, check), key=rank)
        self._tries[name] += 1
        return bool(check["passed"] and not check["paper"])

    def _verdict(self, name: str, evidence: Any) -> Check:
        """What is to take the place of the hand-in's claim."""
        exercise, claim = self._judges.exercises.get(name), evidence["claim"]
        if exercise is None and name not in self._files:
            return as_data(Wrong("Only the notebook has its judge.", None, NO_JUDGE).result)
        if claim["score"] < 1 and not self._judges.partial_credit:
            claim["score"] = 0
        if exercise and exercise.is_the_project:
            return {"score": 0}
        if exercise and not (claim["score"] or exercise.question_number):
            return {}
        self._judged += 1
        if self._judged > MOST_JUDGED:
            raise Fault("crash", f"asked for over {MOST_JUDGED} answers to be marked")
        try:
            with self._in_session(name):
                answer, options = self._link.unpack(Parcel(self._link), evidence["parcel"])
                return self._judge_anew(name, answer, options, evidence)
        except BrokenOff as broken:
            raise broken.__cause__ or broken from None
        except Exception as error:  # It is nothing that the hand-in's own check could have passed.
            return as_data(Wrong(f"The marker could not read this answer: {error}").result)

    @contextmanager
    def _in_session(self, name: str) -> Iterator[None]:
        at_home = self._files[name].at_home() if name in self._files else nullcontext()
        with self._judges.pool.judging, at_home, seeded():
            MARKERS.append(self)
            try:
                yield
            finally:
                MARKERS.remove(self)

    def _judge_anew(self, name: str, answer: Any, options: dict[str, Any], evidence: Any) -> Check:
        if name in self._files:
            result = self._files[name].exercises[name].verdict(answer, options)
            if result.is_all_or_nothing and not self._judges.partial_credit:
                result.score = float(result.passed)
            return as_data(result)
        exercise = self._judges.exercises[name]
        options.pop("game", None)  # Only Hourglass itself earns the mark.
        if exercise.question_number:
            return _on_a_paper(exercise, answer, options)
        whole = json.dumps([name, quoted(options), evidence["claim"]["score"], evidence["calls"]])
        digest = sha256(whole.encode()).hexdigest()
        if digest in self._judges.known_right:
            return {}
        found, was_all_heard = self._confirm(exercise, answer, options, evidence)
        if found is None and was_all_heard:
            self._judges.known_right.add(digest)
        return {} if found is None else as_data(found)

    def _confirm(
        self, exercise: Exercise, answer: Any, options: dict[str, Any], evidence: Any
    ) -> tuple[Result | None, bool]:
        """What the marker found, or None if the claim holds; and whether the calls showed that."""
        if isinstance(answer, RemoteFunction) and evidence["calls"]:
            answer = HeardFunction(self._link, answer, evidence["calls"])

        def check_task(task: Task) -> Result:
            if not callable(answer):
                raise Wrong(f"That is {quoted(answer)}, and not a function.")
            if evidence["claim"]["score"] < 1 and task.first_half:
                task = task.first_half()
            is_heard = isinstance(answer, HeardFunction)
            heard = answer if is_heard else HeardFunction(self._link, answer, {})
            return retrial(task, heard, self._judges.secret)

        result = exercise.verdict(answer, options, check_task)
        was_all_heard = isinstance(answer, HeardFunction) and answer.covers_every_case
        return None if result.passed else result, was_all_heard

    def judge(self, exercise: Exercise, answer: Any, options: dict[str, Any]) -> Result:
        """A teacher's judge has called another check. The kit's are made on both sides."""
        if not (isinstance(answer, Remote) and exercise is contents.exercises().get(exercise.name)):
            return exercise.verdict(answer, options)
        with unlimited():
            packed = Parcel(self._link).pack((answer, options))
            call = partial(recorder.check_for_a_judge, exercise.name, packed)
            evidence = self._link.ask(call, recorder.EVIDENCE_SHAPE)
            claim = evidence["claim"]
            result = Result(claim["score"] == 1, claim["message"], mistake=claim["symptom"])
            result.score = claim["score"]
            if not result.score:
                return result
            served, _ = self._link.unpack(Parcel(self._link), evidence["parcel"])
            found, _ = self._confirm(exercise, served, options, evidence)
            return result if found is None else found

    def on_lend(self, exercise: Exercise, solution: Any) -> None:
        """A judge may use a worked solution."""


def _on_a_paper(exercise: Exercise, answer: Any, options: dict[str, Any]) -> Check:
    result, paper = exercise.verdict(answer, options), options.get("paper")
    if not isinstance(paper, Paper) or result.mistake == "blank":
        return as_data(result)
    if paper.is_for_practice:
        return as_data(Wrong(PRACTICE_EARNS_NOTHING, mistake="practice").result)
    if result.mistake == UNCLEAR:
        result.message = f"You answered {quoted(answer)}.\n{result.message}"
        return as_data(result) | {"unclear": quoted(answer)}
    result = marked_answer(paper, exercise.question_number, answer)
    return as_data(result) | {"paper": [paper.code, paper.student]}
