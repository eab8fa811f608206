"""Finds each student's row in a sheet: by id where there is one, and otherwise by name."""

import re
import unicodedata
from collections import defaultdict
from itertools import pairwise

from hourglass.classroom.gradebook.sheet import MOODLE_ID, Spreadsheet
from hourglass.classroom.hand_ins.student import Student

MOST_WORDS_IN_A_NAME = 8
PRIVATE_IDS = "Moodle", "Brightspace"  # The numbers in their downloads are in no class list.

Index = dict[str, set[int]]  # For each key, the places in `sheet.people` that have it.


def _words(text: str) -> list[str]:
    """With no accents or capitals. A spreadsheet drops the zeros in front of a number."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f")
    words = re.split(r"[\s!-/:-@\[-`{-~’，、・]+", plain.casefold())
    return [word.lstrip("0") or word for word in words if word]


def _key(text: str) -> str:
    return "".join(_words(text))


def _spellings(text: str) -> set[str]:
    """A name may start with any of its words, and an address may be known by its first half."""
    words = _words(text)[:MOST_WORDS_IN_A_NAME]
    turned = {"".join(words[n:] + words[:n]) for n in range(len(words))}
    return {_key(text), _key(text.partition("@")[0])} if "@" in text else turned


class Matcher:
    def __init__(self, sheet: Spreadsheet, students: list[Student]) -> None:
        self.sheet = sheet
        self._anything: Index = defaultdict(set)
        self._platform_ids: Index = defaultdict(set)
        columns = [n for n in range(sheet.known_by) if n != sheet.grade and self._names_people(n)]
        for place, row in enumerate(sheet.people):
            cells = [row[n] for n in columns if sheet.platform != "Moodle" or n]
            for text in [*cells, *(f"{one} {two}" for one, two in pairwise(cells))]:
                for key in _spellings(text) - {""}:
                    self._anything[key].add(place)
            if sheet.platform:
                self._platform_ids[self._platform_id(row)].add(place)
        self._has_their_ids = any(map(self._by_id, students))

    def _names_people(self, column: int) -> bool:
        """A column of numbers does only if no two are alike, as they would be in one of marks."""
        cells = [row[column].strip() for row in self.sheet.people if row[column].strip()]
        return len(set(cells)) == len(cells) or any(c.isalpha() for cell in cells for c in cell)

    def _platform_id(self, row: list[str]) -> str:
        found = MOODLE_ID.fullmatch(row[0].strip()) if self.sheet.platform == "Moodle" else None
        return _key(found[2] if found else row[self.sheet.headings.index("ID")])

    def _by_id(self, student: Student) -> list[set[int]]:
        if student.platform == self.sheet.platform:
            index = self._platform_ids
        else:
            index = {} if student.platform in PRIVATE_IDS else self._anything
        return [index[_key(each)] for each in student.ids if index.get(_key(each))]

    def rows_for(self, student: Student) -> tuple[set[int], bool]:
        """The places that fit, and whether it is sure of them. A group's work has several."""
        by_name, by_id = self._anything.get(_key(student.name), set()), self._by_id(student)
        is_its_own = student.platform == self.sheet.platform
        if self._is_a_moodle_group(student, by_name):
            return by_name, True
        if by_id:
            places = set[int]().union(*by_id)
            is_contradicted = not is_its_own and by_name and not by_name & places
            return places, all(len(each) == 1 for each in by_id) and not is_contradicted
        if student.ids and (self._has_their_ids or is_its_own):
            return set(), True  # A row with their name and another id is somebody else's.
        return by_name, len(by_name) <= 1

    def _is_a_moodle_group(self, student: Student, by_name: set[int]) -> bool:
        """Its name is then in a later column than a person's, and its id may be anybody's."""
        if not (student.platform == self.sheet.platform == "Moodle" and by_name):
            return False
        return all(_key(student.name) not in _spellings(self.sheet.people[n][1]) for n in by_name)
