"""Lesson 10: a depth limit, an evaluation, a table and iterative deepening."""

import random
from collections.abc import Callable
from functools import cache, partial
from itertools import product
from math import copysign, inf
from typing import Any, NamedTuple

from hourglass.checker import questions
from hourglass.checker.comparing import Case, Function, compare, shown
from hourglass.checker.questions import Question
from hourglass.checker.result import Result, Wrong
from hourglass.checker.student_function import StudentFunction
from hourglass.course.evaluations import check_evaluation
from hourglass.course.lesson import Lesson
from hourglass.engine.arguments import as_real
from hourglass.engine.rules.catalogue import HORSESHOE
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import blocks
from hourglass.engine.search.budget import Undecided
from hourglass.engine.search.solve import analyse

LESSON = Lesson(
    10,
    "Depth limits",
    notebook="10_depth_limits.ipynb",
    length="90 minutes",
    notes={
        "Timing": (
            "20 on the search and the horizon, 25 on the evaluation, 30 on the table and"
            " deepening, 15 on the plots."
        ),
        "Ask": (
            'put one of the boards that an evaluation gets wrong on the wall. "What can you see'
            ' that it cannot?"'
        ),
        "Wrong answers": (
            "-1 for a lost game shows that they have not seen that guesses and results share a"
            " scale. Storing every value as exact shows that they take a cut for an answer."
        ),
        "Stretch": "do not count a forced block against the depth. What happens to the horizon?",
    },
)

TOP_EVALUATION = 999
ENDLESS = 1_000_000  # Students may write a number this large for infinity.


def _jumbled(position: Position) -> int:
    """An evaluation that means nothing, so that each leaf has a number of its own."""
    mixed = position.bits("X") * 7919 + position.bits("O") * 104729
    return mixed % (2 * TOP_EVALUATION + 1) - TOP_EVALUATION


def _search(position: Position, depth: int, evaluate: Function, slip: str = "") -> float:
    stops = {"too deep": depth < 0, "too shallow": depth <= 1, "stops at 1": depth == 1}
    is_horizon = stops.get(slip, depth == 0)
    leaf: float = {"wrong side": -1, "no evaluation": 0}.get(slip, 1) * evaluate(position)
    if is_horizon and slip == "horizon first":
        return leaf
    if position.winner:
        return inf if slip == "loss as a win" else -inf
    if position.is_over:
        return leaf if slip == "draw evaluated" else 0
    if is_horizon:
        return leaf
    below = depth if slip == "no countdown" else depth - 1
    sign = 1 if slip == "no flip" else -1
    worths = [sign * _search(position.play(m), below, evaluate, slip) for m in position.legal_moves]
    return max([*worths, {"floor of -1": -1, "floor of 0": 0}.get(slip, -inf)])


_SHALLOW = "It stops one ply too soon. Depth 1 should still look at each move, and depth 0 at none."
_FLOOR = "Its best so far starts too high. An evaluation can be far below that."
_SEARCH_SLIPS = {
    "too deep": "It looks one ply too far. At depth 0 it should evaluate, and look at no move.",
    "too shallow": _SHALLOW,
    "stops at 1": _SHALLOW,
    "no countdown": "It passes the same depth down, so it never reaches its limit.",
    "wrong side": "It flips the evaluation, which is already for the side to move.",
    "no flip": "It does not flip the sign of a child's value, which is for the other side.",
    "no evaluation": "At the depth limit it gives 0, and never asks the evaluation.",
    "horizon first": "It evaluates a finished game at the depth limit. Test for the end first.",
    "draw evaluated": "It evaluates a full board, which is known to be a draw.",
    "loss as a win": "If there is a winner, the side to move has lost.",
    "floor of -1": _FLOOR,
    "floor of 0": _FLOOR,
}


