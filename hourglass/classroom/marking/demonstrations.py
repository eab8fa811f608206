"""Finds the lessons' own pictures and experiments in a hand-in. No mark depends on them."""

import re
from functools import cache

from hourglass.classroom.hand_ins.notebook_file import code_cells
from hourglass.classroom.hand_ins.statements import Statement, dependencies, statements_of
from hourglass.classroom.lessons_folder import notebooks

# With these, code can reach a value without naming it. Each magic becomes a call of the last.
ROUNDABOUT = re.compile(r"_+|_i*\d*|_[oi]h|Out|In|eval|exec|globals|locals|vars|dir|get_ipython")


@cache
def _the_lessons_own() -> set[str]:
    cells = [cell for path in notebooks() for cell in code_cells(path.read_bytes())]
    return {each.fingerprint for each in statements_of(cells)} - {""}


def demonstrations(statements: list[Statement]) -> set[Statement]:
    """Statements that are as a lesson has them, and touch nothing that the rest use."""
    theirs = [each for each in statements if each.fingerprint not in _the_lessons_own()]
    used = {name for each in theirs for name in each.uses}
    if any(map(ROUNDABOUT.fullmatch, used)) or not all(each.fingerprint for each in theirs):
        return set()
    # Whatever is handed one of their variables may change it.
    variables = used & {n for each in statements if each.kind == "other" for n in each.makes}
    kept = {*theirs, *(each for each in statements if each.uses & variables)}
    kept |= {each for each in statements if "check" in each.attributes or each.kind == "import"}
    kept.update(dependencies({name for each in kept for name in each.uses}, statements))
    return set(statements) - kept
