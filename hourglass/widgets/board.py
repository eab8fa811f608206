"""The board: a view of a Match, with its controls."""

from __future__ import annotations

from collections.abc import Callable
from types import FunctionType
from typing import TYPE_CHECKING, cast

import ipywidgets

from hourglass.engine.arguments import BadArgument, read_flag
from hourglass.engine.english import counted
from hourglass.engine.players.levels import LEVELS, Computer
from hourglass.engine.players.player import BuiltInPlayer, Player
from hourglass.engine.rules.catalogue import HOURGLASS
from hourglass.engine.rules.describe import is_layered
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.game_arguments import read_position
from hourglass.engine.rules.move_lists import IllegalMove, Moves, read_word
from hourglass.engine.rules.position import Position
from hourglass.engine.search.effort import is_small
from hourglass.engine.search.solve import move_verdicts
from hourglass.matches.hints import say_hint, say_review
from hourglass.matches.match import Match
from hourglass.matches.review import review, turning_points
from hourglass.matches.tours import forced_line, game_tour
from hourglass.matches.typed_commands import cell_after_why, names_a_cell, run_command
from hourglass.widgets.panel import CellPanel
from hourglass.widgets.saved_work import subject_of
from hourglass.widgets.scene import DOT, Json, Scene
from hourglass.widgets.still import Still
from hourglass.widgets.tour import Tour

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TWO_PEOPLE, OWN = "two people", "own"


