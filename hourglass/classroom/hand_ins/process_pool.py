"""Runs several hand-ins at once, and leaves no process behind however it ends."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from functools import partial
from weakref import WeakSet

from hourglass.classroom.hand_ins.process import StudentProcess
from hourglass.classroom.hand_ins.sandbox import NO_SANDBOX, enclose, is_available
from hourglass.classroom.hand_ins.statements import ONE_AT_A_TIME
from hourglass.classroom.hand_ins.sweeper import scratch_folder
from hourglass.classroom.hand_ins.worker_pool import SECONDS_TO_START, Done, Task, WorkerPool
from hourglass.display.progress import Progress
from hourglass.runner.fault import Fault


class ProcessPool(WorkerPool):
    """Use it in a `with` statement. `threads` runs as many jobs at once as it was given."""

    has_a_fair_clock = True

    def __init__(self, jobs: int, *, is_sandboxed: bool = True) -> None:
        if is_sandboxed and not is_available():
            raise ValueError(NO_SANDBOX)
        self.threads, self.judging = ThreadPoolExecutor(jobs), ONE_AT_A_TIME
        self._is_sandboxed, self._cancelled = is_sandboxed, threading.Event()
        self._processes = WeakSet[StudentProcess]()

    def __enter__(self) -> ProcessPool:
        self._tidying = ExitStack()
        self._scratch = self._tidying.enter_context(scratch_folder())
        return self

    def __exit__(self, *error: object) -> None:
        with self._tidying:
            self._cancelled.set()
            self.threads.shutdown(cancel_futures=True)
            for process in list(self._processes):
                process.stop()

    def each(self, work: Callable[[Task], Done], jobs: Sequence[Task], label: str) -> list[Done]:
        progress = Progress(f"{label} {len(jobs)}")
        futures = [self.threads.submit(work, job) for job in jobs]
        progress(0, len(jobs) or 1)
        for done, future in enumerate(as_completed(futures), 1):
            future.result()  # An error ends the whole job now.
            progress(done, len(jobs))
        return [future.result() for future in futures]

    def _fresh_python(self, megabytes: float) -> StudentProcess:
        process = StudentProcess(megabytes, self._cancelled, self._scratch)
        self._processes.add(process)
        if self._is_sandboxed:
            try:
                process.ask(partial(enclose), SECONDS_TO_START)
            except Fault:
                raise ValueError(NO_SANDBOX) from None
        return process
