"""Thirty kernels at once each run lesson 1, then play a game through its board. Linux only."""

import asyncio
import tempfile
import time
from pathlib import Path

import nbformat
import psutil
from nbclient import NotebookClient

from hourglass.classroom.lessons_folder import notebooks
from tests.browser.lab import Lab

STUDENTS = 30
# What the front end sends for each click, for each reply, and for the saved picture.
GAME = """
import logging, os
logged = []
logging.getLogger("hourglass").addFilter(logged.append)
board = hg.play()
display(board)
while not board.position.is_over:
    for kind in "click", "reply", "rest":
        move = (board.position.legal_moves or [""])[0]
        message = {"type": kind, "text": move, "stamp": board._view.state["stamp"]}
        board._view._handle_custom_msg(message, [])
assert not logged
print(os.getpid())
"""


async def student(folder, finished, everyone):
    notebook = nbformat.read(notebooks()[1], 4)
    notebook.cells.append(nbformat.v4.new_code_cell(GAME))
    # Unix sockets, because thirty kernels that start together can pick the same free port.
    client = NotebookClient(notebook, startup_timeout=300, timeout=600)
    client.create_kernel_manager().transport = "ipc"
    client.km.ip = str(Path(tempfile.mkdtemp(dir=folder), "kernel"))
    async with client.async_setup_kernel(cwd=folder, cleanup_kc=True):
        for index, cell in enumerate(notebook.cells):
            await client.async_execute_cell(cell, index)
        finished.append(psutil.Process(int(notebook.cells[-1].outputs[-1].text)))
        await everyone.wait()


async def main(folder):
    finished, everyone, start = [], asyncio.Event(), time.perf_counter()
    students = asyncio.gather(*(student(folder, finished, everyone) for _ in range(STUDENTS)))
    while len(finished) < STUDENTS and not students.done():
        await asyncio.sleep(0.2)
    taken, memory = time.perf_counter() - start, [kernel.memory_full_info() for kernel in finished]
    everyone.set()
    await students
    rss, pss = (
        sum(getattr(m, kind) for m in memory) / len(memory) / 2**20 for kind in ("rss", "pss")
    )
    print(f"{len(finished)} students, no error, {taken:.0f} s")
    print(f"Each kernel: {rss:.0f} MB resident, {pss:.0f} MB with shared pages divided out")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        asyncio.run(main(home))
        lab = Lab(Path(home))
        print(
            "An idle JupyterLab server:"
            f" {psutil.Process(lab.server.pid).memory_info().rss / 2**20:.0f} MB"
        )
        lab.stop()
