"""The import, the census, the proof's check, and the checker on a plain minimax."""

import subprocess
import sys
from statistics import median

import hourglass as hg

from .timing import seconds

IMPORT = "import time; t = time.perf_counter(); import hourglass; print(time.perf_counter() - t)"


def value(position):
    if position.winner:
        return -1
    if position.is_over:
        return 0
    best = -1
    for move in position.legal_moves:
        score = -value(position.play(move))
        if score > best:
            best = score
    return best


def check_proof():
    game = hg.HORSESHOE
    hg.study.check_proof(
        hg.study.load_proof(game), game.cells, game.lines, hg.study.symmetries(game)
    )


if __name__ == "__main__":
    imports = [float(subprocess.check_output([sys.executable, "-c", IMPORT])) for _ in range(15)]
    print(f"import hourglass: {median(imports) * 1e3:.0f} ms")
    print(
        f"census: {median(seconds(lambda: hg.census(hg.HOURGLASS)) for _ in range(9)) * 1e3:.0f} ms"
    )
    print(f"proof: {seconds(check_proof):.2f} s")
    print(f"plain minimax: {seconds(lambda: print(hg.exercises.minimax.check(value))):.1f} s")
