"""A student's program, kept as it was before any call, and running copies of it."""

from __future__ import annotations

import ast
import copy
import random
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any

from hourglass.checker.programs.added_cache import AddedCache
from hourglass.checker.programs.copier import Copier
from hourglass.checker.programs.source import (
    Address,
    Change,
    TopLevelStatement,
    constant_name,
    find_pieces,
)
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Fault
from hourglass.runner.moves import own_copy
from hourglass.runner.runner import Runner, Watcher

STEPS_TO_FIND_A_TABLE = 50_000
MOST_TABLES = 12


class Program:
    """`function` is never called itself. `window` holds any arguments that follow the position."""

    def __init__(
        self, function: Callable[..., Any], window: tuple[int, ...], runner: Runner
    ) -> None:
        self.function, self.window, self.runner = function, window, runner
        self.parts = Copier()
        try:
            self.parts.copy_all(function)
            self.can_copy = True
        except Exception:  # It holds something unusual, so it has to be run as it is.
            self.parts, self.can_copy = Copier(), False
        self.caches = True
        self.recursive: set[str] = set()  # The functions that were seen to call themselves.
        self.has_table = bool(self.parts.cached_functions)
        self.had_full_table = False
        self.edited: dict[int, TopLevelStatement] = {}  # By their places in `first_pieces`.

    def with_empty_tables(self, probes: list[Position]) -> Program:
        """The program as it was before its first call. A table is a dictionary that refills."""
        tables = [
            each for each in self.parts.dictionaries[:MOST_TABLES] if self._refills(each, probes)
        ]
        if not tables:
            return self
        function = Copier(emptied=set(map(id, tables))).copy_all(self.function)
        program = Program(function, self.window, self.runner)
        program.has_table, program.had_full_table = True, any(tables)
        return program

    def _refills(self, table: dict[Any, Any], probes: list[Position]) -> bool:
        copier = Copier(emptied={id(table)})
        run, sizes = RunningCopy(self, copier.copy_all(self.function)), []
        for position in probes:
            run.ask(position, STEPS_TO_FIND_A_TABLE)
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

    def changed(self, place: int, changes: Iterable[Change]) -> Program:
        """The program with these changes to one of its pieces."""
        edited = {**self.edited, place: self.pieces[place].changed(changes)}
        program = copy.copy(self)
        program.edited, program.addresses = edited, self.addresses
        program.recursive = set(self.recursive)
        return program

    def without_caches(self) -> Program:
        program = copy.copy(self)
        program.caches = False
        return program

    def start(self, add_cache_to: Collection[str] = ()) -> RunningCopy:
        """A fresh copy to ask. An edit that is not valid Python gives one that always fails."""
        if not self.can_copy:
            return RunningCopy(self, self.function)
        cache = AddedCache(add_cache_to)
        copier = Copier(recode=self._recode, wrap=cache.wrap, caches=self.caches)
        try:
            function = copier.copy_all(self.function)
            for place, piece in self.edited.items():
                _evaluate_again(self.first_pieces[place], piece, copier.functions)
        except Exception:
            if not self.edited:
                raise
            return RunningCopy(self, lambda *arguments: None)
        cache.lasting = set(map(id, copier.copies.values()))
        return RunningCopy(self, function, copier)

    def _recode(self, code: CodeType) -> CodeType:
        if self.edited and id(code) in self.addresses:
            place, address = self.addresses[id(code)]
            if place in self.edited:
                return self.edited[place].functions[address]
        return code


def _evaluate_again(
    first: TopLevelStatement, piece: TopLevelStatement, functions: list[FunctionType]
) -> None:
    """An edited constant or default was worked out when the cell ran, so it is worked out again."""
    functions = [each for each in functions if each.__code__.co_filename == piece.filename]
    if constant_name(first.tree.body[0]):
        exec(piece.code, functions[0].__globals__)
    if all(line in piece.text for line in first.headers):
        return
    for node in ast.walk(piece.tree):
        for function in functions:
            if isinstance(node, ast.FunctionDef) and node.name == function.__code__.co_name:
                texts = map(ast.unparse, node.args.defaults)
                function.__defaults__ = tuple(eval(text, function.__globals__) for text in texts)


class RunningCopy:
    """One copy of a program, which keeps whatever it stores from one question to the next."""

    def __init__(self, program: Program, function: Callable[..., Any], keep: object = None) -> None:
        self.program, self.function = program, function
        self.keep = keep  # While this lives, no id in an added cache can be used again.
        self.asked: list[Position] = []

    def ask(self, position: Position, limit: int, watch: Watcher | None = None) -> Any:
        """The answer, or the Fault that came in its place."""
        self.asked.append(position)
        x, o = position.bits("X"), position.bits("O")
        random.seed(x << 32 | o)  # A program that uses chance then fails the same way twice.
        arguments = own_copy(position), *self.program.window
        try:
            return self.program.runner.call(self.function, *arguments, limit=limit, watch=watch)
        except Fault as fault:
            return Fault(fault.kind, fault.what, fault.line)  # Without the frames that it holds.
