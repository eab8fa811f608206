"""Lesson 12: the temporal-difference update, self-play and learned weights."""

from collections import defaultdict
from copy import deepcopy
from functools import cache, partial
from itertools import pairwise
from math import sqrt
from typing import Any

from hourglass.checker import questions
from hourglass.checker.cases import Case, Function, Task, expecting, is_same, shown
from hourglass.checker.programs.program import StudentFunction
from hourglass.checker.questions import Question
from hourglass.checker.result import Wrong
from hourglass.checker.searches.answer_key import answer_key
from hourglass.course.lesson import Lesson
from hourglass.course.shared import NO_BAN
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position
from hourglass.engine.solve import all_verdicts, analyse
from hourglass.english import listing, quoted

LESSON = Lesson("12_self_play.ipynb")

Values = defaultdict[Position, float]

START = HOURGLASS.position("t1 t3 t2 w2 b1")
GAMES = 400
EPSILON, RATE = 0.4, 0.3
STARTS_APART = 3
LUCK = 5 * 0.5  # Over the square root of the games, it is five standard errors at the least.
RARE_EPSILON = 0.1
BOARDS_PER_PLY = 8


def _afters() -> list[Position]:
    """Boards of each length and each result. Among them are a draw, and a win on the last cell."""
    return [p for ply in answer_key(HOURGLASS).by_ply[1:] for p in ply[:BOARDS_PER_PLY]]


def _worth(values: Values, after: Position) -> float:
    if after.is_over:
        return 1 if after.winner else 0
    return -values[after]


_WORTH = """
    def worth(values, after):
        if after.winner:
            return 1
        if after.is_over:
            return 0
        return -values[after]
"""
_UPDATE = f"""{_WORTH}

    def update(values, position, after, rate):
        values[position] += rate * (worth(values, after) - values[position])
"""


@LESSON.exercise(
    "Finished games first. If `after` has a winner, who is it?",
    "Otherwise the table's guess is for the opponent, so the move is worth -values[after].",
    title="The target",
    solution=_WORTH,
)
def td_target(answer: Any) -> Task:
    def observe(after: Position, guess: float, function: Function) -> object:
        return function(defaultdict(float, {after: guess}), after)

    where = "With this board as `after`, and {} for it in the table"
    cases = [
        expecting(where.format(guess), partial(observe, after, guess), _worth, after)
        for guess in (0.3, -0.8)
        for after in _afters()
    ]
    praise = "It trusts the rules where the game is over, and the table everywhere else."
    return Task(answer, [cases], praise)


def _update(values: Values, position: Position, after: Position, rate: float) -> None:
    values[position] += rate * (_worth(values, after) - values[position])


def _updated(after: Position, rate: float, function: Function) -> object:
    position = HOURGLASS.position(after.moves[:-1])
    values = defaultdict(float, {position: -0.2, after: 0.3})
    function(values, position, after, rate)
    return values[position], values[after]


@LESSON.exercise(
    "The error is worth(values, after) - values[position].",
    "Add rate times that error to values[position]. Nothing need be returned.",
    title="The update",
    solution=_UPDATE,
)
def td_update(answer: Any) -> Task:
    def tell(got: Any, right: Any) -> str:
        return (
            f"your function leaves {shown(got[0])} for the position and {shown(got[1])} for"
            f" `after`. They should be {shown(right[0])} and {shown(right[1])}."
        )

    where = "With rate {}, this board as `after` with 0.3, and the position before it with -0.2"
    cases = [
        expecting(where.format(rate), partial(_updated, after, rate), _update, after, tell=tell)
        for rate in (0.25, 0.9)
        for after in _afters()
    ]
    praise = "Each guess moves a little towards the better-informed guess that follows it."
    return Task(answer, [cases], praise)


@cache
def _tables() -> tuple[dict[Position, float], dict[Position, float]]:
    """Below START: made-up values with no ties, and the true values."""
    true = {p: float(verdict.value) for p, verdict in all_verdicts(START).items() if not p.is_over}
    return {p: (n * 0.618) % 1 - 0.49 for n, p in enumerate(true)}, true


def _best(values: Values, position: Position) -> Position:
    return max(map(position.play, position.legal_moves), key=partial(_worth, values))


def _played(student: StudentFunction, values: Values, start: Position, epsilon: float) -> Position:
    end = student.value(values, start, epsilon, RATE)
    if not isinstance(end, Position):
        raise Wrong(f"Return the game's last position. This is {quoted(end)}.", start, "no end")
    if not end.is_over or end.moves[: start.ply] != start.moves:
        said = "Play on from `start` until the game is over. Your function returned this board."
        raise Wrong(said, end, "no end")
    return end


def _test_a_greedy_game(start: Position, student: StudentFunction) -> None:
    made_up = _tables()[0]
    values, line = defaultdict(float, made_up), [start]
    while not line[-1].is_over:
        line.append(_best(values, line[-1]))
    end = _played(student, values, start, 0)
    if end.moves != line[-1].moves:
        raise Wrong(
            "With epsilon=0, every move should be the one that the table likes best. From this"
            f" board that is {' '.join(line[-1].moves[start.ply :])}, but your function played"
            f" {' '.join(end.moves[start.ply :])}.",
            start,
            "not greedy",
        )
    steps = list(pairwise(line))
    for order in steps[::-1], steps:  # Some prefer to learn after the game, from its end.
        right = defaultdict(float, made_up)
        for position, after in order:
            _update(right, position, after, RATE)
        wrong = [position for position in made_up if not is_same(values[position], right[position])]
        if not wrong:
            return
    board = wrong[0]
    raise Wrong(
        f"With epsilon=0 and rate={RATE}, it plays the right game from {' '.join(start.moves)}."
        f" This board's value was {shown(made_up[board])}, and should now be"
        f" {shown(right[board])}. Your function leaves {shown(values[board])}.",
        board,
        "wrong update",
    )


