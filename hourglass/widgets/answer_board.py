"""An exercise that is answered on a board, or in a box, with its result and its hints beside it."""

from __future__ import annotations

from functools import partial

from hourglass.checker.exercise import Exercise
from hourglass.checker.result import Result
from hourglass.display.answer_ways import CHECK, CLEAR, UNDO, Way
from hourglass.display.scene import Json
from hourglass.engine.rules.position import Position
from hourglass.widgets.panel import Panel
from hourglass.widgets.still import Still, picture_of
from hourglass.widgets.views import BoardView

HINT = "Hint"
TRIES_UNTIL_STUCK = 2


class AnswerBoard(Panel):
    """The last answer that was checked is the one that is marked. A right one stays."""

    _title = "exercise"

    def __init__(self, exercise: Exercise, question: str, board: Position, way: Way) -> None:
        super().__init__(BoardView())
        self._exercise, self._question, self._board, self._way = exercise, question, board, way
        self.restore({"answer": "", "draft": "", "tries": 0})
        self.keep_work(self, f"{exercise.name} {board.record}")

    def work(self) -> Json:
        done = {"answer": self._answer, "draft": self._draft, "tries": self._tries}
        return {"exercise": self._exercise.name, **done}

    def restore(self, work: Json) -> None:
        answer, draft = str(work["answer"]), str(work["draft"])
        self._way.scene(self._board, draft, is_open=True)  # It raises if that cannot be shown.
        self._answer, self._draft, self._tries = answer, draft, work["tries"]
        self._result: Result = self._exercise.check(answer)
        if answer and answer == draft.strip(", "):
            self._draw(self._result.message, "answer" if self._result else "refusal")
        else:
            self._draw(self._way.say(self._board, draft) if draft else self._way.prompt)

    def _check(self, draft: str) -> None:
        if not draft.strip(", "):
            raise ValueError(self._way.prompt)
        self.restore({"answer": draft.strip(", "), "draft": draft, "tries": self._tries + 1})

    def _change(self, draft: str) -> None:
        if draft and self._way.is_whole(self._board, draft):
            self._check(draft)
        else:
            self._draft = draft
            self._draw(self._way.say(self._board, draft))

    def _receive(self, message: Json) -> None:
        kind, text = message.get("type"), str(message.get("text", "")).strip()
        try:
            if self._result:
                self.screen.say(self._result.message, "answer")
            elif kind == "click":
                self._change(self._way.after_a_click(self._board, self._draft, text))
            elif kind == "typed":
                self._check(text or self._draft)
            else:
                self._press(text)
        except ValueError as why:
            self.screen.say(str(why), "refusal")

    def _press(self, button: str) -> None:
        if button == HINT:
            self.screen.say(self._exercise.next_hint())
        elif button == UNDO:
            self._change(" ".join(self._board.game.position(self._draft).moves[:-1]))
        elif button == CLEAR:
            self._change("")
        else:
            self._check(self._draft if button == CHECK else button)

    def _draw(self, message: str, kind: str = "") -> None:
        way, is_open = self._way, not self._result
        scene = way.scene(self._board, self._draft, is_open=is_open)
        standing = "stuck" if self._tries >= TRIES_UNTIL_STUCK else "open"
        self.screen.show_cells(
            self._board.game if scene else None,
            scene,
            [self._question],
            message,
            kind,
            actions=[*way.actions, HINT] if is_open else [],
            example=way.example if is_open else "",
            box=way.box,
            standing=standing if is_open else "done",
        )

    def still(self) -> Still:
        said = f" You answered {self._answer}. {self._result.message}" if self._answer else ""
        has_marks = self._board.ply and self._way.scene(self._board, "", is_open=False)
        return Still(partial(picture_of, self._board) if has_marks else None, self._question + said)
