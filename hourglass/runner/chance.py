"""Makes a function that uses the `random` module behave the same way each time."""

import os
import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any


@contextmanager
def seeded(seed: int = 0) -> Iterator[None]:
    """Make `random` repeat itself, and afterwards leave it as it was."""
    outside = random.getstate()
    random.seed(seed)
    try:
        yield
    finally:
        random.setstate(outside)


def seed_every_source() -> None:
    """For the rest of this process, even dice that ask the system for a seed repeat themselves.

    That takes in `random.Random()`, `random.seed()`, `secrets` and NumPy's generators.
    """
    source, real_seed = random.Random(0), random.Random.seed

    def seed(dice: random.Random, a: Any = None, version: int = 2) -> None:
        real_seed(dice, source.getrandbits(64) if a is None else a, version)

    module: Any = random
    os.urandom = module._urandom = source.randbytes  # noqa: SLF001
    module.Random.seed, module.seed = seed, partial(seed, module.seed.__self__)
    random.seed(0)
