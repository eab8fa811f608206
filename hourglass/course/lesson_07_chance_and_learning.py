"""Lesson 7: odds, playouts and traps."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from typing import Any

from hourglass.checker import questions
from hourglass.checker.comparing import Case, compare
from hourglass.checker.questions import Question
from hourglass.checker.result import Wrong
from hourglass.checker.student_function import StudentFunction, forbid
from hourglass.checker.typed_answers import as_number
from hourglass.course.lesson import Lesson
from hourglass.course.shared import sample
from hourglass.engine.counting.playouts import random_game
from hourglass.engine.counting.random_odds import random_play
from hourglass.engine.english import quoted
from hourglass.engine.players.odds import best_chance, move_chances
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import wins
from hourglass.engine.solver_rule import SOLVER
from hourglass.runner.chance import seeded

LESSON = Lesson(
    7,
    "Chance and learning",
    notebook="07_chance_and_learning.ipynb",
    length="45 minutes",
    notes={
        "Needs": (
            "lesson 5, and fractions. Collect players beforehand, or give the tournament a period."
        ),
        "Timing": (
            "25 on expectimax and the odds, 5 on the learners, 15 for the tournament and exercises."
        ),
        "Ask": '"Second place is six points behind. Is the winner really better?"',
        "Wrong answers": (
            "adding the chances of looking and of luck, with no weighting, shows that they have"
            ' missed the "otherwise". "The perfect player wins most" confuses never losing with'
            " setting traps."
        ),
        "Stretch": "what is the least carelessness at which Medium loses one game in ten?",
    },
)


def _chance(position: Position, level: str, slip: str = "") -> Fraction | float:
    if position.is_over:
        return 0.5 if slip == "half a draw" and not position.winner else position.winner == "X"
    after = {move: _chance(position.play(move), level, slip) for move in position.legal_moves}
    plain = sum(after.values()) / len(after)
    if (position.turn == "X") != (slip == "swapped"):
        return plain if slip == "own moves averaged" else max(after.values())
    odds = move_chances(level, position)
    slipped = {"minimax": min(after.values()), "helpful": max(after.values()), "unweighted": plain}
    slipped["not weighted"] = sum(after[move] for move in odds)
    slipped["possible moves alike"] = slipped["not weighted"] / len(odds)
    return slipped.get(slip, sum(odds[move] * after[move] for move in odds))


@LESSON.exercise(
    "On X's turn, take the highest chance among the children. No sign is flipped: all are X's.",
    "On O's turn, add up odds[move] * chance(position.play(move), level) for each move in odds.",
    solution="""
    from functools import cache


    @cache
    def chance(position, level):
        if position.is_over:
            return 1 if position.winner == "X" else 0
        if position.turn == "X":
            return max(chance(position.play(move), level) for move in position.legal_moves)
        odds = hg.study.move_chances(level, position)
        return sum(odds[move] * chance(position.play(move), level) for move in odds)
    """,
)
def expectimax(answer: Any) -> str:
    unweighted = "It treats O's moves as equally likely. Weight each by its chance."
    slips = {
        "minimax": "It takes O's best move, as minimax does. Against dice, take the average.",
        "helpful": "It takes the highest chance on O's turn too, as if O were helping.",
        "unweighted": unweighted,
        "possible moves alike": unweighted,
        "not weighted": "It adds up O's moves without multiplying each by its chance.",
        "own moves averaged": "It averages X's moves too. X chooses, so take the best.",
        "swapped": "It has X's turn and O's the wrong way round.",
        "half a draw": "It counts a draw as a half. This is the chance of a win, so a draw is 0.",
    }

    def observe(position: Position, level: str, function: Callable[..., Any]) -> object:
        return function(position, level)

    ends = [HOURGLASS.position(m) for m in ("t1 b1 t2 b2 t3", "t1 b1 t4 b2 w2 b3")]
    cases = [
        Case(f"Against {level} on this board", partial(observe, position, level), position)
        for position in [*ends, *sample(6, earliest=5)]
        for level in ("easy", "medium")
    ]
    compare(answer, _chance, slips, cases, gaps=3, forbidden=forbid(best_chance))
    return "It takes the best of X's moves, and the average of O's."


@LESSON.exercise(
    "There are two ways in: Easy looks for the win, or it does not and lands on it by luck.",
    "Half the time it looks. In the other half it picks from all the open cells.",
    solution="answer = 1 / 2 + (1 / 2) * (1 / 6)  # It looks; or it does not, and is lucky.",
)
def easy_wins(answer: Any) -> str:
    position = HOURGLASS.position("t1 b1 t2 t4")
    right, number = move_chances("easy", position)[wins(position)[0]], as_number(answer)
    if not 0 <= number <= 1:
        raise Wrong('A chance is from 0 to 1. For a per cent, write it in quotes, as "25%".')
    if abs(number - right) > 0.005:
        slips = {
            0.5: "That is the chance that it looks. It can also hit the cell by luck.",
            0.5 + 1 / 6: "Luck only comes into it in the half of the time when Easy does not look.",
        }
        why = next(
            (why for slip, why in slips.items() if abs(number - slip) < 0.005),
            "Add up the chance of each way that it can happen.",
        )
        raise Wrong(f"Not {number:.3g}. {why}", position)
    return f"It is {right}, or about {float(right):.0%}."


@LESSON.exercise(
    "While the game is not over, replace position with position.play(some move).",
    "random.choice(position.legal_moves) picks the move. At the end, return the position.",
    solution="""
    import random


    def playout(position):
        while not position.is_over:
            position = position.play(random.choice(position.legal_moves))
        return position
    """,
)
def playout(answer: Any) -> str:
    function = StudentFunction(answer, forbidden=forbid(random_game), limit=100_000)
    start, games = HOURGLASS.position("t1 t2"), 2000
    won = 0
    with seeded():
        for _ in range(games):
            end = function.value(start)
            if not isinstance(end, Position):
                raise Wrong(f"Return the final position. This is {quoted(end)}.")
            if not end.is_over or end.moves[: start.ply] != start.moves:
                raise Wrong(
                    "Go on from the position that you are given until the game is over. It returned"
                    " this.",
                    end,
                )
            won += end.winner == "X"
    exact = float(random_play(start)["X"])
    said = (
        f"From {' '.join(start.moves)}, X won {won / games:.0%} of {games:,} playouts. The exact"
        f" chance is {exact:.0%}."
    )
    if abs(won / games - exact) > 0.05:
        raise Wrong(f"{said} Is every legal move equally likely?")
    return said


@LESSON.exercise(
    "A perfect player assumes perfect replies, and so it sets no traps. Easy falls into traps.",
    'Your chance(position, "easy") rates a position. Pick the move that leads to the best.',
    solution="""
    from functools import cache


    @cache
    def hope(position):
        if position.is_over:
            return position.winner == "X"
        if position.turn == "X":
            return max(hope(position.play(move)) for move in position.legal_moves)
        odds = hg.study.move_chances("easy", position)
        return sum(odds[move] * hope(position.play(move)) for move in odds)


    def shark(position):
        return max(position.legal_moves, key=lambda move: hope(position.play(move)))
    """,
    optional=True,
)
def beat_easy(answer: Any) -> str:
    players = {code: kind for code, kind in SOLVER.items() if kind == "player"}
    player = StudentFunction(answer, forbidden=players)

    @cache
    def chance(position: Position) -> Fraction:
        if position.is_over:
            return Fraction(position.winner == "X")
        if position.turn == "X":
            return chance(position.play(player.move(position)))
        odds = move_chances("easy", position)
        return sum((p * chance(position.play(move)) for move, p in odds.items()), Fraction())

    got, best = float(chance(HOURGLASS.position())), float(best_chance("easy"))
    said = (
        f"Opening against Easy, your player wins {got:.1%} of games. The most possible is"
        f" {best:.1%}."
    )
    if got < best - 0.005:
        raise Wrong(f"{said} Get within half a point of that.")
    return said


@LESSON.question
def chance_against_hard() -> Question:
    chance = best_chance("hard", "X")
    return questions.number(
        "You go first against Hard, and play as well as anyone could. Of 100 games, how many do you"
        " win?",
        100 * float(chance),
        f"The exact chance is {chance}.",
        {0: "Hard is strong, but it is sometimes careless on its first move."},
    )
