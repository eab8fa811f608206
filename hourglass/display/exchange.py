"""Acts on a view's messages, in a notebook or on the play page, and saves the work that results."""

import logging
from collections.abc import Callable

from hourglass.display.saved_work import WorkKeeper
from hourglass.display.scene import Json
from hourglass.display.screen import Screen

log = logging.getLogger("hourglass")


class Exchange:
    """`receive` is given each message that is not about a control or about saved work."""

    def __init__(self, screen: Screen, receive: Callable[[Json], None]) -> None:
        self._screen, self._receive = screen, receive
        self.keeper: WorkKeeper | None = None

    def hear(self, message: Json) -> None:
        self.run(lambda: self._act_on(message))

    def run(self, action: Callable[[], object]) -> None:
        """An error shows on the board, and not only in a log that nobody reads."""
        try:
            action()
        except Exception as error:
            log.exception("A widget's callback failed")
            self._screen.say(f"Something went wrong: {type(error).__name__}: {error}", "refusal")

    def _act_on(self, message: Json) -> None:
        kind, keeper = message.get("type"), self.keeper
        if keeper and kind == "found":
            keeper.consider(message["saved"])
        elif keeper and kind == "Start afresh":
            keeper.start_afresh()
        elif keeper and kind == "Bring it back":
            keeper.bring_back()
        else:
            if kind == "control":
                self._screen.use_control(message["text"], message.get("value"))
            else:
                self._receive(message)
            if keeper:
                keeper.remember(is_a_reply=kind == "reply")
