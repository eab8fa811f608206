"""Finds the deepest call that answered wrongly although its children were right, and draws it."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

from hourglass.checker.programs.program import Program
from hourglass.checker.searches.answer_key import AnswerKey, sign
from hourglass.checker.searches.call_tree import STEPS_TO_WATCH, Call, CallTree
from hourglass.checker.searches.goals import Goal, MoveGoal
from hourglass.checker.searches.sweep import Failure
from hourglass.engine.english import listing, quoted
from hourglass.engine.rules.position import Position, other
from hourglass.engine.search.verdict import OUTCOMES
from hourglass.runner.fault import Fault, Line

if TYPE_CHECKING:
    from matplotlib.figure import Figure

MOVER, LAST_MOVER = "the side to move", "the side that has just moved"
SURE_OF_A_READING = 0.8  # The share of calls that must agree with it.


class WrongCall(NamedTuple):
    """A board, what was returned for it, and what was returned after each move that was tried."""

    key: AnswerKey
    position: Position
    answer: Any
    children: dict[str, Any]
    line: Line | None
    reading: str | None = None  # Whose scores these were taken to be, if they are an inner call's.

    def _truth(self, position: Position) -> str:
        if position.is_over:
            return f"{position.winner} has won" if position.winner else "a draw"
        value = self.key.value(position)
        winner = position.turn if value > 0 else other(position.turn)
        return f"{winner} can force a win" if value else "a draw with best play"

    def rows(self) -> list[tuple[str, Position, str]]:
        """A title, a board and a caption: first for the call, and then for each of its moves."""
        rows = [("This call", self.position, _said(self.answer))]
        for move in self.position.legal_moves:
            said = _said(self.children[move]) if move in self.children else "No call seen"
            rows.append((f"After {move}", self.position.play(move), said))
        return [(title, p, f"{said}.\nIn truth: {self._truth(p)}.") for title, p, said in rows]

    def words(self) -> str:
        position, said = self.position, _said(self.answer)
        after = f"after {' '.join(position.moves)}" if position.ply else "on the empty board"
        lines = [
            f"The call {after} {said[0].lower()}{said[1:]}"
            + (f", at {self.line}" if self.line else ".")
        ]
        if self.reading:
            lines.insert(
                0,
                f"Its scores seem to be for {self.reading}. If so, here is the deepest wrong one.",
            )
        if position.is_over:
            lines.append(f"That game is over: {self._truth(position)}.")
        else:
            best, result = self.key.best_moves(position), OUTCOMES[self.key.value(position)]
            lines.append(
                f"It is {position.turn}'s turn, so the answer should follow from {position.turn}'s"
                f" best move, {listing(best, 'or')}. That is a {result} for {position.turn}."
            )
        return "\n".join(lines)

    def picture(self) -> Figure:
        from hourglass.display.table import Table
        from hourglass.figures.board_grid import Tile, across_for, draw_tiles
        from hourglass.figures.picture import finish

        rows = self.rows()
        tiles = [Tile(position, title, caption) for title, position, caption in rows]
        ax = draw_tiles(tiles, None, across=across_for(self.position.game, 3), inches=0.52)
        table = [(title, caption.replace("\n", " ")) for title, _, caption in rows]
        words = " ".join(f"{title}: {caption}" for title, caption in table)
        return finish(ax, words, Table(["board", "what happened"], table))


def _said(answer: Any) -> str:
    return "Gave no answer" if isinstance(answer, Fault) else f"Returned {quoted(answer, 24)}"


def find_wrong_call(program: Program, goal: Goal, failure: Failure, tree: CallTree) -> WrongCall:
    key, position = goal.key, failure.position
    if isinstance(failure.answer, Fault):
        return WrongCall(key, position, failure.answer, {}, failure.answer.line)
    calls = [call for call, _ in tree.root.walk() if call.position in key.score]
    if len(calls) > 1 and (reading := _reading(program, goal, tree)):
        may_be_bounds = bool(tree.cuts())
        wrong = [call for call in calls if _is_wrong(key, call, reading, may_be_bounds)]
        # The deepest wrong call has no wrong child.
        deepest = max(
            wrong, key=lambda call: call.position.ply if call.position else 0, default=None
        )
        if deepest and deepest.position and deepest.position != position:
            children = _by_move(deepest)
            return WrongCall(key, deepest.position, deepest.answer, children, deepest.line, reading)
    children = _by_move(tree.root) if tree.root.position == position else {}
    if not children and not isinstance(goal, MoveGoal):  # It has a board of its own, so ask it.
        run = program.start()
        children = {m: run.ask(position.play(m), STEPS_TO_WATCH) for m in position.legal_moves}
    return WrongCall(key, position, failure.answer, children, tree.root.line)


def _by_move(call: Call) -> dict[str, Any]:
    return {c.position.moves[-1]: c.answer for c in call.children if c.position and c.position.ply}


def _reading(program: Program, goal: Goal, tree: CallTree) -> str | None:
    """Whose scores the inner calls return, if the finished games among them make that plain."""
    key, turn = goal.key, tree.position.turn
    draws = [each for each in key.draws_near(300) if each.turn == turn][:1]
    trees = [tree, *(CallTree(program, position) for position in draws)]
    calls = [call for each in trees for call, _ in each.root.walk() if call.position in key.score]
    ends = [call for call in calls if call.position and call.position.winner]
    readings = [MOVER, "X", "O", LAST_MOVER]
    wrong = {r: sum(_is_wrong(key, call, r, False) for call in ends) for r in readings}
    fits = [r for r in readings if wrong[r] < (1 - SURE_OF_A_READING) * len(ends)]
    return fits[0] if len(fits) == 1 else None


def _is_wrong(key: AnswerKey, call: Call, reading: str, may_be_a_bound: bool) -> bool:
    position, score = call.position, call.score
    if position is None or score is None:
        return call.answer is None
    side = {MOVER: position.turn, LAST_MOVER: other(position.turn)}.get(reading, reading)
    truth = key.value(position, side)
    for low, high in pairwise(call.numbers) if may_be_a_bound else ():
        if (score <= low and truth <= sign(score)) or (score >= high and truth >= sign(score)):
            return False
    return sign(score) != truth
