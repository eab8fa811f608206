"""The program in a student's process. It calls the kit's functions as process.py asks it to.

Each request, and each reply, is a line of JSON.
"""

import json
import os
import sys
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import Any, TextIO

from hourglass.runner.fault import Fault


def enter(folder: str) -> None:
    """Go into the student's folder. Until now, no file of theirs could stand in for a library."""
    os.chdir(folder)
    sys.path.insert(0, "")


def _listen(pipe: TextIO, requests: SimpleQueue[str]) -> None:
    for line in pipe:
        requests.put(line)
    os._exit(0)  # Whoever asked has gone, so an endless loop must not be left running.


def _reply_to(request: dict[str, Any]) -> dict[str, Any]:
    try:
        function = getattr(import_module(request["module"]), request["function"])
        return {"answer": function(*request["arguments"])}
    except Fault as fault:
        return {"kind": fault.kind, "fault": str(fault)}
    except Exception as error:
        return {"kind": "error", "fault": f"raised {type(error).__name__}: {error}"}


def main() -> None:
    # Their code may print, or ask for input. So it loses the real streams, and we keep copies.
    pipe, replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    requests = SimpleQueue[str]()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    while True:
        print(json.dumps(_reply_to(json.loads(requests.get()))), file=replies, flush=True)
