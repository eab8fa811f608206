import io
import json
import zipfile

import pytest

from hourglass.classroom.hand_ins.download import handed_in
from hourglass.classroom.hand_ins.statements import code_cells, dependencies, statements_of
from tests.classroom.hand_in import notebook, write


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("Zoë B/lesson/05_minimax.ipynb", "Zoë B"),
        ("A Pupil_123456_assignsubmission_file_/work.ipynb", "A Pupil"),
        ("A Pupil_123456_assignsubmission_file_05_minimax.ipynb", "A Pupil"),
        ("pupila_LATE_12345_678901_05_minimax-1.ipynb", "pupila"),
        ("Week 2_ap123_attempt_2026-01-02-03-04-05_05_minimax.ipynb", "ap123"),
        ("12345-67890 - A Pupil - Jan 2, 2026 304 PM - work.ipynb", "A Pupil"),
        ("Submitted files/A Pupil/Week 2/Version 2/work.ipynb", "A Pupil"),
        ("Student Work/Working files/A Pupil/Week 2/work.ipynb", "A Pupil"),
        ("A Pupil - Lesson 5.ipynb", "A Pupil"),
        ("pupil_a_05_minimax.ipynb", "pupil a"),
        ("Copy of 05_minimax - A Pupil (1).ipynb.txt", "A Pupil"),
        ("05_minimax (2).IPYNB", ""),
        ("Untitled3.ipynb", ""),
    ],
)
def test_a_name_is_read_from_the_path(path, student, tmp_path):
    clutter = ["__MACOSX/x/._a.ipynb", "b/.ipynb_checkpoints/a.ipynb", ".DS_Store"]
    files = dict.fromkeys([f"class/{name}" for name in [path, "~.ipynb", *clutter]], b"")
    (tmp_path / "all.zip").write_bytes(zipped(files))
    for source in write(tmp_path / "folder", files), tmp_path / "all.zip":
        with handed_in(source) as found:
            assert [(f.student, f.is_notebook) for f in found] == [(student, True), ("", True)]


def test_a_students_own_zip_is_opened(tmp_path):
    inner = zipped({"../work.ipynb": "inside"})
    write(tmp_path, {"all.zip": zipped({"one.zip": inner, "two\\work.ipynb": "beside"})})
    with handed_in(tmp_path / "all.zip") as found:
        assert [(f.student, f.read()) for f in found] == [("one", b"inside"), ("two", b"beside")]
    assert [path.name for path in tmp_path.iterdir()] == ["all.zip"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_opens_however_it_was_saved(encoding):
    cells = [{"cell_type": "markdown"}, {"cell_type": "code", "source": ["a = 'é'\r\n", "b = 2"]}]
    text = json.dumps({"cells": cells}, ensure_ascii=False, indent=1).replace("\n", "\r\n")
    found = statements_of(code_cells(text.encode(encoding)))
    assert [(each.cell, each.code) for each in found] == [(2, "a = 'é'"), (2, "#\nb = 2")]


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
    statements = statements_of(dict(enumerate(cells, 1)))
    assert not any("pip" in each.code for each in statements)
    assert [each.cell for each in dependencies(["bot"], statements)] == [2, 2, 4]


def test_a_folder_for_each_class_is_no_students(tmp_path):
    paths = ["7A/one/w", "7A/two/w", "7B/three/w", "7B/four/w", "five/v1/w", "five/v2/w"]
    with handed_in(write(tmp_path, {f"{path}.ipynb": "" for path in paths})) as found:
        assert [file.student for file in found] == ["one", "two", "four", "three", "five", "five"]
