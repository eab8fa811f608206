"""Lesson 3: counting a tree."""

from __future__ import annotations

import random
from math import perm
from typing import TYPE_CHECKING, Any

from hourglass.checker import questions
from hourglass.checker.cases import (
    Task,
    forbid,
    number_from,
    on_boards,
)
from hourglass.checker.programs.program import StudentFunction
from hourglass.checker.questions import Question
from hourglass.checker.result import Wrong
from hourglass.checker.searches.answer_key import answer_key
from hourglass.checker.typed_answers import as_number, as_position
from hourglass.course.board_exercises import Kind
from hourglass.course.lesson import Lesson
from hourglass.display.answer_ways import SomeMoves, Way
from hourglass.display.trees import PositionTree
from hourglass.engine.counting.census import census
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import wins
from hourglass.engine.search.verdict import OUTCOMES, for_x
from hourglass.engine.solve import all_positions, all_verdicts, analyse
from hourglass.english import counted, quoted

if TYPE_CHECKING:
    from hourglass.figures.handout_page import Page

LESSON = Lesson("03_game_trees.ipynb")


def _judge_nodes_at_ply_3(board: Position, answer: Any) -> str:
    number, counts = as_number(answer), census(board.game)
    slips = {
        census(board.game.variant(banned=())).nodes[3]: "That forgets the ban on the first move.",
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


LESSON.board_exercise(
    "nodes_at_ply_3",
    Kind("How many nodes are there at ply 3?", _judge_nodes_at_ply_3, way=Way()),
    HOURGLASS.position(),
    "Nobody can have won yet, so multiply the choices at each ply.",
    "Mind the ban: X's first move has fewer choices than there are cells.",
    title="Multiply it out",
    solution="nodes = 6 * 9 * 8  # X's openings, then O's replies, then X's second moves.",
)


def _judge_another_route(board: Position, answer: Any) -> str:
    goal, end = board, as_position(board.game, answer)
    if end != goal:
        raise Wrong("Those moves reach this board, which is a different one.", end)
    if end.moves == goal.moves:
        raise Wrong("That is the very same order. Find another.")
    return "Two routes, one position. The tree has a node for each route."


LESSON.board_exercise(
    "another_route",
    Kind(
        "Reach the same board as {moves}, in another order.", _judge_another_route, way=SomeMoves()
    ),
    HOURGLASS.position("t1 w2 t2 b4"),
    "X must end up on the same cells, and so must O. Only the order changes.",
    "Swapping X's two moves would open on a hot cell. Swap O's.",
    title="Another route",
    solution='moves = "t1 b4 t2 w2"  # O plays the same two cells in the other order.',
)


@LESSON.exercise(
    "A tree is its top node, plus the trees under each of its children.",
    "Start a count at 1. For each legal move, add count_nodes(position.play(move)).",
    title="Count a tree yourself",
    solution="""
    def count_nodes(position):
        count = 1
        for move in position.legal_moves:
            count = count + count_nodes(position.play(move))
        return count
    """,
    optional=True,
)
def count_nodes(answer: Any) -> Task:
    key = answer_key(HOURGLASS)

    def test(position: Position, function: StudentFunction) -> None:
        number, nodes = number_from(function, position), key.size[position]
        if number != nodes:
            raise Wrong(
                f"The tree from this board has {counted(nodes, 'node')}, but your function says"
                f" {quoted(number)}.",
                position,
            )

    cases = on_boards(key.by_ply[::-1], test, key.size.__getitem__)
    praise = "Right on {tried}. You have walked a whole tree in a few lines."
    return Task(answer, cases, praise, forbidden=forbid(census))


@LESSON.question
def games_in_all() -> Question:
    counts = census(HOURGLASS)
    return questions.number(
        "How many different games of Hourglass can be played?",
        counts.games,
        f"Each is a leaf, in a tree of {sum(counts.nodes):,} nodes.",
    )


@LESSON.question
def positions_in_all() -> Question:
    counts = census(HOURGLASS)
    return questions.number(
        "How many different positions do all those nodes show?",
        sum(counts.positions),
        f"On average, each turns up {sum(counts.nodes) / sum(counts.positions):.0f} times.",
    )


@LESSON.question
def commonest_result() -> Question:
    values = [for_x(verdict, each.turn) for each, verdict in all_verdicts(HOURGLASS).items()]
    shares = {"X wins": 1, "A draw": 0, "O wins": -1}
    counts = {words: values.count(value) for words, value in shares.items()}
    return questions.choice(
        "Take all of the positions. With best play from each, which result is the commonest?",
        {words: f"That is the result of {count:,} of them." for words, count in counts.items()},
        max(counts, key=counts.__getitem__),
    )


def _tree_position(seed: int) -> Position:
    """Three empty cells, no win at once, and a choice that matters."""
    every: list[Position] = all_positions(HOURGLASS)
    late = [p for p in every if p.free.bit_count() == 3 and not wins(p)]
    random.Random(seed).shuffle(late)
    return next(p for p in late if len({v.value for v in analyse(p).values()}) > 1)


@LESSON.worksheet("back-up-the-tree", "Back up the tree")
def back_up_the_tree(page: Page) -> None:
    from hourglass.figures.tree_diagram import draw_tree

    position = _tree_position(page.seed)
    page.say(
        f"{page.set_name}. Each board leads to the boards below it. Work from the bottom up:"
        " the player to move picks the board below that is best for them. Copy its result into the"
        " empty box. The ring shows the move just made, and the empty cells show their names."
    )
    draw_tree(PositionTree(position), None, values=page.is_key, name_cells=True, ax=page.room(6))
    page.say(f"What should {position.turn} play at the top, and how does the game end?")
    if page.is_key:
        page.say(" ".join(f"{m} is a {OUTCOMES[v.value]}." for m, v in analyse(position).items()))
