"""Searches for the smallest edit, or pair of edits, that makes a program right everywhere."""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, compress, islice, zip_longest
from math import log
from typing import NamedTuple

from hourglass.checker.edits.additions import added_edits
from hourglass.checker.edits.edit import RANK, Edit, EditKind
from hourglass.checker.edits.expressions import expression_edits
from hourglass.checker.edits.scope import Scope
from hourglass.checker.edits.statements import statement_edits
from hourglass.checker.edits.switches import Switch, pruning_off, table_off
from hourglass.checker.programs.program import Program
from hourglass.checker.programs.source import constant_name
from hourglass.checker.searches.call_tree import CallTree, prunes
from hourglass.checker.searches.goals import Goal, MoveGoal
from hourglass.checker.searches.sweep import Failure, Sweep
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Fault, Line

STEPS_FOR_ONE_EDIT = 5_000_000
STEPS_FOR_TWO_EDITS = 4_000_000
STEPS_FOR_A_TABLE_EDIT = 1_200_000
STEPS_TO_FIND_A_BETTER_EDIT = 2_500_000
STEPS_TO_COMPILE = 1_000  # Charged for each edit, so that the budget bounds the time.
STEPS_PER_NODE = 300
QUIZ_TREE, QUIZ_PER_PLY = 100, 8
PROBE_TREE = 400
LARGE_TREE = 20_000  # Beyond this, a cache is added.
MOST_STEPS_FOR_AN_ANSWER = 2_000_000
FIRST_EDITS_TO_FOLLOW = 8


class Trial(NamedTuple):
    """A program, and the edits that made it. Each edit comes with the place of its piece."""

    program: Program
    edits: tuple[tuple[int, Edit], ...] = ()

    @property
    def kinds(self) -> list[EditKind]:
        return [edit.kind for _, edit in self.edits]

    def lines(self) -> list[list[Line]]:
        """The lines to look at for each edit, numbered as the student sees them."""
        found, pieces = [], self.program.first_pieces
        for done, (place, edit) in enumerate(self.edits):
            numbers = list(edit.lines)
            for earlier_place, earlier in self.edits[:done]:
                if earlier_place == place:
                    numbers = [pieces[place].line_before(earlier.changes, n) for n in numbers]
            found.append([pieces[place].line(number) for number in dict.fromkeys(numbers)])
        return found


def scopes(program: Program) -> Iterator[tuple[int, Scope]]:
    codes = [function.__code__ for function in program.parts.functions]
    functions = {code.co_name for code in codes if code.co_name.isidentifier()} - {"__init__"}
    constants = [name for each in program.pieces if (name := constant_name(each.tree.body[0]))]
    for place, piece in enumerate(program.pieces):
        inner = [node for node in ast.walk(piece.tree) if isinstance(node, ast.FunctionDef)]
        names = functions | {node.name for node in inner if node.name != "__init__"}
        for root in dict.fromkeys([piece.tree.body[0], *inner]):
            yield place, Scope(piece, root, names, constants)


def switched_off(program: Program, switch: Callable[[Scope], Switch]) -> tuple[Program, list[Line]]:
    """The program without its tables or without its pruning, and the lines that they are on."""
    found, lines = [(place, switch(scope)) for place, scope in scopes(program)], []
    for place in dict.fromkeys(place for place, changes in found if changes):
        changes = [each for its_place, some in found if its_place == place for each in some]
        lines += [program.pieces[place].line(n) for n in sorted({n for n, _ in changes})]
        program = program.changed(place, [change for _, change in changes])
    return program, lines


def _place_in_queue(edit: Edit) -> tuple[bool, int]:
    is_early = edit.kind in (
        EditKind.NEEDLESS_TEST,
        EditKind.MOVES,
    )  # These are few, and often needed.
    return not is_early, RANK[edit.kind]


