import pytest
from hypothesis import given

import hourglass as hg
from tests import brute

draw = hg.Game.from_drawing
CLEAN = "# * * #\n. # # .\n# * * #"


def test_hourglass_from_a_drawing():
    game = draw(CLEAN)
    assert game.cells[4:6] == ("B2", "B3") and game.banned == ("A2", "A3", "C2", "C3")
    assert game.masks == hg.HOURGLASS.masks


@pytest.mark.parametrize(
    "typed",
    [
        "\n\n    # * * #\n    . # # .\n    # * * #\n  \n",
        "\t#\t*\t*\t#\n\t\t#\t#\n\t#\t*\t*\t#",
        "# * * #\r\n. # # .\r\n# * * #\r\n",
        "# * * #\r. # #\r# * * #",
        "#**#\n.##\n#**#",
        "#**#\n ##\n#**#",
        "# * * #\n  # #\n# * * #",
        "\n\t# * * #\n\t  # #\n\t# * * #",
        "X * * X\n. o O .\nx * * X",
        "\ufeff#\u00a0*\u00a0*\u00a0#\n\u00a0\u00a0#\u00a0#\n#\u00a0*\u00a0*\u00a0#",
        "＃＊＊＃\n\u3000＃＃\n＃＊＊＃",
        "# * * #\n        . # # .\n\t#  * *#",
        CLEAN.splitlines(),
        CLEAN + "\n\nIn a row: 3\nMisère = no",
    ],
)
def test_as_people_type_it(typed):
    assert draw(typed) == draw(CLEAN)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("# # # #\n # # #\n# # # #", "two ways.*dot for every gap"),
        ("####\n# # # #\n####", "two ways"),
        ("###\n        ###\n        ###", "two ways.*lost its indent"),
        ("###\n  ###\n  ###", "lost its indent"),
        ("####\n   ##\n  ####", "lost its indent"),
        ("# # #\n# # #\nshape:\n#   #", "shape can be read in two ways.*dot for every gap"),
        ("###\n###\nshape:\n#  #", "shape can be read in two ways"),
        ("\n\t# # #\n    # # #\n\t# # #", "two ways"),
        ("###\n\n###", "blank line after row 1.*---"),
        ("# # #\n# ? #\n# # #", r"'\?' at row 2, column 2"),
        ("###\n---\n###\n##<", "layer 2, row 2, column 3"),
        ("", "no cells"),
        ("...\n...", "no cells"),
        ("##\n##", "No line of 3 fits"),
        ("***", "Every opening is banned"),
        ("#" * 65, "65 cells, and the limit is 64"),
        ("###" + "." * 99, "too large"),
        pytest.param("#" * 10**7, "too long", id="long"),
        ("###\nin a row: many", "whole number"),
        ("###\nin a row: 1", "2 or more"),
        ("###\nmisere: maybe", "yes or no"),
        ("###\nin a row: 3\nin a row: 2", "twice"),
        ("###\nin a row: 3\nshape:\n##", "not both"),
        ("###\nshape:\n##\n##", "fits nowhere"),
        ("###\nshape:\n#", "at least two"),
        (None, "A drawing is text"),
    ],
)
def test_each_fault_has_its_own_message(typed, why):
    with pytest.raises(ValueError, match=why):
        draw(typed)


def test_a_staircase_and_a_gap_in_a_shape_are_read_as_drawn():
    assert draw("###\n  ###\n    ###") == draw("###....\n..###..\n....###")
    assert draw("# # #\n# # #\nshape:\n# # #\n#   #") == draw("###\n###", shape="###\n#.#")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("# #\n  # #\n  #", "##.\n.##\n.#."),
        ("# # #\n  # # #\n  # # #", "###.\n.###\n.###"),
        ("###\n  ##\n  ##", "###.\n..##\n..##"),
        ("# # #\n# # #\nshape:\n#   #   #\n#       #", "###\n###\nshape:\n###\n#.#"),
    ],
)
def test_what_the_first_release_read_as_drawn_still_opens(typed, meant):
    assert draw(typed) == draw(meant)


def test_layers_and_shapes_make_the_catalogue():
    cube = "---\n".join(["###\n" * 3] * 3)
    assert set(draw(cube).masks) == set(hg.CUBE.masks)
    assert set(draw(cube, shape="X X X\nX . X").masks) == set(hg.HORSESHOE.masks)
    assert draw("---\n".join(["####\n" * 4] * 4), in_a_row=4) == hg.QUBIC
    assert len(draw("###\n###", shape="###\n#..").lines) == 4  # Mirrored as well as turned.
    assert draw("#\n" * 30).cells[-1] == "AD1"


@given(brute.games(most=12))
def test_a_drawing_opens_again_as_the_same_game(game):
    again = draw(game.drawing)
    assert set(again.masks) == set(game.masks) and again.misere == game.misere
    assert again.drawing == game.drawing
    assert again == game


def test_stored_drawings_keep_their_meaning():
    game = draw("# # .\n# * .\n---\n# # #\n. # #\nmisere: yes\nshape:\n# #\n# .\n")
    assert game.cells == ("A1", "A2", "A4", "A5", "B1", "B2", "B3", "B5", "B6")
    assert (game.banned, game.misere, len(game.lines)) == (("A5",), True, 21)
    with pytest.raises(ValueError, match="struck out"):
        _ = hg.HOURGLASS.variant(strike="t1 t2 t3").drawing
