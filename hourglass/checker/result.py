"""The result of a check, and the further help that a student can ask it for."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from hourglass.checker.help_buttons import HelpButtons
from hourglass.display.notes import Code, Note, show
from hourglass.display.printable import printable
from hourglass.engine.rules.any_game import AnyPosition
from hourglass.runner.fault import Line

UNJUDGED = "blank", "recorded"  # With these for its `mistake`, a result is not a failure.


class Explanation(Note):
    """Words, and a picture that is drawn only when it is shown."""

    def __init__(self, text: str, draw: Callable[[], Any] | None = None) -> None:
        super().__init__(text)
        self.draw = draw

    def _ipython_display_(self) -> None:
        show(Note(self.text))
        with suppress(ImportError):  # A browser kernel may have failed to fetch matplotlib.
            if self.draw:
                show(self.draw())

    def _repr_html_(self) -> str:
        with suppress(ImportError):
            if self.draw:
                from hourglass.figures.picture import bundle

                return f"{super()._repr_html_()}{bundle(self.draw())[0]['text/html']}"
        return super()._repr_html_()


class Result:
    """A check's verdict. It is truthy when passed, and prints as the diagnosis.

    `position` is the board that shows the fault, `lines` are the lines to look at, and `mistake`
    names the fault's kind if that is known. `score` runs from 0 to 1. If none is given, the
    exercise `is_all_or_nothing`: any part score then counts only if the teacher asks for that.
    """

    def __init__(
        self,
        passed: bool,
        message: str,
        position: AnyPosition | None = None,
        mistake: str | None = None,
        *,
        score: float | None = None,
    ) -> None:
        self.passed, self.message, self.position, self.mistake = passed, message, position, mistake
        self.score = float(passed) if score is None else score
        self.is_all_or_nothing = score is None
        self.lines: Sequence[Line] = ()
        self.explanation: Explanation | None = None
        self.edit: Code | None = None
        self.symptom = mistake  # What it was seen to do, even once `mistake` names the cause.
        self.picture: Explanation | None = None  # If set, it is shown in place of the board.
        self.in_plain_form: Callable[..., Any] | None = None  # A search, for later cells to call.
        self.hints: Sequence[str] = ()
        self.next_step = ""  # How to ask for more help, where there are no buttons.
        self.was_searched = False  # For an edit that mends it.
        self.changes_needed = 0  # If that is known.
        self.cases_right = 0, 0  # Out of how many.

    def why(self) -> Note:
        """The second step of help: the cause, as far as it is known."""
        if self.passed:
            return Note("It passed, so there is nothing to explain.")
        return self.explanation or Note(f"No more is known than the check said: {self.message}")

    def fix(self) -> Code | Note:
        """The last step of help: the edit that mends it, if one was found."""
        if self.passed:
            return Note("It passed, so there is nothing to fix.")
        if self.was_searched:
            return self.edit or Note("No small change was found that mends it. Try a hint.")
        return Note("No change was looked for, so there is no fix to show.")

    def progress_since(self, before: "Result") -> str:
        """Words for a failure that is nearer to a pass than the one before it."""
        (was, of), (now, out_of) = before.cases_right, self.cases_right
        if of == out_of and now > was:
            return (
                f"That was progress. Of {of} simple cases, it had {was} right, and now has {now}."
            )
        if 0 < self.changes_needed < before.changes_needed:
            return "That was progress: fewer changes are needed now."
        return ""

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        parts = [self.message, self.next_step, self.picture and self.picture.text, self.position]
        return printable("\n\n".join(str(part) for part in parts if part))

    def _ipython_display_(self) -> None:
        is_plain = self.mistake in UNJUDGED or (self.score and not self.is_all_or_nothing)
        tone = "good" if self.passed else "" if is_plain else "bad"
        show(Note(self.message, tone), *filter(None, [self.picture or self.position]))
        if tone == "bad" and (self.hints or self.explanation):
            help_ = (self.why(), self.fix()) if self.explanation else ()
            show(HelpButtons(self.next_step, self.hints, *help_))


def scored(score: float, message: str, position: AnyPosition | None = None) -> Result:
    """A result that may earn a part of the marks. It is a pass only if it earns them all."""
    sign = "✓" if score == 1 else "◐" if score else "✗"
    return Result(score == 1, f"{sign} {message}", position, score=score)


class Wrong(Exception):
    """Ends a check with a failing result."""

    def __init__(
        self, message: str, position: AnyPosition | None = None, mistake: str | None = None
    ) -> None:
        self.result = Result(False, f"✗ {message}", position, mistake)


class Blank(Exception):
    """Ends a check because the answer has not been written."""
