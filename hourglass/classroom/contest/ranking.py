"""A contest's results: for a notebook, and as files."""

import json
from pathlib import Path

from hourglass.classroom.contest.ratings import ratings
from hourglass.classroom.contest.rounds import ContestRecord
from hourglass.classroom.files import write_csv, write_whole
from hourglass.classroom.tournament_results import Tournament
from hourglass.classroom.web_page import board_data, board_picture, bullets, page, table, tag
from hourglass.display import palette
from hourglass.display.table import Table
from hourglass.engine.english import counted

REPLAY = Path(__file__).with_name("replay.js")
ON_READING = (
    "A lead of 400 points means odds of ten to one. Where two error bars overlap a lot, do not"
    " trust the order. A move keeps the value if it gives away neither a win nor a draw, so in a"
    " lost position every move does."
)


class Ranking(Tournament):
    """A tournament's results, in order of rating."""

    def __init__(self, outcome: ContestRecord) -> None:
        super().__init__(outcome.games)
        self._outcome, self._ratings = outcome, ratings(outcome.games)
        self.standings.sort(key=lambda standing: -self._ratings[standing.name].points)

    def _rows(self) -> list[list[object]]:
        rows: list[list[object]] = []
        for standing in self.standings:
            name, outcome = standing.name, self._outcome
            kept = round(outcome.kept[name] / outcome.moves[name], 4) if outcome.moves[name] else ""
            rows.append([name, *map(round, self._ratings[name]), kept, *standing[1:5]])
        return rows

    @property
    def table(self) -> Table:
        headings = ["player", "rating", "kept the value", "won", "drawn", "lost", "forfeits"]
        rows = [
            [name, f"{points} ± {error}", kept if kept == "" else f"{kept:.1%}", *record]
            for name, points, error, kept, *record in self._rows()
        ]
        return Table(headings, rows)

    def _notes_on(self, name: str) -> str:
        lost = [g.forfeit for g in self.games if g.forfeit and name in {g.x, g.o} - {g.winner}]
        forfeits = f"{counted(len(lost), 'forfeit')}, starting when {lost[0]}" if lost else ""
        return f"{self._outcome.notes[name]} {forfeits}".strip()

    def _footnotes(self) -> str:
        notes = {standing.name: self._notes_on(standing.name) for standing in self.standings}
        left_out = [f"Left out: {file}. {why}" for file, why in self._outcome.left_out.values()]
        return "\n".join([*(f"{name}: {note}" for name, note in notes.items() if note), *left_out])

    def write(self, out: Path) -> None:
        outcome = self._outcome
        headings = [
            "rank",
            "player",
            "rating",
            "error",
            "kept_value",
            "won",
            "drawn",
            "lost",
            "forfeits",
            "file",
            "notes",
        ]
        ranked = [
            [rank, *row, outcome.files[standing.name], self._notes_on(standing.name)]
            for rank, (standing, row) in enumerate(
                zip(self.standings, self._rows(), strict=True), 1
            )
        ]
        left_out = [
            ["", name, *[""] * 7, file, f"Left out. {why}"]
            for name, (file, why) in outcome.left_out.items()
        ]
        write_csv(out / "ranking.csv", [headings, *ranked, *left_out])
        games: list[list[object]] = [
            [number, g.x, g.o, g.winner or "draw", " ".join(g.position.moves), g.forfeit or ""]
            for number, g in enumerate(self.games, 1)
        ]
        write_csv(out / "games.csv", [["game", "X", "O", "winner", "moves", "forfeit"], *games])
        write_whole(out / "contest.html", self._page(games))

    def _page(self, games: list[list[object]]) -> str:
        game = self.games[0].position.game
        ranked = [[rank, *row] for rank, row in enumerate(self.table.rows, 1)]
        data = {
            "games": games,
            "lines": [played.position.completed_lines for played in self.games],
            "opening": self._outcome.opening_marks,
            "colours": palette.PLAYER,
        }
        safe_data = json.dumps(data).replace("<", "\\u003c")  # A name cannot end the script.
        body = [
            table(["rank", *self.table.headings], ranked),
            bullets(self._footnotes().splitlines()),
            tag("p", ON_READING),
            tag("h2", "Replay a game"),
            '<p><label>Game <select id="game"></select></label></p>',
            '<button id="back">Back</button> <button id="next">Next</button> ',
            '<button id="end">To the end</button><p id="said" role="status"></p>',
            board_picture(board_data(game.position())),
            f"<script>const DATA = {safe_data};\n{REPLAY.read_text(encoding='utf-8')}</script>",
        ]
        return page(f"The {game.name} contest", body)
