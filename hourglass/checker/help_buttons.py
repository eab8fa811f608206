"""Hint, Why? and Show the fix, under a failed check.

Each is a <details> element and no widget, so it still opens after a restart, or with no Python.
"""

from collections.abc import Sequence
from html import escape

from hourglass.display.notes import RULE, Code, Note

STYLE = f"""<style>
.hg-help {{display: flex; flex-wrap: wrap; gap: 8px; align-items: flex-start}}
.hg-help details[open] {{flex-basis: 100%; min-width: 0}}
.hg-help summary {{display: inline-flex; align-items: center; box-sizing: border-box;
  min-height: 44px; padding: 0 14px; border: 1px solid {RULE[""]}; border-radius: 6px;
  cursor: pointer}}
.hg-help summary:hover, .hg-help [open] > summary {{background: {RULE[""]}33}}
div.hg-help details[open] > :not(summary) {{margin: 8px 0 0}}
div.hg-help details[open] > pre {{overflow-x: auto; white-space: pre}}
</style>"""
TINTS = {"-": RULE["bad"], "+": RULE["good"]}


def _button(label: str, opened: str) -> str:
    return f"<details><summary>{label}</summary>{opened}</details>"


def _as_html(help_: Note | Code) -> str:
    if isinstance(help_, Note):
        return help_._repr_html_()
    rows = [
        f'<span style="background:{TINTS[row[0]]}33">{escape(row)}</span>'
        if row[:1] in TINTS
        else escape(row)
        for row in help_.code.splitlines()
    ]
    return '<pre tabindex="0">' + "\n".join(rows) + "</pre>"


class HelpButtons:
    """`words` stand in for the buttons where there is no HTML."""

    def __init__(self, words: str, hints: Sequence[str], *why_and_fix: Note | Code) -> None:
        self._words, self._hints, self._why_and_fix = words, hints, why_and_fix

    def __repr__(self) -> str:
        return self._words

    def _repr_html_(self) -> str:
        buttons = ""
        for number, hint in reversed(list(enumerate(self._hints))):
            buttons = _button("Another hint" if number else "Hint", _as_html(Note(hint)) + buttons)
        for label, help_ in zip(("Why?", "Show the fix"), self._why_and_fix, strict=False):
            buttons += _button(label, _as_html(help_))
        return f'<div class="hg-help tex2jax_ignore mathjax_ignore">{buttons}</div>{STYLE}'
