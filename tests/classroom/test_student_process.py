import ast
import os
import signal
import subprocess
import sys
import time
import warnings
from contextlib import contextmanager
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from hourglass.classroom import machine
from hourglass.classroom.hand_ins.process_pool import ProcessPool
from hourglass.classroom.hand_ins.statements import statements_of
from hourglass.classroom.marking import recorder
from hourglass.runner.fault import Fault
from tests.classroom.hand_in import CELL, SET_UP, marks_in, notebook, write, zipped

ENDLESS = "open('pid', 'w').close()\nsum(range(10**15))"


def test_a_students_file_can_be_imported_but_replaces_no_part_of_the_kit():
    files = {"mine.py": "answer = 7", "hourglass.py": "1 / 0", "IPython.py": "1 / 0"}
    with ProcessPool(1) as pool:
        python = pool.start(partial(write, files=files), recorder.set_up, 500)
        code = "assert __import__('hourglass').HOURGLASS and __import__('mine').answer == 7"
        assert python.ask(partial(recorder.run, code, []), 600)[1] == ""
    assert not python.is_alive and not python.folder.exists()


def test_jobs_and_judges_parse_one_at_a_time(monkeypatch):
    """Two at once could end the marking with a SystemError, or leave all warnings silenced."""
    parse, at_work, overlaps, filters = ast.parse, [], [], list(warnings.filters)

    def slow_parse(code):
        at_work.append(code)
        time.sleep(0.02)  # So that any other thread gets a turn.
        overlaps.append(len(at_work) - 1)
        at_work.remove(code)
        return parse(code)

    def job(number):
        if number % 3:
            return statements_of([f"x = {number}"])
        with pool.judging:
            return ast.parse(f"x = {number}")

    with ProcessPool(3) as pool, monkeypatch.context() as patch:
        patch.setattr(ast, "parse", slow_parse)
        pool.each(job, range(9), "Parsing")
    assert overlaps == [0] * 9 and warnings.filters == filters


def test_a_crash_is_seen_though_a_child_process_lives_on():
    code = (
        "if 1:\n import os, time\n if os.fork(): os._exit(0)\n while os.listdir(): time.sleep(0.05)"
    )
    with ProcessPool(1) as pool, pytest.raises(Fault, match="crashed"):
        python = pool.start(partial(write, files={"alive": ""}), recorder.set_up, 500)
        python.ask(partial(recorder.run, code, []), 600)


@contextmanager
def marking(tmp_path):
    """The command, at a point when it has marked Ann, and Bo's statement is running for ever."""
    works = {"Ann/a.ipynb": notebook(SET_UP, CELL), "Bo/a.ipynb": notebook(SET_UP, ENDLESS, CELL)}
    write(tmp_path, {"in.zip": zipped(works), "scratch/.keep": ""})
    words = ["mark", "in.zip", "--out", "out", "--jobs", "1", "--seconds", "6000"]
    with subprocess.Popen(
        [sys.executable, "-m", "hourglass", *words],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path / "scratch")},
        # A job in the background ignores it.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as teacher:
        wait_until(lambda: any(tmp_path.glob("scratch/*/*/work/pid")) or teacher.poll())
        (note,) = tmp_path.glob("scratch/*/*.running")
        try:
            yield teacher, psutil.Process(int(note.stem))
        finally:
            teacher.kill()


def wait_until(is_so):
    for _ in range(12_000):
        if is_so():
            return
        time.sleep(0.05)
    pytest.fail("It never happened.")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_command_that_is_killed_leaves_no_process_and_no_folder(tmp_path):
    with marking(tmp_path) as (teacher, student):
        teacher.kill()
    wait_until(lambda: has_ended(student) and not any(tmp_path.glob("scratch/hg*")))


def test_a_run_that_is_interrupted_stores_nothing_more_and_goes_on_next_time(tmp_path, run):
    with marking(tmp_path) as (teacher, student):
        student.send_signal(signal.SIGINT)  # On Windows, it hears Ctrl-C too, and perhaps first.
        teacher.send_signal(signal.SIGINT)
        assert "go on from here" in teacher.communicate()[0].decode()
    (anns,) = tmp_path.glob("out/.marked/[0-9a-f][0-9a-f]*.json")
    stored_at = anns.stat().st_mtime_ns
    assert has_ended(student) and not any(tmp_path.glob("scratch/hg*"))

    works = {"Ann/a.ipynb": notebook(SET_UP, CELL), "Bo/a.ipynb": notebook(SET_UP, "", CELL)}
    write(tmp_path, {"in.zip": zipped(works)})
    run("mark", tmp_path / "in.zip", "--out", tmp_path / "out", "--seconds", 6000)
    assert [row["total"] for row in marks_in(tmp_path / "out").values()] == ["1", "1"]
    assert anns.stat().st_mtime_ns == stored_at


def test_an_interrupt_of_the_hand_in_alone_does_nothing():
    code = "if 1:\n import signal\n signal.raise_signal(signal.SIGINT)"
    with ProcessPool(1) as pool:
        python = pool.start(str, recorder.set_up, 500)
        assert python.ask(partial(recorder.run, code, []), 600) == [0, ""]


@pytest.mark.parametrize(
    ("limits", "jobs"),
    [
        ({}, 16),
        ({"hub/cpu.max": "max 100000", "hub/ann/memory.max": "max"}, 16),
        ({"hub/ann/cpu.max": "300000 100000"}, 3),
        ({"cpu.max": "50000 100000"}, 1),
        ({"hub/memory.max": str(2**30)}, 2),
    ],
)
def test_the_jobs_fit_the_container(limits, jobs, tmp_path, monkeypatch):
    write(tmp_path, limits | {"own": "0::/hub/ann\n"})
    monkeypatch.setattr(machine, "GROUPS", tmp_path)
    monkeypatch.setattr(machine, "OWN_GROUPS", tmp_path / "own")
    monkeypatch.setattr(machine, "_memory_held", lambda: 0)
    monkeypatch.setattr("os.cpu_count", lambda: 64)
    monkeypatch.setattr("os.sched_getaffinity", lambda process: range(16), raising=False)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(available=2**40))
    assert machine.usual_jobs() == jobs
