import random
import time

import pytest

import hourglass as hg
from hourglass.figures.charts import standings
from hourglass.figures.fonts import can_draw


def dice(position):
    return random.choice(position.legal_moves)


def crash(position):
    return 1 / 0


def loop(position):
    while True:
        print("thinking")


def cheat(position):
    position._x = position._o = position.game.mask(position.game.cells[1:])
    return "T2" if not position.moves else position.moves[0]


def rewrite(position):
    position.game.banned = ()


def test_both_seats_and_the_same_seed(capsys):
    entrants, state = [dice, dice, "hard", hg.computer("easy")], random.getstate()
    one, two, three = (hg.tournament(entrants, rounds=3, seed=seed) for seed in (1, 1, 2))
    moves = [[game.position.moves for game in results.games] for results in (one, two, three)]
    assert moves[0] == moves[1] != moves[2] and random.getstate() == state
    assert one.standings[0].name == "Hard" and len(one.games) == 36
    assert (
        sum(game.x == "dice (2)" for game in one.games)
        == sum(game.o == "dice (2)" for game in one.games)
        == 9
    )
    assert sum(s.score for s in one.standings) == pytest.approx(2)
    assert "█" * 20 in capsys.readouterr().out
    replay = one.replay(36)
    replay.step = one.games[-1].position.ply
    assert replay._view.state["message"].endswith(one.games[-1].position.say_result())


@pytest.mark.parametrize(
    ("bot", "why"),
    [
        (crash, "ZeroDivisionError"),
        (loop, "still running after 10,000 steps"),
        (cheat, "illegal move"),
        (rewrite, "cannot be changed"),
    ],
)
def test_a_failing_bot_loses_that_game_only(bot, why, capsys):
    results = hg.tournament([bot, "easy", dice], rounds=1, steps=10_000)
    assert results.standings[-1][:5] == (bot.__name__, 0, 0, 4, 4) and why in str(results)
    assert sum(game.position.is_over for game in results.games) == 2
    assert "thinking" not in capsys.readouterr().out


def test_a_bot_that_keeps_running_away_is_not_asked_again():
    results = hg.tournament([loop, "easy"], rounds=5, steps=10_000)
    assert results.standings[-1].forfeits == 10
    assert sum("not asked again" in game.forfeit for game in results.games) == 4


def test_a_bot_that_sleeps_forfeits_with_the_reason():
    assert "waiting with sleep" in str(hg.tournament([lambda p: time.sleep(1), "easy"], rounds=1))


def test_names_stay_text():
    results = hg.tournament({"<b>$x^$</b>": dice, "b": "easy"}, hg.TIC_TAC_TOE, rounds=1)
    assert "<b>" not in results.table._repr_html_() + results.game_list("B")._repr_html_()
    results._ipython_display_()  # A name read as a formula would fail to draw.


@pytest.mark.filterwarnings("error")
def test_any_name_is_found_shown_and_quiet(caplog):
    names = ["Ann ", "_x", "课程", "\U000e0041\t"]
    results = hg.tournament(dict.fromkeys(names, "easy"), hg.TIC_TAC_TOE, rounds=1)
    for typed in "ann", "Ann ", "_X", " 课程":
        assert len(results.game_list(typed).rows) == 6
    chart = standings(results.standings)
    chart.canvas.draw()
    for row, label in enumerate(chart.axes[0].get_yticklabels(), 1):
        name = results.standings[row - 1].name
        assert label.get_text() == (name if can_draw(name) else f"row {row} of the table")
    curves = hg.figures.curves({name: {1: 0.5} for name in names}, "课程")
    curves.canvas.draw()
    legend = [text.get_text().strip() for text in curves.axes[0].get_legend().get_texts()]
    assert legend[:2] == ["Ann", "_x"] and len(legend) == len(names)
    assert [record.getMessage() for record in caplog.records] == []


@pytest.mark.parametrize(
    ("players", "options", "why"),
    [
        ([dice], {}, "at least two"),
        (dice, {}, "in a list"),
        ([dice, 3], {}, "3 is not a player"),
        ([dice, "T1"], {}, "easy, medium or hard"),
        ([dice, dice], {"rounds": 0}, "whole number"),
        ([dice, dice], {"rounds": 10**9}, "limit"),
    ],
)
def test_bad_entries(players, options, why):
    with pytest.raises(ValueError, match=why):
        hg.tournament(players, **options)
