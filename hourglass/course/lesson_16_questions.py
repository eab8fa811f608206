"""Lesson 16: exam questions of each student's own, and the same as a paper test."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from hourglass.checker.result import Result, Wrong
from hourglass.course.lesson import Lesson
from hourglass.course.own_questions.paper import Paper, check_answer, drawn_for

if TYPE_CHECKING:
    from hourglass.figures.handout_page import Page

LESSON = Lesson("16_questions.ipynb", suits_nbgrader=False)

VERSIONS = "ABCD"
PRINTED_PAGES = (1, 2, 3), (4, 5, 6)  # The questions on each.


def _add(number: int, name: str, title: str, *hints: str) -> None:
    def judge(answer: Any, *, paper: Paper | None = None) -> Result:
        if not isinstance(paper, Paper):
            said = "Say which paper this is for. Write check(answer, paper=paper)."
            raise Wrong(said, mistake="no paper")
        return check_answer(paper, number, answer)

    judge.__name__ = name
    LESSON.exercise(*hints, title=title, solution="")(judge).question_number = number


_add(
    1,
    "own_back_up",
    "Back up a tree",
    "Work from the bottom. Max chooses between each pair of leaves.",
    "Then Min chooses at A and at B, and last Max chooses between A and B.",
)
_add(
    2,
    "own_cuts",
    "The leaves that are skipped",
    "Go from left to right. At each node, keep in mind what each player is already sure of.",
    "Stop at a node as soon as the player above it has a better choice somewhere else.",
)
_add(
    3,
    "own_fork",
    "Find the fork",
    "List the lines that hold one X and no O.",
    "Look for an empty cell that two of those lines share.",
)
_add(
    4,
    "own_expectimax",
    "An expectimax value",
    "For each outcome, multiply its chance by its points.",
    "Add those up for each move. Then take the better move.",
)
_add(
    5,
    "own_ucb",
    "One UCB1 choice",
    "Work out the score of all four children. In Python, ln is math.log.",
    "A child with few visits gets a large bonus, so the best average may not win.",
)
_add(
    6,
    "own_update",
    "One learning update",
    "The guess after the move is for the opponent. What does that make the move worth?",
    "Move the old guess towards that target. The learning rate says how much of the way.",
)


def _fill(version: str, numbers: tuple[int, ...], page: Page) -> None:
    printed = Paper(f"printed {page.seed}", version)
    page.say(f"{page.set_name}. Each of the six questions is worth one mark.")
    for number in numbers:
        drawn_for(printed, number).print_on(page, number)


for _version in VERSIONS:
    for _page, _numbers in enumerate(PRINTED_PAGES, 1):
        _sheet = LESSON.worksheet("test", f"Test {_version}, page {_page}", key="test-answers")
        _sheet(partial(_fill, _version, _numbers))
