"""Scores an evaluation function on solved positions of Horseshoe."""

from collections.abc import Callable
from functools import cache, partial
from math import isnan
from typing import TYPE_CHECKING, Any, NamedTuple

from hourglass.checker.result import Explanation, Result, Wrong
from hourglass.checker.student_function import StudentFunction
from hourglass.engine.arguments import as_real
from hourglass.engine.english import listing, quoted
from hourglass.engine.rules.catalogue import HORSESHOE
from hourglass.engine.rules.position import Position, other
from hourglass.engine.rules.tactics import open_lines
from hourglass.engine.search.solve import analyse, sound_moves
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.chance import seeded
from hourglass.runner.runner import unlimited
from hourglass.study.accuracy import exam

if TYPE_CHECKING:
    from matplotlib.figure import Figure

POSITIONS = 120
EXAM_SEED = 10  # Not the lesson's own, so that the check is on other positions than its plots.
STEPS_IN_ALL = 12_000_000
ASKED_AGAIN = 20
MARGIN = 0.1  # A pass is this far above the best of the simple baselines.
DRAWN = 2

Scores = list[dict[str, float]]  # For each position, the evaluation after each move.


def _difference(measure: Callable[[list[int]], float], position: Position) -> float:
    mine, theirs = open_lines(position, position.turn), open_lines(position, other(position.turn))
    return measure(mine) - measure(theirs)


SIMPLE = {
    "guessing": lambda lines: 0,
    "marks in open lines": sum,
    "the fullest open line": lambda lines: max(lines, default=0),
}
TUNED = {"a well-tuned evaluation": lambda lines: sum(4**marks for marks in lines)}


@cache
def _positions() -> list[Position]:
    with unlimited():
        return exam(HORSESHOE, POSITIONS, seed=EXAM_SEED)


def _scores(evaluate: Callable[[Position], float]) -> Scores:
    return [{move: evaluate(p.play(move)) for move in p.legal_moves} for p in _positions()]


def _chosen(scores: dict[str, float]) -> list[str]:
    """The moves that leave the opponent worst off."""
    return [move for move in scores if scores[move] == min(scores.values())]


def _share(scores: Scores) -> float:
    """The share of right moves. A tie gets what a random choice among the tied moves would."""
    shares = [
        sum(move in sound_moves(position) for move in chosen) / len(chosen)
        for position, chosen in zip(_positions(), map(_chosen, scores), strict=True)
    ]
    return sum(shares) / len(shares)


@cache
def _baselines() -> dict[str, float]:
    measures: dict[str, Any] = SIMPLE | TUNED
    with unlimited():
        return {name: _share(_scores(partial(_difference, m))) for name, m in measures.items()}


class Blunder(NamedTuple):
    confidence: float  # How much better it thought its own move than the best right one.
    position: Position
    move: str


def _blunders(scores: Scores) -> list[Blunder]:
    found = []
    for position, after in zip(_positions(), scores, strict=True):
        move = _chosen(after)[0]
        best_right = min(after[right] for right in sound_moves(position))
        if after[move] < best_right:
            found.append(Blunder(best_right - after[move], position, move))
    return sorted(found, key=lambda blunder: -blunder.confidence)[:DRAWN]


def _caption(blunder: Blunder) -> str:
    verdicts, right = analyse(blunder.position), sound_moves(blunder.position)
    kept = "wins" if verdicts[right[0]].value > 0 else "draws"
    return (
        f"{blunder.position.turn} to move. Yours plays {blunder.move}, a {verdicts[blunder.move]}."
        f" {listing(right[:3], 'or')} {kept}."
    )


def _draw(blunders: list[Blunder]) -> "Figure":
    from hourglass.figures.board_figures import boards

    titles = [f"{n}. {_caption(blunder)}" for n, blunder in enumerate(blunders, 1)]
    return boards(
        {t.replace(" Yours", "\nYours"): b.position for t, b in zip(titles, blunders, strict=True)}
    )


def _ask(function: StudentFunction, position: Position) -> float:
    function.runner.limit = max(1, STEPS_IN_ALL - function.runner.steps)
    try:
        answer = function.ask("On this board", position, position)
    except Wrong as wrong:
        if wrong.result.mistake != "steps":
            raise
        raise Wrong(
            f"Your function used up the check's {STEPS_IN_ALL:,} steps. An evaluation is called"
            " for every leaf, so it must be quick, and do no search of its own.",
            mistake="steps",
        ) from None
    number = as_real(int(answer) if isinstance(answer, bool) else answer)
    if number is None or isnan(number):
        said = f"On this board, your function gives {quoted(answer)}. It should give a number."
        raise Wrong(said, position, "not a number")
    return float(number)


def _slip(scores: Scores, pass_mark: float) -> tuple[str, str]:
    """The name and the words for a slip that would account for a low score."""
    if len({score for after in scores for score in after.values()}) == 1:
        return "constant", "It gives every position the same number, so it can only guess."
    signs = {
        "It scores for the side that has just moved": {"X": -1, "O": -1},
        "It scores for X, even when O is to move": {"X": 1, "O": -1},
        "It scores for O, even when X is to move": {"X": -1, "O": 1},
    }

    def share_if_turned(words: str) -> float:
        turned = [
            {move: signs[words][other(position.turn)] * score for move, score in after.items()}
            for position, after in zip(_positions(), scores, strict=True)
        ]
        return _share(turned)

    words = max(signs, key=share_if_turned)
    if (share := share_if_turned(words)) >= max(pass_mark - MARGIN, _share(scores) + 2 * MARGIN):
        return "wrong side", f"{words}. Scored for the side to move, it would get {share:.0%}."
    return "weak", ""


def check_evaluation(answer: object) -> Result:
    ask = partial(_ask, StudentFunction(answer, forbidden=SOLVER))
    with seeded():
        scores = _scores(ask)
        for position, after in zip(_positions()[:ASKED_AGAIN], scores, strict=False):
            move = position.legal_moves[0]
            if ask(position.play(move)) != after[move]:
                raise Wrong(
                    "Asked twice about this board, your function gave two different numbers. An"
                    " evaluation should depend on the position alone.",
                    position.play(move),
                    "random",
                )
    share, baselines = _share(scores), _baselines()
    pass_mark = round(max(baselines[name] for name in SIMPLE) + MARGIN, 2)
    passed = round(share, 2) >= pass_mark
    mistake, why = (None, "") if passed else _slip(scores, pass_mark)
    table = sorted((baselines | {"YOURS": share}).items(), key=lambda row: -row[1])
    said = (
        f"{'✓' if passed else '✗'} Looking one move ahead, your evaluation picks a right move in"
        f" {share:.0%} of {POSITIONS} solved positions. A pass is {pass_mark:.0%}. {why}".strip()
    )
    message = "\n".join([said, "", *(f"{score:4.0%}  {name}" for name, score in table)])
    blunders = _blunders(scores)
    result = Result(passed, message, blunders[0].position if blunders else None, mistake)
    if blunders:
        captions = " ".join(f"({n}) {_caption(each)}" for n, each in enumerate(blunders, 1))
        words = f"Where it is most confidently wrong: {captions}"
        result.picture = Explanation(words, partial(_draw, blunders))
    return result
