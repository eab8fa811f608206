"""A class tournament, and its results as a notebook shows them."""

from __future__ import annotations

import os
import random
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from hourglass.display.notes import Note
from hourglass.display.printable import printable
from hourglass.display.progress import Progress
from hourglass.display.table import Table
from hourglass.engine.arguments import BadArgument, read_limit, read_seed, whole_number
from hourglass.engine.english import counted, listing, quoted
from hourglass.engine.players.player import Player
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position, read_unplayed_game
from hourglass.engine.rules.move_lists import plain
from hourglass.engine.rules.position import Position
from hourglass.matches.referee import Played
from hourglass.matches.standings import standings
from hourglass.matches.tournament import Entrants, play_all, read_entrants
from hourglass.matches.turns import name_of

if TYPE_CHECKING:
    from hourglass.widgets.game_replay import Replay


STEPS = 5_000_000


def _folded(name: str) -> str:
    """A name without the differences of case and spacing."""
    return " ".join(plain(name).casefold().split())


class Results:
    """`standings` is the table, best first, and `games` holds every game in order."""

    def __init__(self, games: list[Played]) -> None:
        self.games, self.standings = games, standings(games)

    @property
    def table(self) -> Table:
        return Table(
            ["player", "won", "drawn", "lost", "forfeits", "score", "error bar"],
            [(*s[:5], f"{s.score:.0%}", f"{s.low:.0%} to {s.high:.0%}") for s in self.standings],
        )

    def game_list(self, player: str | Player | None = None) -> Table:
        """Every game, or one player's, with the number that `replay` takes."""
        names = [standing.name for standing in self.standings]
        asked = name_of(player) if callable(player) else str(player)
        alike = [name for name in names if _folded(name) == _folded(asked)]
        chosen = names if player is None else [asked] if asked in names else alike
        if not chosen:
            raise BadArgument(
                f"Nobody is called {quoted(player)}. The players are {listing(names)}."
            )
        return Table(
            ["game", "X", "O", "winner", "moves"],
            [
                (
                    number,
                    g.x,
                    g.o,
                    g.winner or "draw",
                    " ".join([*g.position.moves, g.forfeit or ""]).strip(),
                )
                for number, g in enumerate(self.games, 1)
                if g.x in chosen or g.o in chosen
            ],
        )

    def replay(self, number: int) -> Replay:
        """Step through a game. The first is number 1."""
        from hourglass.widgets.game_replay import Replay

        number = whole_number(number, "A game's number", most=len(self.games))
        game = self.games[number - 1]
        ending = f"{game.forfeit} So {game.winner} wins by forfeit." if game.forfeit else ""
        return Replay(game.position, f"Game {number}: {game.x} (X) against {game.o} (O)", ending)

    def _footnotes(self) -> str:
        reasons = Counter(game.forfeit for game in self.games if game.forfeit)
        lines = [f"{counted(n, 'forfeit')}: {reason}" for reason, n in reasons.most_common(8)]
        return "\n".join(lines + ["More reasons are in game_list()."] * (len(reasons) > 8))

    def __repr__(self) -> str:
        return f"{self.table!r}\n{printable(self._footnotes())}".strip()

    def _ipython_display_(self) -> None:
        from hourglass.display.notes import show
        from hourglass.figures.charts import standings as chart

        show(
            self.table, chart(self.standings), *[Note(text) for text in [self._footnotes()] if text]
        )


def tournament(
    players: Entrants | os.PathLike[str],
    game: Game | Position = HOURGLASS,
    *,
    rounds: int = 5,
    seed: int | None = 0,
    steps: int | None = None,
) -> Results:
    """Play everybody against everybody. In each round, each opens once against each of the others.

    `players` is a list of functions and level names, or a dictionary of them by name. A bot that
    raises, plays an illegal move or takes more than `steps` steps (5 million) over a move loses
    that game. Given a position, every game starts from it.

    `players` may also be a folder or a ZIP of notebooks or .py files. Then it is a contest, as
    `hourglass tournament` holds: it runs their code with your rights, and gives ratings.
    """
    if isinstance(players, os.PathLike) or (isinstance(players, str) and os.path.exists(players)):
        return _contest(Path(players), game, rounds, seed, steps)
    entrants = read_entrants(players)
    limit = STEPS if steps is None else read_limit(steps, "steps is a number, such as 5_000_000")
    return Results(
        play_all(entrants, read_position(game), rounds, seed, limit, Progress("Playing"))
    )


def _contest(source: Path, game: object, rounds: object, seed: object, steps: object) -> Results:
    from hourglass.classroom.contest.ranking import Ranking
    from hourglass.classroom.contest.rounds import Contest, ContestRules

    rules = ContestRules(
        read_unplayed_game(game, "A contest picks its own openings."),
        whole_number(rounds, "rounds"),
    )
    rules = rules._replace(seed=random.Random(read_seed(seed)).getrandbits(32))
    if steps is not None:
        rules = rules._replace(steps=read_limit(steps, "steps is a number, such as 500_000"))
    return Ranking(Contest(rules, os.cpu_count() or 1).hold(source))
