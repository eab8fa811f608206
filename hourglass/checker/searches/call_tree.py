"""Watches one run of a search, and records which call made which. It needs no source."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from types import FrameType
from typing import Any

from hourglass.checker.programs.program import Program
from hourglass.checker.searches.goals import as_score
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Line

STEPS_TO_WATCH = 400_000
_PLAY = Position.play.__code__
_GENERATOR = 0x20


@dataclass
class Call:
    """`position` is None for a search on a board of its own. `line` is where it returned."""

    function: str
    position: Position | None
    numbers: list[float]  # Its arguments that are numbers, among which a window would be.
    children: list["Call"] = field(default_factory=list)
    answer: Any = None
    line: Line | None = None

    @property
    def score(self) -> float | None:
        """The number that it returned, alone or beside a move."""
        parts = self.answer if isinstance(self.answer, tuple | list) else [self.answer]
        return next((s for s in map(as_score, parts) if s is not None), None)

    def walk(self, depth: int = 0) -> Iterator[tuple["Call", int]]:
        yield self, depth
        for child in self.children:
            yield from child.walk(depth + 1)


class CallTree:
    """`root` is the first call, and below it are the calls that stand for positions.

    `ran` holds each line that ran, and `reach` says how many moves ahead it played.
    """

    def __init__(
        self, program: Program, position: Position, earlier: Sequence[Position] = ()
    ) -> None:
        self.position = position
        self.ran: set[tuple[str, int]] = set()
        self.recursive = program.recursive  # What one run shows, the next can use.
        self.types: dict[str, dict[str, set[type]]] = {}  # By function, and then by variable.
        self.reach = 0
        self._open: list[tuple[FrameType | None, Call]] = []
        run = program.start()
        for each in (*earlier[-20:], position):
            self._top = Call("", position, [])
            self._open = [(None, self._top)]
            self.answer = run.ask(each, STEPS_TO_WATCH, self._hear)
        self._open = []
        first = self._top.children[0] if self._top.children else self._top
        self._drop_helpers(first)
        branching = {call.function for call, _ in first.walk() if len(call.children) > 1}
        self.root = self._merged(first, branching)
        self.reach = max(self.reach, *(depth for _, depth in self.root.walk()))

    def _hear(self, frame: FrameType, event: str, value: Any) -> None:
        code = frame.f_code
        if event == "line":
            self.ran.add((code.co_filename, frame.f_lineno))
        elif event == "library":
            if code is _PLAY:
                ply = frame.f_locals["self"].ply
                self.reach = max(self.reach, ply + 1 - self.position.ply)
        elif event == "call":
            is_inner = code.co_name.startswith("<") and len(self._open) > 1
            if not (is_inner or code.co_flags & _GENERATOR):
                self._enter(frame)
        elif event == "return" and frame is self._open[-1][0]:
            call = self._open.pop()[1]
            call.answer = value
            types = self.types.setdefault(code.co_name, {})
            for name, held in frame.f_locals.items() if call.children or not types else ():
                types.setdefault(name, set()).add(int if type(held) is float else type(held))
            call.line = Line(code.co_filename, frame.f_lineno or 0, code.co_name)

    def _enter(self, frame: FrameType) -> None:
        code, variables = frame.f_code, frame.f_locals
        arguments: list[Any] = [
            variables.get(name) for name in code.co_varnames[: code.co_argcount]
        ]
        position = next((each for each in arguments if isinstance(each, Position)), None)
        call = Call(code.co_name, position, [a for a in arguments if type(a) in (int, float)])
        if code.co_name not in self.recursive and any(
            above.function == code.co_name for _, above in self._open
        ):
            self.recursive.add(code.co_name)
        self._open[-1][1].children.append(call)
        self._open.append((frame, call))

    def _drop_helpers(self, call: Call) -> None:
        """Leaves out calls that do not search, such as a test for a win."""
        for child in call.children:
            self._drop_helpers(child)
        call.children = [
            child
            for child in call.children
            if child.children or child.function in self.recursive or self._is_a_move_on(call, child)
        ]

    def _is_a_move_on(self, call: Call, child: Call) -> bool:
        """In a tree too shallow for any function to call itself, the positions show the search."""
        if self.recursive or not (call.position and child.position):
            return False
        return child.position.ply == call.position.ply + 1

    def _merged(self, call: Call, branching: set[str]) -> Call:
        """A call that only hands its position on to one other is replaced by that other."""
        if len(call.children) == 1:
            only = call.children[0]
            is_same = call.position is not None and call.position == only.position
            is_go_between = bool(branching) and call.function not in branching
            is_first = call is self._top.children[0] and call.position and only.position
            hands_on = is_same or (is_go_between and not is_first)
            if hands_on:
                return self._merged(only, branching)
        call.children = [self._merged(child, branching) for child in call.children]
        return call

    def cuts(self) -> list[Call]:
        """The calls that tried some of their moves, but not all."""
        empty = self.position.free.bit_count()
        return [
            call
            for call, depth in self.root.walk()
            if 0
            < len(call.children)
            < (len(call.position.legal_moves) if call.position else empty - depth)
        ]

    @property
    def prunes(self) -> bool:
        """Whether it ever stopped at a draw. Stopping at a win needs no window."""
        return any(0 in (call.score, call.children[-1].score) for call in self.cuts())

    @property
    def windows(self) -> set[tuple[float, float]]:
        """Each window that a call was given. A window starts with one end on each side of 0."""
        calls = [call for call, _ in self.root.walk() if len(call.numbers) > 1]
        for place, (low, high) in enumerate(pairwise(calls[0].numbers) if calls else ()):
            if low < 0 < high:
                return {
                    (c.numbers[place], c.numbers[place + 1])
                    for c in calls
                    if c.numbers[place + 1 :]
                }
        return set()

    @property
    def visits(self) -> int:
        return sum(1 for _ in self.root.walk())


def prunes(program: Program, positions: Sequence[Position]) -> bool:
    """A call that `@cache` answers is never seen, and would look like a move that was cut."""
    return any(CallTree(program.without_caches(), position).prunes for position in positions)
