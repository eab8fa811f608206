"""Judges a student's search on every position, and words the result."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from hourglass.checker.edits.switches import table_off
from hourglass.checker.programs.program import Program
from hourglass.checker.result import Explanation, Result, Wrong
from hourglass.checker.searches.call_tree import CallTree, prunes
from hourglass.checker.searches.diagnosis import (
    Diagnosis,
    diagnose,
    observations,
    pruning_is_at_fault,
)
from hourglass.checker.searches.goals import Goal, MoveGoal, ValueGoal, as_score
from hourglass.checker.searches.repair import switched_off
from hourglass.checker.searches.sweep import SMALL_TREE, Failure, Sweep
from hourglass.checker.searches.wrong_call import find_wrong_call
from hourglass.checker.student_function import advice_on, as_function
from hourglass.display.notes import Code
from hourglass.display.progress import Progress
from hourglass.engine.english import clipped
from hourglass.engine.rules import catalogue
from hourglass.engine.rules.position import Position
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.captured_io import captured_io
from hourglass.runner.chance import seeded
from hourglass.runner.fault import Fault
from hourglass.runner.runner import Runner, unlimited
from hourglass.study.textbook_minimax import textbook_search

FEWEST_TO_PASS = 100
PRUNING_TREES = (300, 1000)


def check_search(answer: object, goal: Goal, gaps: int = 0) -> Result:
    function = as_function(answer, gaps)
    with seeded(), unlimited(), captured_io:
        whole = Program(function, _window_for(function), Runner(forbidden=SOLVER))
        program = whole.with_empty_tables(
            [goal.key.draws_near(size)[0] for size in (5, 60)] if goal.key.draws_near(5) else []
        )
        program.runner.printed = ""
        progress = Progress("Checking")
        progress(0, 3)
        try:
            meant = _goal_meant(program, goal) if isinstance(goal, ValueGoal) else goal
            lacks_pruning = goal.must_prune and not _prunes(program, goal)
            sweep = Sweep(program, meant, quick=lacks_pruning and bool(_pruning_probes(goal)))
            progress(1, 3)
            if sweep.failure:
                return _failed(program, meant, sweep.failure, _on_convention(meant, goal))
            if program.had_full_table and (stale := Sweep(whole, meant, quick=True).failure):
                return _stale_table(meant, stale)
            return _passed(program, goal, sweep)
        finally:
            progress(3, 3)


def _window_for(function: Callable[..., Any]) -> tuple[int, ...]:
    """The widest window, if the function insists on an alpha and a beta."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return ()
    for window in (), (-1, 1):
        with suppress(TypeError):
            signature.bind(None, *window)
            needed = list(signature.parameters)[1 : 1 + len(window)]
            if not any(word in name.lower() for name in needed for word in ("depth", "maximi")):
                return window
    raise Wrong(
        f"The check gives your function one position, but it takes {clipped(str(signature), 80)}."
        " Write a second function that takes only a position and calls this one, and check that."
    )


