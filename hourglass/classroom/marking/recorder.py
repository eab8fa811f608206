"""Runs inside a handed-in notebook's process, and writes down each check that really runs."""

import dis
import gc
import hashlib
import inspect
import runpy
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType
from typing import Any

from hourglass.checker.exercise import LISTENERS, Exercise
from hourglass.checker.result import Result
from hourglass.classroom.hand_ins import shell
from hourglass.classroom.web_page import board_data
from hourglass.course import contents
from hourglass.engine.english import clipped
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.game_arguments import read_game

LONGEST_MESSAGE = 3000


def exercises_in(module: Path) -> dict[str, Exercise]:
    """The exercises in a teacher's own file."""
    found = [each for each in runpy.run_path(str(module)).values() if isinstance(each, Exercise)]
    return {each.name: each for each in found if each not in contents.exercises().values()}


def set_up() -> None:
    shell.start()
    LISTENERS.append(_RECORDER)
    gc.freeze()  # The collector need not keep looking through the kit's own objects.


def add_teachers_exercises(files: list[str]) -> None:
    for file in files:
        _RECORDER.teachers |= exercises_in(Path(file))


def run(code: str) -> tuple[str, list[dict[str, Any]]]:
    """What went wrong in this code, if anything, and the checks that it made."""
    _RECORDER.records = []
    return shell.run(code), _RECORDER.records


class _Recorder:
    def __init__(self) -> None:
        self.kits = contents.exercises()
        self.teachers: dict[str, Exercise] = {}
        self.records: list[dict[str, Any]] = []

    def official_copy(self, exercise: Exercise) -> Exercise:
        return self.teachers.get(exercise.name, exercise)

    def on_check(
        self, exercise: Exercise, answer: Any, options: dict[str, Any], result: Result
    ) -> None:
        is_ours = exercise is self.kits.get(exercise.name)
        is_impostor = not is_ours and exercise.name in self.kits
        is_another_game = is_ours and read_game(options.get("game", HOURGLASS)) != HOURGLASS
        is_an_example = getattr(answer, "__name__", None) in exercise.bad_examples
        if not (is_impostor or is_another_game or is_an_example):
            self.write(exercise, answer, result)

    def write(self, exercise: Exercise, answer: object, result: Result) -> None:
        why = result.picture or (None if result.passed else result.explanation)
        record = {
            "exercise": exercise.name,
            "points": exercise.points,
            "passed": bool(result.passed),
            "mistake": result.mistake,
            "message": result.message[:LONGEST_MESSAGE],
            "why": why.text[:LONGEST_MESSAGE] if why else "",
            "board": result.position and board_data(result.position),
            "function": clipped(str(getattr(answer, "__name__", "a function")), 40)
            if callable(answer)
            else "",
            "judge": _fingerprint(exercise.judge),
            "is_the_solution": result.passed and _is_the_solution(exercise, answer),
        }
        self.records.append(record)


_RECORDER = _Recorder()


def _fingerprint(judge: Callable[..., Any]) -> str:
    code = getattr(inspect.unwrap(judge), "__code__", None)
    return hashlib.sha256(repr(code and list(_shape(code))).encode()).hexdigest()


def _is_the_solution(exercise: Exercise, answer: Any) -> bool:
    """Whether it is a function of the worked solution, but for its comments and its names."""
    code = getattr(inspect.unwrap(answer), "__code__", None) if callable(answer) else None
    try:
        solution = compile(exercise.solution().code, "solution", "exec")
    except SyntaxError:
        return False
    functions = [each for each in solution.co_consts if isinstance(each, CodeType)]
    return bool(code and functions) and list(_shape(code)) == list(_shape(functions[-1]))  # type: ignore[arg-type]


def _shape(code: CodeType) -> Iterator[object]:
    for step in dis.get_instructions(code):
        if isinstance(step.argval, CodeType):
            yield from _shape(step.argval)
        elif step.opname.endswith(("_CONST", "_ATTR", "_METHOD", "_OP", "_INT")):
            yield step.argval
        elif step.opname not in ("NOP", "PUSH_NULL"):
            yield step.opname
