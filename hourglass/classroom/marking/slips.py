"""The slips that stop an answer from being checked at all, and what to do about each."""

import re
from typing import NamedTuple

from hourglass.classroom.hand_ins.statements import Statement
from hourglass.classroom.marking.causes import defined_too_late

A_CELL = r"(?:[A-Za-z]\d|[A-DOXox])"  # Or a side, or one of a question's choices.
BARE_CELLS = re.compile(rf"[=(\[,]\s*{A_CELL}[ -]+{A_CELL}\b")


class Slip(NamedTuple):
    title: str
    advice: str


NO_QUOTES = Slip(
    "Missing quotes",
    'Put straight quotes round the names of cells, like this: "T1 B1 T4". Without them, Python'
    " takes each name for a piece of code. Then run the box again.",
)
SYNTAX_ERROR = Slip(
    "A syntax error",
    "Python could not read a line, so nothing in its box ran. Look at that line and the one above"
    " for a missing bracket, quote or colon, for the wrong number of spaces at the start, or for a"
    " symbol that was pasted in. Then run the box again.",
)
OUT_OF_ORDER = Slip(
    "Code in the wrong order",
    "Marking runs the boxes from the top, so a function must be above the code that needs it."
    " Move it up. Then choose Kernel, and Restart Kernel and Run All Cells.",
)
OTHER_ERROR = Slip(
    "An error before the check",
    "Change that code, or the code above that it relies on. Then choose Kernel, and Restart Kernel"
    " and Run All Cells. Every box should run with no error, and without waiting for you.",
)
NOT_TRIED = Slip(
    "An exercise was not tried",
    "Answer it on its board. Or if it has three dots, put your answer in their place, and run the"
    " box. If you are stuck, give your best guess, and then press Hint.",
)
NOT_OPENED = Slip(
    "A file could not be marked",
    "Open your lesson, check that your answers are there, and download it again. Hand in that new"
    " file, whose name should end in .ipynb.",
)
BY_TITLE = {each.title: each for each in (NO_QUOTES, SYNTAX_ERROR, OUT_OF_ORDER, OTHER_ERROR)}


def slip_in(number: int, statements: list[Statement], fault: str) -> tuple[Slip, str]:
    """For a statement that failed: its slip, and words for it."""
    statement = statements[number]
    line, made = statement.unread_line, {name for each in statements for name in each.makes}
    unknown = sorted(x for x in statement.uses if x not in made and re.fullmatch(A_CELL, x))
    if line and (BARE_CELLS.search(line) or re.search("[“”‘’]", line)):
        return NO_QUOTES, f"needs straight quotes in the line “{line}”"
    if line:
        return SYNTAX_ERROR, f"has a syntax error in the line “{line}”"
    if unknown and statement.is_plain_data:
        return NO_QUOTES, f"needs quotes round {unknown[0]}"
    if late := defined_too_late(fault, number, statements):
        return OUT_OF_ORDER, f"needs {late}, which is not defined until further down"
    return OTHER_ERROR, fault
