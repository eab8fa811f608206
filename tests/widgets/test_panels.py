"""What the widgets do with their front ends' messages. tests/browser drives the front ends."""

import pytest
from ipywidgets.widgets import widget

import hourglass as hg
from tests.brute import FORK_GAME
from tests.widgets.driving import after_a_restart, press, score_shown, send, value_of

ODD = hg.Game.from_drawing(". # #\n# * #\n---\n# # .\n# # #", shape="##\n#.", name="<b>$x^$")


def test_a_hundred_games_add_no_models_and_closing_frees_them():
    before = len(widget._instances)
    board = hg.play(seed=1)
    made = len(widget._instances)
    for _ in range(100):
        press(board, "New game")
        send(board, "reply")
        send(board, "click", board.position.legal_moves[0])
    assert len(widget._instances) == made > before
    board.close()
    assert len(widget._instances) == before


def test_an_old_message_plays_nothing():
    board = hg.play(seed=1)
    old = board._view.state["stamp"]
    send(board, "click", "T1")
    assert "not your turn" in send(board, "click", "T4", old)
    thinking = board._view.state["stamp"]
    send(board, "reply")
    assert "had changed" in send(board, "typed", "b1", old)
    assert "X has T1" in send(board, "typed", "s", old)
    send(board, "click", board.position.legal_moves[0])
    send(board, "reply", stamp=thinking)
    assert board.position.ply == 3


def test_an_error_in_a_callback_shows_on_the_board(monkeypatch, caplog):
    board = hg.play()
    monkeypatch.setattr(board.screen.match, "undo", lambda: 1 / 0)
    press(board, "Undo")
    assert "ZeroDivisionError" in board._view.state["message"] and caplog.records
    caplog.clear()


def test_hints_say_not_known():
    cells = hg.play(hg.QUBIC, hints=True)._view.state["scene"]["cells"]
    assert cells["A1"]["label"] == "A1, empty, not known"


@pytest.mark.parametrize("game", [ODD, ODD.variant(misere=True), hg.TIC_TAC_TOE], ids=repr)
def test_everything_works_on_a_drawn_board(game):
    board = hg.play(game, "hard", hints=True)
    while not board.position.is_over:
        send(board, "reply") if board._view.state["awaiting"] else send(
            board, "click", board.position.legal_moves[0]
        )
    press(board, "Review")
    assert board._view.state["message"].startswith("Review.")
    replay = hg.replay(board.record, game)
    replay.step = board.position.ply
    press(replay, "Take over here")
    assert replay._side.board.position.ply < board.position.ply
    picker, puzzles = hg.widgets.line_picker(game), hg.widgets.puzzles(game, 2, seed=1)
    assert f"is in {len(game.through[game.cells[0]])} " in send(picker, "click", game.cells[0])
    assert send(puzzles, "typed", puzzles.screen.puzzles[0].answers[0]).startswith("Yes!")
    assert puzzles.screen._shown.say_position() in send(puzzles, "typed", " Ｓta. ")
    assert hg.design(game).game == game
    for panel in board, replay, picker, puzzles:
        assert panel._repr_mimebundle_()["image/png"].startswith("iVBOR")


def test_the_designer_survives_an_empty_canvas():
    designer = hg.design("###")
    messages = [send(designer, "click", cell) for cell in ("A1", "A2", "A3")]
    assert "No line of 3 fits" in messages[0] and "no cells" in messages[2]
    press(designer, "Play this game")
    assert "cannot be played yet" in designer._view.state["message"]
    for cell in "B2", "C3", "D4":
        send(designer, "click", cell)
    assert (
        designer.game.lines == (("B2", "C3", "D4"),)
        and hg.Game.from_drawing(designer.game.drawing) == designer.game
    )
    assert "limit is 64" in send(hg.design("########\n" * 8), "click", "A9")


def test_bad_arguments():
    with pytest.raises(ValueError, match="easy, medium or hard"):
        hg.play(level="expert")
    with pytest.raises(TypeError, match="needs a game"):
        hg.play("chess")
    with pytest.raises(ValueError, match="0 to 9"):
        hg.replay(FORK_GAME).step = 10


