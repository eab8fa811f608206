"""The result of a check, and the further help that a student can ask it for."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from hourglass.display.notes import Code, Note, show
from hourglass.display.printable import printable
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Line


class Explanation(Note):
    """Words, and a picture that is drawn only when it is shown."""

    def __init__(self, text: str, draw: Callable[[], object] | None = None) -> None:
        super().__init__(text)
        self.draw = draw

    def _ipython_display_(self) -> None:
        show(Note(self.text))
        with suppress(ImportError):  # A browser kernel may have failed to fetch matplotlib.
            if self.draw:
                show(self.draw())


class Result:
    """A check's verdict. It is truthy when passed, and prints as the diagnosis.

    `position` is the board that shows the fault, `lines` are the lines to look at, and `mistake`
    names the fault's kind if that is known.
    """

    def __init__(
        self,
        passed: bool,
        message: str,
        position: Position | None = None,
        mistake: str | None = None,
        *,
        lines: Sequence[Line] = (),
        why: Explanation | None = None,
        fix: Code | None = None,
    ) -> None:
        self.passed, self.message, self.position, self.mistake = passed, message, position, mistake
        self.lines, self.explanation, self.edit = lines, why, fix
        self.picture: Explanation | None = None  # If set, it is shown in place of the board.
        self.next_step = ""  # How to ask for more help.

    def why(self) -> Note:
        """The second step of help: the cause, as far as it is known."""
        if self.passed:
            return Note("It passed, so there is nothing to explain.")
        return self.explanation or Note(f"No more is known than the check said: {self.message}")

    def fix(self) -> Code | Note:
        """The last step of help: the edit that mends it, if one was found."""
        if self.passed:
            return Note("It passed, so there is nothing to fix.")
        return self.edit or Note("No small edit was found that mends it. Try a hint.")

    def __bool__(self) -> bool:
        return self.passed

    def _words(self) -> str:
        return f"{self.message}\n\n{self.next_step}".strip()

    def __repr__(self) -> str:
        parts = [self._words(), self.picture and self.picture.text, self.position]
        return printable("\n\n".join(str(part) for part in parts if part))

    def _ipython_display_(self) -> None:
        tone = "good" if self.passed else "" if self.mistake == "blank" else "bad"
        show(Note(self._words(), tone), *filter(None, [self.picture or self.position]))


class Wrong(Exception):
    """Ends a check with a failing result."""

    def __init__(
        self, message: str, position: Position | None = None, mistake: str | None = None
    ) -> None:
        self.result = Result(False, f"✗ {message}", position, mistake)


class Blank(Exception):
    """Ends a check because the answer has not been written."""
