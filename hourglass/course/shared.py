"""What several lessons share."""

from hourglass.checker import questions
from hourglass.checker.programs.program import StudentFunction
from hourglass.checker.questions import Question
from hourglass.checker.result import Wrong
from hourglass.checker.searches.answer_key import answer_key
from hourglass.checker.searches.goals import MoveGoal
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import wins
from hourglass.engine.search.verdict import for_x
from hourglass.engine.solve import solve
from hourglass.english import listing
from hourglass.matches.review import outlook

NO_BAN = HOURGLASS.variant(banned=())
LATE = HOURGLASS.position("t1 t2 t3 t4 w2 b1 w3")


def unfinished() -> list[list[Position]]:
    """Every position of Hourglass that has a move to make, by ply, with the fullest first."""
    return MoveGoal(answer_key(HOURGLASS)).by_ply()


def move_that_takes_a_win(position: Position, player: StudentFunction) -> str:
    """The player's move, unless that misses a win."""
    move, winning = player.move(position), wins(position)
    if winning and move not in winning:
        raise Wrong(
            f"{position.turn} can win on {listing(winning, 'or')}, but your player chooses {move}.",
            position,
        )
    return move


def who_wins(text: str, start: Position, words: dict[str, str]) -> Question:
    right = ("Nobody", "X", "O")[for_x(solve(start), start.turn)]
    return questions.choice(text, words | {right: outlook(start, solve(start))}, right)
