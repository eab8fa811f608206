"""Work that outlasts Python: when to save it, and when to offer what was saved before."""

import time
from collections.abc import Callable
from typing import Any, Protocol

from hourglass.display.scene import Json
from hourglass.display.screen import Screen
from hourglass.engine.rules.position import Position

VERSION = 1
DAMAGE = ValueError, LookupError, TypeError, AttributeError  # What unreadable work may raise.


class HasWork(Protocol):
    def work(self) -> Json | None:
        """What should outlast Python, as plain data."""

    def describe(self, work: Json) -> str:
        """Some work in a few words, or none if it is not to be offered. It raises on damage."""

    def restore(self, work: Json) -> None: ...


def subject_of(start: Position) -> str:
    """What a board was started on. Work on another game or another start is not offered."""
    game = start.game
    return repr((game.cells, game.lines, game.banned, game.misere, start.moves))


class WorkKeeper:
    """`store` is given each new `memory`, which frontend/memory.js keeps under its `place`."""

    def __init__(
        self, owner: HasWork, screen: Screen, place: str, store: Callable[[Json], None]
    ) -> None:
        self._owner, self._screen, self._place, self._store = owner, screen, place, store
        self._first_work = owner.work()
        self._saved: Json | None = None
        self.offered: Json | None = None
        self._set({"place": place})

    @property
    def latest(self) -> Json | None:
        return self._saved or self.offered

    def remember(self) -> None:
        """Save the work, if it has changed."""
        work = self._owner.work()
        if work != (self._saved["work"] if self._saved else self._first_work):
            about = {"version": VERSION, "place": self._place, "time": time.time()}
            self._saved = about | {"work": work}
            self._set(self.memory | {"saved": self._saved})

    def consider(self, saved: Any) -> None:
        """Offer this, unless there is newer work."""
        if self._saved or not _is_newer(saved, self.offered):
            return
        try:
            is_new = saved["work"] != self._first_work
            left = self._owner.describe(saved["work"]) if is_new else ""
        except DAMAGE:
            self._screen.say(
                "The work from last time could not be opened. If you have its record or its"
                " drawing, paste that into the box below, and press Open.",
                "refusal",
            )
            return
        self.offered = saved if left else None
        self._set(self.memory | {"offer": f"Last time you left {left}." if left else ""})

    def carry_on(self) -> None:
        if self.offered:
            self._owner.restore(self.offered["work"])
            self.withdraw_offer()

    def withdraw_offer(self) -> None:
        self.offered, self._saved = None, {"work": None}  # So that what is here now is saved.
        self._set({"place": self._place})
        self.remember()

    def _set(self, memory: Json) -> None:
        self.memory = memory
        self._store(memory)


def _is_newer(saved: Any, than: Json | None) -> bool:
    if not (isinstance(saved, dict) and isinstance(saved.get("time"), int | float)):
        return False
    return than is None or saved["time"] > than["time"]
