"""What a notebook saves of a widget: its picture, its work as text, and how to get it back."""

from __future__ import annotations

from collections.abc import Callable
from html import escape
from typing import TYPE_CHECKING, Any, NamedTuple

from hourglass.display.notes import show
from hourglass.display.scene import Json
from hourglass.engine.rules.any_game import AnyPosition

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# A trusted notebook with no kernel shows an error where the widget was. Only a trusted one runs
# this style, and an untrusted one shows the widget's plain text there instead.
HIDE_THE_ERROR = (
    "<style>.jp-OutputArea-child:has(+ .jp-OutputArea-child .hg-still):not(:has(.hourglass))"
    ", .reveal .hg-advice {display:none}</style>"  # And on a slide, no cell can be run.
)


def picture_of(position: AnyPosition) -> Figure:
    """Its board, or for a game that is a class, its own text."""
    from hourglass.figures.board_figures import board
    from hourglass.figures.own_text import own_text

    return board(position.on_cells) if position.on_cells else own_text(position)


class Still(NamedTuple):
    """`text` can be pasted into the box called `box`, to open the work again."""

    draw: Callable[[], Figure] | None
    words: str = ""
    box: str = ""
    text: str = ""

    def bundle(self, title: str) -> tuple[Json, Json]:
        data, metadata = self._picture()
        advice = "This is a still picture. " if "image/png" in data else ""
        advice += f"Choose Run All Cells for the live {title}."
        if self.box and self.text:
            advice += (
                f" Your work comes back with it. You can also paste the {self.box.lower()} below"
                f" into the {self.box} box of any {title}, and press Open."
            )
        words = f'{escape(self.words)} <span class="hg-advice">{escape(advice)}</span>'
        text = f"<pre>{escape(self.text)}</pre>" if self.text else ""
        data["text/html"] = (
            f'<div class="hg-still tex2jax_ignore mathjax_ignore">{data.get("text/html", "")}'
            f'<p style="max-width:46em">{words}</p>{text}</div>{HIDE_THE_ERROR}'
        )
        data["text/plain"] = "\n".join(
            filter(None, [data.get("text/plain", self.words), self.text.strip()])
        )
        return data, metadata

    def _picture(self) -> tuple[Json, Json]:
        try:
            from hourglass.figures.picture import bundle
        except ImportError:  # The site's first board does not wait for matplotlib.
            return {"text/plain": "There is no picture, because matplotlib is not loaded."}, {}
        return bundle(self.draw(), for_phones=False) if self.draw else ({}, {})


class StillOutputs:
    """The outputs that hold a widget's still, with its saved work in their metadata.

    A still is a second output, which host.js hides while the widget is live. Inside the widget's
    own output it would be lost: a trusted notebook with no kernel shows an error there.
    """

    def __init__(self, bundle: Callable[[], tuple[Json, Json]]) -> None:
        self._bundle = bundle
        self._handles: list[Any] = []
        self._pictured: Json | None = None

    def add(self, work: Json | None) -> None:
        data, metadata = self._output(work)
        self._handles.append(show(data, metadata=metadata, raw=True, display_id=True))

    def refresh(self, work: Json | None) -> Json | None:
        """The new output, if the work has changed since the last."""
        if not self._handles or work is self._pictured:
            return None
        data, metadata = self._output(work)
        for handle in self._handles:
            handle.update(data, metadata=metadata, raw=True)
        return {"data": data, "metadata": metadata}

    def _output(self, work: Json | None) -> tuple[Json, Json]:
        data, metadata = self._bundle()
        self._pictured = work
        return data, metadata | ({"hourglass": work} if work else {})