@cache
def _late_positions() -> list[Position]:
    """The last few positions of some careful games, of which some are won and some drawn."""
    rng, ends = random.Random(0), dict[bool, list[Position]]({True: [], False: []})
    while min(map(len, ends.values())) < 4:
        position = HORSESHOE.position()
        while not position.is_over:
            position = position.play(rng.choice(blocks(position) or position.legal_moves))
        if position.ply > 24:
            ends[position.winner is None].append(position)
    games = [end.moves for each in ends.values() for end in each[:4]]
    return [HORSESHOE.position(moves[:ply]) for ply in range(27, 21, -1) for moves in games]


def _searched(position: Position, depth: int, function: Function) -> object:
    """Any number beyond the evaluation's range stands for a win or a loss."""
    value = function(position, depth, _jumbled)
    number = as_real(value)
    if number is not None and abs(number) > TOP_EVALUATION:
        return "a win" if number > 0 else "a loss"
    return value


@LESSON.exercise(
    "Start from lesson 5's value. Finished games come first, and the depth limit after them.",
    "A lost game must score below any evaluation: return -WIN. At depth 0, evaluate(position).",
    "A move is worth -search(position.play(move), depth - 1, evaluate).",
    solution="""
    WIN = 1_000_000


    def search(position, depth, evaluate):
        if position.winner:
            return -WIN
        if position.is_over:
            return 0
        if depth == 0:
            return evaluate(position)
        best = -WIN
        for move in position.legal_moves:
            best = max(best, -search(position.play(move), depth - 1, evaluate))
        return best
    """,
)
def depth_limited(answer: Any) -> str:
    lost = next(p for p in _late_positions() if p.winner)
    score = as_real(StudentFunction(answer).value(lost, 1, _jumbled))
    if score is not None and -TOP_EVALUATION <= score < 0:
        raise Wrong(
            f"Your function scores this lost game as {shown(score)}, but an evaluation may be as"
            f" low as {-TOP_EVALUATION}. So a guess could outrank a real win, and the search would"
            " pass the win by.",
            lost,
            "guess outranks a win",
        )
    where = "With depth {} on this board, and a made-up evaluation"
    cases = [
        Case(where.format(depth), partial(_searched, position, depth), position)
        for depth in range(4)
        for position in _late_positions()
    ]
    compare(answer, _search, _SEARCH_SLIPS, cases)
    return f"It is right at depths 0 to 3, on all {len(_late_positions())} boards tried."


@LESSON.exercise(
    "Score both sides in the same way, and take the opponent's score from the mover's.",
    "A line with four marks is worth far more than four lines with one. Try 3 ** marks.",
    solution="""
    def evaluate(position):
        opponent = "O" if position.turn == "X" else "X"
        mine = sum(3**marks for marks in hg.study.open_lines(position, position.turn))
        theirs = sum(3**marks for marks in hg.study.open_lines(position, opponent))
        return mine - theirs
    """,
    bad_examples=("poor",),
)
def evaluation(answer: Any) -> Result:
    return check_evaluation(answer)


def _bounds(value: float, alpha: float, beta: float, slip: str = "") -> tuple[float, float]:
    is_low, is_high = value <= alpha, value >= beta
    if slip == "edges":
        is_low, is_high = value < alpha, value > beta
    if slip == "swapped":
        is_low, is_high = is_high, is_low
    if is_low and slip not in ("all exact", "low as exact"):
        return -inf, value
    if is_high and slip not in ("all exact", "cut as exact"):
        return value, inf
    return value, value


def _bounded(value: int, alpha: int, beta: int, function: Function) -> object:
    pair = function(value, alpha, beta)
    if not isinstance(pair, list | tuple):
        return pair
    numbers = [(each, as_real(each) or 0) for each in pair]
    return [copysign(inf, n) if abs(n) >= ENDLESS else each for each, n in numbers]


