"""Checks that what a hand-in's Python sends back has the shape that was asked for.

Its code can write replies of its own. A strange one must cost that hand-in, and not the class.
"""

from typing import Any

from hourglass.runner.fault import Fault

STRANGE = "sent back something that marking did not ask for"
LARGEST_NUMBER = 10**9


def is_a_number(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value <= LARGEST_NUMBER


def fits(value: Any, shape: Any) -> bool:
    """A shape is a type, a test, a dictionary or tuple of shapes, or [the shape of each item]."""
    if isinstance(shape, dict):
        return isinstance(value, dict) and all(
            key in value and fits(value[key], part) for key, part in shape.items()
        )
    if isinstance(shape, tuple):
        is_as_long = isinstance(value, list) and len(value) == len(shape)
        return is_as_long and all(map(fits, value, shape))
    if isinstance(shape, list):
        return isinstance(value, list) and all(fits(each, shape[0]) for each in value)
    return isinstance(value, shape) if isinstance(shape, type) else bool(shape(value))


def or_none(shape: Any) -> Any:
    return lambda value: value is None or fits(value, shape)


def expected(value: Any, shape: Any) -> Any:
    """The value, or a Fault."""
    if not fits(value, shape):
        raise Fault("crash", STRANGE)
    return value
