"""Works out what to tell a student whose search failed. It names only what it has confirmed."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from difflib import unified_diff

from hourglass.checker.edits.switches import pruning_off, table_off
from hourglass.checker.programs.program import Program
from hourglass.checker.searches.answer_key import answer_key
from hourglass.checker.searches.call_tree import CallTree
from hourglass.checker.searches.goals import Goal, MoveGoal
from hourglass.checker.searches.repair import (
    STEPS_FOR_A_TABLE_EDIT,
    Repairer,
    Trial,
    switched_off,
)
from hourglass.checker.searches.sweep import Failure, Sweep
from hourglass.engine.english import counted
from hourglass.runner.fault import Fault, Line

BOUND_AS_VALUE = (
    "The mistake goes if its table is switched off, and also if its pruning is. So the fault"
    ' is in how they work together. After a cut a score is only a bound, "at least" or "at'
    ' most". A table must record which, or keep only the scores that fall inside the window.'
)
TABLE = (
    "The mistake goes if its table is switched off. So it is in the table: its key leaves out"
    " something that the answer depends on, or what is stored is not what should be returned."
)
PRUNING = (
    "The mistake goes if its pruning is switched off. So it is in when it stops early, in the"
    " window that it hands on, or in what it does with a score after a cut."
)


@dataclass
class Diagnosis:
    """`lines` holds a group of lines for each fault. `fix` is the edit, if one was found."""

    mistake: str | None = None
    lead: str = ""
    lines: list[list[Line]] = field(default_factory=list)
    causes: list[str] = field(default_factory=list)
    fix: str = ""


def diagnose(program: Program, goal: Goal, failure: Failure | None) -> Diagnosis:
    """With no failure, its answers are right but it does not prune."""
    if (
        failure
        and isinstance(failure.answer, Fault)
        and failure.answer.kind in ("borrowed", "waits")
    ):
        return Diagnosis()
    repairer = Repairer(program, goal, [failure] if failure else [])
    narrowed = _narrowed_down(program, goal, repairer) if failure else None
    if narrowed:
        repair = repairer.with_one_edit(STEPS_FOR_A_TABLE_EDIT)
    else:
        repair = repairer.with_one_edit() or repairer.with_two_edits()
    if repair is None:
        return narrowed or Diagnosis()
    found = _from_repair(repair)
    if not repairer.explains_the_mistake(repair):
        found.mistake, found.causes = None, []
    return found


def _is_right(program: Program, repairer: Repairer) -> bool:
    return (
        repairer.passes_quickly(program) and not Sweep(program, repairer.goal, quick=True).failure
    )


def _narrowed_down(program: Program, goal: Goal, repairer: Repairer) -> Diagnosis | None:
    """Whether switching off the table makes it right. If so, a repair must be to the table."""
    no_table, lines = switched_off(program.without_caches(), table_off)
    no_table.has_table = False
    cached = [
        function.__code__
        for function in program.parts.cached_functions
        if hasattr(function, "__code__")
    ]
    lines += [Line(code.co_filename, code.co_firstlineno, code.co_name) for code in cached]
    no_pruning, cuts = switched_off(program, pruning_off)
    if lines and _is_right(no_table, repairer):

        def seen(each: Program) -> list[tuple[int, str]]:
            bare = switched_off(each.without_caches(), table_off)[0]
            trees = [CallTree(bare, position) for position in repairer.probes]
            return [(tree.visits, repr(tree.answer)) for tree in trees]

        before = seen(program)
        repairer.is_allowed = lambda edited: seen(edited) == before
        lead = "The mistake goes if its table is switched off, so look at"
        if cuts and _is_right(no_pruning, repairer):
            return Diagnosis("bound as value", lead, [lines], [BOUND_AS_VALUE])
        return Diagnosis("table", lead, [lines], [TABLE])
    return None


def pruning_is_at_fault(program: Program, goal: Goal, failure: Failure) -> Diagnosis | None:
    no_pruning, cuts = switched_off(program, pruning_off)
    if cuts and _is_right(no_pruning, Repairer(program, goal, [failure])):
        lead = "The mistake goes if its pruning is switched off, so start from"
        return Diagnosis("pruning", lead, [cuts], [PRUNING])
    return None


def _from_repair(repair: Trial) -> Diagnosis:
    size = "One small change mends" if len(repair.edits) == 1 else "Two small changes mend"
    program, changed = repair.program, list[str]()
    for place, piece in sorted(program.edited.items()):
        old = program.first_pieces[place].text.lstrip("\n").splitlines()
        rows = unified_diff(old, piece.text.lstrip("\n").splitlines(), n=1, lineterm="")
        changed += ["..." if row.startswith("@@") else row for row in list(rows)[2:]]
    if any(row.startswith("+") and row.endswith("if False:") for row in changed):
        changed.append("# A test that is always False can go, and so can the lines under it.")
    return Diagnosis(
        repair.kinds[0].label,
        f"{size} it, on every position tried. Look at",
        repair.lines(),
        [kind.value for kind in dict.fromkeys(repair.kinds)],
        "\n".join(["# Take out each line marked -, and put in each marked +.", *changed[1:]]),
    )


def observations(program: Program, goal: Goal, failure: Failure, tree: CallTree) -> Iterator[str]:
    """Things that were seen to be so, and that may help."""
    key, position = goal.key, failure.position
    if failure.earlier:
        yield (
            "Its answer depends on what it was asked before: a fresh copy gets this board right. So"
            " something lasts from one call to the next, such as a table, a shared variable or"
            " dice."
        )
    if isinstance(failure.answer, Fault):
        return
    if isinstance(goal, MoveGoal) and MoveGoal(key).is_right(position, failure.answer):
        yield f"It keeps the result, but it {goal.habit(position)}."
        return
    needed = [key.plies_to_win(position)]
    if isinstance(goal, MoveGoal) and goal.score_of(position, failure.answer) is not None:
        needed.append(goal.verdict(position, failure.answer).plies or 0)
    if not program.recursive and tree.reach < 2 < max(needed):
        yield f"No function in it calls itself, and this board takes {max(needed)} moves to settle."
    if not failure.earlier and 1 < tree.reach < max(needed):
        larger = [CallTree(program, each) for each in key.draws_near(2 * key.size[position])[:3]]
        if all(each.reach == tree.reach for each in larger):
            yield (
                f"It stops short. It looked only {counted(tree.reach, 'move')} ahead, here and on"
                f" other boards, but this one takes {max(needed)} moves to settle."
            )
    if not position.ply and key.game.banned and not isinstance(goal, MoveGoal):
        no_ban = key.game.variant(banned=())
        if failure.answer == answer_key(no_ban).value(no_ban.position()):
            yield "That would be the answer if the first move were allowed on any cell."
