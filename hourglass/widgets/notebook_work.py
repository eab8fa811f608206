"""Finds the work that an earlier run of the same cell left in the saved notebook.

A widget's work is also kept by the browser (see frontend/memory.js), which is more up to date. But
only the notebook goes with a student to another computer.
"""

import json
import os
from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import Any

from hourglass.display.scene import Json

MOST_BYTES = 50_000_000

_made: Counter[tuple[str, str]] = Counter()  # By the run of a cell, and the kind of widget.


def cell_request() -> Json:
    """The message in which the front end asked for this cell to be run. Outside Jupyter, {}."""
    from IPython.core.getipython import get_ipython

    shell: Any = get_ipython()  # type: ignore[no-untyped-call, unused-ignore]
    request = getattr(shell, "parent_header", None)
    return request if isinstance(request, dict) else {}


def new_place(kind: str, subject: str) -> str:
    """A name for a new widget that is the same each time that its cell is run."""
    request = cell_request()
    about = request.get("metadata", {})
    cell = about.get("cellId") or about.get("colab", {}).get("cell_id", "")
    name = f"{kind}-{sha256(subject.encode(errors='replace')).hexdigest()[:8]}"
    run = request.get("header", {}).get("msg_id")
    _made[run, name] += 1
    return f"{cell}:{name}:{_made[run, name] if run else 1}"


def in_the_notebook(place: str) -> Any:
    """The newest work that the notebook on disk holds for this widget, or None."""
    try:
        path = Path(os.environ["JPY_SESSION_NAME"])  # Jupyter's server sets this for its kernel.
        if path.stat().st_size > MOST_BYTES:
            return None
        found = []
        for cell in json.loads(path.read_bytes())["cells"]:
            found += cell.get("metadata", {}).get("hourglass", {}).values()
            found += [
                each.get("metadata", {}).get("hourglass", {}) for each in cell.get("outputs", [])
            ]
        # Where a cell's id is not known, the rest of the place will do, if it fits only one cell.
        fits = [each for each in found if each.get("place", "").endswith(place)]
        if len({each["place"] for each in fits}) == 1:
            return max(fits, key=lambda each: each["time"])
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        pass  # There is no file, or it is not a notebook. The widget starts afresh.
    return None