def beat_easy():
    for seed in range(20):
        board = hg.play(level="easy", seed=seed)
        while not board.position.is_over:
            send(board, "click", hg.study.sound_moves(board.position)[0])
            send(board, "reply")
        if board.position.winner:
            return board


def test_a_win_over_easy_is_not_a_win_over_hard():
    board = beat_easy()
    press(board, "Level", "hard")
    state = board._view.state
    assert score_shown(state) == "You 0, Hard 0, drawn 0" and state["banner"] == "X wins"
    assert "You win" not in state["message"] and "against Easy" in state["message"]
    press(board, "Level", "easy")
    assert score_shown(board._view.state) == "You 1, Easy 0, drawn 0"


def test_an_opened_game_credits_nobody():
    board = hg.play()
    press(board, "Game record", "T1 B4 T2 B1 T3")
    assert board._view.state["message"] == "Opened a game of 5 moves. X wins with T1 T2 T3."


def test_a_double_click_plays_once_and_says_so():
    board = hg.play(level=None)
    stamp = board.screen.stamp
    assert send(board, "click", "T1", stamp) == send(board, "click", "T1", stamp)


def test_a_design_keeps_its_level_and_its_game():
    designer = hg.design()
    press(designer, "Play this game")
    board = designer._side.board
    press(board, "Level", "two people")
    send(board, "click", "A1")
    press(designer, "Back to the design")
    press(designer, "Play this game")
    assert (board.record, value_of(board, "Level")) == ("A1", "two people")
    press(designer, "Back to the design")
    send(designer, "click", "B1")
    press(designer, "Play this game")
    assert (board.record, value_of(board, "Level")) == ("", "two people")


def test_a_click_on_a_large_design_shows_before_the_search():
    designer, said = hg.design("#####\n" * 4), []
    designer._view.observe(lambda change: said.append(change.new["message"]), "state")
    send(designer, "click", "E1")
    assert said[0] == "Added E1. Working out the result." and len(said) == 2


def test_a_replayed_forfeit_says_who_won():
    replay = hg.tournament({"Ann": lambda p: None, "Bo": "easy"}, rounds=1).replay(1)
    assert "Bo wins by forfeit" in replay._view.state["message"]


@pytest.mark.parametrize("work", [None, {}, {"record": "T1 T1"}, {"record": "T1", "rivals": 3}])
def test_damaged_work_is_kept_until_start_afresh(work):
    board, saved = hg.play(), {"time": 1, "work": work}
    assert "could not be opened" in send(board, "found", saved=saved) and board.record == ""
    send(board, "click", "T1")
    assert board._view.memory["saved"] == saved
    send(board, "Start afresh")
    assert board._view.memory["saved"]["work"]["record"] == board.record == ""


def test_the_computers_opening_overwrites_nothing():
    old, new = hg.play(you="O"), hg.play(you="O")
    send(old, "reply")
    send(old, "click", old.position.legal_moves[0])
    send(new, "reply")
    assert not new._view.memory["saved"] and after_a_restart(old, new).record == old.record


def test_version_1_of_saved_work_opens():
    work = {
        "record": "T1 W2",
        "you": "X",
        "rivals": ["Hard", "Hard"],
        "scores": {"Hard": [0, 2, 1]},
        "level": "hard",
    }
    board = hg.play()
    send(board, "found", saved={"version": 1, "time": 1, "work": work})
    assert board.record == "T1 W2" and score_shown(board._view.state) == "You 0, Hard 2, drawn 1"


@pytest.mark.parametrize("about", [{"cellId": "abc"}, {"colab": {"cell_id": "abc"}}])
def test_work_is_kept_under_its_cells_id(about, monkeypatch):
    monkeypatch.setattr("hourglass.display.notebook_work.cell_request", lambda: {"metadata": about})
    assert hg.play()._view.memory["place"].startswith("abc:board-")
