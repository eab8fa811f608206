"""How hard each job searches, and which boards count as small."""

from enum import Enum

from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.symmetry import keeping
from hourglass.engine.search.opening_book import book_for

# A game of no more cells is *small*: any of its positions is solved in under a tenth of a second.
SMALL_GAME = 12
# With no more empty cells than this, alpha-beta is quicker than the search for a forced win.
FEW_EMPTY_CELLS = 10
# With no more empty cells than this, a whole census takes a second or two.
COUNTABLE_EMPTY_CELLS = 13
# Far more than any position needs, in a small game or past the end of a book.
ENOUGH_NODES = 50_000_000

# The work in a node, in units of which FULL_WORK take a few seconds. Fitted to the benchmarks.
FULL_WORK = 60_000_000
WORK_PER_NODE = 40
WORK_PER_CELL = 2
WORK_PER_LINE = 1
LINE_PAIRS_PER_WORK = 400  # Boards with hundreds of lines cost more than their count suggests.

# The same for a census, whose budget is in moves tried. Each is tried under every symmetry.
CENSUS_WORK = 30_000_000
WORK_PER_MOVE = 16
LINES_PER_WORK = 8
FIRST_PLIES_MOVES = 100_000  # Enough to count the first plies of any game in a moment.


class Effort(Enum):
    """A job's share of the full budget: 12 means a twelfth. It is set by how long people wait."""

    FULL = 1  # `solve` and `analyse`: a few seconds.
    REPORT = 2  # A report also counts the tree and plays random games.
    FIGURE = 3  # All the boards of one figure.
    HINT = 12  # Hints and the designer, after each click.
    REPLY = 20  # The computer's move: well within a second.
    GLANCE = 50  # One node of a drawn tree.
    LONG_SHOT = 1000  # An early position of a review, once later ones have proved too hard.


def is_small(game: Game) -> bool:
    return len(game.cells) <= SMALL_GAME


def is_solved(game: Game) -> bool:
    """Whether every position gets an exact verdict, however little effort a job is given."""
    return is_small(game) or book_for(game) is not None


def has_few_empty_cells(position: Position) -> bool:
    return position.free.bit_count() <= FEW_EMPTY_CELLS


def nodes_for(effort: Effort | int, game: Game) -> int:
    """A caller's own budget, or a job's. A solved game gets all it needs, which is little."""
    if isinstance(effort, int):
        return effort
    return ENOUGH_NODES if is_solved(game) else share_of_nodes(effort, game)


def share_of_nodes(effort: Effort, game: Game) -> int:
    """The nodes that take as long as this job may."""
    lines = len(game.lines)
    work_per_node = (
        WORK_PER_NODE
        + WORK_PER_CELL * len(game.cells)
        + WORK_PER_LINE * lines
        + lines * lines // LINE_PAIRS_PER_WORK
    )
    return FULL_WORK // work_per_node // effort.value


def census_moves(start: Position) -> int:
    """The budget for a census."""
    work_per_move = WORK_PER_MOVE + len(keeping(start)) + len(start.game.lines) // LINES_PER_WORK
    return CENSUS_WORK // work_per_move
