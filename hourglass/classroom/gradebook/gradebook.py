"""Fills in a teacher's own sheet, and says what it could not be sure of."""

import re
from collections import Counter
from html import escape
from pathlib import Path

from hourglass.classroom.gradebook.matching import Matcher
from hourglass.classroom.gradebook.sheet import Spreadsheet, number_in
from hourglass.classroom.hand_ins.student import Student

COMMENT_START = "Automatic check: "  # What follows it in a comment is replaced on the next run.
CELLS_IN_A_LABEL = 2
EXCUSED = re.compile(r"ex|excused|exempt(ed)?|n/a", re.I)


class Gradebook:
    """`mismatches` lists whoever is on one side only, or could be more than one person."""

    def __init__(self, path: Path, column: str | None, students: list[Student]) -> None:
        self._sheet = sheet = Spreadsheet(path, column)
        matcher = Matcher(sheet, students)
        fits = {student: matcher.rows_for(student) for student in students if student.name}
        claims = Counter(place for places, _ in fits.values() for place in places)
        if not claims:
            examples = [self._label(row) for row in sheet.people[:1]] + [s.label for s in students]
            raise ValueError(
                f"Nobody in {path} is in the download, by id, e-mail or name. It starts with"
                f" {examples[0]}, and the download with {examples[1]}. Is it for this assignment?"
            )
        self._rows = {
            student: [sheet.people[place] for place in sorted(places)]
            for student, (places, is_sure) in fits.items()
            if is_sure and all(claims[place] == 1 for place in places)
        }
        lists = {
            "Handed in, but not in the gradebook": [s.label for s in fits if not fits[s][0]],
            "Left as they were, as it is not sure which row is theirs. Enter these by hand": [
                student.label for student in fits if student not in self._rows
            ],
            "In the gradebook, with nothing handed in": [
                self._label(row) for place, row in enumerate(sheet.people) if not claims[place]
            ],
        }
        self.mismatches = [f"{said}: {'; '.join(who)}." for said, who in lists.items() if who]
        if not sheet.is_unicode:
            self.mismatches.append(
                f"{path.name} is not UTF-8, so it was read as western European. If its letters"
                " look wrong in gradebook.csv, save it as “CSV UTF-8” and run this again."
            )
        if sheet.has_gained_a_column:
            self.mismatches.append(
                f"The grades go in a new column, “{sheet.headings[sheet.grade]}”. To fill in one"
                f" that {path.name} has, set the column option to its heading."
            )
        if not sheet.most:
            self.mismatches.append(f"{path.name} gives no maximum, so the grades are not scaled.")

    def _label(self, row: list[str]) -> str:
        return " ".join([cell.strip() for cell in row if cell.strip()][:CELLS_IN_A_LABEL])

    def enter(self, student: Student, earned: float | None, most: float, comment: str) -> list[str]:
        """It returns anything that the teacher should know."""
        sheet, said = self._sheet, []
        for row in self._rows.get(student, []):
            old = row[sheet.grade].strip()
            if earned is None:
                said.append(f"{student.label} has no grade, as their work on this was not marked.")
            elif EXCUSED.fullmatch(old):
                said.append(f"{student.label}'s grade was left as “{old}”.")
            else:
                row[sheet.grade] = new = sheet.grade_for(earned, most)
                if number_in(old) not in (None, number_in(new)):
                    said.append(f"{student.label}'s grade was {old}, and is now {new}.")
                if sheet.comment is not None:
                    own_words = row[sheet.comment].partition(COMMENT_START)[0].rstrip()
                    ours = COMMENT_START + escape(comment, quote=False)
                    row[sheet.comment] = f"{own_words} {ours}".lstrip()
        return said

    def write(self, target: Path) -> None:
        self._sheet.write(target)
