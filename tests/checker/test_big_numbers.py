"""An edit that the checker tries must not start a sum that nothing can stop."""

import pytest

from hourglass.checker.programs.program import Program
from hourglass.checker.programs.source import Change
from hourglass.runner.fault import Fault
from hourglass.runner.runner import Runner
from tests.checker.student_programs.corpus import cell

PROGRAMS = [
    "def value():\n    size = 3\n    return 2 ** size",
    "def value():\n    size = 3\n    return pow(2, size)",
    "def value():\n    size = 3\n    return 1 << size",
    "def value():\n    size = 3\n    return sum(2**each for each in [size])",
    "def weight(size):\n    return 2 ** size\ndef value():\n    return weight(3)",
    "WIN = 2 ** 3\ndef value():\n    return WIN",
    "def value():\n    size = 2\n    size **= 3\n    return size",
    "def value():\n    sizes = [1]\n    sizes[0] <<= 3\n    return sizes[0]",
    "def value(size=2 ** 3):\n    return size",
]


def with_the_3_changed(code, number):
    program = Program(cell(code)["value"], Runner())
    (place,) = [place for place, piece in enumerate(program.pieces) if "3" in piece.text]
    start = program.pieces[place].text.index("3")
    return program.changed(place, [Change(start, start + 1, str(number))])


@pytest.mark.parametrize("code", PROGRAMS)
def test_an_edit_gets_a_small_power_and_is_refused_a_vast_one(code):
    assert with_the_3_changed(code, 20).start()() == 2**20
    with pytest.raises((Fault, OverflowError), match="too big"):
        with_the_3_changed(code, 1_000_000).start()()


def test_a_students_own_program_is_run_as_it_is():
    code = PROGRAMS[0].replace("3", "1_000_000")
    assert Program(cell(code)["value"], Runner()).start()() == 2**1_000_000
