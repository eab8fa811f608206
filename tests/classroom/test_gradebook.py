import csv
import io
import json
import zipfile

import pytest

from hourglass.classroom.gradebook.gradebook import Gradebook
from hourglass.classroom.hand_ins.student import Student
from tests.classroom.hand_in import CELL, GAME, SET_UP, notebook, write

ENGLISH = (
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed,"
    "Last modified (submission),Last modified (grade),Feedback comments"
)
GERMAN = (
    "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann"
    " geändert werden,Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar"
)
MOODLE = f"""{ENGLISH}
Participant 101,Pupil Oné,a@example.org,Submitted,Reds,,100.00,Yes,"Monday, 1 June",-,
Participant 102,Pupil Oné,b@example.org,Submitted,Blues,,100.00,Yes,-,-,See me. Automatic check: 0
Participant 103,Pupil Three,c@example.org,No submission,Blues,,100.00,Yes,-,-,=kept
"""
CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Lab 0 (71),Lab 1 (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,20.00,10.00,(read only)
"One, Pupil",1001,1002,p1,A,,7.00,70
"One, Pupil",1002,0071,p2,A,EX,,
"Student, Test",1003,,t,A,,,
"""
TWO_OF_ONE_NAME = [Student("Pupil Oné", (n,), "Moodle") for n in ("101", "102")]


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=separator))


def saved_again(text, separator, encoding):
    again = io.StringIO()
    csv.writer(again, delimiter=separator).writerows(rows_of(text))
    return again.getvalue().encode(encoding)


def filled(folder, sheet, students, column=None, separator=","):
    """Each student earns one more point of 8 than the one before."""
    book = Gradebook(write(folder, {"in.csv": sheet}) / "in.csv", column, students)
    said = [n for p, s in enumerate(students, 1) for n in book.enter(s, p, 8, f"{p} of 8.")]
    book.write(folder / "out.csv")
    rows = rows_of((folder / "out.csv").read_text("utf-8"), separator)
    return rows, " ".join(book.mismatches + said)


@pytest.mark.parametrize(
    "form", [(",", "utf-8"), (",", "utf-8-sig"), (";", "cp1252"), ("\t", "utf-16")]
)
def test_moodles_worksheet_however_it_was_saved(form, tmp_path):
    rows, said = filled(tmp_path, saved_again(MOODLE, *form), TWO_OF_ONE_NAME)
    expected = rows_of(MOODLE)
    expected[1][5], expected[1][10] = "12.50", "Automatic check: 1 of 8."
    expected[2][5], expected[2][10] = "25.00", "See me. Automatic check: 2 of 8."
    assert rows == expected
    assert said.startswith("In the gradebook, with nothing handed in: Participant 103 Pupil Three.")
    assert ("is not UTF-8" in said) == (form[1] == "cp1252")


@pytest.mark.parametrize(("most", "grade"), [('"20,00"', "2,50"), ("20", "2.50")])
def test_in_another_language(most, grade, tmp_path):
    german = MOODLE.replace(ENGLISH, GERMAN).replace("Participant ", "Teilnehmer/in")
    assert filled(tmp_path, german.replace("100.00", most), TWO_OF_ONE_NAME)[0][1][5] == grade


def test_a_moodle_groups_id_is_not_a_students(tmp_path):
    rows, _ = filled(tmp_path, MOODLE, [Student("Blues", ("101",), "Moodle")])
    assert [row[5] for row in rows[1:]] == ["", "12.50", "12.50"]


def test_a_name_does_not_stand_in_for_an_id(tmp_path):
    students = [TWO_OF_ONE_NAME[0], Student("Pupil Three", ("999",), "Moodle")]
    rows, said = filled(tmp_path, MOODLE, students)
    assert rows[3][5] == "" and "Handed in, but not in the gradebook: Pupil Three" in said


def test_canvass_export(tmp_path):
    students = [Student("onepupil", (n,), "Canvas") for n in ("1002", "1001")]
    rows, said = filled(tmp_path, CANVAS, students, " lab  1")
    expected = rows_of(CANVAS)
    expected[3][6], expected[4][6] = "2.50", "1.25"
    assert rows == expected and "was 7.00, and is now 2.50" in said
    rows, said = filled(tmp_path, CANVAS, students, "Lab 0")
    assert [row[5] for row in rows[3:]] == ["5.00", "EX", ""] and "left as “EX”" in said


@pytest.mark.parametrize(
    ("sheet", "student"),
    [
        ("Surname,First name,Quiz\nO'Pupil,Zoë,1\nOther,Pupil,1", Student("zoe opupil")),
        ('Name\n"O\'Pupil, Zoë"\nOther', Student("opupilzoe", ("1001",), "Canvas")),
        ("Year 10\nNo,E-mail\n1,Z.Pupil@example.org\n2,b@example.org", Student("z_pupil")),
        ("Id,Name\n71,Pupil\n72,Pupil", Student("Pupil", ("0071",), "Gradescope")),
        ("No,Name\n2,Pupil One\n1,Other", Student("Pupil One", ("1",), "Moodle")),
        ("Id,Name\n#2,Pupil One\n#1,Other", Student("Pupil One", ("1",), "Brightspace")),
    ],
)
def test_any_other_list_gains_a_column(sheet, student, tmp_path):
    rows, _ = filled(tmp_path, sheet, [student], "Lab 0")
    assert [row[-1] for row in rows[-3:]] == ["Lab 0", "1", ""]
    assert [row[:-1] for row in rows[-3:]] == rows_of(sheet)[-3:]


def test_blackboards_column_is_filled_and_scaled(tmp_path):
    sheet = "Last Name,Username,Lab 0 [Total Pts: 40 Score] |574283\nOne,p1,\nTwo,p2,Needs Grading"
    rows, _ = filled(tmp_path, sheet, [Student("Pupil Two", ("p2",), "Blackboard")], "Lab 0")
    assert [row[2:] for row in rows[1:]] == [[""], ["5.00"]]


def test_an_id_that_the_name_contradicts_is_left_blank(tmp_path):
    rows, said = filled(tmp_path, "No,Name\n1,Two\n2,One", [Student("one", ("1",), "Canvas")])
    assert [row[2] for row in rows[1:]] == ["", ""] and "Enter these by hand: one" in said


def test_a_name_that_fits_two_is_left_blank(tmp_path):
    students = [Student("Pupil One"), Student("Two"), Student("Two"), Student("Three")]
    sheet = "Name;Set\nPupil One;A\nPupil One;B\nTwo;A\nThree;A"
    rows, said = filled(tmp_path, sheet, students, separator=";")
    assert [row[2] for row in rows] == [
        "Hourglass mark",
        "",
        "",
        "",
        "4",
    ] and "Pupil One; Two; Two" in said


@pytest.mark.parametrize(
    ("sheet", "column", "cause"),
    [
        (CANVAS, None, "several assignments. Set the column option to one of “Lab 0 .71.” and"),
        (CANVAS, "Lab 2", "no assignment called “Lab 2”"),
        (CANVAS.replace("20.00", "0.00"), "Lab 0", "worth no points"),
        (MOODLE.replace("100.00", "Fail Pass"), None, "Point, not Scale"),
        (MOODLE.replace("Participant 1", "Participant 2"), None, "Is it for this assignment"),
        (b"PK\x03\x04", None, "Save it as “CSV UTF-8”"),
        ("", None, "no students"),
        (ENGLISH, None, "no students"),
    ],
)
def test_a_sheet_that_cannot_be_used_is_refused_with_the_cause(sheet, column, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        filled(tmp_path, sheet, TWO_OF_ONE_NAME, column)


def test_from_moodle_and_back(run, tmp_path):
    files = {
        "in/Pupil Oné_101_assignsubmission_file/a.ipynb": notebook(SET_UP, CELL),
        "in/Pupil Oné_101_assignsubmission_file/b.ipynb": notebook(SET_UP, GAME),
        "in/Pupil Oné_102_assignsubmission_file_a.ipynb": notebook(SET_UP, CELL),
        "in/Pupil Three_103_assignsubmission_file/a.pdf": "%PDF",
    }
    write(tmp_path, files | {"sheet.csv": MOODLE})
    out = tmp_path / "out"
    code, said = run("mark", tmp_path / "in", "--out", out, "--gradebook", tmp_path / "sheet.csv")
    assert code == 0 and said.index("Pupil Oné (102): a.ipynb") < said.index("Marking")
    rows = rows_of((out / "gradebook.csv").read_text("utf-8"))
    assert [row[5] for row in rows[1:]] == ["50.00", "25.00", ""]
    assert rows[1][10] == "Automatic check: 2 of 4. Not passed: A draw; Your first bot."
    assert "Pupil Three has no grade" in (out / "class.html").read_text("utf-8")
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        pages = {name: archive.read(name).decode() for name in archive.namelist()}
    folders = "Pupil Oné_101", "Pupil Oné_102", "Pupil Three_103"
    assert list(pages) == [f"{each}_assignsubmission_file/feedback.html" for each in folders]
    assert ["b.ipynb" in page for page in pages.values()] == [True, False, False]


def test_feedback_for_canvas_opens_under_the_name_that_was_handed_in(run, tmp_path):
    write(tmp_path, {"in/onepupil_LATE_1001_51_a.ipynb": notebook(SET_UP, CELL)})
    assert run("mark", tmp_path / "in", "--out", tmp_path / "out")[0] == 0
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        (cell,) = json.loads(archive.read("onepupil_LATE_1001_51_a.ipynb"))["cells"]
    assert "Win in one: 1 of 1" in cell["source"]
