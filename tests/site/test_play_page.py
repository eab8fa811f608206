"""The front page's Python. tests/browser/test_site.py drives the page itself."""

import json

import pytest

import hourglass as hg
from hourglass.classroom.lessons_folder import notebooks
from hourglass.matches.share_links import write_link
from hourglass.site.play_page import QUESTIONS, TABS, PlayPage
from tests.brute import FORK_GAME
from tests.widgets.driving import shown_marks

H = hg.HOURGLASS
EMPTY = [None] * len(H.cells)


def visit(fragment, *early, marks=EMPTY, saved=None):
    """The page, and the latest of each thing that it has posted."""
    news = {}
    page = PlayPage(fragment, lambda text: news.update(json.loads(text)))
    page.start(json.dumps(saved), json.dumps(early), json.dumps(marks))
    return page, news


def tap(cell):
    return {"type": "click", "text": cell, "stamp": "early"}


def test_an_early_tap_is_played_only_on_the_board_that_it_was_made_on():
    two_people = {"type": "control", "text": "Level", "value": "two people"}
    _, first = visit("", two_people, tap("T1"))
    saved = first["memory"]["saved"]
    _, same = visit("", tap("T2"), saved=saved, marks=["X", *EMPTY[1:]])
    assert shown_marks(same["state"]) == {"T1": "X", "T2": "O"}
    _, other = visit("", tap("T2"), saved=saved)
    assert shown_marks(other["state"]) == {"T1": "X"} and "changed" in other["state"]["message"]


def test_a_tap_that_crosses_with_pythons_first_news_is_played():
    page, news = visit("")
    page.hear(json.dumps(tap("W2")))
    assert shown_marks(news["state"]) == {"W2": "X"}


@pytest.mark.parametrize(
    ("kind", "plies", "said"),
    [
        ("position", 4, "Your turn (X)"),
        ("game", 9, "shared with you"),
        ("puzzle", 4, "X to play and win"),
    ],
)
def test_each_kind_of_link_opens(kind, plies, said):
    _, news = visit(write_link(kind, H.position(FORK_GAME.split()[:plies])))
    assert said in news["state"]["message"] + news["state"]["heading"][0]


def test_only_horseshoe_needs_the_book_and_a_bad_link_is_refused():
    assert [tab for tab in TABS if PlayPage(tab, print).needs_the_book] == ["horseshoe"]
    assert "damaged" in PlayPage("<b>v=1", print).refusal


def test_a_game_ends_with_a_question_that_a_lesson_answers():
    page, news = visit("", {"type": "control", "text": "Level", "value": "two people"})
    for cell in FORK_GAME.split():
        assert news["question"] is None
        page.hear(json.dumps(tap(cell) | {"stamp": news["state"]["stamp"]}))
    assert news["question"] == ["Why were four cells closed?", "02_hot_cells.ipynb"]
    assert {lesson for _, lesson in QUESTIONS.values()} <= {path.name for path in notebooks()}
