"""The exercises of lesson 6: pruning and move order."""

from functools import cache
from typing import Any

from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.game import Game
from hourglass.exercises.checking.search_checks import check_search
from hourglass.exercises.exercise import exercise
from hourglass.exercises.result import Result, Wrong
from hourglass.exercises.shared_checks import value_goal
from hourglass.exercises.student_function import StudentFunction, as_function
from hourglass.exercises.typed_answers import as_number
from hourglass.study.textbook_minimax import textbook_search


@exercise(
    "After move A, you are sure of the smallest number in its row.",
    "Drop a row as soon as you see a number no bigger than what you are sure of.",
    solution=(
        "skipped = 3  # Sure of 3 after A: B stops at its 2 (two skipped), and C at its 1 (one)."
    ),
)
def leaves_skipped(answer: Any) -> str:
    rows, sure, skipped = ((3, 5, 4), (2, 9, 7), (6, 1, 8)), 0, 0
    for row in rows:
        stop = next((i for i, leaf in enumerate(row) if leaf <= sure), len(row) - 1)
        skipped, sure = skipped + len(row) - 1 - stop, max(sure, min(row[: stop + 1]))
    number = as_number(answer)
    if number == sum(map(len, rows)) - skipped:
        raise Wrong("That is how many are looked at. How many are skipped?")
    if number < skipped:
        raise Wrong("More can be skipped. A row can be dropped part of the way along, too.")
    if number > skipped:
        raise Wrong(
            "Too many. You must see a low number in a row before you can drop the rest of it."
        )
    return f"{skipped} are skipped, and the answer, {sure}, is the same whatever they are."


@exercise(
    "The child's alpha is your beta, with its sign flipped. What is its beta, then?",
    "Search each child with the window turned round: -alphabeta(child, -beta, -alpha).",
    "After each child, raise alpha if you can. If alpha >= beta, break out of the loop.",
    solution="""
    def alphabeta(position, alpha=-1, beta=1):
        if position.winner:
            return -1
        if position.is_over:
            return 0
        for move in position.legal_moves:
            child = position.play(move)
            worth = -alphabeta(child, -beta, -alpha)
            alpha = max(alpha, worth)
            if alpha >= beta:
                break
        return alpha
    """,
)
def alphabeta(answer: Any, *, scored_for: str | None = None, game: Game = HOURGLASS) -> Result:
    return check_search(answer, value_goal(game, scored_for, must_prune=True), gaps=3)


@exercise(
    "What would you look at first if you were playing? hg.study.wins(position) helps.",
    "Put your own wins first, then hg.study.blocks(position), then the hot cells, then the rest.",
    "Use one loop for each of those groups, and append only the moves that you do not have yet.",
    solution="""
    def my_order(position):
        wins = hg.study.wins(position)
        blocks = hg.study.blocks(position)
        order = []
        for group in [wins, blocks, hg.HOURGLASS.banned, position.legal_moves]:
            for move in group:
                if move in position.legal_moves and move not in order:
                    order.append(move)
        return order
    """,
    optional=True,
)
def move_order(answer: Any) -> str:
    function = as_function(answer)
    order = StudentFunction(lambda position: _listed(function(position)), limit=200_000)
    try:
        visits = textbook_search(HOURGLASS, prune=True, order=cache(order.value)).visits
    except ValueError as why:
        raise Wrong(str(why)) from None
    hot_first = textbook_search(
        HOURGLASS,
        prune=True,
        order=lambda p: sorted(p.legal_moves, key=lambda m: m not in HOURGLASS.banned),
    ).visits
    said = f"Your order visits {visits:,} positions, and hot cells first visits {hot_first:,}."
    if visits > hot_first // 2:
        raise Wrong(f"{said} The target is {hot_first // 2:,} or fewer.")
    return said


def _listed(moves: Any) -> Any:
    """Runs a lazy answer to its end while the step budget still applies."""
    return list(moves) if hasattr(moves, "__next__") else moves