class Board(CellPanel):
    """A game to play by mouse, touch or keyboard. `position` and `record` follow the play."""

    _title = "board"

    def __init__(
        self, match: Match, *, hints: bool = False, dots: bool = False, big: bool = False
    ) -> None:
        super().__init__()
        self._level = self._watch(ipywidgets.Dropdown(description="Level"), self._change_level)
        self._hints = self._checkbox("Hints", hints, self._change_hints)
        self._dots = self._checkbox("Dots", dots, self._publish)
        self._big = self._checkbox("Big", big, self._publish)
        self._record = self._drawer("Game record", 2, self._open)
        buttons = (
            self.make_button("New game", lambda: self._publish(self._match.new_game())),
            self.make_button("Undo", lambda: self._publish(self._match.undo())),
            self.make_button("Review", self._review),
        )
        self.children = (
            self._view,
            self.make_row(*buttons, self._level, self._hints, self._dots, self._big),
            self._record,
        )
        self._tour: Tour | None = None
        self._is_asking_why = False
        self.show_match(match)

    @property
    def position(self) -> Position:
        """The position on the board now."""
        return self._match.position

    @property
    def record(self) -> str:
        """The game so far, as a move list."""
        return self._match.record

    def show_match(self, match: Match) -> None:
        """Show another match in the same widgets."""
        self._match, self._own = match, match.opponent
        self._shown: object = None
        options = [*((level.title(), level) for level in LEVELS), ("Two people", TWO_PEOPLE)]
        if isinstance(match.opponent, Computer):
            choice = match.opponent.level
        else:
            choice = OWN if match.opponent else TWO_PEOPLE
            options += [(match.names[1], OWN)] if match.opponent else []
        self._starting = True
        self._level.options, self._level.value = options, choice
        self._starting = False
        self._dots.layout.display = None if is_layered(match.game) or self._dots.value else "none"
        self._publish()

    def work(self) -> Json:
        return self._match.saved() | {"level": self._level.value}

    def _describe(self, work: Json) -> str:
        return describe_match(self._match.game, work)

    def restore(self, work: Json) -> None:
        if work["level"] in dict(self._level.options).values():
            self._level.value = work["level"]
        self._match.restore(work)
        self._publish()

    def _receive(self, message: Json) -> None:
        match, kind, text = self._match, message["type"], str(message.get("text"))
        fresh = message.get("stamp") == self._stamp
        asked_why = cell_after_why(match.game, text) if kind == "typed" else None
        is_a_move = kind == "click" or (kind == "typed" and names_a_cell(match.game, text))
        if kind == "reply":
            if fresh and match.awaits_reply:
                self._publish(match.reply())
        elif kind == "action":
            if fresh:
                self._actions()[text]()
        elif asked_why is not None or (is_a_move and fresh and self._is_asking_why):
            self._explain(text if asked_why is None else asked_why)
        elif kind == "click" and not fresh and text in match.position.moves[-1:]:
            pass  # The second half of a double click.
        elif is_a_move and self._tour:
            self._back_to_the_game("That move was not played. ")
        elif fresh or match.awaits_reply or not is_a_move:
            self._publish(run_command(match, text) if kind == "typed" else match.play(text))
        else:
            self._say(
                f"The board had changed, so that move was not played. {match.prompt()}", "refusal"
            )

    def _actions(self) -> dict[str, Callable[[], object]]:
        """The buttons that the moment calls for."""
        if self._tour:
            return {
                "Back": lambda: self._step(-1),
                "Next": lambda: self._step(1),
                "Back to the game": self._back_to_the_game,
            }
        if self.position.is_over:
            return {
                "Play again": lambda: self._publish(self._match.new_game()),
                "See where it turned": self._show_the_turn,
            }
        if self._is_asking_why:
            return {"Back to the game": self._back_to_the_game}
        return {"Why?": self._ask_why} if self._hints.value else {}

    def _ask_why(self) -> None:
        if self._match.awaits_reply:
            return
        self._is_asking_why, self._stamp = True, self._stamp + 1
        self._draw(self._scene(hints=True), "Pick a cell, to see why it wins, draws or loses.")

    def _explain(self, cell: str) -> None:
        if self._match.awaits_reply:
            self._say(f"Wait for {self._match.names[1]} to move, and then ask.", "refusal")
            return
        try:
            stops = forced_line(self.position, cell)
        except IllegalMove as why:
            self._say(str(why), "refusal")
            return
        self._start(Tour("What if? These moves are not played.", stops, 0, self.position.ply))

    def _show_the_turn(self) -> None:
        self._start(Tour("Looking back over the game.", *game_tour(review(self.position)), None))

    def _start(self, tour: Tour) -> None:
        self._tour, self._is_asking_why, self._stamp = tour, False, self._stamp + 1
        self._step(0)

    def _step(self, by: int) -> None:
        if tour := self._tour:
            tour.step(by)
            self._draw(tour.scene(dots=self._dots.value), tour.message)

    def _back_to_the_game(self, news: str = "") -> None:
        self._match.message = f"{news}Back to the game. {self._match.prompt()}"
        self._publish()

    def _change_level(self) -> None:
        if not self._starting:
            choice = self._level.value
            self._match.set_opponent({TWO_PEOPLE: None, OWN: self._own}.get(choice, choice))
            self._publish()

    def _change_hints(self) -> None:
        self._match.message = (
            f"Hints are {'on' if self._hints.value else 'off'}. {self._match.prompt()}"
        )
        self._publish(tell_hints=True)

    def _open(self, moves: str) -> bool:
        opened = self._match.open(moves)
        self._publish(opened)
        return opened

    def _review(self) -> None:
        match = self._match
        self._end_any_tour()
        if not match.position.ply:
            self._draw(self._scene(), say_review(match.position), "refusal")
            return
        scene, steps = self._scene(), review(match.position)
        for ply, (cell, step) in enumerate(zip(match.position.moves, steps[1:], strict=True), 1):
            if step.mistake:
                scene.tag(cell, "mistake", f"ply {ply}, a mistake", f"{ply}?")
            else:
                scene.tag(cell, "numbered", f"ply {ply}", str(ply))
        self._draw(scene, f"Review. {turning_points(steps)}")

    def _end_any_tour(self) -> None:
        if self._tour or self._is_asking_why:
            self._tour, self._is_asking_why, self._stamp = None, False, self._stamp + 1

    def _scene(self, *, hints: bool = False) -> Scene:
        scene = Scene(self.position, playable=not self._match.awaits_reply, dots=self._dots.value)
        if hints:
            scene.show_threats().show_verdicts(move_verdicts(self.position))
        return scene

    def _publish(self, accepted: bool = True, *, tell_hints: bool = False) -> None:
        self._end_any_tour()
        match, scene = self._match, self._scene()
        now = (match.position.moves, match.you, match.awaits_reply)
        changed = now != self._shown
        if changed:
            self._shown, self._stamp = now, self._stamp + 1
        message, over = match.message, match.position.is_over
        self._record.text = match.record
        if self._hints.value and not over:
            scene.show_threats()
            if not match.awaits_reply:
                if changed and not is_small(match.game):  # The mark must not wait for the search.
                    self._draw(scene, message)
                scene = self._scene(hints=True)
                if accepted and (changed or tell_hints):
                    message += f" {say_hint(match.position)}"
        self._draw(
            scene, message, "refusal" if not accepted else "result" if over and changed else ""
        )

    def _draw(self, scene: Scene, message: str, kind: str = "") -> None:
        match = self._match
        seat = f"{'You are' if match.opponent else 'Player One is'} {match.you}"
        seat += f" ({DOT[match.you]})" if self._dots.value else ""
        is_playing = not (self._tour or self._is_asking_why)
        outcome = match.outcome() if match.position.is_over else ""
        self._show(
            match.game,
            scene,
            [match.game.name, seat, match.score_line(), *filter(None, [match.warning()])],
            message,
            kind,
            turn=match.position.turn if is_playing else None,
            awaiting=match.awaits_reply,
            example=match.example().lower(),
            banner=self._tour.title if self._tour else outcome,
            is_over=is_playing and match.position.is_over,
            actions=list(self._actions()),
            big=self._big.value,
        )

    def still(self) -> Still:
        match = self._match
        words = f"{match.score_line()}." if any(match.score) else ""
        return Still(self._picture, words, "Game record", self.record)

    def _picture(self) -> Figure:
        from hourglass.figures.board_figures import board

        return board(self.position)


