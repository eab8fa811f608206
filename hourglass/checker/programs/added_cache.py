"""Adds a cache to a copy of a search that has none, so that it can be tried on every position."""

from collections.abc import Callable, Collection
from types import FunctionType
from typing import Any

from hourglass.checker.programs.copier import PLAIN

MOST_ITEMS = 40  # Anything bigger is a table, not a board.


class _CannotKeep(Exception):
    pass


class AddedCache:
    """Wraps the functions with these names. A call is kept only if it changed no argument.

    The outermost call always runs, because it may leave its move in a variable.
    """

    def __init__(self, names: Collection[str]) -> None:
        self.names, self.depth = names, 0
        self.lasting: set[int] = set()  # The ids of objects that are the search, not its board.

    def wrap(self, function: FunctionType) -> Callable[..., Any]:
        if function.__code__.co_name not in self.names:
            return function
        kept: dict[Any, Any] = {}

        def cached(*arguments: Any, **options: Any) -> Any:
            is_plain = not options and PLAIN.issuperset(map(type, arguments))
            key = arguments if is_plain else self._key(arguments, options)
            if self.depth and (found := kept.get(key)):
                return found[0]
            self.depth += 1
            try:
                answer = function(*arguments, **options)
            finally:
                self.depth -= 1
            can_be_shared = type(answer) in PLAIN or isinstance(answer, tuple)
            if can_be_shared and (is_plain or (key and key == self._key(arguments, options))):
                kept[key] = (answer,)
            return answer

        cached.__dict__ = function.__dict__
        return cached

    def _key(self, arguments: tuple[Any, ...], options: dict[str, Any]) -> Any:
        try:
            return self._frozen(arguments), (options and self._frozen(options)) or None
        except _CannotKeep:
            return None

    def _frozen(self, value: Any, depth: int = 0) -> Any:
        """What the value holds now, in a form that can be a key."""
        if depth > 4:
            raise _CannotKeep
        if isinstance(value, dict | list | tuple | set):
            if len(value) > MOST_ITEMS:
                raise _CannotKeep
            items = (*value, *value.values()) if isinstance(value, dict) else tuple(value)
            if PLAIN.issuperset(map(type, items)):
                return items
            return tuple([i if type(i) in PLAIN else self._frozen(i, depth + 1) for i in items])
        if id(value) in self.lasting or isinstance(value, FunctionType | type):
            return id(value)
        if hasattr(value, "tobytes"):  # A NumPy array.
            return value.tobytes()
        if type(value).__module__.startswith("hourglass."):
            return value
        if hasattr(value, "__dict__"):
            return self._frozen(vars(value), depth + 1)
        raise _CannotKeep
