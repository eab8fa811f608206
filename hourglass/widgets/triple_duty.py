"""X has opened on a hot cell. Pick any reply, and watch the win unfold, or strike a duty out."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from hourglass.display import board_geometry
from hourglass.display.controls import Control, menu, switch
from hourglass.display.scene import Json, Scene
from hourglass.display.screen import Screen
from hourglass.engine.arguments import read_flag
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import kind_of
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import threat_lines, wins
from hourglass.engine.solve import analyse, solve, sound_moves
from hourglass.english import counted, listing
from hourglass.matches.forced_plans import kinds_of, plans
from hourglass.widgets.panel import Panel
from hourglass.widgets.views import BoardView

if TYPE_CHECKING:
    from matplotlib.figure import Figure

OPENING, NO_BAN = "T2", HOURGLASS.variant(banned=())
DUTIES = "row", "diagonal", "column"
NEXT, AGAIN = "Next", "Try another reply"


def _opened(struck: list[str], other_line: str = "") -> Position:
    """X's opening, in the game without those duties' lines, and without one other line."""
    game = NO_BAN
    for line in NO_BAN.lines:
        is_a_duty = OPENING in line and kind_of(NO_BAN, line) in struck
        if is_a_duty or " ".join(line) == other_line:
            game = game.variant(strike=line)
    return game.position(OPENING)


def _play_out(start: Position, reply: str) -> list[Position]:
    """The board after each move, up to X's fork. It stops at once if O has held the draw."""
    boards = [start.play(reply)]
    if len(start.game.lines) == len(NO_BAN.lines):
        for move in next(plan.moves for plan in plans(start) if reply in plan.replies):
            boards.append(boards[-1].play(move))
    elif solve(boards[0]).value > 0:
        while len((now := boards[-1]).threats("X")) < 2 and not wins(now):
            verdicts, way = analyse(now), 1 if now.turn == "X" else -1
            move = min(sound_moves(now), key=lambda each: way * (verdicts[each].plies or 0))
            boards.append(now.play(move))
    return boards


def _caption(board: Position, *, is_last: bool) -> str:
    move, threats = board.moves[-1], board.threats("X")
    kinds = kinds_of(board, threat_lines(board, "X"))
    if board.ply == 2:
        holds = "That holds the draw: X has no way to force a win."
        return f"O replies on {move}. {holds if is_last else f'Press {NEXT} to see what X does.'}"
    if board.turn == "X":
        return (
            f"O has to block on {move}."
            if move in board.game.position(board.moves[:-1]).threats("X")
            else f"O plays {move}."
        )
    if len(threats) > 1:
        return (
            f"X plays {move}, and forks with {kinds}. X can win on {listing(threats, 'or')}, and O"
            " can block only one. X wins."
        )
    return f"X plays {move}" + (f", and threatens {threats[0]} along {kinds}." if threats else ".")


class TripleDuty(Panel):
    _title = "board"

    def __init__(self, *, has_switches: bool) -> None:
        super().__init__(BoardView(), Screen(self._controls))
        self._has_switches = has_switches
        self.restore({"struck": [], "line": "", "reply": "", "step": 0, "seen": []})
        self.keep_work(self, f"triple duty {has_switches}")

    def work(self) -> Json:
        return dict(self._work)

    def restore(self, work: Json) -> None:
        self._start = _opened(work["struck"], work["line"])
        self._boards = _play_out(self._start, work["reply"]) if work["reply"] else []
        self._work = work
        if self._boards:
            self._show_a_step()
        else:
            self._show_the_replies()

    def _controls(self) -> list[Control]:
        if not self._has_switches:
            return []
        lines = {"": "None"} | {" ".join(each): " ".join(each) for each in NO_BAN.lines}
        return [
            *(
                switch(
                    f"Strike the {duty}", duty in self._work["struck"], partial(self._strike, duty)
                )
                for duty in DUTIES
            ),
            menu("Strike one line", self._work["line"], lines, self._strike_a_line),
        ]

    def _strike(self, duty: str, is_struck: bool) -> None:
        others = [each for each in self._work["struck"] if each != duty]
        struck = [*others, duty] if is_struck else others
        self.restore(self._work | {"struck": struck, "line": "", "reply": ""})

    def _strike_a_line(self, line: str) -> None:
        self.restore(self._work | {"struck": [], "line": line, "reply": ""})

    def _receive(self, message: Json) -> None:
        text, work = str(message.get("text")), self._work
        if message["type"] == "click":
            try:
                reply = self._start.play(text).moves[-1]
            except ValueError as why:
                self.screen.say(str(why), "refusal")
                return
            self.restore(work | {"reply": reply, "step": 0})
        elif text == NEXT and work["step"] + 1 < len(self._boards):
            self.restore(work | {"step": work["step"] + 1})
        elif text == AGAIN and work["reply"]:
            self.restore(work | {"reply": "", "seen": sorted({*work["seen"], work["reply"]})})

    def _light(self, scene: Scene, lines: tuple[tuple[str, ...], ...]) -> None:
        for line, nudge in board_geometry.nudges(NO_BAN, lines).items():
            scene.light(line, kind_of(NO_BAN, line), nudge)

    def _show_the_replies(self) -> None:
        start, verdicts = self._start, analyse(self._start)
        scene, seen = Scene(start), self._work["seen"]
        for reply in verdicts if self._has_switches else seen:
            look, word = ("loss", "loses") if verdicts[reply].value < 0 else ("draw", "safe")
            scene.tag(reply, look, word, word)
        if self._has_switches:
            for line, nudge in board_geometry.nudges(
                NO_BAN, start.game.lines_through(OPENING)
            ).items():
                scene.join(line, kind_of(NO_BAN, line), nudge)
            safe = [reply for reply in verdicts if verdicts[reply].value >= 0]
            heading = "It is a draw" if safe else "X wins by force"
            said = f"O is safe on {listing(safe, 'or')}." if safe else "Every reply by O loses."
            said = f"{heading}. {said}"
        else:
            heading = f"X has opened on {OPENING}"
            left = counted(len(verdicts) - len(seen), "reply", "replies")
            said = f"Pick a reply for O. You have {left} still to try."
            if len(seen) == len(verdicts):
                said = "You have tried every reply, and X wins against each. That is a proof."
        self.screen.show_cells(start.game, scene, [heading], said)

    def _show_a_step(self) -> None:
        step = self._work["step"]
        board, is_last = self._boards[step], step + 1 == len(self._boards)
        scene = Scene(board, playable=False)
        self._light(scene, threat_lines(board, "X"))
        for cell in board.threats("X"):
            scene.tag(cell, "threat-X", "X threatens to win here", "wins")
        heading, said = f"If O replies on {self._work['reply']}", _caption(board, is_last=is_last)
        actions = [AGAIN if is_last else NEXT]
        self.screen.show_cells(board.game, scene, [heading], said, actions=actions)

    def _picture(self) -> Figure:
        from hourglass.figures.forced_wins import forced_win, replies_side_by_side

        if self._has_switches:
            return replies_side_by_side({f"With no {each}": _opened([each]) for each in DUTIES})
        return forced_win(_opened([]))


def triple_duty(*, switches: bool = False) -> TripleDuty:
    """Watch X win from a hot cell, against any reply. The `switches` strike lines out."""
    return TripleDuty(has_switches=read_flag(switches, "switches"))