def _test_what_it_learns_from(games: int, student: StudentFunction) -> None:
    true = _tables()[1]
    values = defaultdict(float, true)
    for _ in range(games):
        _played(student, values, START, EPSILON)
    for position in true:
        if not is_same(values[position], true[position]):
            raise Wrong(
                f"Given the true values, your function spoils them: this board goes from"
                f" {shown(true[position])} to {shown(values[position])}. It should update from the"
                " best move, whichever move it plays.",
                position,
                "learns from exploring",
            )


def _test_its_exploring(epsilon: float, student: StudentFunction) -> None:
    made_up = defaultdict(float, _tables()[0])
    tables = [made_up.copy() for _ in range(GAMES)]
    games = [_played(student, values, START, epsilon).moves for values in tables]
    # The second board shows whether it tosses its coin afresh for each move.
    for board in START, _best(made_up, START):
        moves = [game[board.ply] for game in games if game[: board.ply] == board.moves]
        share = 1 - moves.count(_best(made_up, board).moves[-1]) / len(moves)
        # A random move may or may not be allowed to land on the best one.
        least, luck = epsilon * (1 - 1 / len(board.legal_moves)), LUCK / sqrt(len(moves))
        if not least - luck <= share <= epsilon + luck:
            raise Wrong(
                f"With epsilon={epsilon}, its move on this board was not the table's favourite"
                f" in {share:.0%} of {len(moves)} games. That should be about {least:.0%}.",
                board,
                "no exploring" if share < least else "too much exploring",
            )
    missed = [move for move in START.legal_moves if all(g[START.ply] != move for g in games)]
    if missed and epsilon == EPSILON:  # With less exploring, luck could miss one.
        said = f"In {GAMES} games from this board, it never explored {missed[0]}."
        raise Wrong(said, START, "never tried")
    if any(values[START] == made_up[START] for values in tables):
        said = f"In some games with epsilon={epsilon}, it did not update this board's value."
        raise Wrong(said, START, "not updated")


@LESSON.exercise(
    "Loop until the game is over. Each time round, find best_move and update from where it leads.",
    "Only then choose what to play: if random.random() < epsilon, any legal move; else the best.",
    title="One game",
    solution=f"""
    import random

{_UPDATE}

    def best_move(values, position):
        return max(position.legal_moves, key=lambda move: worth(values, position.play(move)))


    def self_play(values, start, epsilon, rate):
        position = start
        while not position.is_over:
            move = best_move(values, position)
            update(values, position, position.play(move), rate)
            if random.random() < epsilon:
                move = random.choice(position.legal_moves)
            position = position.play(move)
        return position
    """,
)
def self_play(answer: Any) -> Task:
    starts = sorted(_tables()[0], key=lambda position: -position.ply)[::STARTS_APART]
    where = f"From this board, with epsilon={EPSILON}"
    cases = [
        [
            Case("From this board, with epsilon=0", partial(_test_a_greedy_game, p), p)
            for p in starts
        ],
        [
            Case(where, partial(_test_what_it_learns_from, n), START, 5 * n)
            for n in (8, GAMES // 10)
        ],
        [
            Case(
                f"From this board, with epsilon={e}", partial(_test_its_exploring, e), START, GAMES
            )
            for e in (EPSILON, RARE_EPSILON)
        ],
    ]
    praise = "It explores as often as it should, and learns the value of best play."
    return Task(answer, cases, praise)


def _nudge(weights: list[float], features: list[float], target: float, rate: float) -> list[float]:
    pairs = list(zip(weights, features, strict=True))
    error = target - sum(weight * feature for weight, feature in pairs)
    return [weight + rate * error * feature for weight, feature in pairs]


@LESSON.exercise(
    "The guess is the sum of each weight times its feature. The error is target - guess.",
    "Each weight gains rate * error * its own feature.",
    title="Nudge the weights",
    solution="""
    def nudge(weights, features, target, rate):
        pairs = list(zip(weights, features))
        error = target - sum(weight * feature for weight, feature in pairs)
        return [weight + rate * error * feature for weight, feature in pairs]
    """,
    optional=True,
)
def learn_weights(answer: Any) -> Task:
    def observe(given: tuple[Any, ...], function: Function) -> object:
        new = function(*deepcopy(given))
        return new.tolist() if hasattr(new, "tolist") else new

    given = [([0.5], [1], 3, 0.1), ([0.0], [2], 3, 0.1), ([0.5, -1.0], [2, 3], 1, 0.1)]
    given += [
        ([0.0, 0.2, 0.4], [1, 0, -2], -1, 0.05),
        ([0.3, 0.1, -0.7, 2.0], [4, -1, 2, 1], 0, 0.2),
    ]
    where = "With weights={}, features={}, target={} and rate={}"
    cases = [expecting(where.format(*each), partial(observe, each), _nudge) for each in given]
    return Task(answer, [cases], "Each weight moves in step with its part in the error.")


@LESSON.question
def learned_openings() -> Question:
    winning = [move for move, verdict in analyse(NO_BAN).items() if verdict.value > 0]
    return questions.number(
        "If it has learned the truth, how many openings will it value at 1?",
        len(winning),
        f"The true winners are {listing(winning)}. Here is what your learner thinks.",
    )
