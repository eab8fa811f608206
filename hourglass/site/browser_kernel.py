"""Starts the site's kernel quickly, and guards its stack. python.js calls this."""

import sys
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# A call that passes through C, as with `@cache` or `max(...)`, uses the browser's own small stack.
# When that overflows, Python is gone. This many calls fit, so RecursionError comes first.
MOST_CALLS = 200
USUAL_LIMIT = sys.getrecursionlimit()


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

    shell = import_module("pyodide_kernel").ipython_shell
    shell.Completer.use_jedi = False  # The site does not carry it.
    shell.events.register("pre_run_cell", _limit_recursion)
    shell.events.register("post_run_cell", _restore_the_limit)
    import_module("hourglass.widgets")


def restore_the_installer() -> None:
    """Put the real piplite in place of its stand-in, with the settings that it was given."""
    settings = {k: v for k, v in vars(sys.modules["piplite.piplite"]).items() if "PIPLITE" in k}
    for name in [name for name in sys.modules if name.partition(".")[0] == "piplite"]:
        del sys.modules[name]
    vars(import_module("piplite.piplite")).update(settings)
