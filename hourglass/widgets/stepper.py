"""The base of every widget that steps through frames."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hourglass.display.controls import Control
from hourglass.display.scene import Json
from hourglass.display.screen import Screen
from hourglass.engine.arguments import whole_number
from hourglass.widgets.panel import Panel
from hourglass.widgets.views import StepView

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Stepper(Panel):
    """Frames numbered from 0. Read or set `step`."""

    def __init__(self, title: str, unit: str, last: int, *, big: bool = False) -> None:
        super().__init__(StepView(), Screen(self._controls))
        self._fixed = {"title": title, "unit": unit, "last": last, "big": big}
        self._last = last
        self.step = 0

    @property
    def step(self) -> int:
        return int(self.screen.state["step"])

    @step.setter
    def step(self, step: int) -> None:
        step = whole_number(step, "A step", 0, self._last)
        self.screen.draw(self._fixed | self._frame(step) | {"step": step})

    def _controls(self) -> list[Control]:
        return []

    def _receive(self, message: Json) -> None:
        self.step = message["step"]

    def _frame(self, step: int) -> Json:
        raise NotImplementedError


def picture_frame(figure: Figure, message: str) -> Json:
    from hourglass.figures.picture import bundle, narrowest

    data, metadata = bundle(figure, for_phones=False)
    picture = {"png": data["image/png"], "narrowest": narrowest(figure), **metadata["image/png"]}
    return {"message": message, **picture}
