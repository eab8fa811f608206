"""Makes a function that uses the `random` module behave the same way each time."""

import random
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def seeded(seed: int = 0) -> Iterator[None]:
    """Make `random` repeat itself, and afterwards leave it as it was."""
    outside = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(outside)
