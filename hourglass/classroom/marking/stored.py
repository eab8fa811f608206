"""Keeps each result, so that a run which is cut off can go on, for as long as it holds good."""

import hashlib
import json
import os
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib import metadata
from pathlib import Path, PurePosixPath

from hourglass.classroom.files import write_whole
from hourglass.classroom.hand_ins.download import File
from hourglass.classroom.marking.marks import Marked
from hourglass.runner.fault import KIT


def _digest(content: object) -> str:
    return hashlib.sha256(
        content if isinstance(content, bytes) else ascii(content).encode()
    ).hexdigest()


def _state_of(path: str | Path) -> str:
    """It changes when a file's content does, or the names in a folder."""
    with suppress(OSError, ValueError):
        if os.path.isfile(path):
            return _digest(Path(path).read_bytes())
        return _digest(sorted(os.listdir(path)))
    return ""


class Store:
    """Each result is a file in `folder`, named by a hash of the hand-in and of the `settings`."""

    def __init__(self, folder: Path, settings: object) -> None:
        self._folder, self._state_of = folder, cache(_state_of)
        self._used: set[Path] = set()
        self._saving = threading.Lock()  # Two copies of one hand-in have one file.
        kit = [_state_of(path) for path in sorted(Path(KIT).rglob("*.*")) if path.suffix != ".pyc"]
        libraries = sorted(f"{each.name} {each.version}" for each in metadata.distributions())
        self._settings = _digest([settings, sys.version, kit, libraries])
        folder.mkdir(parents=True, exist_ok=True)

    def place_for(self, work: object, private_copy: Mapping[PurePosixPath, File]) -> Path:
        files = sorted((str(home), self._state_of(f.stored)) for home, f in private_copy.items())
        place = self._folder / f"{_digest([self._settings, work, files])}.json"
        self._used.add(place)
        return place

    def get(self, place: Path) -> Marked | None:
        with suppress(OSError, ValueError, TypeError, LookupError):
            stored = json.loads(place.read_bytes())
            if all(self._state_of(path) == state for path, state in stored["read"].items()):
                return Marked(**stored["marked"])
        return None

    def put(self, place: Path, marked: Marked, read: list[str]) -> None:
        """`read` holds the other files that it depends on."""
        states = {path: self._state_of(path) for path in read}
        with self._saving:
            write_whole(place, json.dumps({"read": states, "marked": marked._asdict()}))

    def forget_the_rest(self) -> None:
        """So that nothing is kept of a student who has left the class."""
        for place in set(self._folder.glob("*.json")) - self._used:
            place.unlink()
