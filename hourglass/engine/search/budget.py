"""A limit on search, counted in nodes so that every machine gives the same answer."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Undecided(Exception):
    """The budget ran out before the answer was proved. `known` holds whatever was."""

    def __init__(self, message: str = "", known: Any = None) -> None:
        super().__init__(message)
        self.known = known


class Budget:
    """The nodes that a search may still visit."""

    __slots__ = ("_left",)

    def __init__(self, nodes: int) -> None:
        self._left = nodes

    @property
    def left(self) -> int:
        return max(0, self._left)

    def spend(self) -> None:
        """Count one node, or raise Undecided if there is none left."""
        self._left -= 1
        if self._left < 0:
            raise Undecided

    @contextmanager
    def at_most(self, nodes: int) -> Iterator[None]:
        """Hold back all but this many nodes until the end of the `with` block."""
        held_back = max(0, self._left - nodes)
        self._left -= held_back
        try:
            yield
        finally:
            self._left = self.left + held_back
