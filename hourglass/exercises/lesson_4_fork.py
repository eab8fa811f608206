"""The exercises of lesson 4: making and stopping forks."""

from typing import Any

from hourglass.engine.english import listing
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.tactics import blocks, forks, threat_lines
from hourglass.exercises.exercise import exercise
from hourglass.exercises.result import Wrong
from hourglass.exercises.shared_checks import holding_moves, sample
from hourglass.exercises.student_function import StudentFunction
from hourglass.exercises.typed_answers import (
    after_move,
    as_cells,
)


@exercise(
    "X is planning a fork. Which empty cells would X need for it?",
    'Try each move on a board, with hg.play(moves="t1 t3 t2", level="hard"). Hints will show how.',
    solution='moves = "W2 W3 B2"  # hg.analyse finds that these draw, and that the rest lose.',
)
def save_the_game(answer: Any) -> str:
    return (
        "O saves the game with"
        f" {listing(holding_moves(HOURGLASS.position('t1 t3 t2'), answer), 'or')},"
        " three plies before the fork that was played."
    )


@exercise(
    "List the lines that hold one X and no O.",
    "Find the empty cell where two of those lines cross.",
    solution='cell = "B2"  # It makes B1 B2 (open at B3) and W3 B2 (open at T4).',
)
def find_fork(answer: Any) -> str:
    position = HOURGLASS.position("b1 t1 w3 b4")
    after = after_move(position, answer)
    move, threats = after.moves[-1], after.threats("X")
    if len(threats) < 2:
        raise Wrong(
            f"{move}"
            f" {f'threatens only {threats[0]}, so O can block' if threats else 'makes no threat'}."
            " A fork makes two.",
            after,
        )
    return f"{move} threatens {listing(threats)}, and O can block only one."


@exercise(
    'position.threats("X") gives the cells on which X could win next.',
    "After position.play(move) the turn has changed, so note position.turn before you play.",
    solution="""
    def fork_moves(position):
        mover = position.turn
        found = []
        for move in position.legal_moves:
            if len(position.play(move).threats(mover)) >= 2:
                found.append(move)
        return found
    """,
    optional=True,
)
def fork_moves(answer: Any) -> str:
    function = StudentFunction(answer)
    for position in sample(60):
        given, right = as_cells(HOURGLASS, function.value(position)), forks(position)
        if given != right:
            theirs = tuple(
                m for m in position.legal_moves if len((p := position.play(m)).threats(p.turn)) >= 2
            )
            by_lines = tuple(
                m
                for m in position.legal_moves
                if len(threat_lines(position.play(m), position.turn)) >= 2
            )
            why = ""
            if given and given == by_lines:
                why = (
                    " Two lines that need the same cell are one threat: a single move blocks both."
                )
            elif given == theirs and (given or blocks(position)):
                why = " Are you counting the opponent's threats? The turn changes when you play."
            truth = f"can fork with {listing(right, 'or')}" if right else "has no fork"
            raise Wrong(
                f"Here {position.turn} {truth}, but your function gives"
                f" {listing(given) or 'none'}.{why}",
                position,
            )
    return "It finds every fork on every board tried."
