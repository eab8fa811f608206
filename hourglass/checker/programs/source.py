"""A student's source text, in pieces that can be edited and compiled again.

The text comes from `linecache`, where a notebook's kernel keeps each cell for its tracebacks.
"""

from __future__ import annotations

import ast
import linecache
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import accumulate
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from hourglass.checker.programs.big_numbers import needs_guards, with_guards
from hourglass.engine.solver_rule import codes_in
from hourglass.runner.fault import Line

Address = tuple[str, int]  # A function's name, and how many of that name come before it.


class Change(NamedTuple):
    """New text for the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


class TopLevelStatement:
    """One statement at the top of a file: a function, a class or a constant.

    Blank lines pad its text, so that its lines keep their numbers.
    """

    def __init__(self, filename: str, text: str) -> None:
        self.filename, self.text = filename, text

    def changed(self, changes: Iterable[Change]) -> TopLevelStatement:
        text = self.text
        for start, end, new in sorted(changes, reverse=True):
            text = text[:start] + new + text[end:]
        return TopLevelStatement(self.filename, text)

    @cached_property
    def tree(self) -> ast.Module:
        return _quietly_compiled(self.text, self.filename, ast.PyCF_ONLY_AST)  # type: ignore[no-any-return]

    @cached_property
    def code(self) -> CodeType:
        return _quietly_compiled(self.text, self.filename)  # type: ignore[no-any-return]

    @cached_property
    def functions(self) -> dict[Address, CodeType]:
        return _by_address(self.code)

    @cached_property
    def guarded_code(self) -> CodeType:
        """What an edited program runs in the place of `code`."""
        if not needs_guards(self.text):
            return self.code
        return _quietly_compiled(with_guards(self.tree), self.filename)  # type: ignore[no-any-return]

    @cached_property
    def guarded_functions(self) -> dict[Address, CodeType]:
        return _by_address(self.guarded_code)

    def address_of(self, code: CodeType) -> Address | None:
        """Where this code is in the piece. None if the text is not what the code was made from."""
        for address, mine in self.functions.items():
            if _outline(mine) == _outline(code):
                return address
        return None

    @cached_property
    def headers(self) -> list[str]:
        """The text of each function that has defaults, from `def` to just past the last one."""
        return [
            self.text[self.span(node)[0] : self.span(node.args.defaults[-1])[1] + 1]
            for node in ast.walk(self.tree)
            if isinstance(node, ast.FunctionDef) and node.args.defaults
        ]

    @cached_property
    def lines(self) -> list[str]:
        return [line + "\n" for line in self.text.split("\n")[:-1]]

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *accumulate(map(len, self.lines))]

    def line_start(self, number: int) -> int:
        return self._line_starts[number - 1]

    def line(self, number: int) -> Line:
        around = [n for n in ast.walk(self.tree) if isinstance(n, ast.FunctionDef)]
        names = [node.name for node in around if node.lineno <= number <= (node.end_lineno or 0)]
        return Line(self.filename, number, names[-1] if names else "")

    def _offset(self, number: int, column: int) -> int:
        # Python counts a column in bytes.
        return self.line_start(number) + len(self.lines[number - 1].encode()[:column].decode())

    def span(self, node: Any) -> tuple[int, int]:
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(node.end_lineno, node.end_col_offset)

    def text_of(self, node: ast.AST) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def replace(self, node: ast.AST, text: str) -> Change:
        return Change(*self.span(node), text)


def _by_address(whole: CodeType) -> dict[Address, CodeType]:
    seen, found = Counter[str](), {}
    for code in codes_in(whole):
        found[code.co_name, seen[code.co_name]] = code
        seen[code.co_name] += 1
    return found


def _quietly_compiled(source: str | ast.Module, filename: str, flags: int = 0) -> Any:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return compile(source, filename, "exec", flags, dont_inherit=True)


def _outline(code: CodeType) -> tuple[object, ...]:
    plain = [repr(each) for each in code.co_consts if isinstance(each, int | float | None)]
    place = code.co_filename, code.co_name, code.co_firstlineno
    return *place, code.co_varnames, code.co_names, plain


def find_pieces(functions: list[FunctionType]) -> Iterator[TopLevelStatement]:
    """The pieces that hold these functions, and the constants beside them that they use."""
    codes = [function.__code__ for function in functions]
    used = {name for code in codes for inner in codes_in(code) for name in inner.co_names}
    for filename in dict.fromkeys(code.co_filename for code in codes):
        whole = TopLevelStatement(
            filename, "".join(linecache.getlines(filename)).replace("\r\n", "\n") + "\n"
        )
        starts = [code.co_firstlineno for code in codes if code.co_filename == filename]
        try:
            statements = whole.tree.body
        except (SyntaxError, ValueError):
            continue
        for node in statements:
            first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
            last = node.end_lineno or first
            if any(first <= start <= last for start in starts) or constant_name(node) in used:
                yield TopLevelStatement(
                    filename, "\n" * (first - 1) + "".join(whole.lines[first - 1 : last])
                )


def constant_name(node: ast.stmt) -> str | None:
    """The name that this statement gives to a value that is typed out, as in `DEPTH = 4`."""
    match node:
        case ast.Assign(targets=[ast.Name(id=name)], value=value):
            calls = [ast.unparse(n.func) for n in ast.walk(value) if isinstance(n, ast.Call)]
            has_function = any(isinstance(each, ast.Lambda) for each in ast.walk(value))
            return None if has_function or set(calls) - {"float"} else name
    return None
