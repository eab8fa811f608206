"""Tries a program on every position, and finds a simple one that it gets wrong."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hourglass.checker.programs.program import Program, RunningCopy
from hourglass.checker.searches.call_tree import CallTree
from hourglass.checker.searches.goals import Goal
from hourglass.engine.rules.position import Position
from hourglass.runner.fault import Fault

# A tree this small cannot need many steps, so running out of them there is the program's fault.
# On a larger one it only means that the answer is not known.
SMALL_TREE = 500
STEPS_FOR_A_SMALL_TREE = 5_000_000
STEPS_FOR_A_LARGE_TREE = 4_000_000
STEPS_FOR_A_VERDICT = 10_000_000
STEPS_FOR_AN_EDIT = 2_500_000
STEPS_FOR_A_PLY_AT_FIRST = 200_000


class Sample(NamedTuple):
    """How much of each ply to try, on the way from the full boards to the empty one."""

    positions: int
    steps: int
    steps_for_one: int


FIRST_LOOK = Sample(positions=60, steps=25_000, steps_for_one=120_000)
LONG_LOOK = Sample(positions=10**6, steps=400_000, steps_for_one=1_200_000)


class Failure(NamedTuple):
    """A wrong answer. `earlier` holds the positions that must be asked first to get it."""

    position: Position
    answer: Any
    earlier: tuple[Position, ...] = ()


class Sweep:
    """`failure` is None if every answer was right. `answers` holds the right ones."""

    def __init__(self, program: Program, goal: Goal, *, quick: bool = False) -> None:
        self.program, self.goal, self.plies = program, goal, goal.by_ply()
        self.answers: dict[Position, Any] = {}
        self.cached: frozenset[str] = frozenset()  # The functions that needed a cache added.
        self.slow_at: Position | None = None  # Where it first ran out of steps.
        self.failure = self._climb(FIRST_LOOK)
        if not (self.failure or quick):
            self.failure = self._try_all()

    @property
    def is_complete(self) -> bool:
        return len(self.answers) == sum(map(len, self.plies))

    def _ask(self, run: RunningCopy, position: Position, limit: int) -> Failure | bool:
        """True for a right answer, and False if none came in time."""
        is_small = self.goal.key.size[position] <= SMALL_TREE
        answer = run.ask(position, STEPS_FOR_A_SMALL_TREE if is_small else limit)
        if isinstance(answer, Fault):
            return False if answer.kind == "steps" and not is_small else Failure(position, answer)
        if not self.goal.is_right(position, answer):
            return Failure(position, answer)
        self.answers[position] = answer
        return True

    def _climb(self, sample: Sample) -> Failure | None:
        run, runner = self.program.start(), self.program.runner
        for ply in reversed(self.plies):
            start = runner.steps
            for position in ply[: sample.positions]:
                outcome = self._ask(run, position, sample.steps_for_one)
                if isinstance(outcome, Failure):
                    return self._simplest(run, outcome)
                if not outcome:
                    self.slow_at = self.slow_at or position
                    return None
                if runner.steps - start > sample.steps:
                    break
        return None

    def _try_all(self) -> Failure | None:
        """Early positions come first, as in a game. Climbing fills a table with right answers, and
        so hides a bound that is stored as a value."""
        self.cached = self._functions_to_cache()
        run, runner = self.program.start(self.cached), self.program.runner
        steps = STEPS_FOR_AN_EDIT if self.program.edited else STEPS_FOR_A_VERDICT
        last_step = runner.steps + steps
        is_slow = self.slow_at and self.slow_at.ply > 2 and not self.program.has_table
        if is_slow and not self._is_sped_up():
            self.cached = frozenset()
            return self._climb(LONG_LOOK)
        for position in self._fair_order():
            outcome = self._ask(run, position, STEPS_FOR_A_LARGE_TREE)
            if isinstance(outcome, Failure) and (failure := self._simplest(run, outcome)):
                return failure
            if outcome is not True:  # It is too slow here, or the added cache went wrong.
                self.cached = frozenset()
                return self._climb(LONG_LOOK)
            if runner.steps > last_step and len(run.asked) > len(self.plies) * FIRST_LOOK.positions:
                break
        return None

    def _is_sped_up(self) -> bool:
        """Whether the added cache saves many steps, which it cannot if no call is ever repeated."""
        runner, steps = self.program.runner, []
        for names in frozenset(), self.cached:
            start = runner.steps
            for position in self.goal.key.draws_near(2 * SMALL_TREE)[:1]:
                self.program.start(names).ask(position, STEPS_FOR_A_LARGE_TREE)
            steps.append(runner.steps - start)
        return steps[1] < 0.9 * steps[0]

    def _fair_order(self) -> Iterator[Position]:
        """A share of each ply, and then the rest, so that steps run out on the dearest."""
        runner, left = self.program.runner, list[Position]()
        for ply in self.plies:
            start = runner.steps
            for position in ply:
                if runner.steps - start < STEPS_FOR_A_PLY_AT_FIRST:
                    yield position
                else:
                    left.append(position)
        yield from reversed(left)

    def _functions_to_cache(self) -> frozenset[str]:
        """Those that call themselves, if there is no table yet and a cache changes no answer."""
        size = self.goal.key.size
        known = [position for position in self.answers if size[position] <= SMALL_TREE]
        if self.program.has_table or not known:
            return frozenset()
        probes = [*self.goal.key.draws_near(SMALL_TREE // 4)[:2], *known[-2:]]
        names = frozenset().union(*(CallTree(self.program, p).recursive for p in probes))
        run = self.program.start(names)
        is_safe = all(self._ask(run, p, STEPS_FOR_A_LARGE_TREE) is True for p in known[-60:])
        return names if is_safe else frozenset()

    def _simplest(self, run: RunningCopy, failure: Failure) -> Failure | None:
        """A failure none of whose children fails, with the fewest calls that lead up to it."""
        if isinstance(failure.answer, Fault) and failure.answer.ran_away:
            return failure
        earlier = run.asked[:-1]
        for move in failure.position.legal_moves:
            child = failure.position.play(move)
            if not child.is_over or self.plies is self.goal.key.by_ply:
                outcome = self._ask(run, child, STEPS_FOR_A_LARGE_TREE)
                if isinstance(outcome, Failure):
                    return self._simplest(run, outcome)
        alone = self._again((), failure.position)
        if alone is not True:
            return alone or failure
        if self.cached:
            return self._again_after(earlier, failure.position)
        return self._again_after(earlier, failure.position) or failure

    def _again(self, earlier: Sequence[Position], position: Position) -> Failure | bool:
        run = self.program.start()
        for each in earlier:
            run.ask(each, STEPS_FOR_A_LARGE_TREE)
        outcome = self._ask(run, position, STEPS_FOR_A_LARGE_TREE)
        return outcome._replace(earlier=tuple(earlier)) if isinstance(outcome, Failure) else outcome

    def _again_after(self, earlier: list[Position], position: Position) -> Failure | None:
        """The failure after as few of the earlier calls as halving can find."""
        if self.cached:  # Without the cache, only the small ones are quick to ask again.
            earlier = [each for each in earlier if self.goal.key.size[each] <= SMALL_TREE][-200:]
        found = self._again(earlier, position)
        while isinstance(found, Failure) and len(found.earlier) > 1:
            middle = len(found.earlier) // 2
            for half in found.earlier[middle:], found.earlier[:middle]:
                if isinstance(shorter := self._again(half, position), Failure):
                    found = shorter
                    break
            else:
                break
        return found if isinstance(found, Failure) else None

    def coverage(self) -> str:
        """Which positions were tried, in words."""
        total = sum(map(len, self.plies))
        if self.is_complete:
            return f"all {total:,} positions"
        fewest = min((position.ply for position in self.answers), default=0)
        return (
            f"a sample of {len(self.answers):,} of the {total:,} positions"
            + (f", each with {fewest} or more marks" if fewest else "")
            + " (it takes too long to try them all)"
        )
