"""Lesson 12: the temporal-difference update, self-play and learned weights."""

from collections import defaultdict
from functools import cache, partial
from itertools import pairwise
from math import sqrt
from typing import Any

from hourglass.checker import questions
from hourglass.checker.comparing import Case, Function, compare, is_same, shown
from hourglass.checker.questions import Question
from hourglass.checker.result import Wrong
from hourglass.checker.student_function import StudentFunction
from hourglass.course.lesson import Lesson
from hourglass.course.shared import NO_BAN
from hourglass.engine.counting.position_graph import all_positions
from hourglass.engine.english import listing, quoted
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position
from hourglass.engine.search.solve import analyse
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.chance import seeded

LESSON = Lesson(
    12,
    "Self-play",
    notebook="12_self_play.ipynb",
    length="90 minutes",
    notes={
        "Timing": "25 on the update, 20 on self-play, 20 on the experiments, 25 for the stretch.",
        "Ask": '"Every number is a guess made from a guess. Where does the truth get in?"',
        "Wrong answers": (
            "if finished games are looked up in the table, no real result ever gets in. Updating"
            " from random moves learns the value of careless play."
        ),
        "Stretch": (
            "measure the error only on positions that perfect play can reach. Which epsilon wins"
            " now?"
        ),
    },
)

Values = defaultdict[Position, float]

START = HOURGLASS.position("t1 t3 t2 w2 b1")
GAMES = 400
EPSILON = 0.4
LUCK = 5 * 0.5 / sqrt(GAMES)  # Five standard errors at the least.
# A move in the middle of a game by each side, a win by each side, and the last move of a draw.
MOVES = [
    "t1 w2 t2",
    "t1 w2",
    "t1 b1 t2 b2 t3",
    "t1 b1 t4 b2 w2 b3",
    "t1 t3 t2 w2 b1 b2 w3 b4 b3 t4",
]


def _worth(values: Values, after: Position, slip: str = "") -> float:
    if after.winner and slip not in ("bootstrapped", "win bootstrapped"):
        for_x = 1 if after.winner == "X" else -1
        return {"win as a loss": -1, "all flipped": -1, "for X": for_x}.get(slip, 1)
    if after.is_over and not after.winner and slip not in ("bootstrapped", "draw bootstrapped"):
        return 0.5 if slip == "half a draw" else 0
    return values[after] if slip in ("wrong side", "all flipped") else -values[after]


_BOOTSTRAPPED = "It looks a finished game up in the table. That result is known, so use it."
_WORTH_SLIPS = {
    **dict.fromkeys(["bootstrapped", "win bootstrapped", "draw bootstrapped"], _BOOTSTRAPPED),
    "wrong side": "The table's value is for the opponent, who is to move next, so flip its sign.",
    "all flipped": "It gives the value for the opponent, and not the worth to the mover.",
    "win as a loss": "A winner is always the player who has just moved, so that move is worth 1.",
    "for X": "It scores a win for X, and not for whoever made the move.",
    "half a draw": "Values here run from -1 to 1, so a draw is 0.",
}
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
    solution=_WORTH,
)
def td_target(answer: Any) -> str:
    def observe(after: Position, function: Function) -> object:
        return function(defaultdict(float, {after: 0.3}), after)

    where = "With this board as `after`, and 0.3 for it in the table"
    cases = [Case(where, partial(observe, p), p) for p in map(HOURGLASS.position, MOVES)]
    compare(answer, _worth, _WORTH_SLIPS, cases)
    return "It trusts the rules where the game is over, and the table everywhere else."


def _update(
    values: Values, position: Position, after: Position, rate: float, slip: str = ""
) -> None:
    old, target = values[position], _worth(values, after, slip)
    slipped = {
        "no rate": target,
        "no error": old + rate * target,
        "away": old - rate * (target - old),
        "rate reversed": target + rate * (old - target),
        "step only": rate * (target - old),
        "not stored": old,
    }
    if slip == "wrong entry":
        values[after] += rate * (target - values[after])
    else:
        values[position] = slipped.get(slip, old + rate * (target - old))


