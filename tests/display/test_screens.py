"""A board works with no Jupyter at all."""

import subprocess
import sys

PAGE = """
import json
from hourglass import HOURGLASS
from hourglass.display.play_screen import PlayScreen
from hourglass.display.puzzle_screen import PuzzleScreen
from hourglass.display.saved_work import WorkKeeper
from hourglass.matches.match import Match

def new_page():
    screen = PlayScreen(Match(HOURGLASS, None), hints=True)
    return screen, WorkKeeper(screen, screen, "page", json.dumps)

screen, keeper = new_page()
for cell in "T1 B4 T2 B1 T3".split():
    screen.receive({"type": "click", "text": cell, "stamp": screen.stamp})
screen.review()
keeper.remember()
print(json.dumps(screen.state))

screen, again = new_page()
again.consider(json.loads(json.dumps(keeper.latest)))
print(screen.match.record, [each["wins"] for each in screen.state["score"]["players"]])
print(PuzzleScreen(HOURGLASS.position(), 1, 1, None).state["heading"][1])
"""


def test_a_game_is_played_reviewed_and_saved_with_only_the_standard_library():
    no_libraries = [sys.executable, "-S", "-c", PAGE]
    said = subprocess.run(no_libraries, capture_output=True, text=True, check=True).stdout
    assert '"message": "Review. ' in said and "a mistake" in said
    assert said.endswith("T1 B4 T2 B1 T3 [1, 0]\nPuzzle 1 of 1\n")
