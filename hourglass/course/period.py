"""One period of the school route, and its sheet: an exit quiz above, and homework below."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple
from zlib import crc32

from hourglass.engine.rules.position import Position

if TYPE_CHECKING:
    from hourglass.figures.handout_page import Page

MINUTES = {"Starter": 5, "Notebook": 38, "Exit quiz": 5, "Setting the homework": 2}


class Problem(NamedTuple):
    """In `text`, "{board}" stands for its board's number."""

    text: str
    answer: str
    board: Position | None = None
    code: str = ""
    wrong: Mapping[str, str] = {}  # Each wrong option, with the misunderstanding behind it.

    def beside(self, wrong: Mapping[str, str]) -> Problem:
        return self._replace(wrong=wrong)

    @property
    def options(self) -> dict[str, str]:
        """By letter, in an order that gives nothing away, and is the same every time."""
        mixed = sorted(
            [self.answer, *self.wrong], key=lambda each: crc32((each + self.text).encode())
        )
        return dict(zip("ABC", mixed, strict=False)) if self.wrong else {}

    def worded(self, number: int) -> str:
        return f"{number}. {self.text.replace('{board}', str(number))}"

    def answers(self) -> list[str]:
        """For the teacher."""
        meanings = {**self.wrong, self.answer: "Right."}
        found = [f"{letter}. {each}: {meanings[each]}" for letter, each in self.options.items()]
        return found or [f"Answer: {self.answer}"]


class Period(NamedTuple):
    title: str
    starter: str
    work: str
    quiz: Sequence[Problem]
    homework: Sequence[Problem]

    def fill(self, page: Page) -> None:
        page.say("Exit quiz. Circle one letter for each question.", bold=True)
        _set_out(page, self.quiz, first=1)
        page.cut_line()
        page.say(
            f"Homework for “{self.title}”." + ("" if page.is_key else f" Name: {'_' * 22}"),
            bold=True,
        )
        _set_out(page, self.homework, first=len(self.quiz) + 1)


def _set_out(page: Page, problems: Sequence[Problem], first: int) -> None:
    from hourglass.figures.board_grid import Tile, draw_tiles

    numbered = list(enumerate(problems, first))
    if tiles := [Tile(each.board, f"Board {n}") for n, each in numbered if each.board]:
        draw_tiles(tiles, page.room(1.9), across=len(tiles), inches=0.5)
    for number, problem in numbered:
        page.say(problem.worded(number).replace("`", ""))
        page.indented(problem.code.splitlines(), is_code=True)
        blank = [f"{letter}. {each}" for letter, each in problem.options.items()] or ["_" * 50]
        page.indented([a.replace("`", "") for a in problem.answers()] if page.is_key else blank)
