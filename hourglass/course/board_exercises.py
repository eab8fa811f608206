"""Exercises that can be set on any position, and that the solver judges. `hg.ask` makes one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from hourglass.checker.exercise import MARKERS, Exercise
from hourglass.checker.result import Wrong
from hourglass.checker.typed_answers import after_move, as_cells
from hourglass.display.answer_ways import OneCell, OneOf, SomeCells, Way
from hourglass.display.notebook_work import saved_answer
from hourglass.display.notes import show
from hourglass.engine.arguments import BadArgument, read_number
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position, unwrapped
from hourglass.engine.rules.position import Position, other
from hourglass.engine.rules.tactics import winning_forks, wins
from hourglass.engine.search.verdict import for_x
from hourglass.engine.solve import analyse, solve
from hourglass.english import counted, listing, quoted
from hourglass.matches.review import outlook

RESULTS = "A draw", "X wins", "O wins"  # By the value for X: 0, 1 and -1.


class Kind(NamedTuple):
    """`answer` gives a right one for a board. It is empty if the board has none."""

    question: str  # In it, {turn} is the side to move, and {moves} are the board's.
    judge: Callable[[Position, Any], str]
    answer: Callable[[Position], str] | None = None
    hints: Sequence[str] = ()
    way: Way = OneCell()


def _judge_a_win(board: Position, answer: Any) -> str:
    after = after_move(board, answer)
    if after.winner != board.turn:
        said = f"{after.moves[-1]} does not complete a {board.game.line_word} for {board.turn}."
        raise Wrong(said, after)
    was_wanted = after.moves[-1] in board.threats(other(board.turn))
    timing = f" It was just in time, since {other(board.turn)} wanted that cell too."
    return after.say_result() + (timing if was_wanted else "")


def _judge_a_fork(board: Position, answer: Any) -> str:
    after, rival = after_move(board, answer), other(board.turn)
    move, threats = after.moves[-1], after.threats(board.turn)
    if len(threats) < 2:
        made = (
            f"threatens only {threats[0]}, so {rival} can block" if threats else "makes no threat"
        )
        raise Wrong(f"{move} {made}. A fork makes two.", after)
    if wins(after):
        raise Wrong(
            f"{move} makes two threats, but {rival} wins first, on {wins(after)[0]}.", after
        )
    return f"{move} threatens {listing(threats)}, and {rival} can block only one."


def _safe_moves(board: Position) -> list[str]:
    return [move for move, verdict in analyse(board).items() if verdict.value >= 0]


def _judge_safe_moves(board: Position, answer: Any) -> str:
    cells, safe = as_cells(board.game, answer), _safe_moves(board)
    for cell in cells:
        after = after_move(board, cell)
        if cell not in safe:
            raise Wrong(f"{cell} loses. After it, {outlook(after, solve(after))}", after)
    if len(cells) < len(safe):
        missed = counted(len(safe) - len(cells), "safe move")
        raise Wrong(f"Nothing there loses, but you have missed {missed}.", board)
    others = "Every other move loses." if len(safe) < len(board.legal_moves) else "No move loses."
    return f"{board.turn} is safe on {listing(safe, 'or')}. {others}"


def _result(board: Position) -> str:
    return RESULTS[for_x(solve(board), board.turn)]


def _judge_a_result(board: Position, answer: Any) -> str:
    words = set(str(answer).upper().replace(".", "").split()) - {"A", "WINS", "WIN"}
    given = [each for each in RESULTS if words == set(each.upper().split()) - {"A", "WINS"}]
    if not given:
        raise Wrong(f"Answer {listing(map(repr, RESULTS), 'or')}, not {quoted(answer)}.")
    if given[0] != _result(board):
        raise Wrong(f"“{given[0]}” is not the result when both sides play their best.", board)
    return outlook(board, solve(board))


KINDS = {
    "win in one": Kind(
        "{turn} is to move. Which cell wins?",
        _judge_a_win,
        lambda board: " ".join(wins(board)[:1]),
        ["Look for a line that needs only one more mark.", "Try each empty cell in turn."],
    ),
    "safe replies": Kind(
        "{turn} is to move. Which moves do not lose? Choose all of them.",
        _judge_safe_moves,
        lambda board: " ".join(_safe_moves(board)),
        [
            "First see whether the other side threatens to win at once.",
            "Check any one move. If it loses, you are told who wins, and how soon.",
        ],
        way=SomeCells(),
    ),
    "fork": Kind(
        "{turn} is to move. Which cell makes a fork that wins?",
        _judge_a_fork,
        lambda board: " ".join(winning_forks(board)[:1]),
        ["A fork makes two threats at once.", "Look for an empty cell where two lines cross."],
    ),
    "value": Kind(
        "{turn} is to move. If both sides play their best, how does the game end?",
        _judge_a_result,
        _result,
        ["Can either side win at once, or make a fork?", "Try each move, and its best reply."],
        way=OneOf(*RESULTS),
    ),
}
OWN: dict[str, "BoardExercise"] = {}  # Those that `ask` has made, by name.
_COLLECTORS: list[list["BoardExercise"]] = []


def read_board(given: object, game: Game) -> Position:
    """A position, a game's empty board, or some moves in this `game`."""
    is_a_board = isinstance(unwrapped(given), Position | Game)
    return read_position(given if is_a_board else game.position(given))  # type: ignore[arg-type]


