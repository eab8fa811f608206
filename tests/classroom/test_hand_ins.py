import json
import tracemalloc

import pytest

from hourglass.classroom.hand_ins.download import handed_in
from hourglass.classroom.hand_ins.notebook_file import code_cells
from hourglass.classroom.hand_ins.statements import dependencies, statements_of
from tests.classroom.hand_in import notebook, write, zipped


def test_zips_are_opened_to_a_stated_depth_and_nothing_is_written_beside_them(tmp_path):
    def nested(depth):
        return zipped({"a.zip": nested(depth - 1)} if depth else {"../work.ipynb": "inside"})

    files = {"one.zip": nested(2), "two\\work.ipynb": "beside", "deep.zip": nested(3), "x.zip": "?"}
    write(tmp_path, {"all.zip": zipped(files)})
    with handed_in(tmp_path / "all.zip") as found:
        assert {str(f.path): f.problem or f.read() for f in found} == {
            "deep.zip/a.zip/a.zip/a.zip": "ZIPs inside ZIPs are opened 3 deep, and it is deeper.",
            "one.zip/a.zip/a.zip/work.ipynb": b"inside",
            "two/work.ipynb": b"beside",
            "x.zip": "This ZIP is empty or damaged.",
        }
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


def test_no_name_in_a_zip_leads_out_of_the_download(tmp_path):
    write(tmp_path, {"all.zip": zipped({"/top/../../work.ipynb": ""})})
    with handed_in(tmp_path / "all.zip") as found:
        assert [str(file.path) for file in found] == ["top/work.ipynb"]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_names_in_a_zip_that_does_not_say_how_they_are_written(encoding, tmp_path):
    name = "Ødé ã/work.ipynb".encode(encoding)
    stand_in = "?" * len(name)
    write(tmp_path, {"all.zip": zipped({stand_in: ""}).replace(stand_in.encode(), name)})
    with handed_in(tmp_path / "all.zip") as (file,):
        assert str(file.path) == "Ødé ã/work.ipynb"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_opens_however_it_was_saved(encoding):
    cells = [{"cell_type": "markdown"}, {"cell_type": "code", "source": ["a = 'é'\r\n", "b = 2"]}]
    text = json.dumps({"cells": cells}, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    found = statements_of(code_cells(text.encode(encoding)))
    assert [each.first_line for each in found] == ["a = 'é'", "b = 2"]


def test_memory_grows_in_step_with_a_cells_length():
    def peak(lines):
        tracemalloc.start()
        statements_of(["x = 1\n" * lines])
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(2000) < 6 * peak(500)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b" ", "empty"),
        (b"%PDF\xff", "not a notebook"),
        (notebook("a")[:20], "cut short"),
        (b"[]", "no list of cells"),
    ],
)
def test_what_is_not_a_notebook_is_named(content, why):
    with pytest.raises(ValueError, match=why):
        code_cells(content)


def test_only_what_a_function_depends_on_is_needed():
    cells = [
        "%pip install something\nimport hourglass as hg\nhg.play()",
        "table = {}\nfor p in range(3):\n    table[p] = 1",
        "position = input()\nprint(table)",
        "@cache\ndef bot(position):\n    return table[position]",
    ]
    statements = statements_of(cells)
    assert [each.cell for each in dependencies(["bot"], statements)] == [1, 1, 3]


@pytest.mark.parametrize(
    ("code", "read"),
    [
        ("result = check(answer)", {"check", "answer"}),
        ("for result in answers: pass", {"answers"}),
        ("result += 1", {"result"}),
        ("result[key] = 1", {"result", "key"}),
        ("del result", {"result"}),
    ],
)
def test_a_name_that_is_only_given_a_new_value_is_not_used(code, read):
    assert statements_of([code])[0].uses == read
