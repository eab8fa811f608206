"""Whatever is done, in whatever order, a widget's words, cells, text and score tell one story."""

import json
import re
from collections import Counter

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

import hourglass as hg
from hourglass.engine.rules.drawings import read_design
from tests.brute import FORK_GAME
from tests.widgets.driving import (
    after_a_restart,
    marks_of,
    press,
    score_shown,
    seat_shown,
    send,
    shown_marks,
    value_of,
)

H = hg.HOURGLASS
CELLS = st.sampled_from(H.cells)
WORDS = st.sampled_from(
    ["s", "hint", "undo", "new", "review", "moves", "why b2", "why", "?", "", "x"]
)
RECORDS = st.sampled_from([FORK_GAME, FORK_GAME[:-3], "t1 b4 t2 b1 t3", "t1", "t1 t1", ""])
QUICK = settings(
    max_examples=20, stateful_step_count=40, derandomize=True, deadline=None, database=None
)


def check_board(board):
    state, position = board._view.state, board.position
    assert "went wrong" not in state["message"]
    assert value_of(board, "Game record") == board.record == " ".join(position.moves)
    assert board.still().text == board.record
    if board.screen.tour:
        assert "Back to the game" in state["actions"] and state["banner"]
        assert not any(cell["open"] for cell in state["scene"]["cells"].values())
        return
    assert shown_marks(state) == marks_of(position)
    assert state["is_over"] == position.is_over == bool(state["banner"])
    for turn in re.findall(r"Your turn \((.)\)", state["message"]):
        assert turn == position.turn and seat_shown(state) == turn
        assert not position.is_over
    if "You win" in state["message"] + state["banner"]:
        assert seat_shown(state) == position.winner
    if "takes the game" in state["message"]:
        assert position.say_result() in state["message"]


class BoardMachine(RuleBasedStateMachine):
    """Keeps the score apart from the board, by watching who made each move."""

    def __init__(self):
        super().__init__()
        self.board, self.moves, self.banked = hg.play(level="easy", seed=1), [], Counter()

    def teardown(self):
        self.board.close()

    def this_game(self):
        you, end = self.board.screen.match.you, self.board.position
        rivals = set(self.moves[you == "X" :: 2])
        if not end.is_over or None in self.moves or len(rivals) != 1:
            return Counter()
        return Counter([(rivals.pop(), {you: 0, None: 2}.get(end.winner, 1))])

    def do(self, action, *, opens=False):
        match, finished = self.board.screen.match, self.this_game()
        you = match.you
        action()
        ply = self.board.position.ply
        if self.board.screen.state["message"].startswith("Opened") if opens else match.you != you:
            self.banked, self.moves = self.banked + finished, [None] * ply
        self.moves = (self.moves + [value_of(self.board, "Level")] * ply)[:ply]

    @rule(cell=CELLS, stale=st.booleans())
    def click(self, cell, stale):
        self.do(lambda: send(self.board, "click", cell, self.board.screen.stamp - stale))

    @rule(pick=st.randoms(use_true_random=False), count=st.integers(1, 10))
    def play_on(self, pick, count):
        for _ in range(count):
            if self.board._view.state["awaiting"]:
                self.do(lambda: send(self.board, "reply"))
            elif moves := self.board.position.legal_moves:
                self.click(pick.choice(moves), False)

    @rule(word=WORDS | CELLS)
    def type(self, word):
        self.do(lambda: send(self.board, "typed", word))

    @rule(label=st.sampled_from(["New game", "Undo", "Review"]))
    def press(self, label):
        self.do(lambda: press(self.board, label))

    @precondition(lambda self: self.board._view.state["actions"])
    @rule(pick=st.randoms(use_true_random=False))
    def act(self, pick):
        self.do(lambda: send(self.board, "action", pick.choice(self.board._view.state["actions"])))

    @rule(level=st.sampled_from(["easy", "hard", "two people"]), hints=st.booleans())
    def choose(self, level, hints):
        press(self.board, "Level", level)
        press(self.board, "Hints", hints)

    @rule(record=RECORDS)
    def open(self, record):
        self.do(lambda: press(self.board, "Game record", record), opens=True)

    @rule()
    def restart(self):
        old = self.board
        self.board = after_a_restart(old, hg.play(level="easy", seed=1))
        assert json.loads(json.dumps(old.work())) == self.board.work()
        old.close()

    @invariant()
    def all_agree(self):
        check_board(self.board)
        games, level = self.banked + self.this_game(), value_of(self.board, "Level")
        shown = re.findall(r"\d+", score_shown(self.board._view.state))
        assert list(map(int, shown)) == [games[level, kind] for kind in range(3)]