class BoardExercise(Exercise):
    """Its own hints and solution are for its first board. Any other gets the kind's."""

    def __init__(
        self,
        name: str,
        kind: Kind,
        board: Position,
        hints: Sequence[str] = (),
        solution: str = "",
        home: str = "",
    ) -> None:
        def judge(answer: Any) -> str:
            return kind.judge(self.board, answer)

        judge.__name__ = name
        super().__init__(judge, hints, solution, home=home)
        self.kind, self.board, self._first = kind, board, (board, hints, solution)

    def about(self, board: object) -> Position:
        """Set the exercise on this position, and give it back to be shown."""
        board = read_board(board, self._first[0].game)
        first_board, hints, solution = self._first
        if board != first_board or not solution:
            hints, solution = self.kind.hints, self._solution_for(board)
        if _COLLECTORS:
            made = BoardExercise(self.name, self.kind, board, hints, solution)
            made.title, made.points, made.is_optional = self.title, self.points, self.is_optional
            _COLLECTORS[-1].append(made)
            return board
        if board != self.board:
            self.forget()
        self.board, self._hints, self._solution = board, list(hints), solution
        return board

    def ask(self, board: object = None) -> "BoardExercise":
        """The exercise, to be answered on its board or on this one."""
        if board is not None:
            self.about(board)
        if MARKERS:  # Nothing is shown in marking, so no board brings the answer back.
            self.check(saved_answer(self.name))
        return self

    def _solution_for(self, board: Position) -> str:
        if board.is_over:
            raise BadArgument(
                f"That game is over, so there is nothing to ask. {board.say_result()}"
            )
        if self.kind.answer is None:
            return ""
        if not (answer := self.kind.answer(board)):
            asked = self.kind.question.format(turn=board.turn)
            raise BadArgument(f"On that board, no move is right for “{asked}” Try another board.")
        variable = self._first[2].partition(" = ")[0] or "answer"
        return f'{variable} = "{answer}"'

    def _ipython_display_(self) -> None:
        from hourglass.widgets.answer_board import AnswerBoard

        question = self.kind.question.format(turn=self.board.turn, moves=self.board.record)
        show(AnswerBoard(self, question, self.board, self.kind.way))


def ask(kind: str, board: object, *, points: float = 1) -> BoardExercise:
    """An exercise that is answered on the board: "win in one", "safe replies", "fork" or "value".

    `board` is some moves of Hourglass, such as "t1 w2", or a position of any game on cells.
    """
    key = " ".join(kind.lower().replace("_", " ").split()) if isinstance(kind, str) else ""
    if key not in KINDS:
        raise BadArgument(f"Ask for {listing(map(repr, KINDS), 'or')}, not {quoted(kind)}.")
    if read_number(points, "points") < 0:
        raise BadArgument(f"points must be 0 or more, not {quoted(points)}.")
    position = read_board(board, HOURGLASS)
    game = "" if position.game == HOURGLASS else f", in {position.game.name}"
    name = f"{key.capitalize()}: {' '.join(position.moves) or 'the empty board'}{game}"
    made = BoardExercise(name, KINDS[key], position)
    made.points = read_number(points, "points")
    made.ask(position)
    if not _COLLECTORS:
        OWN[name] = made
    return made


@contextmanager
def collecting() -> Iterator[list[BoardExercise]]:
    """In the `with` block, an exercise that is set goes into this list, and none is changed."""
    _COLLECTORS.append([])
    try:
        yield _COLLECTORS[-1]
    finally:
        _COLLECTORS.pop()
