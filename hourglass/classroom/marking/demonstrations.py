"""Finds the pictures and experiments in a hand-in on which no mark depends."""

import re
from collections.abc import Collection
from functools import cache

from hourglass.classroom.hand_ins.notebook_file import code_cells
from hourglass.classroom.hand_ins.statements import Statement, dependencies, statements_of
from hourglass.classroom.lessons_folder import notebooks

# With these, code can reach a value without naming it. Each magic becomes a call of the last.
ROUNDABOUT = re.compile(r"_+|_i*\d*|_[oi]h|Out|In|eval|exec|globals|locals|vars|dir|get_ipython")
REHEARSING = frozenset({"scorecard", "try_entry"})


@cache
def _the_lessons_own() -> set[str]:
    cells = [cell for path in notebooks() for cell in code_cells(path.read_bytes())]
    return {each.fingerprint for each in statements_of(cells)} - {""}


def is_untouched(statements: list[Statement]) -> bool:
    return all(each.fingerprint in _the_lessons_own() for each in statements)


def demonstrations(statements: list[Statement], wanted: Collection[str] = ()) -> set[Statement]:
    """Rehearsals, figures, and statements that are as a lesson has them, if no other needs them.

    Whatever makes or changes the `wanted` names is needed.
    """
    rehearsals = _rehearsals(statements)
    others = [each for each in statements if each not in rehearsals]
    theirs = [each for each in others if each.fingerprint not in _the_lessons_own()]
    used = {*wanted, *(name for each in theirs for name in each.uses)}
    if any(map(ROUNDABOUT.fullmatch, used)) or not all(each.fingerprint for each in theirs):
        theirs = others
    else:
        figures = _figures(others)
        theirs, others = ([s for s in group if s not in figures] for group in (theirs, others))
    # Whatever is handed one of their variables may change it.
    variables = used & {n for each in statements if each.kind == "other" for n in each.makes}
    kept = {*theirs, *(each for each in others if each.uses & variables)}
    kept |= {each for each in statements if "check" in each.attributes or each.kind == "import"}
    needed = {*wanted, *(name for each in kept for name in each.uses)}
    return set(statements) - kept - set(dependencies(needed, statements))


def _figures(statements: list[Statement]) -> set[Statement]:
    """The kit's figures change nothing that they are given. A student's own function may."""
    functions = {name for each in statements if each.kind == "definition" for name in each.makes}
    return {
        each
        for each in statements
        if "figures" in each.attributes
        and each.kind == "other"
        and (each.fingerprint in _the_lessons_own() or not each.uses & functions)
    }


def _rehearsals(statements: list[Statement]) -> set[Statement]:
    """Those that score a bot, which takes long, and those that go on to use what they found."""
    found, results = set[Statement](), set(REHEARSING)
    for each in statements:
        if each.kind != "import" and (each.attributes & REHEARSING or each.uses & results):
            found.add(each)
            results |= each.makes
        elif each.kind != "import":
            results -= each.makes
    return found
