import sys
from itertools import combinations

import pytest
from IPython.core.formatters import DisplayFormatter
from matplotlib.figure import Figure
from PIL import Image

import hourglass as hg
from hourglass import figures
from hourglass.figures.picture import with_palette
from tests.brute import FORK_GAME

H = hg.HOURGLASS
END = H.position(FORK_GAME)
LATE = H.position("t1 t2 t3 t4 w2 b1 w3")
CALLS = {
    "bars": ({"$a^$": 3, "b": 0},),
    "board": (END,),
    "boards": ({"$one^$": H, "two": hg.TIC_TAC_TOE},),
    "branching": (H,),
    "cell_map": (H, {"t1": 2}),
    "compare_sizes": (H, H),
    "convergence": ([True, False, False], 0.3),
    "curves": ({"$a^$": {1: 0.5, 2: 0.7}},),
    "endings": (H,),
    "filmstrip": (END,),
    "game_value": (END,),
    "lines": (H,),
    "lines_per_cell": (hg.HORSESHOE,),
    "move_values": (H.position("t1"),),
    "pairing": (H, ["t1 t2"]),
    "tree": (LATE,),
    "tree_size": (H,),
}


def test_every_figure_is_covered():
    assert {*CALLS, "gif"} == set(figures.__all__)


@pytest.mark.parametrize("name", CALLS)
def test_a_figure_keeps_its_promises(name):
    figure = getattr(figures, name)(*CALLS[name])
    data, _ = DisplayFormatter().format(figure)
    assert isinstance(figure, Figure) and data["text/plain"] == figure.description
    assert len(figure.description) > 10 and figure.table.rows and "alt=" in data["text/html"]
    assert figure.get_facecolor() == (1, 1, 1, 1)
    pyplot = sys.modules.get("matplotlib.pyplot")
    assert pyplot is None or not pyplot.get_fignums()

    figure.canvas.draw()
    boxes = [
        text.get_window_extent().padded(-1) for text in figure.axes[0].texts if text.get_text()
    ]
    assert not [1 for a, b in combinations(boxes, 2) if a.overlaps(b)]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())

    own = Figure()
    left, right = own.subplots(1, 2)
    assert getattr(figures, name)(*CALLS[name], ax=right) is own
    assert right.has_data() and not left.has_data() and len(own.axes) == 2


def test_the_numbers_are_the_engines():
    assert figures.tree_size(H).table.rows[6] == (6, 90_720, 84_840, 3710, 932)
    assert figures.endings(H).table.rows[-1] == (10, 0, 332_928, 155_520)
    assert dict(figures.lines_per_cell(H).table)["W2"] == 3
    assert dict(figures.tree(LATE).table)["start"] == "draw"
    assert dict(figures.tree(LATE, values=False).table)["start"] == ""
    assert "from ply 4, X wins" in figures.game_value(END).description


def test_large_and_odd_games():
    odd = hg.Game.from_drawing("#.#\n###\n---\n*##", shape="#.#", misere=True, name="$^$")
    end = hg.study.play_game(hg.computer("easy", 1), hg.computer("easy", 2), odd)
    drawn = [
        draw(odd)
        for draw in (figures.lines, figures.move_values, figures.tree_size, figures.endings)
    ]
    for figure in *drawn, figures.filmstrip(end), figures.tree(odd, 1), figures.tree_size(end):
        assert len(with_palette(figure).getcolors()) > 10
    assert "(estimate)" in figures.tree_size(hg.QUBIC).description
    with pytest.raises(ValueError, match="too many to draw"):
        figures.tree(H)


def test_the_gif(tmp_path):
    path = figures.gif(H.position("t1 t3 t2 b3"), tmp_path / "game.gif")
    with Image.open(path) as gif:
        assert gif.n_frames == 5
    with pytest.raises(FileExistsError, match="overwrite=True"):
        figures.gif(END, path)
