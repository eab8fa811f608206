"""The lessons' exercises. Each has `.check(answer)`, `.hint()` and `.solution()`."""

from difflib import get_close_matches

from hourglass.checker.exercise import Exercise
from hourglass.course import contents

__all__ = sorted(contents.exercises())


def __getattr__(name: str) -> Exercise:
    if name not in __all__:
        nearest = get_close_matches(name, __all__, n=1)
        advice = f" Did you mean {nearest[0]}?" if nearest else ""
        raise AttributeError(f"There is no exercise called {name}.{advice}")
    return contents.exercises()[name]


def __dir__() -> list[str]:
    return __all__
