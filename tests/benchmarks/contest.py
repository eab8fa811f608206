"""A contest among honest players of known strength: python -m tests.benchmarks.contest [BOTS]

First the project's ladder, one of each. Then many bots that look 1 to 4 plies ahead.
"""

import sys
import tempfile
from itertools import combinations
from pathlib import Path
from statistics import mean

from hourglass import cli
from tests.classroom.hand_in import DEPTH_BOT, write
from tests.classroom.honest_players import LADDER
from tests.classroom.test_contest import rows_of

from .timing import seconds

DEPTHS = 1, 2, 3, 4


def hold(codes):
    with tempfile.TemporaryDirectory() as home:
        write(Path(home), {f"in/{name}.py": code for name, code in codes.items()})
        words = ["tournament", f"{home}/in", "--out", f"{home}/out", "--yes"]
        print(f"{len(codes)} bots in {seconds(lambda: cli.main(words)):.0f} s")
        return {row["player"]: row for row in rows_of(Path(home, "out/ranking.csv"))}


if __name__ == "__main__":
    hold(LADDER)
    bots = int((sys.argv[1:] or [120])[0])
    depths = {f"bot{n}": DEPTHS[n % len(DEPTHS)] for n in range(bots)}
    # Each has dice of its own, or those of one depth would all make the same moves.
    own_dice = "import random\nrandom = random.Random({!r})"
    rows = hold(
        {
            name: DEPTH_BOT.format(depth=depth).replace("import random", own_dice.format(name))
            for name, depth in depths.items()
        }
    )
    for depth in DEPTHS:
        own = [row for name, row in rows.items() if depths[name] == depth]
        means = {k: mean(float(row[k]) for row in own) for k in ("rank", "score", "low", "high")}
        print(f"Depth {depth}:", {name: round(value, 3) for name, value in means.items()})
    pairs = combinations(sorted(depths, key=depths.get), 2)
    pairs = [(weak, strong) for weak, strong in pairs if depths[weak] < depths[strong]]
    in_order = mean(int(rows[strong]["rank"]) < int(rows[weak]["rank"]) for weak, strong in pairs)
    print(f"The deeper of two bots is ranked above the other in {in_order:.1%} of pairs.")
