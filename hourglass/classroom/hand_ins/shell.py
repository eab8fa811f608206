"""Runs code in a student's process as a notebook would, but with nobody watching."""

import builtins
import getpass
import io
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

from IPython.core.error import StdinNotImplementedError
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from hourglass.engine.english import clipped

LONGEST_ERROR = 150


class _QuietShell(InteractiveShell):
    def showtraceback(self, *arguments: Any, **options: Any) -> None:
        """`run` reports an error, so no time is spent on laying it out."""

    def enable_gui(self, gui: object = None) -> None:
        """`%matplotlib` calls this. There are no windows to attend to."""

    def ask_exit(self) -> None:
        """`exit()` calls this. The rest of the notebook is still to be run."""


class _Nowhere(io.TextIOWrapper):
    def __setattr__(self, name: str, value: object) -> None:
        """IPython would put in a `write` that keeps a copy, and so fill the memory with prints."""


def _refuse_input(*prompt: object, **options: object) -> NoReturn:
    raise StdinNotImplementedError


def start() -> None:
    config = Config({"HistoryManager": {"enabled": False}})
    shell: Any = _QuietShell.instance(config=config, ast_node_interactivity="none")
    shell.display_formatter.format = lambda *things, **options: ({}, {})
    sys.stdout = sys.stderr = _Nowhere(Path(os.devnull).open("wb"), encoding="utf-8")  # noqa: SIM115
    builtins.input = getpass.getpass = _refuse_input


def variables() -> dict[str, Any]:
    """All that the student's code has made so far."""
    return vars(sys.modules["__main__"])


def run(code: str) -> str:
    """What went wrong, or nothing."""
    shell: Any = _QuietShell.instance()
    result = shell.run_cell(code)
    error = result.error_before_exec or result.error_in_exec
    if error is None:
        return ""
    if isinstance(error, StdinNotImplementedError):
        return "asks for input"
    words = f"{error.msg} (line {error.lineno})" if isinstance(error, SyntaxError) else str(error)
    return f"raised {type(error).__name__}: {clipped(words, LONGEST_ERROR)}".rstrip(": .")
