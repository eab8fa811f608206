"""An edit, and what it shows when it turns out to be the repair."""

from enum import Enum
from typing import NamedTuple

from hourglass.checker.programs.source import Change


class EditKind(Enum):
    """The kinds of edit, plainest first. Each says what was wrong, without giving the edit."""

    KEY = "Its key leaves something out, so positions that differ share one entry in the table."
    START = (
        "A variable starts at the wrong value. A best-so-far must start out worse than any real"
        " score, or a real score may never replace it."
    )
    SIGN = (
        "A value has the wrong sign. If it is a score, ask whose it is: what is good for one side"
        " is bad for the other."
    )
    WINDOW = (
        "The two ends of the window are not handed on properly. When the score is negated at each"
        " move, both ends change sign and also change places. When it is not, neither happens."
    )
    MAX_OR_MIN = (
        "It combines or sorts the scores in the wrong way. Each side takes the one move that is"
        " best for itself. Ask whose turn it is here, and whose scores these are."
    )
    COMPARISON = (
        "A comparison is wrong. Check which way it points, and what should happen on a tie. After"
        " a cut a score is only a bound, so a tie is not always a real one."
    )
    LEAVING = "It goes on to the next move where it should leave the loop, or the other way round."
    INDENT = (
        "A line is indented by the wrong amount, so it runs too often or too seldom. A `return`"
        " inside a loop, say, ends the loop on its first turn."
    )
    ORDER = "The right steps are there, but in the wrong order. Ask which must happen first."
    FLAG = "A test or a flag comes out the wrong way round. Follow it through one move by hand."
    FORGETS_THE_BEST = (
        "Each new score takes the place of the one before, so it forgets the best. It should be"
        " kept only if it is better."
    )
    NEVER_UPDATED = "A score is compared with the best so far, but that best is never updated."
    NO_RETURN = "A result is worked out, but is not handed back with `return`."
    NOT_UNDONE = (
        "A move is made on a board that every call shares, and is not always taken back. Later"
        " moves are then tried on the wrong board."
    )
    SHARED = (
        "Every call shares one variable or list, so a deeper call changes what its caller was"
        " using. Each call needs its own."
    )
    REUSED_NAME = (
        "The loop writes over the position, so each move is played after the one before, and not"
        " in place of it."
    )
    NOT_PLAYED = (
        "It uses the position from before the move. `play` does not change a position: it returns"
        " a new one."
    )
    NAME = "It uses the wrong variable, function or attribute. Read each name on the line in turn."
    NEVER_NARROWS = (
        "The window is never narrowed here. After each move, raise alpha to the best score so far"
        " (or lower beta, for a side that minimises)."
    )
    NO_CUT = "It never leaves the loop early. Stop as soon as the window has closed."
    LINES = "Its own list of the winning lines is not the game's. `game.lines` has them all."
    TRUTH = (
        "A test treats a value as true or false, and Python counts 0 as false. But 0 is a real"
        " answer here, and is not the same as None."
    )
    WHOSE_TURN = (
        "It treats X's turn and O's turn alike, where they must differ. Ask whose score this is,"
        " and who is to move."
    )
    WRONG_SIDE = (
        "It names one side where it needs the other. After a move the turn has changed, and a"
        " winner is always the side that has just moved."
    )
    NUMBER = "A number or a piece of arithmetic is wrong."
    ARGUMENTS = "Two values are given in the wrong order."
    CONDITION = "A test lets through the wrong cases. Ask exactly when it should be true."
    NO_BASE_CASE = "A finished game is not dealt with before the search goes on."
    PAIR = "A score and a move are mixed up: one is used where the other, or both, are needed."
    DEEPER_MOVE = (
        "It keeps the move that a deeper call handed up. That move belongs to a later turn: the one"
        " to keep is the move that was tried here."
    )
    EMPTY_LINE = "Its test for a line is also passed by a row of empty cells, which are all equal."
    MOVES = "It tries the wrong moves. `position.legal_moves` holds exactly the right ones."
    LENGTH = (
        "The length of the game does not count as it should. A quicker win must score higher, and"
        " so must a slower loss."
    )
    NEEDLESS_TEST = "A test here catches cases that it should let through. It does better without."
    EXTRA_LINE = "This line does harm, or ends a loop or a function too soon."

    @property
    def label(self) -> str:
        return self.name.lower().replace("_", " ")


RANK = {kind: place for place, kind in enumerate(EditKind)}


class Edit(NamedTuple):
    """`lines` are the ones for a student to look at."""

    kind: EditKind
    lines: tuple[int, ...]
    changes: tuple[Change, ...]
