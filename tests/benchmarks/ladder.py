"""How many tries a simulated novice needs on each rung of the ladder.

The novice plays as Easy does: it sees half of its wins and about a third of its blocks, and never
a fork. All that it learns is not to repeat a move that the board has marked.
"""

from statistics import mean, quantiles

import hourglass as hg
from hourglass.display.challenge_screen import ChallengeScreen
from hourglass.matches.ladder import LADDER

NOVICES = 500


def tries(challenge, novice):
    screen, marked = ChallengeScreen(challenge), set()
    match = screen.match
    while True:
        while not match.position.is_over:
            if not match.reply() and (match.position, move := novice(match.position)) not in marked:
                match.play(move)
        if screen.is_passed:
            return len(marked) + 1
        before = match.last_chance(challenge.goal)
        marked.add((before, match.position.moves[before.ply]))
        match.go_back(before.ply)


if __name__ == "__main__":
    for rung in LADDER:
        counts = [tries(rung.challenge(n), hg.computer("easy", n)) for n in range(NOVICES)]
        print(
            f"{rung.title}: {counts.count(1) / NOVICES:.0%} at once, {mean(counts):.1f} tries on"
            f" average, nine in ten within {quantiles(counts, n=10)[-1]:.0f}"
        )
