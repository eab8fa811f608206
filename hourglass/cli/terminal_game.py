"""A match in a terminal: the board's own words, with no colour."""

import sys

from hourglass.engine.rules.move_lists import LONGEST_TEXT, read_word
from hourglass.matches.match import Match
from hourglass.matches.typed_commands import asks_for_status, run_command


def play_in_terminal(match: Match) -> None:
    """Read commands until `quit` or the end of the input."""
    print(f"{match.game.name}. Type a cell, or help, or quit.")
    if warning := match.warning():
        print(warning)
    shown, told_the_score = None, False
    while True:
        if match.awaits_reply:
            print(match.message)
            match.reply()
        if shown != match.position:
            shown = match.position
            print(f"\n{shown}\n")
        print(match.message)
        if match.position.is_over and not told_the_score:
            print(f"{match.score_line()}. Type new, review or quit.")
        typed = _next_line()
        if typed is None or (
            len(typed) < LONGEST_TEXT and read_word(typed) in ("Q", "QUIT", "EXIT")
        ):
            return
        you, told_the_score = match.you, asks_for_status(typed)
        run_command(match, typed)
        if match.you != you and (warning := match.warning()):
            print(warning)


def _next_line() -> str | None:
    """The next line that is not blank."""
    while True:
        try:
            typed = input("Move: " if sys.stdin.isatty() else "")
        except EOFError:
            return None
        if typed.strip("\ufeff \t\r\u00a0\u3000"):
            return typed
