"""Plain brute force, to hold the tuned code against, and random games to do it on."""

from functools import cache

from hypothesis import assume
from hypothesis import strategies as st

import hourglass as hg

FORK_GAME = "T1 T3 T2 B3 W3 B4 B2 T4 W2"


def minimax():
    """A cached function from a position to (value, plies)."""

    @cache
    def verdict(position):
        if position.is_over:
            return (
                (1 if position.winner == position.turn else -1, 0) if position.winner else (0, None)
            )
        after = [verdict(position.play(move)) for move in position.legal_moves]
        value = max(-v for v, _ in after)
        lengths = [plies for v, plies in after if -v == value]
        return value, 1 + (min if value > 0 else max)(lengths) if value else None

    return verdict


@st.composite
def games(draw, most=8, misere=None):
    layers, rows, columns = draw(
        st.sampled_from([(1, 3, 3), (1, 3, 4), (1, 2, 5), (1, 4, 4), (2, 2, 3)])
    )
    size = layers * rows * columns
    count = draw(st.integers(min(size, most) - 3, min(size, most)))
    cells = set(draw(st.permutations(range(size)))[:count])
    banned = draw(st.sets(st.sampled_from(sorted(cells)), max_size=3))
    symbols = iter("*" if i in banned else "#" if i in cells else "." for i in range(size))
    drawing = "\n---\n".join(
        "\n".join("".join(next(symbols) for _ in range(columns)) for _ in range(rows))
        for _ in range(layers)
    )
    goals = [{"in_a_row": n} for n in (3, 3, 2, 4)] + [
        {"shape": s} for s in ("##\n#.", "###\n#..", "#.#")
    ]
    try:
        return hg.Game.from_drawing(
            drawing,
            misere=draw(st.booleans()) if misere is None else misere,
            **draw(st.sampled_from(goals)),
        )
    except ValueError:
        assume(False)


def random_position(game, marks, rng):
    """An unfinished position that random play reaches."""
    while True:
        position = game.position()
        while position.ply < marks and not position.is_over:
            position = position.play(rng.choice(position.legal_moves))
        if not position.is_over:
            return position
