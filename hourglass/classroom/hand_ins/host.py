"""The program in a student's process. It calls the kit's functions as process.py asks it to.

Each request, and each reply, is a line of JSON.
"""

import faulthandler
import json
import os
import sys
import threading
from importlib import import_module
from queue import SimpleQueue
from typing import Any, TextIO

from hourglass.runner.fault import Fault

# Code that is stuck in one built-in call cannot notice that the teacher's command has gone. So it
# ends by itself, well after that command would have stopped it.
SECONDS_OF_GRACE = 120


class _Channel:
    replies: TextIO
    seconds: float


def enter(folder: str) -> None:
    """Go into the student's folder. As in a notebook, only the standard library comes before it."""
    os.chdir(folder)
    installed = (n for n, path in enumerate(sys.path) if path.endswith("-packages"))
    sys.path.insert(next(installed, 0), "")


def tell(news: Any) -> None:
    """Send a reply while the call goes on. That starts its time afresh."""
    _send({"answer": news})
    _start_the_clock()


def _start_the_clock() -> None:
    faulthandler.dump_traceback_later(_Channel.seconds + SECONDS_OF_GRACE, exit=True, file=2)


def _send(reply: dict[str, Any]) -> None:
    print(json.dumps(reply), file=_Channel.replies, flush=True)


def _listen(pipe: TextIO, requests: SimpleQueue[str]) -> None:
    for line in pipe:
        requests.put(line)
    os._exit(0)  # Whoever asked has gone, so an endless loop must not be left running.


def _reply_to(request: dict[str, Any]) -> dict[str, Any]:
    _Channel.seconds = request["seconds"]
    _start_the_clock()
    try:
        function = getattr(import_module(request["module"]), request["function"])
        return {"answer": function(*request["arguments"])}
    except Fault as fault:
        return {"kind": fault.kind, "fault": str(fault)}
    except Exception as error:
        return {"kind": "error", "fault": f"raised {type(error).__name__}: {error}"}
    finally:
        faulthandler.cancel_dump_traceback_later()


def main() -> None:
    sys.path[:] = filter(None, sys.path)  # `enter` puts the current folder back.
    # Their code may print, or ask for input. So it loses the real streams, and we keep copies.
    pipe, _Channel.replies = os.fdopen(os.dup(0)), os.fdopen(os.dup(1), "w")
    for stream in 0, 1, 2:
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    requests = SimpleQueue[str]()
    threading.Thread(target=_listen, args=(pipe, requests), daemon=True).start()
    while True:
        _send(_reply_to(json.loads(requests.get())))
