"""Runs several hand-ins at once, and leaves no process behind however it ends."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from functools import partial
from pathlib import Path
from typing import Any, TypeVar
from weakref import WeakSet

from hourglass.classroom.hand_ins import host
from hourglass.classroom.hand_ins.process import StudentProcess
from hourglass.display.progress import Progress
from hourglass.runner.fault import Fault

SECONDS_TO_START = 120

Job = TypeVar("Job")
Done = TypeVar("Done")


class Workroom:
    """Use it in a `with` statement. `threads` runs as many jobs at once as it was given."""

    def __init__(self, jobs: int) -> None:
        self.threads = ThreadPoolExecutor(jobs)
        self._cancelled = threading.Event()
        self._processes = WeakSet[StudentProcess]()

    def __enter__(self) -> Workroom:
        return self

    def __exit__(self, *error: object) -> None:
        self._cancelled.set()
        self.threads.shutdown(cancel_futures=True)
        for process in list(self._processes):
            process.stop()

    def each(self, work: Callable[[Job], Done], jobs: Sequence[Job], label: str) -> list[Done]:
        """What the work gives for each job, in their order, with a progress bar meanwhile."""
        progress = Progress(f"{label} {len(jobs)}")
        futures = [self.threads.submit(work, job) for job in jobs]
        progress(0, len(jobs) or 1)
        for done, future in enumerate(as_completed(futures), 1):
            future.result()  # An error ends the whole job now.
            progress(done, len(jobs))
        return [future.result() for future in futures]

    def start(
        self, fill: Callable[[Path], Path], set_up: Callable[[], Any], megabytes: float
    ) -> StudentProcess:
        """A Python that has called the kit's `set_up`, in the folder that `fill` gives back."""
        process = StudentProcess(megabytes, self._cancelled)
        self._processes.add(process)
        folder = fill(process.folder)
        try:
            process.ask(partial(set_up), SECONDS_TO_START)
            process.ask(partial(host.enter, str(folder)), SECONDS_TO_START)
        except Fault as fault:
            raise OSError(
                f"A Python for students' work could not be started. It {fault}."
            ) from None
        return process