class Repairer:
    """`failures` are the known wrong answers. There are none if it only fails to prune."""

    def __init__(self, program: Program, goal: Goal, failures: list[Failure]) -> None:
        self.program, self.goal, self.failures = program, goal, failures
        self.size, self.runner = goal.key.size, program.runner
        plies = [
            [p for p in ply[:QUIZ_PER_PLY] if self.size[p] <= QUIZ_TREE] for ply in goal.by_ply()
        ]
        self.quiz = [position for ply in reversed(plies) for position in ply]
        self.probes = goal.key.draws_near(PROBE_TREE)[:2]
        self.nearly: list[Trial] = []  # These mend the first failure, but not everything.
        self.tried: list[Trial] = []
        self.is_allowed: Callable[[Program], bool] = lambda program: True
        self.last_step = self._steps_before = 0

    def with_one_edit(self, steps: int = STEPS_FOR_ONE_EDIT) -> Trial | None:
        self.last_step = self.runner.steps + steps
        return self._mend(Trial(self.program), self.failures)

    def with_two_edits(self) -> Trial | None:
        """Follows up the single edits that got the most answers right."""
        self.last_step = self.runner.steps + STEPS_FOR_TWO_EDITS
        for trial in islice(self._first_edits(), FIRST_EDITS_TO_FOLLOW):
            failure = Sweep(trial.program, self.goal, quick=True).failure
            if not failure and not self.goal.must_prune:
                failure = Sweep(trial.program, self.goal).failure
            if found := self._mend(trial, [failure] if failure else []):
                return found
        return None

    def explains_the_mistake(self, repair: Trial) -> bool:
        """Whether the first edit is an improvement by itself. If not, two edits may just be
        another way to write the search, which shows nothing about the mistake."""
        place, edit = repair.edits[0]
        half = self.program.changed(place, edit.changes)
        before, after = (sum(self._answers(each, self.quiz)) for each in (self.program, half))
        return len(repair.edits) == 1 or after >= before

    def _first_edits(self) -> Iterator[Trial]:
        """Edits that mend something, best first, and one for each line."""
        wrong = [p for p in self.quiz if not all(self._answers(self.program, [p]))]
        wrong = [position for position in wrong if self.size[position] <= QUIZ_TREE // 4]
        spread = wrong[:: 1 + len(wrong) // 5]
        hopeful = [trial for trial in self.tried if any(self._answers(trial.program, spread))]
        marked = [
            (sum(self._answers(trial.program, self.quiz)), trial)
            for trial in {id(each): each for each in (*self.nearly, *hopeful)}.values()
            if self.runner.steps < self.last_step - STEPS_FOR_TWO_EDITS // 2
        ]
        ranked = [t for _, t in sorted(marked, key=lambda m: (-m[0], RANK[m[1].kinds[0]]))]
        # Half a repair can score less than a lucky wreck, so the plainest edits get a turn too.
        plain = [trial for trial in ranked if RANK[trial.kinds[0]] <= RANK[EditKind.COMPARISON]]
        seen = set()
        for trial in filter(None, chain(*zip_longest(ranked, plain))):
            place, edit = trial.edits[0]
            if self._has_time() and (place, edit.lines) not in seen:
                seen.add((place, edit.lines))
                if self._is_a_real_repair(trial.program):
                    yield trial

    def _has_time(self) -> bool:
        return self.runner.steps < self.last_step

    def _mend(self, start: Trial, failures: list[Failure]) -> Trial | None:
        """Each edit meets the cheap tests first. Only the best are tried on every position."""
        failures, passed = list(failures), list[Trial]()
        self._steps_before = self._steps_to_probe(start.program)
        enough = self.runner.steps + STEPS_TO_FIND_A_BETTER_EDIT
        for place, edit in self._edits(start.program, failures):
            if not self._has_time() or (passed and self.runner.steps > enough):
                break
            self.runner.steps += STEPS_TO_COMPILE
            trial = Trial(start.program.changed(place, edit.changes), (*start.edits, (place, edit)))
            self.tried.append(trial)
            if self._passes_cheap_tests(trial, failures):
                passed.append(trial)
        for trial in self._best_first(passed):
            if self.runner.steps > self.last_step + STEPS_FOR_A_TABLE_EDIT:
                break
            if self._mends(trial.program, failures) and self._is_a_real_repair(trial.program):
                failure = Sweep(trial.program, self.goal).failure
                if failure is None:
                    return trial
                failures.append(failure)
                if not start.edits:
                    self.nearly.append(trial)
        return None

    def _edits(self, program: Program, failures: list[Failure]) -> list[tuple[int, Edit]]:
        """The edits to try, plainest first. A line that never ran cannot be mended from within."""
        watched = failures[:1] or [Failure(position, None) for position in self.probes]
        trees = [CallTree(program, each.position, each.earlier) for each in watched]
        ran = {line for tree in trees for line in tree.ran}
        found: dict[tuple[object, ...], tuple[int, Edit]] = {}
        for place, scope in scopes(program):
            root, filename = scope.root, scope.piece.filename
            scope.types = trees[-1].types.get(getattr(root, "name", ""), {}) if trees else {}
            lines = range(root.lineno, (root.end_lineno or root.lineno) + 1)
            idle = {number for number in lines[1:] if (filename, number) not in ran}
            if not isinstance(root, ast.FunctionDef):
                idle = set()
            elif len(idle) == len(lines) - 1 and (filename, root.lineno) not in ran:
                continue
            edits = [edit for edit in expression_edits(scope) if edit.lines[0] not in idle]
            edits += [*statement_edits(scope), *added_edits(scope, self.goal.key.game)]
            if not (isinstance(self.goal, MoveGoal) and self.goal.sharp):
                edits = [edit for edit in edits if edit.kind is not EditKind.LENGTH]
            for edit in sorted(edits, key=_place_in_queue):
                found.setdefault((place, edit.changes), (place, edit))
        return sorted(found.values(), key=lambda pair: _place_in_queue(pair[1]))

    def _answers(self, program: Program, positions: list[Position]) -> Iterator[bool]:
        is_large = len(positions) == 1 and self.size[positions[0]] > LARGE_TREE
        run = program.start(program.recursive if is_large and not program.has_table else ())
        for position in positions:
            limit = min(STEPS_PER_NODE * (self.size[position] + 10), MOST_STEPS_FOR_AN_ANSWER)
            answer = run.ask(position, limit)
            yield self.goal.is_right(position, answer)
            if isinstance(answer, Fault) and answer.kind != "error":
                return

    def _mends(self, program: Program, failures: list[Failure]) -> bool:
        asked = ([*each.earlier, each.position] for each in failures)
        return all(list(self._answers(program, positions))[-1] for positions in asked)

    def passes_quickly(self, program: Program) -> bool:
        return all(self._answers(program, self.quiz)) and self._mends(program, self.failures)

    def _passes_cheap_tests(self, trial: Trial, failures: list[Failure]) -> bool:
        program = trial.program
        small = [f for f in failures if sum(self.size[p] for p in (*f.earlier, f.position)) < 1000]
        if not self._mends(program, small):
            return False
        if not failures and self._steps_to_probe(program) > 0.95 * self._steps_before:
            return False
        if not all(self._answers(program, self.quiz)):
            if small and len(trial.edits) == 1:
                self.nearly.append(trial)
            return False
        if not self._mends(program, [each for each in failures if each not in small]):
            return False
        if self.goal.must_prune and not prunes(program, self.probes):
            if failures and len(trial.edits) == 1:
                self.nearly.append(trial)
            return False
        return True

    def _steps_to_probe(self, program: Program) -> int:
        """An edit that makes it prune must at least save some steps."""
        start = self.runner.steps
        list(self._answers(program, self.probes[:1]))
        return self.runner.steps - start

    def _best_first(self, trials: list[Trial]) -> list[Trial]:
        """Those that search least, then the plainest. Last come those that only disable a test.

        `-depth` for `depth` can pass, but not because a sign was wrong.
        """
        habits = [self._habits(trial.program) for trial in trials]
        is_removal = [trial.kinds[-1] is EditKind.NEEDLESS_TEST for trial in trials]
        fineness = 10 if self.goal.must_prune else 2
        removals = list(compress(habits, is_removal))

        def rank(place: int) -> tuple[bool, int, int]:
            is_disguised = not is_removal[place] and habits[place] in removals
            work = round(fineness * log(1 + habits[place].total()))  # Near figures tie.
            return is_disguised, work, RANK[trials[place].kinds[-1]]

        return [trials[place] for place in sorted(range(len(trials)), key=rank)]

    def _habits(self, program: Program) -> Counter[tuple[int, float | None]]:
        """How many calls at each depth return each score."""
        trees = (CallTree(program, position) for position in self.probes[:1])
        return Counter((depth, call.score) for tree in trees for call, depth in tree.root.walk())

    def _visits(self, program: Program) -> int:
        return sum(CallTree(program, position).visits for position in self.probes[:1])

    def _is_a_real_repair(self, program: Program) -> bool:
        """False if the edit gets the answers right only by giving up the table or the pruning."""
        for switch in table_off, pruning_off:
            if self._saves_work(self.program, switch) and not self._saves_work(program, switch):
                return False
        return self.is_allowed(program)

    def _saves_work(self, program: Program, switch: Callable[[Scope], Switch]) -> bool:
        without, lines = switched_off(program, switch)
        return bool(lines) and self._visits(program) < self._visits(without)