def _updated(after: Position, function: Function) -> object:
    position = HOURGLASS.position(after.moves[:-1])
    values = defaultdict(float, {position: -0.2, after: 0.3})
    function(values, position, after, 0.25)
    return values[position], values[after]


@LESSON.exercise(
    "The error is worth(values, after) - values[position].",
    "Add rate times that error to values[position]. Nothing need be returned.",
    solution=_UPDATE,
)
def td_update(answer: Any) -> str:
    slips = _WORTH_SLIPS | {
        "no rate": "It jumps all the way to the target, and should go only `rate` of the way.",
        "no error": (
            "It adds a share of the target, so it grows for ever. Take the old value off first."
        ),
        "away": "It moves away from the target. The error is the target less the old value.",
        "rate reversed": "It keeps `rate` of the old value, and should keep 1 - rate of it.",
        "step only": "It stores the step, and should add the step to the old value.",
        "not stored": "It leaves the table as it was. Store the new value in values[position].",
        "wrong entry": "It changes the later position. It is the earlier one that learns.",
    }
    where = "With rate 0.25, this board as `after` with 0.3, and the position before it with -0.2"
    cases = [Case(where, partial(_updated, p), p) for p in map(HOURGLASS.position, MOVES)]

    def tell(got: Any, right: Any) -> str:
        return (
            f"your function leaves {shown(got[0])} for the position and {shown(got[1])} for"
            f" `after`. They should be {shown(right[0])} and {shown(right[1])}."
        )

    compare(answer, _update, slips, cases, tell=tell)
    return "Each guess moves a little towards the better-informed guess that follows it."


@cache
def _tables() -> tuple[dict[Position, float], dict[Position, float]]:
    """Below START: made-up values with no ties, and the true values."""
    positions = [p for p in all_positions(START) if not p.is_over]
    true: Values = defaultdict(float)
    for position in reversed(positions):
        true[position] = max(_worth(true, position.play(move)) for move in position.legal_moves)
    return {p: (n * 0.618) % 1 - 0.49 for n, p in enumerate(positions)}, dict(true)


def _best(values: Values, position: Position) -> Position:
    return max(map(position.play, position.legal_moves), key=partial(_worth, values))


def _played(student: StudentFunction, values: Values, epsilon: float) -> Position:
    where = f"From this board, with epsilon={epsilon}"
    end = student.ask(where, START, values, START, epsilon, 0.5)
    if not isinstance(end, Position):
        raise Wrong(f"Return the game's last position. This is {quoted(end)}.", mistake="no end")
    if not end.is_over or end.moves[: START.ply] != START.moves:
        said = "Play on from `start` until the game is over. Your function returned this board."
        raise Wrong(said, end, "no end")
    return end


def _check_a_greedy_game(student: StudentFunction) -> None:
    made_up = _tables()[0]
    values, line = defaultdict(float, made_up), [START]
    while not line[-1].is_over:
        line.append(_best(values, line[-1]))
    end = _played(student, values, 0)
    if end.moves != line[-1].moves:
        raise Wrong(
            "With epsilon=0, every move should be the one that the table likes best. From this"
            f" board that is {' '.join(line[-1].moves[START.ply :])}, but your function played"
            f" {' '.join(end.moves[START.ply :])}.",
            START,
            "not greedy",
        )
    steps = list(pairwise(line))
    for order in steps, steps[::-1]:  # Some prefer to learn after the game, from its end.
        right = defaultdict(float, made_up)
        for position, after in order:
            _update(right, position, after, 0.5)
        if all(is_same(values[position], right[position]) for position in made_up):
            return
    unchanged = [position for position, _ in steps if values[position] == made_up[position]]
    if unchanged:
        raise Wrong(
            "Your function played a move from this board, but did not update the board's value.",
            unchanged[-1],
            "not updated",
        )
    raise Wrong(
        "It plays the right game from this board, but leaves the wrong values. Each position should"
        " be updated once, at the given rate, from the position after its move.",
        START,
        "wrong update",
    )


