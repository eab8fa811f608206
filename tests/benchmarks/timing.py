"""What the benchmarks share. Run one with `python -m tests.benchmarks.NAME`."""

import random
import resource
import time


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def random_position(game, marks, rng: random.Random):
    """An unfinished position that random play reaches."""
    while True:
        position = game.position()
        while position.ply < marks and not position.is_over:
            position = position.play(rng.choice(position.legal_moves))
        if not position.is_over:
            return position


def peak_megabytes():
    """This process's peak, on Linux."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
