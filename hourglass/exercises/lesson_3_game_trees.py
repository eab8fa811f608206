"""The exercises of lesson 3: counting a tree."""

from math import perm
from numbers import Real
from typing import Any

from hourglass.engine.counting.census import census
from hourglass.engine.counting.position_graph import all_positions
from hourglass.engine.english import counted, quoted
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position
from hourglass.exercises.exercise import exercise
from hourglass.exercises.result import Wrong
from hourglass.exercises.shared_checks import Slips, sample, slip_that_fits
from hourglass.exercises.student_function import StudentFunction, forbid
from hourglass.exercises.typed_answers import as_number, as_position


@exercise(
    "Nobody can have won yet, so multiply the choices at each ply.",
    "Mind the ban: X's first move has fewer choices than there are cells.",
    solution="nodes = 6 * 9 * 8  # X's openings, then O's replies, then X's second moves.",
)
def nodes_at_ply_3(answer: Any) -> str:
    number, counts = as_number(answer), census(HOURGLASS)
    slips = {
        census(HOURGLASS.variant(banned=())).nodes[3]: "That forgets the ban on the first move.",
        counts.positions[3]: (
            "That is the number of different positions. The tree counts a position once for each"
            " way to reach it."
        ),
        perm(counts.nodes[1], 3): "The ban ends after one move, so O may take a hot cell too.",
        counts.nodes[2]: "That is ply 2. One more move to go.",
        counts.nodes[4]: "That is ply 4. The empty board is ply 0.",
        sum(counts.nodes[:4]): "That adds up plies 0 to 3. Count ply 3 alone.",
    }
    if number != counts.nodes[3]:
        guess = (
            f"That is too {'few' if number < counts.nodes[3] else 'many'}. Multiply the choices at"
            " each ply."
        )
        raise Wrong(next((why for slip, why in slips.items() if slip == number), guess))
    return (
        f"{counts.nodes[3]} nodes, though they show only {counts.positions[3]} different positions."
    )


@exercise(
    "X must end up on the same cells, and so must O. Only the order changes.",
    "Swapping X's two moves would open on a hot cell. Swap O's.",
    solution='moves = "t1 b4 t2 w2"  # O plays the same two cells in the other order.',
)
def another_route(answer: Any) -> str:
    goal, end = HOURGLASS.position("t1 w2 t2 b4"), as_position(HOURGLASS, answer)
    if end != goal:
        raise Wrong("Those moves reach this board, which is a different one.", end)
    if end.moves == goal.moves:
        raise Wrong("That is the very same order. Find another.")
    return "Two routes, one position. The tree has a node for each route."


@exercise(
    "A tree is its top node, plus the trees under each of its children.",
    "Start a count at 1. For each legal move, add count_nodes(position.play(move)).",
    solution="""
    def count_nodes(position):
        count = 1
        for move in position.legal_moves:
            count = count + count_nodes(position.play(move))
        return count
    """,
    optional=True,
)
def count_nodes(answer: Any) -> str:
    function = StudentFunction(answer, forbidden=forbid(census))
    boards = [*sample(8, earliest=4), HOURGLASS.position("t1 b1 t2 b2 t3")]

    def ask(position: Position) -> Any:
        number = function.value(position)
        if not isinstance(number, Real):
            raise Wrong(f"Your function gives {quoted(number)}, but it should give a number.")
        return number

    slips: Slips = {
        "It counts only the finished games.": lambda p: census(p).games,
        "It counts only the children.": lambda p: len(p.legal_moves),
        "It stops at the children. Each has a tree of its own.": lambda p: len(p.legal_moves) + 1,
        "Count the top node too.": lambda p: sum(census(p).nodes) - 1,
        "Count a position again each time that it is reached.": lambda p: len(all_positions(p)),
    }
    for position in boards:
        number, nodes = ask(position), sum(census(position).nodes)
        if number != nodes:
            raise Wrong(
                f"The tree from this board has {counted(nodes, 'node')}, but your function says"
                f" {quoted(number)}. {slip_that_fits(ask, slips, boards)}".strip(),
                position,
            )
    return "It is right on every board tried. You have walked a whole tree in a few lines."
