"""After a restart every widget is as it was, and each can start afresh."""

import json

import pytest

import hourglass as hg
from hourglass.checker import questions
from hourglass.matches.review import review
from hourglass.study.backing_up import name_of
from tests.brute import FORK_GAME
from tests.widgets.driving import after_a_restart, press, send

LATE = hg.HOURGLASS.position("t1 t2 t3 t4 w2 b1 w3")
NO_BAN = hg.HOURGLASS.variant(banned="")


def growing():
    def grow(root):
        root.visits += 1

    return hg.widgets.tree(hg.study.Node(LATE), grow=grow)


# How to make each, and what is done with it.
KINDS = {
    "board": (lambda: hg.play(level=None), [("click", "T1"), ("click", "W2")]),
    "guess": (lambda: hg.guess("random wins", "the result"), [("typed", "49%")]),
    "design": (hg.design, [("click", "B1")]),
    "calls": (lambda: hg.widgets.call_moves(hg.study.FORK_STORY), [("click", "W2")]),
    "explore": (lambda: hg.widgets.tree(LATE), [("click", ""), ("click", "B2")]),
    "watch": (lambda: hg.widgets.alpha_beta(LATE), [("action", "Next")] * 3),
    "growing": (growing, [("action", "Add 10")]),
}


def shown(panel):
    state = panel._view.state
    parts = {key: state.get(key) for key in ("heading", "scene", "actions", "step", "banner")}
    nodes = [(n["id"], n["label"], n["notes"]) for n in state.get("tree", {}).get("nodes", [])]
    return parts, nodes, getattr(getattr(panel, "_below", None), "value", "")


def comes_back_and_starts_afresh(make, old):
    first, worked = shown(make()), shown(old)
    assert worked != first and json.dumps(old._view.memory)
    new = after_a_restart(old, make())
    assert shown(new) == worked and new._view.memory["button"] == "Start afresh"
    send(new, "Start afresh")
    assert shown(new) == first
    later = after_a_restart(new, make())
    assert shown(later) == first and later._view.memory["button"] == "Bring it back"
    send(later, "Bring it back")
    assert shown(later) == worked


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind(kind):
    make, actions = KINDS[kind]
    old = make()
    for action in actions:
        send(old, *action)
    comes_back_and_starts_afresh(make, old)


def test_a_replays_step():
    old = hg.replay(FORK_GAME)
    send(old, None, step=4)
    comes_back_and_starts_afresh(lambda: hg.replay(FORK_GAME), old)


def test_values_that_were_backed_up_outlast_another_mode_too():
    make = lambda: hg.widgets.tree([[3, 12], [2, 4]], "back up")
    old = make()
    send(old, "action", "3", here="A")
    press(old, "Mode", "explore")
    press(old, "Mode", "back up")
    assert "1 to go" not in old._view.state["heading"] and "2 to go" in old._view.state["heading"]
    comes_back_and_starts_afresh(make, old)


def test_puzzles_have_an_ending():
    make = lambda: hg.widgets.puzzles(count=2, seed=1)
    old = make()
    press(old, "Show the answer")
    press(old, "Next puzzle")
    assert not old._view.state["banner"]
    send(old, "click", old.screen.puzzles[1].answers[0])
    assert old._view.state["banner"] == "All done: you solved 1 of 2"
    comes_back_and_starts_afresh(make, old)


def test_a_level_that_is_changed_in_the_code_is_obeyed_and_the_score_is_kept():
    old = hg.play(level=None)
    for move in FORK_GAME.split():
        send(old, "click", move)
    new = after_a_restart(old, hg.play(level="easy"))
    assert (new.screen.level, new.record) == ("easy", "")
    assert new.work()["scores"] == {"Player Two": [1, 0, 0]}


def test_work_in_a_cells_metadata_outlasts_its_outputs(tmp_path, monkeypatch):
    old = hg.play(level=None)
    send(old, "click", "T1")
    saved = old._view.memory["saved"] | {"place": "abc" + old._view.memory["place"]}
    cell = {"metadata": {"hourglass": {saved["place"]: saved}}, "outputs": []}
    (tmp_path / "a.ipynb").write_text(json.dumps({"cells": [cell]}))
    monkeypatch.setenv("JPY_SESSION_NAME", str(tmp_path / "a.ipynb"))
    assert hg.play(level=None).record == "T1"


def test_an_exercise_stays_on_its_position():
    board = hg.play(NO_BAN, hg.study.Perfect(), moves="t2", you="X", exercise=True)
    send(board, "reply")
    send(board, "click", board.position.legal_moves[0])
    for button in "Undo", "Undo", "Undo", "New game":
        press(board, button)
        assert board.record.startswith("T2") and board.screen.match.you == "X"
    assert board.record == "T2"


def test_the_perfect_player_blocks_one_threat_of_a_fork():
    forked = NO_BAN.position("t2 w2 t3")
    assert {hg.study.Perfect(seed)(forked) for seed in range(20)} == {"T1", "T4"}


def test_the_designer_has_a_name_and_an_undo():
    designer = hg.design()
    send(designer, "click", "B1")
    press(designer, "Name", " <b>Mine ")
    assert (designer.game.name, len(designer.game.cells)) == ("<b>Mine", 11)
    designer._undo()
    assert len(designer.game.cells) == 10
    assert after_a_restart(designer, hg.design()).game.name == "<b>Mine"


def test_a_review_leads_with_the_deciding_move_and_names_or_counts_every_better_one():
    record = "B5 M3 B4 B1 T9 T2 B8 M8 T6 T3 M2 T1 M4 T4 B2 B9 M7 B7 T8 M5 M9 B6 M6 B3 T5 M1"
    board = hg.play(hg.HORSESHOE, None, moves=record)
    press(board, "Review")
    said = board._view.state["message"]
    assert said.count("Ply ") == 1 and "earlier mistakes" in said and len(said) < 250
    captions = [step.caption for step in review(board.position)]
    assert any("other moves would have" in each for each in captions)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *[(each, "49") for each in ("49", "49%", "49 %", "0.49", "0,49", ".49", "49 per cent")],
        *[(each, "50") for each in ("1/2", "half", "1 in 2", "50 out of 100", "About 50?")],
        *[(each, "2,000,000") for each in ("2 million", "2M", "two million", "2 000 000")],
        *[("14,492", "14,492"), ("1.5k", "1,500"), ("a thousand", "1,000"), ("1", "1")],
    ],
)
def test_a_guess_is_taken_as_meant(typed, meant):
    assert questions.number("", 7, "", out_of=100).react(typed).startswith(f"You said {meant}. ")


def test_a_share_is_no_answer_to_how_many():
    with pytest.raises(ValueError, match="whole number"):
        questions.number("", 7, "").react("49%")


def test_no_two_nodes_have_one_name():
    for tree in hg.widgets.tree(LATE, "back up"), hg.widgets.tree(seed=2, mode="back up"):
        nodes = tree._mode.nodes()
        assert len(set(map(name_of, nodes))) == len(nodes)
