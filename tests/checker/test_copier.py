# ruff: noqa: E501
import sys

import pytest

from hourglass.checker.programs.copier import Copier
from tests.checker.student_programs.corpus import cell

COUNTERS = {
    "closure": "def make():\n n = 0\n def f():\n  nonlocal n\n  n += 1\n  return n\n return f\nf = make()",
    "default": "def f(seen=[]):\n seen.append(0)\n return len(seen)",
    "attribute": "def f():\n f.n += 1\n return f.n\nf.n = 0",
    "class": "class A:\n n = 0\n @classmethod\n def f(cls):\n  A.n += 1\n  return cls.n\nf = A.f",
    "slots": "class A:\n __slots__ = ('n',)\n def __call__(s):\n  s.n += 1\n  return s.n\nf = A(); f.n = 0",
    "super": "class A:\n def f(s):\n  s.n += 1\n  return s.n\nclass B(A):\n n = 0\n def f(s):\n  return super().f()\nf = B().f",
    "dataclass": "import dataclasses\n@dataclasses.dataclass\nclass A:\n n: int = 0\na = A()\ndef f():\n a.n += 1\n return a.n * isinstance(a, A)",
    "named tuple": "from collections import namedtuple\nA = namedtuple('A', 'seen')\na = A([])\ndef f():\n a.seen.append(A(0))\n return len(a.seen)",
    "partial": "from functools import partial\nf = partial(lambda s: s.add(len(s)) or len(s), set())",
    "defaultdict": "from collections import defaultdict\nd = defaultdict(list)\nd[0]\ndef f():\n d[0].append(0)\n return len(d[0])",
}  # fmt: skip


@pytest.mark.parametrize("style", COUNTERS)
def test_a_copy_keeps_its_own_count(style):
    function = cell(COUNTERS[style])["f"]
    twin = Copier().copy_all(function)
    assert [twin(), twin(), function()] == [1, 2, 1]


def test_a_students_module_is_copied(tmp_path, monkeypatch):
    (tmp_path / "my_counter.py").write_text("n = 0\ndef f():\n global n\n n += 1\n return n\n")
    monkeypatch.syspath_prepend(tmp_path)
    function = cell("import my_counter\nf = lambda: my_counter.f()")["f"]
    del sys.modules["my_counter"]
    twin = Copier().copy_all(function)
    assert [twin(), twin(), function()] == [1, 2, 1]
