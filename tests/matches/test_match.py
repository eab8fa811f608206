import pytest

import hourglass as hg
from hourglass.matches.match import Match
from hourglass.matches.review import review
from hourglass.matches.typed_commands import run_command
from tests.brute import FORK_GAME

H = hg.HOURGLASS


def typed(match, *lines):
    return [run_command(match, line) for line in lines]


def test_the_opener_alternates_and_the_score_follows():
    match = Match(H, None)
    for expected in (1, 0, 0), (1, 1, 0):
        assert all(typed(match, *FORK_GAME.split()))
        assert match.score == expected
        match.undo()
        assert sum(match.score) == sum(expected) - 1
        typed(match, "w2", "New game")
        assert match.score == expected
    assert match.you == "X"


@pytest.mark.parametrize("word", ["s", "ST", " sta ", "stat.", "statu", "ｓｔａｔｕｓ"])
def test_status_answers_at_any_time(word):
    match = Match(H, seed=1)
    run_command(match, word)
    assert "Closed for the first move: T2, T3, B2, B3. Your turn (X)." in match.message
    typed(match, "t1", word)
    assert match.awaits_reply and match.message.startswith("X has T1. Open: T2")
    match.open(FORK_GAME)
    run_command(match, word)
    assert "X wins with T2 W2 B2" in match.message and match.score == (0, 0, 0)


@pytest.mark.parametrize(
    ("line", "why"),
    [
        ("t1", "taken by X"),
        ("w1", "W1 is not on the board"),
        ("", "Type a cell"),
        ("statuses", "not on the board"),
        ("b1 b2", "2 moves"),
        pytest.param("x" * 10**6, "too long", id="long"),
    ],
)
def test_a_refusal_changes_nothing(line, why):
    match = Match(H, moves="t1 w2")
    assert not run_command(match, line)
    assert why in match.message and match.record == "T1 W2"


def test_turns_and_undo():
    match = Match(H, seed=1)
    assert typed(match, "undo", "t1", "t4") == [False, True, False]
    assert "not your turn" in match.message
    assert match.reply() and not match.reply() and match.position.ply == 2
    assert match.undo() and match.record == ""
    assert match.warning() == ""
    match.new_game()
    assert match.warning() == "As O, you cannot beat Medium in this game. Can you get a draw?"
    assert match.reply() and not match.undo() and match.position.ply == 1


def test_a_record_opens_again():
    match = Match(H, moves="t1 w2")
    assert not match.open("t1 t3 t1") and not match.open(" ")
    assert match.record == "T1 W2"
    for record in "T1 T3 T2", FORK_GAME:
        assert match.open(record) and match.record == record and not match.awaits_reply
    assert not match.play("b1") and "Start a new game" in match.message


@pytest.mark.parametrize("level", ["medium", "hard"])
@pytest.mark.parametrize("you", "XO")
@pytest.mark.parametrize("moves", ["", "t1", "w2", "t1 t4", "t1 t3", "t1 t3 t2 b3"])
def test_a_game_is_called_unwinnable_just_when_the_best_chance_is_nil(level, you, moves):
    chance = hg.study.best_chance(level, you, H.position(moves))
    assert ("cannot beat" in Match(H, level, moves=moves, you=you).warning()) == (chance == 0)


def test_a_lost_seat_says_so_and_an_unknown_one_says_nothing():
    lost = Match(H.variant(banned=""), hg.study.Perfect(), moves="t2")
    assert lost.warning().endswith("or get a draw.")
    assert "cannot beat Hard" in Match(hg.HORSESHOE, "hard").warning()
    assert Match(hg.HORSESHOE).warning() == Match(hg.QUBIC, "hard", you="O").warning() == ""


def test_the_last_chance_is_before_the_losers_last_mistake():
    losses = 0
    for seed in range(30):
        match, novice = Match(H, "easy", seed=seed), hg.study.Random(seed)
        while not match.position.is_over:
            match.reply() or match.play(novice(match.position))
        mistakes = [step.position.ply for step in review(match.position) if step.mistake]
        before, is_lost = match.last_chance(0), match.position.winner == "O"
        assert (before.ply + 1 == mistakes[-1]) if is_lost else before is None
        losses += is_lost
    assert losses > 5


def test_a_change_of_level_says_at_once_that_the_game_will_not_count():
    match = Match(H, "easy", you="O")
    match.set_opponent("medium")
    assert "count" not in match.message and match.reply()
    match.set_opponent("hard")
    assert "will not count" in match.message