class PuzzleMachine(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.panel, self.seen, self.solved = hg.widgets.puzzles(count=2, seed=1), set(), set()

    def teardown(self):
        self.panel.close()

    @rule(word=CELLS | WORDS | st.just("answer"), kind=st.sampled_from(["click", "typed"]))
    def try_it(self, word, kind):
        panel = self.panel
        said = send(panel, kind, panel.screen._puzzle.answers[0] if word == "answer" else word)
        if said.startswith("Yes!") and panel.screen._index not in self.seen:
            self.solved.add(panel.screen._index)

    @rule(label=st.sampled_from(["Next puzzle", "Show the answer"]))
    def press(self, label):
        press(self.panel, label)
        self.seen |= {self.panel.screen._index} if label == "Show the answer" else set()

    @rule()
    def restart(self):
        old, self.panel = (
            self.panel,
            after_a_restart(self.panel, hg.widgets.puzzles(count=2, seed=1)),
        )
        old.close()

    @invariant()
    def all_agree(self):
        state = self.panel._view.state
        assert state["heading"][2] == f"Solved: {len(self.solved)}"
        assert shown_marks(state) == marks_of(self.panel.screen._shown)
        assert send(self.panel, "typed", "sta").startswith(self.panel.screen._shown.say_position())


class ToggleMachine(RuleBasedStateMachine):
    """What the replay and the designer share: a board that comes and goes."""

    def __init__(self):
        super().__init__()
        self.panel = self.make()

    def teardown(self):
        self.panel.close()

    @rule()
    def toggle(self):
        before = self.panel._side.shown
        self.panel._side._button.click()
        if not before and (board := self.panel._side.shown):
            self.check_new(board)

    @precondition(lambda self: self.panel._side.shown)
    @rule(pick=st.randoms(use_true_random=False))
    def play(self, pick):
        board = self.panel._side.board
        send(board, "reply")
        send(board, "click", pick.choice(board.position.game.cells))

    @rule()
    def restart(self):
        old, self.panel = self.panel, after_a_restart(self.panel, self.make())
        assert old.work() == self.panel.work()
        old.close()

    @invariant()
    def the_board_agrees(self):
        if self.panel._side.shown:
            check_board(self.panel._side.board)


class ReplayMachine(ToggleMachine):
    def make(self):
        return hg.replay(FORK_GAME)

    def check_new(self, board):
        if set(board.work()["rivals"]) <= {None}:  # There is a move to make before the end.
            position = board.position
            assert position.turn == "O" or not position.threats("X")

    @precondition(lambda self: not self.panel._side.shown)
    @rule(step=st.integers(0, 9))
    def go(self, step):
        send(self.panel, None, step=step)
        assert shown_marks(self.panel._view.state) == marks_of(H.position(FORK_GAME[: 3 * step]))


class DesignerMachine(ToggleMachine):
    def make(self):
        return hg.design("###\n.#.")

    def check_new(self, board):
        assert board.position.game == self.panel.game

    @precondition(lambda self: not self.panel._side.shown)
    @rule(
        cell=st.sampled_from(["A1", "A2", "A3", "B2", "C2"]), tool=st.sampled_from(["cell", "ban"])
    )
    def click(self, cell, tool):
        press(self.panel, "A click", tool)
        send(self.panel, "click", cell)

    @precondition(lambda self: not self.panel._side.shown)
    @rule(length=st.integers(2, 5), misere=st.booleans())
    def change_the_rules(self, length, misere):
        press(self.panel, "In a row", length)
        press(self.panel, "Misère", misere)

    @precondition(lambda self: not self.panel._side.shown)
    @rule(text=st.sampled_from(["##\n##\nin a row: 4", "#?", "*##\nmisere: yes"]))
    def open(self, text):
        press(self.panel, "Drawing", text)

    @invariant()
    def the_text_is_the_design(self):
        panel = self.panel
        cells = panel._view.state["scene"]["cells"]
        if drawn := sum(cell["pressed"] for cell in cells.values()):
            grid, length, misere = read_design(value_of(panel, "Drawing"))
            assert (len(grid.cells), length, misere) == (
                drawn,
                value_of(panel, "In a row"),
                value_of(panel, "Misère"),
            )
        assert panel.still().text == value_of(panel, "Drawing")


TestBoard, TestPuzzles = BoardMachine.TestCase, PuzzleMachine.TestCase
TestReplay, TestDesigner = ReplayMachine.TestCase, DesignerMachine.TestCase
for case in TestBoard, TestPuzzles, TestReplay, TestDesigner:
    case.settings = QUICK
del case