@LESSON.exercise(
    "There are three cases: the value is at most alpha, at least beta, or strictly between.",
    "After a cut, the moves that were skipped might have been better still: return value, inf.",
    solution="""
    from math import inf


    def bounds(value, alpha, beta):
        if value <= alpha:
            return -inf, value  # Every move was refuted, perhaps by less than the best reply.
        if value >= beta:
            return value, inf  # A cut: a skipped move might be better still.
        return value, value
    """,
)
def table_bounds(answer: Any) -> str:
    slips = {
        "all exact": "It treats every value as exact, though one outside the window is a bound.",
        "low as exact": "A value that does not beat alpha is only an upper bound.",
        "cut as exact": "A value that reaches beta is only a lower bound.",
        "edges": "A value equal to alpha or beta is a bound too: the search stops at equality.",
        "swapped": "Its two kinds of bound are the wrong way round.",
    }
    cases = [
        Case(
            f"With value {value}, alpha {alpha} and beta {beta}",
            partial(_bounded, value, alpha, beta),
        )
        for alpha, beta in [(2, 7), (-5, 0)]
        for value in (alpha + 1, beta + 2, alpha - 3, alpha, beta)
    ]
    compare(answer, _bounds, slips, cases)
    return "It keeps just what the search proved, and no more."


class Entry(NamedTuple):
    depth: int
    low: float
    high: float
    move: str


def _look_up(entry: Any, depth: int, alpha: float, beta: float, slip: str = "") -> float | None:
    if entry is None and slip != "no entry":
        return None
    refusals = {
        "any depth": False,
        "same depth": entry.depth != depth,
        "deeper only": entry.depth <= depth,
        "shallower": entry.depth > depth,
    }
    if refusals.get(slip, entry.depth < depth):
        return None
    if entry.low == entry.high and slip != "exact unused":
        return float(entry.low)
    if slip == "exact only":
        return None
    if entry.low > beta or (entry.low == beta and slip != "edges"):
        return float(entry.low)
    if entry.high < alpha or (entry.high == alpha and slip != "edges"):
        return float(entry.high)
    return None


def _looked_up(entry: Entry | None, function: Function) -> object:
    """Past an edge of the window, the edge itself is as good an answer as the bound."""
    value = function(entry, 3, 0, 5)
    number = as_real(value)
    if entry is None or number is None:
        return value
    if 5 <= number <= entry.low:
        return entry.low
    return entry.high if entry.high <= number <= 0 else value


@LESSON.exercise(
    "First the reasons to give up: there is no entry, or it came from a shallower search.",
    "It settles the matter if low == high, if low >= beta, or if high <= alpha.",
    solution="""
    def look_up(entry, depth, alpha, beta):
        if entry is None or entry.depth < depth:
            return None
        if entry.low == entry.high or entry.low >= beta:
            return entry.low
        if entry.high <= alpha:
            return entry.high
        return None
    """,
)
def table_lookup(answer: Any) -> str:
    slips = {
        "no entry": "A position that is new has no entry, so test for None first.",
        "any depth": "It trusts an entry from a shallower search, so it would never look deeper.",
        "same depth": "An entry from a deeper search is better still, so use it.",
        "deeper only": "An entry of just the depth that is wanted is good enough.",
        "shallower": "Its test of the depth is the wrong way round.",
        "exact unused": "An exact value settles the matter, even inside the window.",
        "exact only": "A bound is enough too, when it lies outside the window.",
        "edges": "A bound that equals the edge of the window is enough, just as it is for a cut.",
    }
    known = [(2, 2), (0, 0), (7, inf), (5, inf), (2, inf), (-inf, -3), (-inf, 0), (-inf, 2)]
    entries = [Entry(depth, *pair, "T1") for depth, pair in product((3, 2, 4), known)]
    where = "Asked for depth 3 and the window 0 to 5, with {}"
    cases = [Case(where.format(e or "no entry"), partial(_looked_up, e)) for e in [None, *entries]]

    def tell(got: object, right: object) -> str:
        return f"your function gives {shown(got)}, but it should give {shown(right)}."

    compare(answer, _look_up, slips, cases, tell=tell)
    return "It uses an entry whenever that is safe, and never otherwise."


def _best_first(moves: tuple[str, ...], entry: Any, slip: str = "") -> list[str]:
    if slip == "unordered" or (entry is None and slip != "no entry"):
        return list(moves)
    others = [move for move in moves if move != entry.move or slip == "twice"]
    return [entry.move] + ([] if slip == "others dropped" else others)


