import csv
import random
from collections import Counter

import pytest

import hourglass as hg
from hourglass.classroom.contest.ratings import ratings
from hourglass.classroom.contest.rounds import pairings
from hourglass.matches.referee import Played
from tests.classroom.hand_in import DEPTH_BOT, SET_UP, notebook, write


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("count", [2, 5, 12])
def test_everybody_meets_everybody_before_anybody_twice(count):
    names = [f"bot {n}" for n in range(count)]
    rounds = [pairings(names, number) for number in range(count - 1 + count % 2)]
    met = Counter(frozenset(pair) for pairs in rounds for pair in pairs)
    assert len(met) == count * (count - 1) // 2 and set(met.values()) == {1}
    assert all(len({name for pair in pairs for name in pair}) == count // 2 * 2 for pairs in rounds)


def test_the_error_bars_hold_the_true_ratings():
    rng, true, inside = random.Random(0), {f"bot {n}": 1305 + 10 * n for n in range(40)}, []
    for _ in range(10):
        names = rng.sample(list(true), len(true))
        pairs = [pair for number in range(10) for pair in pairings(names, number)] * 2
        games = [
            Played(
                a,
                b,
                None,
                a if rng.random() < 1 / (1 + 10 ** ((true[b] - true[a]) / 400)) else b,
                None,
            )
            for a, b in pairs
        ]
        inside += [abs(r.points - true[name]) <= r.error for name, r in ratings(games).items()]
    assert 0.9 < sum(inside) / len(inside) < 0.99


def test_bots_of_known_strength_come_in_order(tmp_path, run):
    write(tmp_path, {f"in/depth{n}.py": DEPTH_BOT.format(depth=n) for n in (1, 2, 4)})
    code, said = run("tournament", tmp_path / "in", "--out", tmp_path / "out", "--rounds", 12)
    assert code == 0 and "There is no sandbox" in said
    ranking, games = rows_of(tmp_path / "out/ranking.csv"), rows_of(tmp_path / "out/games.csv")
    assert [row["player"] for row in ranking] == ["depth4", "depth2", "depth1"] and len(games) == 24

    kept = []
    for one, two in zip(games[::2], games[1::2], strict=True):
        opening = one["moves"].split()[:6]
        assert (one["X"], opening) == (two["O"], two["moves"].split()[:6])
        assert hg.solve(hg.HORSESHOE.position(opening)).value == 0
    for game in games:
        moves = game["moves"].split()
        for ply in range(6, len(moves)):
            if game["XO"[ply % 2]] == "depth2":
                kept.append(moves[ply] in hg.study.sound_moves(hg.HORSESHOE.position(moves[:ply])))
    assert float(ranking[1]["kept_value"]) == round(sum(kept) / len(kept), 4)


def test_one_bot_cannot_stall_or_spoil_the_rest(tmp_path, monkeypatch, hang):
    monkeypatch.setattr("os.cpu_count", lambda: 1)
    first = "def bot(position):\n    {}\n    return position.legal_moves[0]"
    own = (
        "def worth(values, after):\n    return 1 if after.winner else 0 if after.is_over else"
        " -values[after]"
    )
    files = {
        "noisy.py": first.format("print('move'); __import__('os').write(1, b'{}')").encode(
            "utf-16"
        ),
        "vandal.py": f"{SET_UP}\nhg.Position.is_over = hg.Position.winner = None\n"
        + first.format(""),
        "named.py": "def choose(position, depth=2):\n    return position.legal_moves[-1].lower()",
        "lent/work.ipynb": notebook(
            f"{SET_UP}\nwhile True: pass",
            own,
            "hg.exercises.td_target.check(worth)",
            "mine = hg.exercises.td_target.working_version()",
            first.format("assert 'solution' not in mine.__code__.co_filename"),
        ),
        "blank/work.ipynb": notebook(
            SET_UP, "mine = hg.exercises.td_target.working_version()", first.format("mine")
        ),
        "loop.py": first.format("while True: pass"),
        "stuck.py": first.format(f"{hang}; sum(range(10**13))"),
        "crash.py": first.format("__import__('os')._exit(0)"),
        "solver.py": f"{SET_UP}\n" + first.format("hg.solve(position)"),
        "textbook.py": f"\n\n{SET_UP}\n" + first.format("hg.study.textbook_search(position)"),
        "guarded.py": first.format("") + "\nif __name__ == '__main__':\n    del bot",
        "broken.py": "def bot(:",
    }
    results = hg.tournament(write(tmp_path, files), hg.HORSESHOE, rounds=2, steps=20_000)
    forfeits = {standing.name: standing.forfeits for standing in results.standings}
    assert [forfeits[name] for name in ("noisy", "vandal", "named", "lent", "guarded")] == [0] * 5
    said = repr(results)
    for words in [
        "loop was still running after 20,000 steps",
        "stuck was still running after 10.1 seconds",
        "crash crashed or shut down Python",
        "solver calls the kit's own solver",
        "textbook calls the kit's own solver (line 5, in bot",
        "Left out: broken.py. It could not be loaded: its code raised SyntaxError",
        "named: Its function choose was taken for the bot.",
        "blank: It plays with the worked solution to td_target.",
    ]:
        assert words in said
    assert "lent:" not in said and "ipython" not in said
    assert results.replay(1).step == 0
