"""One handed-in bot, kept in a process of its own so that it cannot stall or spoil the rest."""

import json
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from hourglass.classroom.files import as_text
from hourglass.classroom.hand_ins import File
from hourglass.classroom.statements import code_cells, needed_for, statements_of
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import KIT, Fault

SECONDS_TO_LOAD = 60
# The budget is in steps. The clock is only for a bot that the count of steps cannot stop.
SECONDS_PER_MOVE, SECONDS_PER_STEP = 10, 5e-6
SECONDS_BETWEEN_LOOKS = 0.1
MOST_MEGABYTES = 600


def code_of(file: File, names: list[str]) -> list[list[str]]:
    """The code that makes the bot, as pieces with titles. Of a notebook, only what it needs."""
    if file.is_python:
        return [[file.path.name, as_text(file.read())]]
    statements = statements_of(code_cells(file.read()))
    name = next(
        (name for name in names if any(name in each.makes for each in statements)), names[0]
    )
    # `working_version()` gives the student's own function only after its check has run.
    checks, wanted = [], {name}
    while True:
        needed = needed_for(wanted, statements)
        lent = {
            w for each in needed if "working_version" in each.attributes for w in each.attributes
        }
        checks = [
            s for s in statements if "check" in s.attributes and s.attributes - {"exercises"} & lent
        ]
        more = {word for check in checks for word in check.uses} - wanted
        if not more:
            return [[f"Cell {s.cell}", s.code] for s in statements if s in needed or s in checks]
        wanted |= more


class Entrant:
    def __init__(self, name: str, file: File, folder: Path, game: Game, names: list[str]) -> None:
        self.name, self.file, self._folder = name, file, folder
        self._loading = {
            "pieces": code_of(file, names),
            "names": names,
            "may_guess": file.is_python and len(names) > 1,
            "game": pickle.dumps(game).hex(),
        }
        self._process: subprocess.Popen[str] | None = None
        self.is_closed, self.notes = False, ""

    def start(self) -> None:
        """Load the bot, or raise Fault."""
        paths = [str(Path(KIT).parent), *filter(None, [os.environ.get("PYTHONPATH")])]
        self._process = subprocess.Popen(
            [sys.executable, "-m", f"{__package__}.bot_process", str(self._folder)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=self._folder.parent,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(paths), "PYTHONHASHSEED": "0"},
            start_new_session=True,  # So that Ctrl-C reaches only the referee.
        )
        try:
            self.notes = str(self._ask(self._loading, SECONDS_TO_LOAD).get("notes", ""))
        except Fault:
            self.stop()
            raise

    def play(self, position: Position, steps: int, seed: int) -> Position:
        """The position after its move, or a Fault."""
        if self.is_closed:
            raise Fault("retired", "was not asked, because the contest was stopped")
        request = {"moves": position.moves, "steps": steps, "seed": seed + position.ply}
        if self._process is None:
            self.start()
        reply = self._ask(request, SECONDS_PER_MOVE + steps * SECONDS_PER_STEP)
        if reply.get("move") not in position.legal_moves:
            raise Fault("illegal", "made an illegal move")
        return position.play(reply["move"])

    def _ask(self, request: dict[str, Any], seconds: float) -> Any:
        process, answered, reasons = self._process, threading.Event(), list[Fault]()
        assert process and process.stdin and process.stdout

        def watch() -> None:
            for _ in range(int(seconds / SECONDS_BETWEEN_LOOKS)):
                if answered.wait(SECONDS_BETWEEN_LOOKS):
                    return
                if _megabytes(process.pid) > MOST_MEGABYTES:
                    reasons.append(Fault("memory", f"filled over {MOST_MEGABYTES} MB of memory"))
                    break
            reasons.append(Fault("time", f"gave no answer in {seconds:.0f} seconds"))
            _kill(process.pid)

        threading.Thread(target=watch, daemon=True).start()
        try:
            print(json.dumps(request), file=process.stdin, flush=True)
            reply = dict(json.loads(process.stdout.readline()))
        except (OSError, ValueError, TypeError):
            self.stop()
            raise (reasons or [Fault("crash", "ended its own process")])[0] from None
        finally:
            answered.set()
        if "fault" in reply:
            raise Fault(str(reply["kind"]), str(reply["fault"]))
        return reply

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            _kill(process.pid)
            with suppress(OSError), process:  # This closes its pipes, and waits for its end.
                pass


def _megabytes(pid: int) -> float:
    try:
        return float(psutil.Process(pid).memory_info().rss / 2**20)
    except psutil.Error:
        return 0


def _kill(pid: int) -> None:
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in [*parent.children(recursive=True), parent]:
            process.kill()