def _ordered(moves: tuple[str, ...], entry: Entry | None, function: Function) -> object:
    """Only the first move's place matters."""
    given = function(moves, entry)
    if isinstance(given, str) or not hasattr(given, "__iter__"):
        return given
    listed = [move for move, _ in zip(given, range(2 * len(moves)), strict=False)]
    is_right = sorted(listed, key=str) == sorted(moves) and (not entry or listed[0] == entry.move)
    return _best_first(moves, entry) if is_right else listed


@LESSON.exercise(
    "With no entry, give the moves as they are.",
    "Otherwise give [entry.move], and then every other move.",
    solution="""
    def best_first(moves, entry):
        if entry is None:
            return moves
        return [entry.move] + [move for move in moves if move != entry.move]
    """,
)
def table_order(answer: Any) -> str:
    slips = {
        "no entry": "A position that is new has no entry, so test for None first.",
        "unordered": "The entry's move should come first.",
        "twice": "The entry's move is in it twice.",
        "others dropped": "The entry's move is only a good guess, so the others must follow it.",
    }
    moves = ("B2", "M5", "T1")
    cases = [
        Case(
            f"With the moves {', '.join(moves)} and {e or 'no entry'}", partial(_ordered, moves, e)
        )
        for e in [None, *(Entry(2, 1, 1, move) for move in moves)]
    ]
    compare(answer, _best_first, slips, cases)
    return "The move that was best last time goes first."


def _deepen(search_to: Callable[[int], str], deepest: int, slip: str = "") -> str | None:
    best, first = None, {"starts at 0": 0, "no deepening": deepest}.get(slip, 1)
    for depth in range(first, deepest + (slip != "stops short")):
        try:
            best = search_to(depth)
        except Undecided:
            if slip == "uncaught":
                raise
            if slip != "goes on":
                break
        if slip == "first only":
            break
    return best


def _deepened(deepest: int, affordable: int, function: Function) -> object:
    asked = []

    def search_to(depth: int) -> str:
        asked.append(depth)
        if depth > affordable:
            raise Undecided
        return f"the move from depth {depth}"

    return function(search_to, deepest), asked


@LESSON.exercise(
    "Loop over the depths from 1 to deepest, keeping the latest move that came back.",
    "Put the call in try, with `except hg.Undecided: break`. Return the move after the loop.",
    solution="""
    def deepen(search_to, deepest):
        best = None
        for depth in range(1, deepest + 1):
            try:
                best = search_to(depth)
            except hg.Undecided:
                break
        return best
    """,
)
def deepening(answer: Any) -> str:
    slips = {
        "starts at 0": "Depth 0 looks at no move, so start at 1.",
        "stops short": "It stops one depth short: range leaves out its last number.",
        "no deepening": "It goes straight to the deepest, so it has no move if the nodes run out.",
        "first only": "It stops after the first depth. Is `return` inside the loop?",
        "uncaught": "Catch hg.Undecided, and fall back on the last depth that finished.",
        "goes on": "Once the nodes have run out, a deeper search cannot finish either.",
    }
    where = "With deepest={} and nodes enough for depth {}"
    cases = [
        Case(where.format(*depths), partial(_deepened, *depths))
        for depths in [(3, 9), (1, 9), (6, 2), (4, 3), (5, 1)]
    ]

    def tell(got: Any, right: Any) -> str:
        return (
            f"your function tries the depths {shown(got[1])} and gives {shown(got[0])}. It should"
            f" try {shown(right[1])} and give {shown(right[0])}."
        )

    compare(answer, _deepen, slips, cases, tell=tell)
    return "Whenever the nodes run out, it has a move ready."


@LESSON.question
def saving_move() -> Question:
    position = HORSESHOE.position("m5 m1 m3 m6 t6 m4 b7 b4 t7 t1 b5 m7 t9 b9 t3 m9 m8")
    verdict = analyse(position)["T4"]
    words = {
        "It saves O": "That is what the search believes.",
        "It loses too": f"It is a {verdict}, as a search of that depth shows.",
    }
    return questions.choice(
        "What is the truth about that one move?", words, list(words)[verdict.value < 0]
    )