def _goal_meant(program: Program, goal: ValueGoal) -> ValueGoal:
    """The goal, with the side and the scale that the program seems to score by."""
    key, run = goal.key, program.start()
    small = [p for ply in key.by_ply for p in ply[:24] if key.size[p] <= SMALL_TREE // 10]
    answers = {}
    for position in reversed(small):
        answers[position] = answer = run.ask(position, 20_000)
        if isinstance(answer, Fault) and answer.kind != "error":
            return goal
    wins = [as_score(answers[position]) for position in small if position.winner]
    is_scaled = any(score and 1 != abs(score) < float("inf") for score in wins)
    goals = [replace(goal, side=side, any_scale=is_scaled) for side in (goal.side, "X", None, "O")]
    wrong = {each: sum(not each.is_right(*pair) for pair in answers.items()) for each in goals}
    best = min(goals, key=wrong.__getitem__)
    fits_the_wins = all(best.is_right(p, answers[p]) for p in small if p.winner and p.free)
    return best if fits_the_wins and 2 * wrong[best] <= wrong[goals[0]] else goals[0]


def _on_convention(meant: Goal, asked: Goal) -> str:
    if not (isinstance(meant, ValueGoal) and isinstance(asked, ValueGoal)) or meant == asked:
        return ""
    said = []
    if meant.side != asked.side:
        how = f'add scored_for="{meant.side}" to' if meant.side else "leave scored_for out of"
        said.append(
            f"Its scores are for {meant.side or 'the side to move'}, and the check was asked for"
            f" {asked.side or 'the side to move'}. Either is fine: to keep yours, {how} the check."
        )
    if meant.any_scale:
        said.append("Its scores are on a scale of its own. To pass, return only +1, 0 or -1.")
    return " ".join(said)


def _code_for(position: Position) -> str:
    names = [name for name, game in vars(catalogue).items() if game is position.game]
    game = f"hg.{names[0]}" if names else "game"
    return f'{game}.position("{" ".join(position.moves)}")'


def _how_to_see_it(failure: Failure) -> str:
    if not failure.earlier:
        return f"To try it yourself, call it on {_code_for(failure.position)}"
    if len(failure.earlier) > 3:
        return (
            f"It went wrong on {_code_for(failure.position)} only after {len(failure.earlier):,}"
            " other calls."
        )
    steps = "".join(f"\n    {_code_for(each)}" for each in (*failure.earlier, failure.position))
    return (
        "It goes wrong only after an earlier call. To see that, run its cell again, and then call"
        f" it on these in turn:{steps}"
    )


def _where(found: Diagnosis) -> str:
    lines = [f"\n    {line}" for group in found.lines for line in group]
    return f"{found.lead}:{''.join(dict.fromkeys(lines))}" if lines else ""


def _result(
    parts: list[str], position: Position | None, found: Diagnosis, why: Explanation
) -> Result:
    message = "✗ " + "\n\n".join(filter(None, parts))
    fix = Code(found.fix, "diff") if found.fix else None
    lines = [line for group in found.lines for line in group]
    return Result(False, message, position, found.mistake, lines=lines, why=why, fix=fix)


def _failed(program: Program, goal: Goal, failure: Failure, convention: str) -> Result:
    position, answer, printed = failure.position, failure.answer, program.runner.printed
    if answer is ...:
        raise Wrong("Your function still returns `...`. Put your own answer in its place.")
    if isinstance(answer, Fault) and answer.kind == "borrowed":
        raise Wrong(f"Your function {answer}.{advice_on(answer)}", mistake="borrowed")
    if isinstance(answer, Fault):
        what = f"On this board your function {answer}.{advice_on(answer)}"
    else:
        what = goal.complaint(position, answer)
    if answer is None and printed:
        what += " `print` shows a value, but only `return` gives it back."
    elif printed:
        what += f"\n\nIt also printed, starting with: {clipped(printed.strip(), 120)}"

    for probe in goal.key.draws_near(SMALL_TREE // 10)[:1]:
        CallTree(program, probe)  # This shows which functions call themselves.
    found = diagnose(program, goal, failure)
    if not found.lines:
        found = pruning_is_at_fault(program, goal, failure) or found
    tree = CallTree(program, position, failure.earlier)
    uncached = CallTree(program.without_caches(), position, failure.earlier)
    tree = uncached if repr(uncached.answer) == repr(tree.answer) else tree  # It shows every call.
    call = find_wrong_call(program, goal, failure, tree)
    seen = list(observations(program, goal, failure, tree))
    if not found.lines and call.line:
        found.lead = "No small change was found that mends it. It first goes wrong at"
        found.lines = [[call.line]]
    if found.mistake is None and isinstance(answer, Fault):
        found.mistake = answer.kind
    causes = found.causes or ["The cause is not known, but this is what was seen."]
    why = Explanation(
        "\n\n".join([*seen, *causes, call.words()]), call.picture if call.children else None
    )
    return _result([what, convention, _where(found), _how_to_see_it(failure)], position, found, why)


def _stale_table(goal: Goal, failure: Failure) -> Result:
    raise Wrong(
        "Your code is right when it starts with an empty table. But its table already holds wrong"
        " entries, perhaps from an earlier version, so it gets this board wrong. Run the cell that"
        " makes the table again, and then check again.",
        failure.position,
        "stale table",
    )


def _pruning_probes(goal: Goal) -> list[Position]:
    return [each for size in PRUNING_TREES for each in goal.key.draws_near(size)[:2]]


def _prunes(program: Program, goal: Goal) -> bool:
    return prunes(switched_off(program, table_off)[0], _pruning_probes(goal))


def _passed(program: Program, goal: Goal, sweep: Sweep) -> Result:
    """The result for a program that gave no wrong answer."""
    right = f"Right on {sweep.coverage()}."
    if len(sweep.answers) < FEWEST_TO_PASS and not sweep.is_complete:
        raise Wrong(f"{right} That is too few to judge it by. Make it quicker.", mistake="steps")
    if convention := _on_convention(sweep.goal, goal):
        raise Wrong(
            f"Your search is sound, but it scores another way. {convention}", mistake="convention"
        )
    if isinstance(goal, MoveGoal):
        return _good_player(goal, sweep)
    if not goal.must_prune:
        return Result(True, f"✓ {right}")
    probes = _pruning_probes(goal)
    if not probes:  # With no draws, a window can do no more than stop at a win.
        return Result(True, f"✓ {right}")
    tree = CallTree(program.without_caches(), probes[-1])
    if not _prunes(program, goal):
        return _never_prunes(
            program, goal, tree, f"Right on the {len(sweep.answers):,} positions tried."
        )
    return Result(
        True,
        f"✓ {right} After {' '.join(tree.position.moves) or 'no moves'} it visits {tree.visits:,}"
        f" positions, where plain minimax visits {goal.key.size[tree.position]:,}. The kit's simple"
        f" alpha-beta visits {textbook_search(tree.position, prune=True).visits:,}.",
    )


def _never_prunes(program: Program, goal: Goal, tree: CallTree, right: str) -> Result:
    if not tree.root.children:
        raise Wrong(
            f"{right} But no search was seen: no function called itself. Write it as a function"
            " that calls itself after each move.",
            mistake="no search",
        )
    if tree.cuts():
        what = "But it stops early only when it has found a win."
    else:
        what = "But it never prunes: it tries every move."
    if not tree.windows:
        cause = (
            "A window adds more. Alpha is what you are already sure of, and beta is the most that"
            " your opponent will allow. When they meet, you can stop even at a draw."
        )
    elif all(low and high for low, high in tree.windows):
        cause = (
            "No call was given a window that ends at a draw. After each move, raise alpha to the"
            " best score so far (or lower beta, for a side that minimises), and hand that on."
        )
    else:
        cause = "Some calls were given a narrower window, but none of them stopped because of it."
    found = diagnose(program, goal, None)
    found.mistake = "never prunes"
    why = Explanation("\n\n".join([cause, *found.causes]))
    return _result([f"{right} {what}", _where(found) or cause], None, found, why)


def _good_player(goal: MoveGoal, sweep: Sweep) -> Result:
    sharp = replace(goal, sharp=True)
    slow = [
        position for position, move in sweep.answers.items() if not sharp.is_right(position, move)
    ]
    warning = ""
    if sweep.slow_at and not sweep.program.has_table and sweep.slow_at.ply > 1:
        warning = (
            "\n\nIt is slow on early boards, so in a tournament it may run out of steps and"
            " forfeit. Put @cache above the function that calls itself."
        )
    if not slow:
        return Result(
            True,
            f"✓ Perfect on {sweep.coverage()}. It keeps every result, wins as fast as it can, and"
            f" loses as slowly.{warning}",
        )
    position = min(slow, key=goal.key.size.__getitem__)
    is_winning = goal.key.value(position) > 0
    return Result(
        True,
        f"✓ It never gives away a win or a draw, on {sweep.coverage()}.{warning}\n\nIt could be"
        f" sharper: it {goal.habit(position)}."
        f" {sharp.complaint(position, sweep.answers[position])}",
        position,
        "dawdles" if is_winning else "gives up",
    )
