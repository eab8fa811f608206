"""Each lesson's Run All with its solutions, on one core, from starting the kernel. Linux only."""

import os
import tempfile
from functools import partial

import nbformat
from nbclient import NotebookClient

from hourglass.classroom.lessons_folder import notebooks
from tests.test_lessons import with_solutions

from .timing import seconds

PEAK = "import resource; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024)"

if __name__ == "__main__":
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for path in notebooks():
        notebook = nbformat.read(path, 4)
        with_solutions(notebook)
        notebook.cells.append(nbformat.v4.new_code_cell(PEAK))
        with tempfile.TemporaryDirectory() as folder:
            taken = seconds(partial(NotebookClient(notebook).execute, cwd=folder))
        print(
            f"{path.stem}: {taken:.1f} s, {notebook.cells[-1].outputs[0].text.strip()} MB",
            flush=True,
        )
