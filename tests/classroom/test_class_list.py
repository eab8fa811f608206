"""Whose each file is. In each download, a path is given with its student, or "" for nobody."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hourglass.classroom.hand_ins.class_list import class_list
from hourglass.classroom.hand_ins.download import handed_in
from tests.classroom.hand_in import CELL, notebook, write, zipped

METADATA = """
submission_5001:
  :submitters:
  - :name: Pupil One
    :sid: '0071'
    :email: one@example.org
  :created_at: 2026-04-26 17:34:00.861687000 Z
"""
TEXTS = {"submission_metadata.yml": METADATA, "05.txt": "Name: Pupil One (p_1)\nAssignment: Lab"}
DOWNLOADS = {
    "Moodle": {
        "Pupil One_101_assignsubmission_file/work.ipynb": "Pupil One",
        "Pupil One_101_assignsubmission_onlinetext/onlinetext.html": "Pupil One",
        ". Pupil_102_assignsubmission_file_/work": ". Pupil",
        "Pupil Three_103_assignsubmission_file_work.pdf": "Pupil Three",
        "Grades.csv": "",
    },
    "Moodle, blind": {
        "Teilnehmer_7_assignsubmission_file/work.ipynb": "Teilnehmer 7",
        "Teilnehmer_8_assignsubmission_file/work.ipynb": "Teilnehmer 8",
    },
    "Canvas": {
        "all/onepupil_LATE_1001_50001_05_minimax-1.ipynb": "onepupil",
        "all/onepupil_1001_50002_helpers.py": "onepupil",
        "all/two_pupil_1002_50003_1_2_work.ipynb": "two_pupil",
        "all/threepupil_1003_text.html": "threepupil",
        "all/rubric.docx": "",
    },
    "Canvas, anonymous": {
        "anon_aB3xZ_50001_work.ipynb": "anon_aB3xZ",
        "LATE_anon_Qr7tY_50002_work.ipynb": "anon_Qr7tY",
    },
    "Blackboard": {
        "Lab_1_p_1_attempt_2026-01-02-03-04-05_work.ipynb": "Pupil One",
        "Lab_1_p_1_attempt_2026-01-02-03-04-05.txt": "Pupil One",
        "Lab_1_q2_尝试_2026-01-02-03-04-06_work.ipynb": "q2",
    },
    "Brightspace": {
        "12345-67890 - Pupil One-Two - Jan 2, 2026 304 PM/work.ipynb": "Pupil One-Two",
        "12345-67890 - Pupil One-Two - Jan 3, 2026 304 PM/work.ipynb": "Pupil One-Two",
        "12346-67890 - Pupil Three - 2 janv. 2026 1504 - work.ipynb": "Pupil Three",
        "index.html": "",
    },
    "Teams": {
        "Übermittelte Dateien/Pupil One/Übung/Version 1/work.ipynb": "Pupil One",
        "Übermittelte Dateien/Pupil One/Übung/Version 2/work.ipynb": "Pupil One",
        "Arbeitsdateien/Pupil One/Übung/work.ipynb": "Pupil One",
        "Arbeitsdateien/Pupil Two/Übung/work.ipynb": "Pupil Two",
    },
    "Google Classroom": {
        "Computing/Lab/My Pupil - Lesson 5.ipynb": "My Pupil",
        "Computing/Lab/My Pupil - helpers.py": "My Pupil",
        "Computing/Lab/Copy of 05_minimax - Pupil Two (1).ipynb.txt": "Pupil Two",
        "Computing/Lab/pupil_three_05_minimax.ipynb": "pupil three",
        "Computing/Lab/00_python-Copy1.ipynb": "",
        "Computing/Lab/05_minimax (2).IPYNB": "",
        "Computing/Lab/Untitled3.ipynb": "",
    },
    "Gradescope": {
        "assignment_9_export/submission_5001/work.ipynb": "Pupil One",
        "assignment_9_export/submission_5002/work.ipynb": "submission_5002",
        "assignment_9_export/submission_metadata.yml": "",
    },
    "GitHub Classroom": {
        "intro-submissions/intro-pupil-one/notebooks/work.ipynb": "pupil-one",
        "intro-submissions/intro-pupil-two/README.md": "pupil-two",
    },
    "parent folders": {
        "2026-27 - Year 10 - Computing/One/lesson1_20261201_1430_final.ipynb": "One",
        "2026-27 - Year 10 - Computing/Two/old/work.ipynb": "Two",
        "2026-27 - Year 10 - Computing/Two/new/work.ipynb": "Two",
        "2026-27 - Year 10 - Computing/Late/Three/work.ipynb": "Three",
        "2026-27 - Year 10 - Computing/Four/.ipynb_checkpoints/work-checkpoint.ipynb": "Four",
        "2026-27 - Year 10 - Computing/register.xlsx": "",
    },
    "a shared first name": {f"Pupil {n} - Lesson 1.ipynb": f"Pupil {n}" for n in ("A", "Bb", "Cc")},
    "one student's project": {
        "One/a.ipynb": "One",
        "One/other.ipynb": "One",
        "One/mine/cells.py": "One",
        "One/tables/a.csv": "One",
    },
    "classes": {
        "7A/One/work.ipynb": "One",
        "7A/Pat/work.ipynb": "Pat",
        "7A/register.xlsx": "",
        "Year 8/Set 1/Three/work.ipynb": "Three",
        "Four/v1/work.ipynb": "Four",
        "Four/v2/work.ipynb": "Four",
    },
    "teams of students": {
        "Computing/Group 1/a.ipynb": "Group 1",
        "Computing/Group 2/a.ipynb": "Group 2",
    },
    "weeks": {
        "Week 1/One/01_play.ipynb": "One",
        "Week 2/One/02_hot_cells.ipynb": "One",
        "Week 2/Two/02_hot_cells.ipynb": "Two",
    },
    "classes of loose files": {
        "7A/Pupil One - 01_play.ipynb": "Pupil One",
        "7A/Pupil Two - 01_play.ipynb": "Pupil Two",
        "7B/Pupil Three - 01_play.ipynb": "Pupil Three",
    },
}


def found_in(paths, folder, level=None):
    files = {path: TEXTS.get(path[-6:]) or TEXTS.get(path.split("/")[-1]) or "x" for path in paths}
    files |= {path: notebook(CELL) for path in paths if path.endswith("/work")}
    clutter = dict.fromkeys(["__MACOSX/x/._a.ipynb", ".DS_Store", "b/.git/a.ipynb"], "")
    with handed_in(write(folder, {"all.zip": zipped(files | clutter)}) / "all.zip") as found:
        return class_list(found, level)


def owners(found):
    pairs = [(str(f.path), s.name) for s in found.students if s.name for f in s.files]
    return sorted(pairs + [(str(file.path), "") for file in found.unassigned])


@pytest.mark.parametrize("download", DOWNLOADS)
def test_each_file_has_its_student(download, tmp_path):
    found = found_in(DOWNLOADS[download], tmp_path)
    assert owners(found) == sorted(DOWNLOADS[download].items())
    assert not found.doubts and not any(student.shares_a_name for student in found.students)


@pytest.mark.parametrize(
    "paths",
    [
        ["Pupil One_1_assignsubmission_file/a.ipynb", "Pupil One_2_assignsubmission_file/a.ipynb"],
        ["onepupil_1_51_a.ipynb", "onepupil_2_52_a.ipynb"],
        ["7A/One/a.ipynb", "7B/One/a.ipynb"],
        ["Lab 1/One/01_play.ipynb", "Lab 2/One/01_play.ipynb"],
        ["Pupil One - 01_play.ipynb", "Pupil One - 01_play (1).ipynb"],
    ],
)
def test_two_of_one_name_stay_apart(paths, tmp_path):
    one, two = found_in(paths, tmp_path).students
    assert one.name == two.name and one.label != two.label


def test_a_doubt_says_how_to_settle_it(tmp_path):
    paths = ["x/One/alt/a.ipynb", "x/One/neu/a.ipynb", "x/Two/a.ipynb", "x/Three/a.ipynb"]
    found = found_in(paths, tmp_path)
    assert len(found.students) == 4 and "student-level option to 2" in found.doubts[0]
    found = found_in(paths, tmp_path, level=2)
    assert [s.name for s in found.students] == ["One", "Three", "Two"] and not found.doubts


@pytest.mark.parametrize(
    ("paths", "names"),
    [
        (["Computing/One/old/a.ipynb", "Computing/One/new/a.ipynb"], ["One"]),
        (["9A/work_1/a.ipynb", "9A/work_2/a.ipynb"], ["9A/work_1", "9A/work_2"]),
    ],
)
def test_a_lone_folder_of_folders_is_always_queried(paths, names, tmp_path):
    found = found_in(paths, tmp_path)
    assert [s.name for s in found.students] == names and "student-level option" in found.doubts[0]


def test_a_private_copy_has_the_original_names(tmp_path):
    paths = ["one_1_51_a.ipynb", "one_1_52_helpers-1.py", "two_2_53_a.ipynb", "two_2_54_mine.py"]
    student = found_in(paths, tmp_path).students[0]
    copy = student.private_copy(student.to_be_marked()[0])
    assert sorted(map(str, copy)) == ["a.ipynb", "helpers-1.py", "helpers.py"]


PARTS = ["One", "Two", "7A", "old", "Version 1", "Lab 1", "x_1_assignsubmission_file", "12", "a-b"]
NAMES = ["a.ipynb", "One - 01_play.ipynb", "b.py", "c.pdf", "one_1_2_a.ipynb", "(1).ipynb"]
PATHS = st.builds(
    lambda folders, name: "/".join([*folders, name]),
    st.lists(st.sampled_from([*PARTS, ".ipynb_checkpoints"]), max_size=4),
    st.sampled_from(NAMES),
)


@given(st.lists(PATHS, min_size=1, max_size=8, unique=True))
def test_every_file_is_one_students_or_is_listed_as_nobodys(tmp_path_factory, paths):
    found = found_in(paths, tmp_path_factory.mktemp("download"))
    assert [path for path, _ in owners(found)] == sorted(paths)
    marked = {file for student in found.students for file in student.to_be_marked()}
    assert all(file in marked for file in found.unassigned if file.is_work)


def corrected(tmp_path, paths, names):
    files = {path: notebook(CELL) if path.endswith(".ipynb") else "" for path in paths}
    with handed_in(write(tmp_path, files)) as found:
        students = class_list(found, names=names).students
        return {s.label: (s.ids, sorted(file.path.name for file in s.files)) for s in students}


def test_the_teacher_renames_joins_parts_and_leaves_out(tmp_path):
    ada, bo = (f"{who}_assignsubmission_file/" for who in ("Ada Lee_11", "Bo Ng_12"))
    paths = [f"{ada}a.ipynb", f"{ada}help.py", f"{bo}b.ipynb", f"{bo}c.ipynb", "05_minimax.ipynb"]
    as_found = {"Bo Ng": (("12",), ["b.ipynb", "c.ipynb"])}
    renamed = corrected(tmp_path, paths, {paths[0]: " Ada  Li ", paths[4]: None, paths[2]: ""})
    assert renamed == as_found | {"Ada Li": (("11",), ["a.ipynb", "help.py"])}
    assert corrected(tmp_path, paths, {paths[4]: "ada lee", paths[3]: "Cy"}) == {
        "Ada Lee": (("11",), ["05_minimax.ipynb", "a.ipynb", "help.py"]),
        "Bo Ng": (("12",), ["b.ipynb"]),
        "Cy": ((), ["c.ipynb"]),
    }
    assert corrected(tmp_path, paths, {paths[0]: None, paths[4]: None}) == as_found
    with handed_in(tmp_path) as files:
        assert "no file called nothing" in class_list(files, names={"nothing": "Ada"}).doubts[0]


def test_twins_are_joined_only_when_the_teacher_says_so(tmp_path):
    paths = ["Ada Lee - Lesson 5.ipynb", "Ada Lee - Lesson 5 (1).ipynb", "Bo Ng - Lesson 5.ipynb"]
    assert len(corrected(tmp_path, paths, {})) == 3
    joined = corrected(tmp_path, paths, dict.fromkeys(paths[:2], "Ada Lee"))
    assert joined["Ada Lee"] == ((), sorted(paths[:2])) and len(joined) == 2


@pytest.mark.parametrize(
    ("authors", "name"),
    [('[{"name": " Zoë  Li"}]', "Zoë Li"), ('[{"name": 3}]', ""), ("[]", ""), ("null", "")],
)
def test_a_renamed_download_is_known_by_the_name_inside_it(tmp_path, authors, name):
    content = notebook(CELL).decode()[:-1] + f', "metadata": {{"authors": {authors}}}}}'
    with handed_in(write(tmp_path, {"homework.ipynb": content})) as files:
        assert [student.name for student in class_list(files).students] == [name]
