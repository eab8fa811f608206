"""How much memory this process holds, by whatever means this computer offers."""

import mmap
import sys
from contextlib import suppress
from importlib import import_module

BYTES_PER_OBJECT = 64


def memory_in_use() -> int:
    """In bytes. Only the difference between two readings means anything."""
    if sys.platform == "emscripten":  # A browser kernel's memory is one array, which grows.
        return int(import_module("pyodide_js")._module.HEAPU8.length)  # noqa: SLF001
    with suppress(OSError), open("/proc/self/statm") as pages:  # Linux
        return int(pages.read().split()[1]) * mmap.PAGESIZE
    if psutil := sys.modules.get("psutil"):  # Jupyter's kernel has loaded it already.
        return int(psutil.Process().memory_info().rss)
    return sys.getallocatedblocks() * BYTES_PER_OBJECT
