"""The tree, the guesses and the calling of moves."""

import pytest

import hourglass as hg
from hourglass.course import contents
from tests.brute import FORK_GAME
from tests.widgets.driving import send

H = hg.HOURGLASS
LATE = H.position("t1 t2 t3 t4 w2 b1 w3")
TEXTBOOK = [[3, 12, 8], [2, 4, 6], [14, 5, 2]]


def labels(tree):
    return {node["id"]: node["label"] for node in tree._view.state["tree"]["nodes"]}


def test_opening_nodes_shows_a_position_that_is_reached_twice():
    tree = hg.widgets.tree(LATE)
    said = [send(tree, "click", route) for route in ("", "B2", "B3", "B2 B4", "B3 B4")]
    assert "reached by B2 B4 B3 and B3 B4 B2" in said[-1] and "same" not in "".join(said[:-1])
    assert "10 nodes, 9 positions" in tree._view.state["heading"]
    send(tree, "click", "")
    assert "had changed" in send(tree, "click", "B2") and list(labels(tree)) == [""]


@pytest.mark.parametrize(
    "options", [{"position": LATE}, {"position": TEXTBOOK}, {"seed": 5}], ids=str
)
def test_backing_up_takes_only_right_values(options):
    tree = hg.widgets.tree(mode="Back Up", **options)
    while choices := tree._view.state["actions"]:
        here = tree._view.state["here"]
        for choice in choices:
            send(tree, "action", choice, here=here)
    drawn = dict(hg.figures.tree(**options).table)
    assert {route or "start": label for route, label in labels(tree).items()} == drawn


def test_a_slip_is_named():
    tree = hg.widgets.tree(LATE, "back up")
    assert "No child has that value" in send(tree, "action", "X wins", here="B2 B4")
    assert "from the bottom up" in send(tree, "click", "")


def test_the_textbooks_cut():
    tree = hg.widgets.alpha_beta(" [[3, 12, 8], [2,4,6],\r\n [14, 5, 2]] ")
    send(tree, "action", "To the end")
    assert [route for route, label in labels(tree).items() if label == "cut"] == ["B B2", "B B3"]
    assert (labels(tree)[""], labels(tree)["B"]) == ("= 3", "≤ 2")


@pytest.mark.parametrize(
    ("numbers", "said"),
    [
        ([[1], []], "holds 1 to"),
        ([[1, None]], "A leaf is"),
        ([[1] * 26] * 26, "at most"),
        ("[[1,", "brackets"),
    ],
)
def test_a_bad_tree_is_refused(numbers, said):
    with pytest.raises(ValueError, match=said):
        hg.widgets.tree(numbers)


@pytest.mark.parametrize("name", contents.questions())
def test_a_question_says_nothing_until_it_has_one_readable_guess(name):
    panel = hg.guess(name, "the result")
    question = panel._question
    assert question.answer not in str(panel._view.state) + str(panel.still().bundle("question"))
    send(panel, "typed", "no idea")
    assert panel._view.state["kind"] == "refusal" and not panel._below.value
    guess = question.choices[0] if question.choices else "B4" if question.board else "7"
    said = send(panel, "typed", guess)
    assert said.startswith("You said") and guess in said and "the result" in str(panel._below.value)
    assert send(panel, "typed", "8") == said


def test_calling_the_moves_counts_the_mistakes_at_the_end():
    caller = hg.widgets.call_moves(H.position(FORK_GAME))
    said = [send(caller, "click", cell) for cell in ("T1", "B4", "W2", "B4", "T4")]
    assert "taken" in said[0] and "T3 was played" in said[1] and "mistake" not in "".join(said[:-1])
    assert "Of your 4 calls, the solver finds 1 mistake." in said[-1]


def test_a_mistyped_record_has_no_traceback_in_a_notebook():
    with pytest.raises(hg.IllegalMove) as refused:
        hg.replay("t1 t9")
    assert refused.value._render_traceback_() == [str(refused.value)]


def test_a_monte_carlo_tree_grows_beside_the_truth():
    select, expand, back_up = (
        getattr(hg.exercises, name).working_version()
        for name in ("selection", "expansion", "backing_up")
    )

    def grow(root):
        path = select(root)
        path += {expand(path[-1])} - set(path)
        back_up(path, hg.study.random_game(path[-1].position, root.visits).winner)

    root = hg.study.Node(hg.HOURGLASS.position("t1 t3 t2"))
    tree = hg.widgets.tree(root, grow=grow)
    assert "No move has been tried" in tree._view.state["message"]
    tree._hear({"type": "action", "text": "Add 100"})
    notes = {node["id"]: node["notes"] for node in tree._view.state["tree"]["nodes"]}
    assert notes[""][0] == "100 visits" and len(notes) == 8
    assert [move for move in notes if notes[move][2] == "true 0.5"] == ["", "W2", "W3", "B2"]
    tree._hear({"type": "click", "text": "B3"})
    notes = {node["id"]: node["notes"] for node in tree._view.state["tree"]["nodes"]}
    assert notes["B3"][2] == "true 0" and notes["B3 W3"][2] == "true 1"

    broken = hg.widgets.tree(root, grow=lambda root: 1 / 0)
    broken._hear({"type": "action", "text": "Add 1"})
    assert "Your function raised ZeroDivisionError" in broken._view.state["message"]
