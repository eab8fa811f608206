from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

import hourglass as hg
from hourglass.engine.rules.catalogue import CATALOGUE
from hourglass.matches import share_links
from hourglass.matches.share_links import BadLink, read_link, write_link

H = hg.HOURGLASS
DRAWN = hg.Game.from_drawing(". # #\n# * #\n---\n# # .\n# # #", shape="##\n#.", name="<b>é & 100%")
GAMES = [*CATALOGUE.values(), DRAWN, H.variant(banned=""), H.variant(misere=True)]
# As they were first written. These must open in every later release.
VERSION_1 = {
    "v=1&check=9990be2b&game=hourglass&moves=T1-T3-T2-B3&show=puzzle": (
        "puzzle",
        "Hourglass",
        "T1 T3 T2 B3",
    ),
    "v=1&check=2223a50b&game=horseshoe&moves=T1-M5&show=game": ("game", "Horseshoe", "T1 M5"),
    (
        "v=1&check=19d73faa&board=%2A+%23+%23%0A%23+%23+%23%0Amisere%3A+yes%0Ain+a+row%3A"
        "+3%0A&name=Ann%27s+game&moves=B2&show=position"
    ): ("position", "Ann's game", "B2"),
}


def marks_by_place(position):
    places = position.game.places
    return [position.mark(cell) for cell in sorted(places, key=places.get)]


@given(st.sampled_from(GAMES), st.randoms(use_true_random=False), st.integers(0, 64))
def test_a_link_opens_the_same_position(game, rng, plies):
    position = game.position()
    while position.ply < plies and not position.is_over:
        position = position.play(rng.choice(position.legal_moves))
    kind, opened = read_link(write_link("game", position))
    assert (kind, opened.game.name, opened.game.drawing) == ("game", game.name, game.drawing)
    assert (marks_by_place(opened), opened.winner) == (marks_by_place(position), position.winner)


@pytest.mark.parametrize("fragment", VERSION_1)
def test_version_1_opens(fragment):
    kind, position = read_link(fragment)
    assert (kind, position.game.name, " ".join(position.moves)) == VERSION_1[fragment]


@pytest.mark.parametrize("fragment", VERSION_1)
def test_what_a_chat_does_to_a_link_does_no_harm(fragment):
    spaced, twice = fragment.replace("+", "%20"), quote(fragment, safe="")
    for each in f"#{fragment}", f" {fragment}).", f"{fragment}&from=chat", spaced, twice:
        assert read_link(each) == read_link(fragment)


@pytest.mark.parametrize("fragment", VERSION_1)
def test_no_cut_or_slip_opens_as_something_else(fragment):
    for place in range(len(fragment)):
        for each in fragment[:place], fragment[:place] + fragment[place + 1 :]:
            with pytest.raises(BadLink, match="damaged"):
                read_link(each)


def signed(**fields):
    pairs = "&".join(f"{key}={quote(value)}" for key, value in fields.items())
    return f"v=1&check={share_links._checksum(fields)}&{pairs}"


@pytest.mark.parametrize(
    ("fragment", "said"),
    [
        ("v=2&anything=new", "version 2"),
        ("v=1&moves=" + "T1-" * 9999, "too long"),
        (signed(game="chess", show="game"), "no game"),
        (signed(game="hourglass", moves="T1-T1", show="game"), "T1 is taken"),
        (signed(game="qubic", show="puzzle"), "cannot show"),
        (signed(game="hourglass", show="film"), "cannot show"),
        (signed(board="#" * 65, show="position"), "64"),
    ],
)
def test_a_link_that_cannot_open_says_why(fragment, said):
    with pytest.raises(BadLink, match=said):
        read_link(fragment)


def test_a_game_with_no_link_says_why():
    with pytest.raises(BadLink, match="cannot show"):
        write_link("position", H.variant(strike="t1 t2 t3").position())
    sparse = hg.Game.from_drawing("###" + "." * 40 + "\n" + ("." * 42 + "#\n") * 40)
    with pytest.raises(BadLink, match="too large"):
        write_link("position", sparse.position())
