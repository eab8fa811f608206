"""The button that turns a replay or a design into a board to play on."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import ipywidgets

from hourglass.display.play_screen import PlayScreen
from hourglass.matches.match import Match
from hourglass.widgets.board import Board
from hourglass.widgets.panel import Panel


class BoardToggle:
    """A button that swaps one part of a panel for a board, and back. The board is made only once.

    `make_match` may return None, to stay where things are. If it returns the match that the board
    holds already, the game goes on.
    """

    def __init__(
        self,
        panel: Panel,
        part: Any,
        labels: tuple[str, str],
        make_match: Callable[[], Match | None],
    ) -> None:
        self._panel, self._part, self._labels, self._make_match = panel, part, labels, make_match
        self._button = ipywidgets.Button(description=labels[0])
        self._button.on_click(lambda _: panel.exchange.run(self._toggle))
        self._match: Match | None = None
        self.board: Board | None = None
        panel.children = (part, ipywidgets.HBox([self._button]).add_class("hg-controls"))

    @property
    def shown(self) -> Board | None:
        """The board, if it is in view."""
        return self.board if self._part.layout.display == "none" else None

    def _toggle(self) -> None:
        if self.shown:
            self.show(None)
        elif match := self._make_match():
            self.show(match)
        if keeper := self._panel.exchange.keeper:
            keeper.remember()

    def show(self, match: Match | None) -> None:
        """Show the board with this match, or with None the other part."""
        if match and self.board is None:
            self.board = Board(PlayScreen(match))
            self.board.share_work_with(self._panel)
            self._panel.children = (*self._panel.children, self.board)
        elif match and self.board and match is not self._match:
            self.board.screen.show_match(match)
        self._match = match or self._match
        self._button.description = self._labels[match is not None]
        self._part.layout.display = "none" if match else None
        if self.board is not None:
            self.board.layout.display = None if match else "none"
