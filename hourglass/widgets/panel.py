"""Joins a Screen to its view in a notebook. Every widget of the kit is a Panel."""

from __future__ import annotations

from typing import Any

import ipywidgets
import traitlets

from hourglass.display import notebook_work
from hourglass.display.exchange import Exchange
from hourglass.display.notes import show
from hourglass.display.saved_work import HasWork, WorkKeeper
from hourglass.display.scene import Json
from hourglass.display.screen import Screen
from hourglass.widgets.still import Still, StillOutputs
from hourglass.widgets.views import MainView


class Panel(ipywidgets.VBox):  # type: ignore[misc]
    """Each kind supplies `_receive`, for its view's messages, and a `_picture` of itself."""

    _title = "widget"
    children: tuple[Any, ...]

    def __init__(self, view: MainView, screen: Screen | None = None) -> None:
        super().__init__([view])
        self.add_class("hourglass")
        self._view, self.screen = view, screen or Screen()
        self.exchange = Exchange(self.screen, self._receive)
        self._stills = StillOutputs(lambda: self.still().bundle(self._title))
        self.screen.on_draw = view.show
        view.show(self.screen.state)
        view.on_msg(lambda _, message, __: self._hear(message))

    def _receive(self, message: Json) -> None:
        raise NotImplementedError

    def still(self) -> Still:
        return Still(self._picture)

    def _picture(self) -> Any:
        raise NotImplementedError

    def keep_work(self, owner: HasWork, subject: str = "") -> None:
        """Start saving work, and bring back any that this cell left before on the same subject."""
        if notebook_work.is_presenting():
            return
        place = notebook_work.new_place(self._title, subject)
        self.exchange.keeper = WorkKeeper(owner, self.screen, place, self._view.keep)
        self.exchange.keeper.consider(notebook_work.in_the_notebook(place))

    def share_work_with(self, outer: Panel) -> None:
        """For a panel inside another, which saves the work of both. This shows its button too."""
        self.exchange.keeper = outer.exchange.keeper
        views = (outer._view, "memory"), (self._view, "memory")
        traitlets.dlink(
            *views, lambda memory: {part: memory.get(part) for part in ("button", "question")}
        )

    def _hear(self, message: Json) -> None:
        kind = message.get("type")
        if kind == "sync":
            self._view.send_state()
        elif kind == "rest":
            self.exchange.run(self._refresh_stills)
        elif kind != "ping":
            self.exchange.hear(message)
        self._view.send({"heard": message.get("token")})

    @property
    def _latest_work(self) -> Json | None:
        keeper = self.exchange.keeper
        return keeper.latest if keeper else None

    def _refresh_stills(self) -> None:
        if output := self._stills.refresh(self._latest_work):
            # A page that was reloaded no longer hears of updates, so memory.js does it there.
            self._view.send({"still": output, "of": self.model_id})

    def _live(self) -> Json:
        """The output that stands for the widget itself. ipywidgets 7 has no method for it."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        words = {"text/plain": repr(self), "text/html": f'<p class="hg-advice">{self!r}</p>'}
        return words | {"application/vnd.jupyter.widget-view+json": view}

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, _ = self.still().bundle(self._title)
        live = {kind: each for kind, each in self._live().items() if kind != "text/html"}
        return live | {kind: data[kind] for kind in data if kind == "image/png"}

    def _ipython_display_(self) -> None:
        show(self._live(), raw=True)
        self._stills.add(self._latest_work)

    def close(self) -> None:
        """Release this widget and every widget inside it."""
        if getattr(self, "comm", None) is not None:
            _close_parts(self)
        super().close()

    def __repr__(self) -> str:
        return f"Choose Run All Cells for the live {self._title}."


def _close_parts(widget: Any) -> None:
    for part in (
        *getattr(widget, "children", ()),
        *(getattr(widget, n, None) for n in ("layout", "style")),
    ):
        if isinstance(part, ipywidgets.Widget):
            _close_parts(part)
            part.close()