@LESSON.exercise(
    "Loop until the game is over. Each time round, find best_move and update from where it leads.",
    "Only then choose what to play: if random.random() < epsilon, any legal move; else the best.",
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
def self_play(answer: Any) -> str:
    student, (made_up, true) = StudentFunction(answer, forbidden=SOLVER), _tables()
    with seeded():
        _check_a_greedy_game(student)
        best = _best(defaultdict(float, made_up), START).moves[-1]
        ends = [_played(student, defaultdict(float, made_up), EPSILON) for _ in range(GAMES)]
        values = defaultdict(float, true)
        for _ in range(GAMES // 10):
            _played(student, values, EPSILON)
    firsts = [end.moves[START.ply] for end in ends]
    # A random move may or may not be allowed to land on the best one.
    share, least = 1 - firsts.count(best) / GAMES, EPSILON * (1 - 1 / len(START.legal_moves))
    if not least - LUCK <= share <= EPSILON + LUCK:
        raise Wrong(
            f"With epsilon={EPSILON}, its first move from this board was not the table's favourite"
            f" in {share:.0%} of {GAMES} games. That should be about {least:.0%}.",
            START,
            "no exploring" if share < least else "too much exploring",
        )
    if missed := [move for move in START.legal_moves if move not in firsts]:
        said = f"In {GAMES} games from this board, it never explored {missed[0]}."
        raise Wrong(said, START, "never tried")
    for position in reversed(true):
        if not is_same(values[position], true[position]):
            raise Wrong(
                f"Given the true values, your function spoils them: this board goes from"
                f" {shown(true[position])} to {shown(values[position])}. Does it learn from its"
                " random moves? Update from the best move, whichever is played.",
                position,
                "learns from exploring",
            )
    return "It explores as often as it should, and learns the value of best play."


def _nudge(weights: Any, features: Any, target: float, rate: float, slip: str = "") -> list[float]:
    guess = 0 if slip == "no error" else sum(w * f for w, f in zip(weights, features, strict=True))
    step = (1 if slip == "no rate" else rate) * (
        guess - target if slip == "away" else target - guess
    )
    return [
        w + step * (1 if slip == "no features" else f)
        for w, f in zip(weights, features, strict=True)
    ]


@LESSON.exercise(
    "The guess is the sum of each weight times its feature. The error is target - guess.",
    "Each weight gains rate * error * its own feature.",
    solution="""
    def nudge(weights, features, target, rate):
        pairs = list(zip(weights, features))
        error = target - sum(weight * feature for weight, feature in pairs)
        return [weight + rate * error * feature for weight, feature in pairs]
    """,
    optional=True,
)
def learn_weights(answer: Any) -> str:
    slips = {
        "no error": "It uses the target as the error. Take the present guess off it first.",
        "no rate": "It leaves out the rate.",
        "away": "It moves away from the target. The error is the target less the guess.",
        "no features": "Each weight's share of the blame is its own feature, so multiply by that.",
    }

    def observe(weights: list[float], rest: tuple[Any, ...], function: Function) -> object:
        new = function(list(weights), *rest)
        return new.tolist() if hasattr(new, "tolist") else new

    given = [([0.5, -1.0], ([2, 3], 1, 0.1)), ([0.0, 0.2, 0.4], ([1, 0, -2], -0.5, 0.05))]
    where = "With weights={}, features={}, target={} and rate={}"
    cases = [Case(where.format(w, *rest), partial(observe, w, rest)) for w, rest in given]
    compare(answer, _nudge, slips, cases)
    return "Each weight moves in step with its part in the error."


@LESSON.question
def learned_openings() -> Question:
    winning = [move for move, verdict in analyse(NO_BAN).items() if verdict.value > 0]
    return questions.number(
        "If it has learned the truth, how many openings will it value at 1?",
        len(winning),
        f"The true winners are {listing(winning)}. Here is what your learner thinks.",
    )