def describe_match(game: Game, work: Json) -> str:
    """A board's saved work, in a few words."""
    match = Match(game, None)
    match.restore(work)
    games = sum(map(sum, work["scores"].values()))
    said = f"a game with the moves {match.record}" if match.record else "an empty board"
    return said + (f", and the score from {counted(games, 'game')} before it" if games else "")


def _is_opponent(thing: object) -> bool:
    if isinstance(thing, str):
        return read_word(thing).lower() in LEVELS
    return isinstance(thing, FunctionType | BuiltInPlayer)


def play(
    game: Game | Position = HOURGLASS,
    level: str | Player | None = "medium",
    *,
    seed: int | None = None,
    moves: Moves | None = None,
    you: str | None = None,
    hints: bool = False,
    dots: bool = False,
    big: bool = False,
) -> Board:
    """A board on which to play a game, or to go on from a position or a move list.

    `level` is "easy", "medium" or "hard", any function from a position to a move, or None for two
    people. `you` is "X" or "O"; left out, you take the side to move. `big` is for a projector.
    """
    if _is_opponent(game) and isinstance(level, str) and level == "medium":
        game, level = HOURGLASS, cast(Player, game)  # As in play("hard").
    start = read_position(game)
    if start.ply and moves is not None:
        raise BadArgument("Give a position or a move list, not both.")
    match = Match(
        start.game, level, seed=seed, moves=start.moves if moves is None else moves, you=you
    )
    board = Board(
        match,
        hints=read_flag(hints, "hints"),
        dots=read_flag(dots, "dots"),
        big=read_flag(big, "big"),
    )
    board.keep_work(subject_of(match.position))
    return board
