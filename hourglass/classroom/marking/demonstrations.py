"""Finds what marking may skip in a hand-in: a lesson's demonstrations, and rehearsals."""

import builtins
import json
import re
from collections.abc import Collection
from functools import cache

from hourglass.classroom.hand_ins.statements import Statement, dependencies, statements_of
from hourglass.classroom.lessons_folder import notebooks
from hourglass.course.progress import DEMONSTRATION

# With these, code can reach a value without naming it. Each magic becomes a call of the last.
ROUNDABOUT = re.compile(r"_+|_i*\d*|_[oi]h|Out|In|eval|exec|globals|locals|vars|dir|get_ipython")
REHEARSING = frozenset({"scorecard", "try_entry"})


@cache
def _in_the_lessons(tag: str | None = None) -> set[str]:
    """The fingerprints of their statements, or of those in cells with this tag."""
    cells = [cell for path in notebooks() for cell in json.loads(path.read_bytes())["cells"]]
    code = [cell for cell in cells if cell["cell_type"] == "code"]
    tagged = [cell for cell in code if tag is None or tag in cell["metadata"].get("tags", [])]
    sources = ["".join(cell["source"]) for cell in tagged]
    return {each.fingerprint for each in statements_of(sources)} - {""}


def is_untouched(statements: list[Statement]) -> bool:
    return all(each.fingerprint in _in_the_lessons() for each in statements)


def demonstrations(statements: list[Statement], wanted: Collection[str] = ()) -> set[Statement]:
    """Rehearsals, and demonstrations that are as the lesson has them, if nothing else needs them.

    Whatever makes or changes the `wanted` names is needed.
    """
    rehearsals = _rehearsals(statements)
    others = [each for each in statements if each not in rehearsals]
    shown = [each for each in others if each.fingerprint in _in_the_lessons(DEMONSTRATION)]
    theirs = [each for each in others if each.fingerprint not in _in_the_lessons()]
    used = {*wanted, *(name for each in theirs for name in each.uses)}
    if any(map(ROUNDABOUT.fullmatch, used)) or _has_a_slip(theirs, statements):
        shown = []
    # Whatever is handed one of their variables may change it. A bad example may have been mended.
    variables = used & {n for each in statements if each.kind == "other" for n in each.makes}
    made = {name for each in theirs for name in each.makes}
    kept = {*others} - {*shown} | {each for each in statements if each.kind == "import"}
    kept |= {each for each in shown if each.uses & variables}
    kept |= {
        each
        for each in statements
        if "check" in each.attributes and (each not in shown or each.uses & made)
    }
    needed = {*wanted, *(name for each in kept for name in each.uses)}
    return set(statements) - kept - set(dependencies(needed, statements))


def _has_a_slip(theirs: list[Statement], statements: list[Statement]) -> bool:
    """After a syntax error, or a misspelling in a function, nobody knows which name was meant."""
    known = {*dir(builtins), *(name for each in statements for name in each.makes)}
    is_misspelt = any(each.kind == "definition" and each.uses - known for each in theirs)
    return is_misspelt or not all(each.fingerprint for each in theirs)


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
