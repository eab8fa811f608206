"""The exercises of lesson 1: playing, and a first player."""

from typing import Any

from hourglass.engine.counting.census import census
from hourglass.engine.english import listing
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import result
from hourglass.exercises.exercise import exercise
from hourglass.exercises.result import Wrong
from hourglass.exercises.shared_checks import sample
from hourglass.exercises.student_function import StudentFunction
from hourglass.exercises.typed_answers import (
    after_move,
    as_position,
)


@exercise(
    "Look for a line that holds two Xs and an empty cell.",
    "Diagonals pass through the waist.",
    solution='cell = "B3"  # It completes the diagonal T1 W2 B3.',
)
def winning_cell(answer: Any) -> str:
    position = HOURGLASS.position("t1 t3 w2 w3")
    after = after_move(position, answer)
    if not after.winner:
        raise Wrong(f"{after.moves[-1]} does not give X three in a row.", after)
    return f"{result(after)} It was just in time, since O wanted that cell too."


@exercise(
    "You choose the moves for both sides, so X can be as unhelpful to itself as you like.",
    "O needs three marks, and X moves first. Give O a line, and scatter X's marks.",
    solution='moves = "t1 b1 t4 b2 w2 b3"  # O needs three marks, so X has three turns too.',
)
def quickest_win(answer: Any) -> str:
    end = as_position(HOURGLASS, answer)
    shortest = next(ply for ply, games in enumerate(census(HOURGLASS).o_wins) if games)
    if not end.is_over:
        raise Wrong(f"That game is not over: it is {end.turn}'s turn.", end)
    if end.winner != "O":
        raise Wrong(f"{result(end)} The task is to make O win.", end)
    if end.ply > shortest:
        raise Wrong(f"O wins, but it takes {end.ply} moves. It can be done in fewer.", end)
    return f"O wins in {end.ply} moves, and no game is quicker for O."


@exercise(
    "Leave the last cells to chance, and somebody wins. Plan who gets the four hot cells first.",
    "Every line needs an X and an O in it. Giving T2 and T3 to different players spoils both top"
    " lines.",
    solution='moves = "t1 t3 t2 w2 b1 b2 w3 b4 b3 t4"',
)
def drawn_game(answer: Any) -> str:
    end = as_position(HOURGLASS, answer)
    if end.winner:
        raise Wrong(f"{result(end)} In a draw, nobody makes a line.", end)
    if not end.is_over:
        raise Wrong(
            f"No line so far, but the board is not full: {listing(end.legal_moves)} to go.", end
        )
    return f"A draw. Each of the {len(HOURGLASS.lines)} lines holds both an X and an O."


@exercise(
    "Loop over position.legal_moves, and test each with `move in hg.HOURGLASS.banned`.",
    "After the loop, no hot cell was legal. Return position.legal_moves[0].",
    solution="""
    def hothead(position):
        for move in position.legal_moves:
            if move in hg.HOURGLASS.banned:
                return move
        return position.legal_moves[0]
    """,
    optional=True,
)
def hothead(answer: Any) -> str:
    player = StudentFunction(answer)
    for position in sample(30):
        move = player.move(position)
        hot = [cell for cell in position.legal_moves if cell in HOURGLASS.banned]
        if hot and move not in hot:
            raise Wrong(
                f"Here it plays {move}, but it could have had {listing(hot, 'or')}.", position
            )
    return "It takes a hot cell whenever it may. Play it with hg.play(level=hothead)"
