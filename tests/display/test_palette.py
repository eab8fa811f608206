import re
from pathlib import Path

import hourglass as hg
from hourglass.display import palette


def test_the_board_and_the_figures_share_their_colours():
    css = (
        Path(hg.__file__)
        .with_name("widgets")
        .joinpath("frontend/board.css")
        .read_text()
        .split("}")[0]
    )
    colours = {value for value in vars(palette).values() if isinstance(value, str)}
    colours |= {*palette.TINT.values(), *palette.OUTCOME.values()}
    assert set(re.findall(r"(?<!edge)(?<!quiet): (#\w{6})", css)) <= colours
