"""A student's program, kept as it was before any call, and running copies of it."""

from __future__ import annotations

import ast
import copy
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from types import CodeType, FrameType, FunctionType
from typing import Any

from hourglass.checker.programs.added_cache import (
    AddedCache,
    cache_for,
    names_only_written,
)
from hourglass.checker.programs.big_numbers import GUARDS, needs_guards, with_guards
from hourglass.checker.programs.copier import Copier
from hourglass.checker.programs.source import (
    Address,
    Change,
    TopLevelStatement,
    constant_name,
    find_pieces,
)
from hourglass.checker.result import Wrong
from hourglass.engine.rules.any_game import AnyPosition
from hourglass.engine.rules.position import Position
from hourglass.matches.student_moves import after_answer
from hourglass.runner.fault import Fault, Line
from hourglass.runner.runner import STEPS_PER_CALL, Runner, Watcher

STEPS_TO_FIND_A_TABLE = 50_000
STEPS_TO_CALL = 20
MOST_TABLES = 12
ON_CELLS: frozenset[type] = frozenset({Position})
MOST_ITEMS = 1000  # Of a lazy answer, which may have no end.


Ran = set[tuple[str, int]]  # Lines, by file and number.
Calls = list[tuple[list[Any], object]]  # The arguments of each, and its answer.


class Program:
    """`function` is never called itself. `pieces` hold its source, and that of its helpers.

    `position_types` are the game's. They are no part of the program, and are never copied.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        runner: Runner,
        position_types: frozenset[type] = ON_CELLS,
    ) -> None:
        self.function, self.runner, self.position_types = function, runner, position_types
        self.parts = Copier(position_types)
        try:
            self.parts.copy_all(function)
            self.can_copy = True
        except Exception:  # It holds something unusual, so it has to be run as it is.
            self.parts, self.can_copy = Copier(position_types), False
        self.caches = True
        self.had_full_table = False
        self.edited: dict[int, TopLevelStatement] = {}  # By their places in `first_pieces`.
        self.more_names: Mapping[str, object] = {}  # For edits to use.
        self.ran: Ran | None = None  # If it is a set, its copies put in each line that they run.

    def with_empty_tables(self, probes: Sequence[Callable[[StudentFunction], object]]) -> Program:
        """The program as it was before its first call. A table is a dictionary that refills."""
        filled = [each for each in self.parts.dictionaries[:MOST_TABLES] if each]
        tables = [each for each in filled if self._refills(each, probes)]
        if not tables:
            return self
        emptied = Copier(self.position_types, emptied=set(map(id, tables))).copy_all(self.function)
        program = Program(emptied, self.runner, self.position_types)
        program.had_full_table = True
        return program

    def _refills(
        self, table: dict[Any, Any], probes: Sequence[Callable[[StudentFunction], object]]
    ) -> bool:
        copier = Copier(self.position_types, emptied={id(table)})
        function, sizes = StudentFunction(self, copier.copy_all(self.function)), []
        function.limit = STEPS_TO_FIND_A_TABLE
        for probe in probes:
            with suppress(Fault, Wrong):
                probe(function)
            sizes.append(len(copier.copies[id(table)]))
        return bool(sizes) and 0 < sizes[0] < sizes[-1]

    @cached_property
    def first_pieces(self) -> list[TopLevelStatement]:
        return list(find_pieces(self.parts.functions))

    @property
    def pieces(self) -> list[TopLevelStatement]:
        return [self.edited.get(place, piece) for place, piece in enumerate(self.first_pieces)]

    @cached_property
    def addresses(self) -> dict[int, tuple[int, Address]]:
        """Where each function's text is, by the id of its code."""
        return {
            id(function.__code__): (place, address)
            for function in self.parts.functions
            for place, piece in enumerate(self.first_pieces)
            if (address := piece.address_of(function.__code__))
        }

    @property
    def global_names(self) -> set[str]:
        return {name for function in self.parts.functions for name in function.__globals__}

    def holds(self, line: Line) -> bool:
        """Whether this line is in the program's source."""
        return any(
            piece.filename == line.filename and "".join(piece.lines[line.number - 1 :][:1]).strip()
            for piece in self.first_pieces
        )

    def changed(self, place: int, changes: Iterable[Change]) -> Program:
        """The program with these changes to one of its pieces."""
        edited = {**self.edited, place: self.pieces[place].changed(changes)}
        program = copy.copy(self)
        program.edited, program.addresses = edited, self.addresses
        return program

    def lines_run_by(self, run: Callable[[Program], object]) -> Ran:
        watched = copy.copy(self)
        watched.ran = ran = Ran()
        run(watched)
        return ran

    def without_caches(self) -> Program:
        program = copy.copy(self)
        program.caches = False
        return program

    def start(self, *, add_cache: bool = False) -> StudentFunction:
        """A fresh copy to call. An edit that is not valid Python raises SyntaxError."""
        if not self.can_copy:
            return StudentFunction(self, self.function)
        # What a cache of their own holds cannot be seen, and it may alter an answer.
        cache = self._new_cache() if add_cache and not self.parts.has_lru_cache else None
        copier = Copier(self.position_types, recode=self._recode, caches=self.caches)
        if cache:
            copier.wrap = cache.wrap
        function = copier.copy_all(self.function)
        more_names = {**self.more_names, **(GUARDS if self.edited else {})}
        for each, name in product(copier.functions, more_names):
            each.__globals__.setdefault(name, more_names[name])
        for place, piece in self.edited.items():
            _evaluate_again(self.first_pieces[place], piece, copier.functions)
        if cache:
            cache.watch(copier, function)
        return StudentFunction(self, function, cache)

    def keeps_only_a_cache(self) -> bool:
        """Whether `@cache` is all that it keeps, so that the order of calls alters no answer."""
        if not (self.parts.has_lru_cache and (cache := self._new_cache())):
            return False
        copier = Copier(self.position_types, recode=self._recode)
        cache.watch(copier, copier.copy_all(self.function))
        return cache.has_nothing_to_watch()

    def _new_cache(self) -> AddedCache | None:
        copier = Copier(self.position_types, recode=self._recode)
        answer = copier.copy_all(self.function)
        has_all_source = all(id(each.__code__) in self.addresses for each in self.parts.functions)
        ignored = names_only_written(self.pieces) if has_all_source else ()
        return cache_for(answer, copier.functions, ignored, self.position_types)

    def _recode(self, code: CodeType) -> CodeType:
        if self.edited and id(code) in self.addresses:
            place, address = self.addresses[id(code)]
            piece = self.pieces[place]
            if place in self.edited or needs_guards(piece.text):
                return piece.guarded_functions[address]
        return code


