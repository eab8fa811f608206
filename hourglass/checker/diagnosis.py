"""Checks a function, and words the result. It says only what it has shown."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from difflib import unified_diff
from functools import partial

from hourglass.checker.calls import CallRecorder
from hourglass.checker.cases import Case, Task
from hourglass.checker.edits.edit import SLIPS
from hourglass.checker.edits.switches import pruning_off, switched_off, table_off
from hourglass.checker.plain_words import advice_on, advice_on_answer, gaps_in, is_stub
from hourglass.checker.programs.program import ON_CELLS, Program
from hourglass.checker.repair import LIBRARIES, Repairer, Trial, first_error, quiz_for, score
from hourglass.checker.result import Blank, Explanation, Result, Wrong
from hourglass.checker.sweep import Failure, Sweep
from hourglass.display.notes import Code
from hourglass.engine.rules import catalogue
from hourglass.engine.rules.any_game import AnyPosition
from hourglass.english import clipped, counted, quoted
from hourglass.runner.captured_io import captured_io
from hourglass.runner.chance import seeded
from hourglass.runner.fault import Fault, Line
from hourglass.runner.runner import Runner, unlimited

NOT_FOUND = "No small change was found that mends it, so the cause is not known."
NO_SOURCE = "The check cannot read this function's code, so the cause is not known."


def as_program(
    answer: object, runner: Runner, gaps: int = 0, position_types: frozenset[type] = ON_CELLS
) -> Program:
    """It raises Blank for a function that is as the lesson left it, with its `gaps`."""
    if not callable(answer):
        raise Wrong(
            f"This is {quoted(answer)}, and not a function. Give the function's name, with no"
            " brackets after it. If you did, another line has given that name a new value."
        )
    program = Program(answer, runner, position_types)
    own = [line for line in gaps_in(program) if line.function == getattr(answer, "__name__", "")]
    if is_stub(answer) or 0 < gaps == len(own):
        raise Blank
    return program


def check_function(task: Task, solution: str, *, look_into: bool = True) -> Result:
    """`solution` is the worked solution's code. A failure may be raised, as Wrong."""
    with seeded(), unlimited(), captured_io:
        whole = as_program(
            task.answer, Runner(forbidden=task.forbidden), task.gaps, task.position_types
        )
        program = whole.with_empty_tables([case.test for case in task.table_probes])
        sweep = Sweep(program, task)
        if sweep.failure and not look_into:
            return _what_happened(program, sweep.failure)
        if sweep.failure and task.finer:
            finer = replace(task, groups=[*task.finer, *task.groups])
            if simpler := Sweep(program, finer).failure:
                result = diagnose(program, finer, simpler, solution)
                is_another_case = simpler.case is not sweep.failure.case
                if isinstance(sweep.failure.error, Wrong) and is_another_case:
                    result.message = f"{sweep.failure.message}\n\n{result.message}"
                return result
        if sweep.failure:
            return diagnose(program, task, sweep.failure, solution)
        if program.had_full_table and (stale := Sweep(whole, task).failure):
            raise Wrong(
                "Your code is right when it starts with an empty table. But with what its table"
                " holds now, it gets this board wrong. Run the cell that makes the table again,"
                " and then check again.",
                stale.case.position,
                "stale table",
            )
        tried = sweep.coverage()
        if sweep.is_too_small:
            said = f"Right on {tried}. That is too few to judge it by. Make it quicker."
            raise Wrong(said, mistake="steps")
        if not isinstance(task.praise, str):
            praise = task.praise(sweep.right, tried)
        elif sweep.is_complete:
            praise = task.praise.format(tried=tried)
        else:  # The usual praise may speak of every case.
            praise = f"Right on {tried}."
        result = Result(True, f"✓ {praise}") if isinstance(praise, str) else praise
        result.in_plain_form = task.in_plain_form(sweep.right) if task.in_plain_form else None
        return result


def diagnose(program: Program, task: Task, failure: Failure, solution: str) -> Result:
    result = _what_happened(program, failure)
    if result.mistake in ("borrowed", "waits"):
        return result
    if gaps := gaps_in(program):
        left = (
            f"There {'is' if len(gaps) == 1 else 'are'} {counted(len(gaps), 'gap')} still to fill"
        )
        result = Wrong(f"{left}.", mistake="gap").result
        _point_at(result, "Put your own code in place of the three dots on", gaps[:1])
        return result
    quiz = quiz_for(task)
    repairer = Repairer(program, task, quiz, solution)
    if program.pieces and (repair := repairer.repair(failure)):
        _show(repair, result)
        causes = [_what_changes(repair)]
    else:
        if not result.lines and (raised := first_error(program, quiz)):  # That has a line to show.
            failure, result = raised, _what_happened(program, raised)
        causes = [NOT_FOUND if program.pieces else NO_SOURCE]
        result.message += f"\n\n{causes[0]}"
        if isinstance(failure.error, Wrong) and not failure.earlier and program.pieces:
            _show_what_was_seen(program, task, failure.case, result)
        causes += _switches(program, partial(repairer.is_right, [failure]))
    result.cases_right = score(program, quiz), len(quiz)
    result.was_searched = bool(program.pieces)
    result.message = "\n\n".join(filter(None, [result.message, task.note, _to_try(failure)]))
    if failure.case.explain and not failure.earlier:
        seen = failure.case.explain(program.start(add_cache=True))
        result.explanation = Explanation("\n\n".join([*causes, seen.text]), seen.draw)
    else:
        result.explanation = Explanation("\n\n".join(causes))
    return result


