"""Drawn boards: how solving grows with size, what happens past the budget, and reply times."""

import contextlib
import random
import time
from statistics import median

import hourglass as hg

from .timing import peak_megabytes

draw = hg.Game.from_drawing
GOALS = [{"in_a_row": n} for n in (2, 3, 3, 3, 4)] + [
    {"shape": s} for s in ("##\n#.", "##\n##", "###\n#..", "#.#")
]
CUBE_OF_FOUR = "---\n".join(["####\n" * 4] * 4)
LARGE = {
    "Horseshoe, 4 marks": hg.HORSESHOE.position("t5 b1 t2 b9"),
    "Qubic": hg.QUBIC.position(),
    "Qubic, misère": hg.QUBIC.variant(misere=True).position(),
    "8×8, five in a row": draw("########\n" * 8, 5).position(),
    "8×8, three in a row, misère": draw("########\n" * 8, misere=True).position(),
    "4×4×4, a bent shape of six": draw(CUBE_OF_FOUR, shape="###\n#..\n---\n..#\n#..").position(),
    "4×4×4, a bent shape of six, misère": (
        draw(CUBE_OF_FOUR, misere=True, shape="###\n#..\n---\n..#\n#..").position()
    ),
    "8×8, a shape of twenty": draw("########\n" * 8, shape="#####\n" * 4).position(),
}


def random_game(cells, misere, rng):
    while True:
        layers, rows, columns = rng.choice(
            [
                (1, 3, 4),
                (1, 4, 4),
                (1, 3, 5),
                (1, 2, 6),
                (1, 4, 5),
                (1, 5, 5),
                (2, 2, 3),
                (2, 3, 3),
                (1, 1, 12),
            ]
        )
        size, ban = layers * rows * columns, rng.choice([0, 0, 0.3])
        if size >= cells:
            symbols = ["*" if rng.random() < ban else "#" for _ in range(cells)] + ["."] * (
                size - cells
            )
            rng.shuffle(symbols)
            lines = ["".join(symbols[i : i + columns]) for i in range(0, size, columns)]
            text = "\n---\n".join(
                "\n".join(lines[i : i + rows]) for i in range(0, len(lines), rows)
            )
            with contextlib.suppress(ValueError):
                return draw(text, misere=misere, **rng.choice(GOALS))


def attempt(ask, position):
    """The seconds taken, and whether an answer came."""
    start = time.perf_counter()
    with contextlib.suppress(hg.Undecided):
        ask(position)
        return time.perf_counter() - start, True
    return time.perf_counter() - start, False


def growth():
    for cells, boards in (8, 200), (10, 200), (12, 1000), (14, 100), (16, 30), (20, 10):
        for misere in False, True:
            rng = random.Random(cells)
            runs = [
                attempt(hg.solve, random_game(cells, misere, rng).position()) for _ in range(boards)
            ]
            times = [taken for taken, _ in runs]
            print(
                f"{cells} cells, misère {misere}: median {median(times) * 1e3:.1f} ms, worst"
                f" {max(times) * 1e3:.0f} ms, {sum(solved for _, solved in runs)} of {boards}"
                " solved",
                flush=True,
            )


def rectangles():
    for rows, columns in (4, 4), (4, 5), (4, 6), (5, 5), (5, 6), (6, 6), (7, 7):
        taken, solved = attempt(hg.solve, draw(f"{'#' * columns}\n" * rows, 4).position())
        print(f"{rows}×{columns}, four in a row: {taken * 1e3:.0f} ms, solved {solved}", flush=True)


def slowest_reply(position):
    players, slowest = [hg.computer("hard", 1), hg.computer("medium", 1)], 0.0
    while not position.is_over:
        start = time.perf_counter()
        position = position.play(players[position.ply % 2](position))
        slowest = max(slowest, time.perf_counter() - start)
    return slowest


def past_the_budget():
    for name, position in LARGE.items():
        times = {
            ask.__name__: attempt(ask, position)[0] for ask in (hg.solve, hg.analyse, hg.census)
        }
        times |= {"report": attempt(hg.report, position.game)[0], "reply": slowest_reply(position)}
        print(
            f"{name}:",
            *(f"{ask} {taken:.2f} s," for ask, taken in times.items()),
            f"peak {peak_megabytes():.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    past_the_budget()
    growth()
    rectangles()