def _evaluate_again(
    first: TopLevelStatement, piece: TopLevelStatement, functions: list[FunctionType]
) -> None:
    """An edited constant or default was worked out when the cell ran, so it is worked out again."""
    functions = [each for each in functions if each.__code__.co_filename == piece.filename]
    if constant_name(first.tree.body[0]):
        exec(piece.guarded_code, functions[0].__globals__)
    if all(line in piece.text for line in first.headers):
        return
    for node in ast.walk(piece.tree):
        for function in functions:
            if isinstance(node, ast.FunctionDef) and node.name == function.__code__.co_name:
                texts = [ast.unparse(with_guards(default)) for default in node.args.defaults]
                function.__defaults__ = tuple(eval(text, function.__globals__) for text in texts)


def own_arguments(arguments: Iterable[Any]) -> list[Any]:
    """A function is given the positions of a class, and never the kit's wrapper for them."""
    return [each.own if hasattr(type(each), "play_own") else each for each in arguments]


class StudentFunction:
    """One copy of a program, which keeps whatever it stores. Calling it may raise Fault.

    `answer` is what it last gave. If `calls` is a list, each call is put in it.
    """

    def __init__(
        self, program: Program, function: Callable[..., Any], cache: AddedCache | None = None
    ) -> None:
        self.program, self.function, self._cache = program, function, cache
        self.limit = STEPS_PER_CALL
        self.watch: Watcher | None = None if program.ran is None else self._note_the_line
        self.answer: object = ()
        self.calls: Calls | None = None

    def __call__(self, *arguments: Any) -> Any:
        own = own_arguments(arguments)
        self.program.runner.steps += STEPS_TO_CALL
        self.answer = self.program.runner.call(self._call, own, limit=self.limit, watch=self.watch)
        if self.calls is not None:
            self.calls.append((own, self.answer))
        return self.answer

    def _note_the_line(self, frame: FrameType, event: str, value: object) -> None:
        if event == "line" and self.program.ran is not None:
            self.program.ran.add((frame.f_code.co_filename, frame.f_lineno))

    def _call(self, arguments: list[Any]) -> Any:
        """A lazy answer is run to its end while the limits still apply."""
        answer = self.function(*arguments)
        return list(islice(answer, MOST_ITEMS)) if hasattr(type(answer), "__next__") else answer

    def is_stateless(self) -> bool:
        """Whether it is known that no call has left anything behind for the next."""
        return self._cache.saw_no_change() if self._cache else self.program.keeps_only_a_cache()

    def value(self, *arguments: Any) -> Any:
        """Its answer. Giving back nothing is a Fault too."""
        if (answer := self(*arguments)) is None:
            raise Fault("no return", "returned None")
        return answer

    def move(self, position: AnyPosition) -> str:
        """The legal move that it chooses."""
        return after_answer(position, self.value(position)).moves[-1]
