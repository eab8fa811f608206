"""The exercises of lesson 2: lines and safe replies."""

from numbers import Real
from typing import Any

from hourglass.engine.english import counted, listing, quoted
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import kind_of
from hourglass.engine.search.solve import solve
from hourglass.exercises.exercise import exercise
from hourglass.exercises.result import Wrong
from hourglass.exercises.shared_checks import holding_moves
from hourglass.exercises.student_function import StudentFunction
from hourglass.exercises.typed_answers import as_groups


@exercise(
    "B4 is T1 seen upside down. Turn the map of O's replies to T1 half a turn.",
    "Turn the picture for T1 half a turn, so that T1 lands on B4. Where do its safe cells land?",
    solution='replies = "B2 W3"  # The safe replies to T1, turned half a turn.',
)
def safe_replies(answer: Any) -> str:
    return (
        f"{listing(holding_moves(HOURGLASS.position('b4'), answer))} hold the draw, and every"
        " other reply loses."
    )


@exercise(
    'hg.HOURGLASS.lines holds the lines, and `"T2" in line` tests one.',
    "Keep a count, and add one for each line that holds the cell.",
    solution="""
    def line_count(cell):
        count = 0
        for line in hg.HOURGLASS.lines:
            if cell in line:
                count = count + 1
        return count
    """,
    optional=True,
)
def line_count(answer: Any) -> str:
    function = StudentFunction(answer, gaps=2)
    for cell in HOURGLASS.cells:
        count, lines = function.value(cell), HOURGLASS.lines_through(cell)
        if not isinstance(count, Real):
            raise Wrong(f"For {cell} it gives {quoted(count)}. Return how many lines, as a number.")
        if count != len(lines):
            raise Wrong(
                f"For {cell} it gives {count}, but {cell} is in {len(lines)} lines:"
                f" {'; '.join(map(' '.join, lines))}."
            )
    return "Right for every cell."


@exercise(
    "In the picture of the whole win, which branch leaves X the least choice? Look at its lines.",
    "To test a line, strike it out as the lesson did, and solve again.",
    solution="""
    no_ban = hg.HOURGLASS.variant(banned="")


    def lines_that_matter():
        found = []
        for line in no_ban.lines:
            verdict = hg.solve(no_ban.variant(strike=line).position("t2"))
            print("Without", line, "O gets a", verdict)
            if verdict.value == 0:  # A value of 0 is a draw.
                found.append(line)
        return found


    needed = lines_that_matter()
    """,
    optional=True,
)
def needed_lines(answer: Any) -> str:
    game = HOURGLASS.variant(banned=())
    needed = {
        line for line in game.lines if solve(game.variant(strike=line).position("t2")).value >= 0
    }
    given = set(as_groups(game, answer, '["t1 t2 t3", "b1 b2 b3"]'))
    for line in sorted(given - needed):
        if line not in game.lines:
            raise Wrong(
                f'{" ".join(line)} is not a line. Give each line as three cells, such as "t1 t2'
                ' t3".'
            )
        said = f"X still wins from T2 without {' '.join(line)}, so that line is not needed."
        if "T2" in line and kind_of(game, line) == "row":
            said += " X needs the row, but either of its two lines is enough."
        raise Wrong(said)
    if needed - given:
        raise Wrong(
            f"You have missed {counted(len(needed - given), 'line')}. A line can matter even if it"
            " does not pass through T2."
        )
    far = listing(" ".join(line) for line in sorted(needed) if "T2" not in line)
    return f"The win needs {len(needed)} lines, and {far} does not even touch T2."
