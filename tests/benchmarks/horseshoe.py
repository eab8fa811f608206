"""Horseshoe: Hard's results and slowest reply, and the solver with 10 or more marks."""

import random
import time
from collections import Counter

import hourglass as hg
from hourglass.study import MonteCarlo, Random
from tests.brute import random_position

from .timing import peak_megabytes, seconds

GAME = hg.HORSESHOE
OPPONENTS = {
    "random": (400, Random),
    "easy": (100, lambda seed: hg.computer("easy", seed)),
    "medium": (400, lambda seed: hg.computer("medium", seed)),
    "Monte Carlo 200": (60, lambda seed: MonteCarlo(200, seed=seed)),
    "hard": (40, lambda seed: hg.computer("hard", seed)),
}


def hard_results():
    slowest = 0.0
    for name, (games, opponent) in OPPONENTS.items():
        tally = Counter()
        for seed in range(games):
            hard, rival, seat = hg.computer("hard", seed), opponent(seed + 10_000), "XO"[seed % 2]
            position = GAME.position()
            while not position.is_over:
                start = time.process_time()
                move = (hard if position.turn == seat else rival)(position)
                slowest = max(slowest, time.process_time() - start)
                position = position.play(move)
            tally[{seat: "won", None: "drawn"}.get(position.winner, "lost")] += 1
        print(f"Hard against {name}: {dict(tally)}", flush=True)
    print(f"Slowest reply by anyone: {slowest:.2f} s")


def solver_times():
    rng = random.Random(0)
    for marks in (10, 11, 12, 14):
        positions = [random_position(GAME, marks, rng) for _ in range(1000)]
        times = sorted(seconds(lambda p=p: hg.solve(p)) for p in positions)
        print(
            f"{marks} marks: median {times[500]:.4f} s, 95% {times[950]:.3f} s, worst"
            f" {times[-1]:.2f} s",
            flush=True,
        )


if __name__ == "__main__":
    solver_times()
    hard_results()
    print(f"Peak memory: {peak_megabytes():.0f} MB")
