"""Starts the site's kernel quickly, and guards its stack and its output. python.js calls this."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# A call that passes through C, as with `@cache` or `max(...)`, uses the browser's own small stack.
# When that overflows, Python is gone. This many calls fit, so RecursionError comes first.
MOST_CALLS = 200
USUAL_LIMIT = sys.getrecursionlimit()

# Each piece of output is a message to the page, and an endless loop of them would freeze it.
MOST_OUTPUT = 200_000  # Characters, for one cell.
COST_OF_A_WRITE, COST_OF_A_PICTURE = 50, 5_000  # JupyterLab folds away all after 50 outputs.
TOO_MUCH_OUTPUT = (
    "\nThis box has shown so much that the rest is hidden. If it does not finish, press Stop, at"
    " the foot of the page.\n"
)


class OutputLimit:
    """Drops a cell's output once there has been too much, and says so once."""

    def __init__(self, shell: Any, streams: list[Any]) -> None:
        self._left: int | None = None  # None between cells.
        self._say = streams[0].write
        for stream in streams:
            stream.write = self._limited(stream.write, lambda text: COST_OF_A_WRITE + len(text))
        pictures = shell.display_pub
        pictures.publish = self._limited(pictures.publish, lambda *_, **__: COST_OF_A_PICTURE)
        shell.events.register("pre_run_cell", lambda _: setattr(self, "_left", MOST_OUTPUT))
        shell.events.register("post_run_cell", lambda _: setattr(self, "_left", None))

    def _limited(self, show: Callable[..., None], cost: Callable[..., int]) -> Callable[..., None]:
        def show_if_there_is_room(*output: Any, **options: Any) -> None:
            if self._left is None:
                show(*output, **options)
            elif self._left > 0:
                show(*output, **options)
                self._left -= cost(*output, **options)
                if self._left <= 0:
                    self._say(TOO_MUCH_OUTPUT)

        return show_if_there_is_room


def _calls_left() -> int:
    """Python does not say how deep it is, and counting frames gives another number in a browser."""
    try:
        return 1 + _calls_left()
    except RecursionError:
        return 0


def _limit_recursion(*event: object) -> None:
    sys.setrecursionlimit(max(MOST_CALLS, sys.getrecursionlimit() - _calls_left() + MOST_CALLS))


def _restore_the_limit(*event: object) -> None:
    """Each cell starts with the usual number of calls left, so the limit must agree with that."""
    sys.setrecursionlimit(USUAL_LIMIT)


def _stand_in(name: str, **contents: Any) -> ModuleType:
    module = sys.modules[name] = ModuleType(name)
    vars(module).update(contents)
    return module


def start() -> None:
    """A browser compiles all that it imports, so leave out what the first board does not need."""
    _stand_in("IPython.terminal.embed", embed=None)  # It brings in a whole terminal interface.
    folders = getattr(find_spec("piplite"), "submodule_search_locations", [])
    _stand_in("piplite", __path__=folders, piplite=_stand_in("piplite.piplite"))

    kernel = import_module("pyodide_kernel")
    shell = kernel.ipython_shell
    shell.Completer.use_jedi = False  # The site does not carry it.
    shell.events.register("pre_run_cell", _limit_recursion)
    shell.events.register("post_run_cell", _restore_the_limit)
    OutputLimit(shell, [kernel.stdout_stream, kernel.stderr_stream])
    import_module("hourglass.widgets")


def restore_the_installer() -> None:
    """Put the real piplite in place of its stand-in, with the settings that it was given."""
    settings = {k: v for k, v in vars(sys.modules["piplite.piplite"]).items() if "PIPLITE" in k}
    for name in [name for name in sys.modules if name.partition(".")[0] == "piplite"]:
        del sys.modules[name]
    vars(import_module("piplite.piplite")).update(settings)
