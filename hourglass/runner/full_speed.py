"""Runs a student's code with no tracer, for work that is too long to be watched line by line.

A clock ends it if it hangs. That is no result: the caller then runs it again under a Runner.
"""

import sys
import threading
from collections.abc import Callable

from hourglass.runner.captured_io import captured_io, this_thread
from hourglass.runner.fault import Stopped
from hourglass.runner.runner import Runner

PATIENCE = 1.0  # Seconds.


class _Hushed:
    def on_print(self, text: str) -> None:
        pass

    def on_sleep(self, seconds: float) -> None:
        pass

    def on_input(self) -> None:
        raise Stopped


def finishes_at_full_speed(work: Callable[[], None]) -> bool:
    """False if it raised an error, or had to be stopped."""
    try:
        if sys.platform == "emscripten":  # A browser has no threads, and so no such clock.
            Runner().call(work)
        else:
            _run_against_the_clock(work)
    except (Exception, SystemExit, Stopped):
        return False
    return True


def _run_against_the_clock(work: Callable[[], None]) -> None:
    import ctypes

    # This is Python's own way for one thread to raise an exception in another.
    interrupt, thread = ctypes.pythonapi.PyThreadState_SetAsyncExc, threading.get_ident()
    clock = threading.Timer(
        PATIENCE, interrupt, (ctypes.c_ulong(thread), ctypes.py_object(Stopped))
    )
    outer = this_thread.listener
    with captured_io:
        this_thread.listener = _Hushed()
        try:
            clock.start()
            work()
        finally:
            this_thread.listener = outer
            clock.cancel()
            clock.join()  # If it has just gone off, the exception arrives here, and not later.
