"""Plain words for a notebook's output, which stay plain whatever a user put in them."""

from html import escape
from textwrap import dedent

from hourglass.display.printable import printable

RULE = {"": "#8d939b", "good": "#009e73", "bad": "#d55e00"}


class Note:
    def __init__(self, text: str, tone: str = "") -> None:
        self.text, self.tone = text, tone

    def __repr__(self) -> str:
        return printable(self.text)

    def _repr_html_(self) -> str:
        style = (
            "white-space:pre-wrap;overflow-wrap:anywhere;max-width:46em;padding:4px 10px;"
            f"border-left:4px solid {RULE[self.tone]}"
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{escape(self.text)}</div>'
        )


class Code:
    """Python source, or a "diff" of it, which a notebook shows in colour."""

    def __init__(self, code: str, language: str = "python") -> None:
        self.code = (dedent(code).strip() if language == "python" else code) + "\n"
        self.language = language

    def __repr__(self) -> str:
        return printable(self.code)

    def _repr_markdown_(self) -> str:
        return f"````{self.language}\n{self.code}````"


def show(*things: object, **options: object) -> object:
    """IPython's `display`, imported only when there is a notebook to display in."""
    from IPython.display import display

    return display(*things, **options)  # type: ignore[no-untyped-call, arg-type, unused-ignore]
