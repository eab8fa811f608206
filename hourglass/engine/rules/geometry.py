"""Places on a grid of layers, rows and columns: straight lines, shapes, turns and mirrors."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import pairwise, permutations, product

Place = tuple[int, int, int]  # layer, row, column


def cornered(places: Iterable[Place]) -> list[Place]:
    """The places, in the same order, slid until they touch layer 0, row 0 and column 0."""
    places = list(places)
    top, back, left = map(min, zip(*places, strict=True))
    return [(layer - top, row - back, column - left) for layer, row, column in places]


def spans(places: Iterable[Place]) -> tuple[range, range, range]:
    """The layers, rows and columns that these places reach over."""
    layers, rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*places, strict=True))
    return layers, rows, columns


def turnings(places: Sequence[Place]) -> Iterator[list[Place]]:
    """The places under each of the 48 turns and mirrors of space, the identity first."""
    for i, j, k in permutations(range(3)):
        for a, b, c in product((1, -1), repeat=3):
            yield cornered((a * place[i], b * place[j], c * place[k]) for place in places)


def fits(shapes: Iterable[Sequence[Place]], board: Collection[Place]) -> list[tuple[Place, ...]]:
    """Every way to slide one of the shapes so that it lies wholly on the board."""
    found = []
    for shape in shapes:
        first = shape[0]
        for start in board:
            a, b, c = (start[axis] - first[axis] for axis in range(3))
            if all((layer + a, row + b, column + c) in board for layer, row, column in shape):
                found.append(
                    tuple((layer + a, row + b, column + c) for layer, row, column in shape)
                )
    return found


def straight_lines(length: int, board: Collection[Place]) -> list[tuple[Place, ...]]:
    """Every unbroken run of this length: rows first, then columns, then diagonals."""
    steps = [(a, b, c) for a, b, c in product((0, 1, -1), repeat=3) if (a, b, c) > (0, 0, 0)]
    return fits(([(a * n, b * n, c * n) for n in range(length)] for a, b, c in steps), board)


def placements(shape: Sequence[Place], board: Collection[Place]) -> list[tuple[Place, ...]]:
    """Every way to lay the shape on the board, turned or mirrored as you like."""
    return fits(dict.fromkeys(tuple(sorted(turned)) for turned in turnings(shape)), board)


def is_straight(places: Sequence[Place]) -> bool:
    """Whether these places, in board order, are one unbroken run."""
    steps = {(b[0] - a[0], b[1] - a[1], b[2] - a[2]) for a, b in pairwise(places)}
    return len(steps) == 1 and max(map(abs, steps.pop())) == 1


def direction(places: Sequence[Place]) -> str:
    """What kind of line this is: row, column, pillar or diagonal; anything bent is a shape."""
    if not is_straight(places):
        return "shape"
    step = tuple(abs(b - a) for a, b in zip(places[0], places[1], strict=True))
    kinds: dict[tuple[int, ...], str] = {(0, 0, 1): "row", (0, 1, 0): "column", (1, 0, 0): "pillar"}
    return kinds.get(step, "diagonal")
