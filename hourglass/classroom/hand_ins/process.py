"""A fresh Python for one hand-in, so that it cannot stall or spoil the rest."""

import json
import os
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import Empty, SimpleQueue
from time import monotonic, perf_counter
from typing import Any

import psutil

from hourglass.classroom.hand_ins import host
from hourglass.classroom.hand_ins.no_installs import without_installers
from hourglass.runner.fault import KIT, Fault

SECONDS_BETWEEN_LOOKS = 0.05
SECONDS_BETWEEN_COUNTS = 0.25  # Of its child processes, which take longer to find.


class Cancelled(Exception):
    """The teacher has stopped the whole job, so there is no result."""


class StudentProcess:
    """`folder` is an empty one of its own, which goes when it is stopped."""

    def __init__(self, megabytes: float, cancelled: threading.Event) -> None:
        self._megabytes, self._cancelled = megabytes, cancelled
        self._home = tempfile.TemporaryDirectory(prefix="hg", ignore_cleanup_errors=True)
        self.folder = Path(self._home.name, "work")
        self.folder.mkdir()
        paths = [str(Path(KIT).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        settings = {
            "PYTHONPATH": os.pathsep.join(paths),
            "PYTHONHASHSEED": "0",  # So that a set has one order, whenever it is run.
            "IPYTHONDIR": str(Path(self._home.name, "ipython")),
            "MPLBACKEND": "agg",
            "TMPDIR": self._home.name,
        }
        self._python = subprocess.Popen(
            [sys.executable, "-c", f"from {host.__name__} import main; main()"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=self._home.name,
            env=without_installers(Path(self._home.name, "stand-ins"), os.environ | settings),
            start_new_session=True,  # So that Ctrl-C reaches only the teacher's command.
        )
        self._watched = psutil.Process(self._python.pid)
        self._counted_at, self._childrens_memory = perf_counter(), 0
        self._replies = SimpleQueue[bytes]()
        threading.Thread(target=self._listen, daemon=True).start()

    @property
    def is_alive(self) -> bool:
        return self._python.poll() is None

    def ask(self, call: partial[Any], seconds: float) -> Any:
        """Make this call to one of the kit's functions over there, with plain data both ways.

        It raises any Fault that the function does. If Python passes a limit, it is stopped too.
        """
        function, requests = call.func, self._python.stdin
        request = {"module": function.__module__, "function": function.__name__}
        request_line = json.dumps(request | {"arguments": call.args, "seconds": seconds})
        assert requests
        with suppress(OSError):  # Python has gone, which the wait will find.
            requests.write(f"{request_line}\n".encode())
            requests.flush()
        return self.next_reply(seconds)

    def next_reply(self, seconds: float) -> Any:
        """For a function that uses `host.tell`, and so has several."""
        try:
            reply = json.loads(self._next_line(seconds))
        except BaseException:
            self.stop()
            raise
        if "fault" in reply:
            raise Fault(reply["kind"], reply["fault"])
        return reply["answer"]

    def stop(self) -> None:
        for child in self._children():
            with suppress(psutil.Error):
                child.kill()
        if os.name == "posix" and self.folder.exists():
            with suppress(OSError):  # This reaches those that were left running with `&`.
                os.killpg(self._python.pid, signal.SIGKILL)
        self._python.kill()
        self._python.wait()
        assert self._python.stdin
        with suppress(OSError):
            self._python.stdin.close()
        self._home.cleanup()

    def _listen(self) -> None:
        assert self._python.stdout
        with self._python.stdout as replies:
            for line in replies:
                self._replies.put(line)

    def _next_line(self, seconds: float) -> bytes:
        deadline = monotonic() + seconds
        while not self._cancelled.is_set():
            try:
                reply = self._replies.get(timeout=SECONDS_BETWEEN_LOOKS)
            except Empty:
                reply = b""
            if self._memory() > self._megabytes * 2**20:
                raise Fault("memory", f"used over {self._megabytes:g} MB of memory")
            if reply.endswith(b"\n"):
                return reply
            if not self.is_alive:
                raise Fault("crash", "crashed or shut down Python")
            if monotonic() > deadline:
                raise Fault("time", f"was still running after {seconds:.3g} seconds")
        raise Cancelled

    def _children(self) -> list[Any]:
        try:
            return list(self._watched.children(recursive=True))
        except psutil.Error:
            return []

    def _memory(self) -> int:
        if perf_counter() > self._counted_at + SECONDS_BETWEEN_COUNTS:
            self._counted_at = perf_counter()
            self._childrens_memory = sum(map(_own_memory, self._children()))
        with suppress(psutil.Error):
            return int(self._watched.memory_info().rss) + self._childrens_memory
        return 0


def _own_memory(child: Any) -> int:
    """Without what it shares with its parent, where the system will say."""
    with suppress(psutil.Error):
        return int(child.memory_full_info().uss)
    with suppress(psutil.Error):
        return int(child.memory_info().rss)
    return 0