def _what_happened(program: Program, failure: Failure) -> Result:
    error, printed = failure.error, program.runner.printed
    if isinstance(error, Wrong):
        result = error.result
    else:
        said = f"{failure.case.where}, your function {error.what}. {advice_on(error)}"
        result = Wrong(said.strip(), failure.case.position, error.kind).result
    if advice := advice_on_answer(failure.answer, printed):
        result.message += f" {advice}"
    elif printed.strip():
        result.message += f"\n\nIt also printed, starting with: {clipped(printed.strip(), 120)}"
    if (
        isinstance(error, Fault)
        and error.line
        and not (error.ran_away or error.kind == "recursion")
    ):
        _point_at(result, "That happened on", [error.line])
    return result


def _point_at(result: Result, lead: str, lines: list[Line]) -> None:
    result.message += f"\n\n{lead}" + "".join(f"\n    {line}" for line in lines)
    result.lines = list(dict.fromkeys([*result.lines, *lines]))


def _show_what_was_seen(program: Program, task: Task, case: Case, result: Result) -> None:
    """Where the wrong answer first shows. That need not be where the fault is."""
    if case.is_watched:
        return
    found = task.first_wrong_call(program, case) if task.first_wrong_call else None
    if found is None:
        calls = CallRecorder.of(program, case).top.children
        if len(calls) != 1 or calls[0].answer is None or len(calls[0].ran) < 2:
            return
        found = f"In this case it gives {quoted(calls[0].answer)}.", calls[0]
    words, call = found
    if lines := [line for line in call.lines_behind_its_answer() if program.holds(line)]:
        _point_at(result, f"Here is what was seen. {words} That came from", lines)


def _what_changes(repair: Trial) -> str:
    """The sort of change, and the part of the line that it is in. It does not give the change."""
    place, edit = repair.edits[0]
    start, end, _ = edit.changes[0]
    part = repair.program.first_pieces[place].text[start:end].strip()
    is_one_part = part and "\n" not in part and len(edit.changes) == 1
    return edit.kind.value + (f"\n\nThe part to think about is: {part}" if is_one_part else "")


def _show(repair: Trial, result: Result) -> None:
    """Only the first edit is shown, so that there is one thing to think about at a time."""
    place, edit = repair.edits[0]
    old = repair.program.first_pieces[place]
    lines = [old.line(number) for number in dict.fromkeys(edit.lines)]
    lead = "One small change mends it, on every case tried."
    if len(repair.edits) > 1:
        lead = f"It takes {len(repair.edits)} small changes to mend it. Here is the first."
    if edit.kind in SLIPS:
        lead += f" {edit.kind.value}"
    if lines == result.lines and not edit.adds_lines:
        result.message += f"\n\n{lead} The change is on that line."
    else:
        _point_at(result, f"{lead} {'Add a step near' if edit.adds_lines else 'Look at'}", lines)
    before, after = (
        each.text.lstrip("\n").splitlines() for each in (old, old.changed(edit.changes))
    )
    rows = list(unified_diff(before, after, n=1, lineterm=""))[3:]
    rows = ["..." if row.startswith("@@") else row for row in rows]
    if any(row.startswith("+") and row.endswith("if False:") for row in rows):
        rows.append("# A test that is always False can go, and so can the lines under it.")
    for module in sorted(LIBRARIES.keys() - repair.program.global_names):
        if any(row.startswith("+") and f"{module}." in row for row in rows):
            rows.insert(0, f"+import {module}")
    result.edit = Code(
        "\n".join(["# Take out each line marked -, and put in each marked +.", *rows]), "diff"
    )
    result.mistake, result.changes_needed = edit.kind.label, len(repair.edits)


def _switches(program: Program, is_right: Callable[[Program], bool]) -> Iterator[str]:
    """What it has been seen to be right without."""
    uncached = program.without_caches() if program.parts.has_lru_cache else program
    without = {
        "its table": switched_off(uncached, table_off),
        "each test that ends a loop early": switched_off(program, pruning_off),
    }
    for what, other in without.items():
        if other is not program and is_right(other):
            yield f"It gets this case right if {what} is switched off."


def _code_for(position: AnyPosition | None) -> str:
    if position is None:
        return ""
    names = [name for name, game in vars(catalogue).items() if game is position.game]
    return position.as_code(f"hg.{names[0]}" if names else "")


def _to_try(failure: Failure) -> str:
    boards = [_code_for(case.position) for case in (*failure.earlier, failure.case)]
    if not failure.earlier:
        return boards[0] and f"To try it yourself, that board is {boards[0]}"
    said = (
        f"It goes wrong only after {counted(len(failure.earlier), 'earlier call')}, so something"
        " lasts from one call to the next."
    )
    if len(boards) > 4 or not all(boards):
        return said
    steps = "".join(f"\n    {board}" for board in boards)
    return f"{said} To see that, run its cell again, and then call it on these in turn:{steps}"
