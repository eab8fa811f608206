"""What the benchmarks share. Run one with `python -m tests.benchmarks.NAME`."""

import resource
import time


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def peak_megabytes():
    """This process's peak, on Linux."""
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
