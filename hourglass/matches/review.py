"""The story of a game, move by move: what each move did, and where the result changed hands."""

from typing import NamedTuple

from hourglass.engine.arguments import BadArgument
from hourglass.engine.rules.any_game import AnyPosition, Subject, has_the_members, history
from hourglass.engine.rules.position import other
from hourglass.engine.search.effort import Effort
from hourglass.engine.search.verdict import (
    Verdict,
    after_the_move,
    before_the_move,
    best_of,
    for_x,
    merit,
)
from hourglass.engine.start import Search, Start, read_start
from hourglass.english import counted, listing

MISSES_BEFORE_GIVING_UP = 3
MOVES_NAMED = 4


class Step(NamedTuple):
    position: AnyPosition
    verdict: Verdict | None  # for the side to move; None where it is not known
    caption: str
    mistake: bool

    @property
    def value_for_x(self) -> int | None:
        return self.verdict and for_x(self.verdict, self.position.turn)


def outlook(position: AnyPosition, verdict: Verdict | None) -> str:
    """A verdict as a sentence that names the winner."""
    if position.is_over:
        return position.say_result()
    if verdict is None:
        return "The result with best play is not known."
    if verdict.value == 0:
        return "With best play it is a draw."
    winner = position.turn if verdict.value > 0 else other(position.turn)
    length = f" in {counted(verdict.plies, 'ply', 'plies')}" if verdict.plies else ""
    return f"{winner} can force a win{length}."


def review(position: Subject) -> list[Step]:
    """One step for each position of the game. It knows at least as much as the hints did."""
    return steps_of(*read_played_game(position))


def read_played_game(subject: object) -> Start:
    """The end of a game, from anything that holds the moves which led to it."""
    if has_the_members(subject) and not hasattr(subject, "record"):
        raise BadArgument(
            "A position of a class does not say how it was reached. Give a board from hg.play, or"
            " a game from hg.study.play_game. For a list of moves, use hg.replay(moves, start)."
        )
    return read_start(subject)


def steps_of(end: AnyPosition, search: Search, given: int = 0) -> list[Step]:
    """The first moves may have been `given`, to set a board up. None of those is a mistake."""
    positions = history(end)
    if search.is_solved:
        verdicts: list[Verdict | None] = [search.verdict(each) for each in positions]
    else:
        verdicts = _known_verdicts(positions, search)
    start = "The empty board" if end.game.cells else "The start"
    opening = f"{start}. {outlook(positions[0], verdicts[0])}"
    steps = [Step(positions[0], verdicts[0], opening, False)]
    for after, now in zip(positions[1:], verdicts[1:], strict=True):
        before, was = steps[-1].position, steps[-1].verdict
        played = now and before_the_move(now, is_the_same_side=after.turn == before.turn)
        mistake = (
            _describe_mistake(search, before, was, played) if played and after.ply > given else ""
        )
        said = filter(None, [describe_move(before, after), mistake, outlook(after, now)])
        steps.append(Step(after, now, " ".join(said), bool(mistake)))
    return steps


def _known_verdicts(positions: list[AnyPosition], search: Search) -> list[Verdict | None]:
    """From the end, since late positions are the cheap ones, and tell of earlier ones."""
    misses = 0
    verdicts: list[Verdict | None] = [None] * len(positions)
    for ply, position in reversed(list(enumerate(positions))):
        moves = dict(search.hints(position))
        if ply + 1 < len(positions):
            played, later = positions[ply + 1].moves[-1], verdicts[ply + 1]
            is_the_same_side = positions[ply + 1].turn == position.turn
            if later:
                moves[played] = moves[played] or before_the_move(
                    later, is_the_same_side=is_the_same_side
                )
            elif hinted := moves[played]:
                verdicts[ply + 1] = after_the_move(hinted, is_the_same_side=is_the_same_side)
        effort = Effort.REPLY if misses < MISSES_BEFORE_GIVING_UP else Effort.LONG_SHOT
        verdicts[ply] = best_of(moves.values()) or search.known_verdict(position, effort)
        misses += verdicts[ply] is None
    return verdicts


def describe_move(before: AnyPosition, after: AnyPosition) -> str:
    mover, move, game = before.turn, after.moves[-1], before.game
    cell = f"{move}, a hot cell" if move in game.banned else move
    if after.is_over or game.misere:
        return f"{mover} plays {cell}."
    is_a_block, threats = move in before.threats(other(mover)), after.threats(mover)
    said = f"{mover} {'blocks at' if is_a_block else 'plays'} {cell}."
    if missed := before.threats(mover):
        return f"{said} That misses a win at {listing(missed, 'or')}."
    if (left := after.threats(after.turn)) and not is_a_block:
        return f"{said} That leaves {after.turn} a win at {listing(left, 'or')}."
    if len(threats) > 1:
        return f"{said} A fork! It threatens {listing(threats)} at once."
    return f"{said} It threatens {threats[0]}." if threats else said


def _describe_mistake(
    search: Search, before: AnyPosition, was: Verdict | None, played: Verdict
) -> str:
    """What would have been better than the move that was played. Nothing, if none is known."""
    if was and was.value <= played.value:
        return ""
    known = {move: verdict for move, verdict in search.hints(before).items() if verdict}
    if was and not any(verdict.value > played.value for verdict in known.values()):
        known = search.known_moves(before, Effort.FULL)  # One exists: look harder.
    best = max((verdict.value for verdict in known.values()), default=played.value)
    if best <= played.value:
        return "A mistake, though the better move is too deep to find quickly." if was else ""
    better = sorted((m for m in known if known[m].value == best), key=lambda m: -merit(known[m]))
    kept = "kept the win" if best > 0 else "held the draw"
    if len(better) > MOVES_NAMED + 1:
        better[MOVES_NAMED:] = [f"{len(better) - MOVES_NAMED} other moves"]
    return f"A mistake: {listing(better, 'or')} would have {kept}."


def deciding_move(steps: list[Step], given: int = 0) -> str:
    """The last move at which the result changed hands, and how many others there were."""
    mistakes = [step for step in steps if step.mistake]
    if len(mistakes) < 2:
        return turning_points(steps, given)
    only_the_last = [step._replace(mistake=step is mistakes[-1]) for step in steps]
    earlier = counted(len(mistakes) - 1, "earlier mistake")
    return f"{turning_points(only_the_last)} The board marks {earlier} too."


def turning_points(steps: list[Step], given: int = 0) -> str:
    """The moves at which the result changed hands, in a sentence or a few."""
    said = [f"Ply {step.position.ply}: {step.caption}" for step in steps if step.mistake]
    unknown = [step.position.ply for step in steps if step.verdict is None]
    if not unknown:
        since = " after the board was set up" if given else ""
        return " ".join(said) or f"Nobody made a mistake{since}: every move kept the best result."
    # The move out of an unknown position cannot be judged, any more than the move into it.
    last = steps[-1].position.ply
    unjudged = min(unknown[-1] + 1, last)
    doubt = (
        f"The result with best play is not known for {counted(len(unknown), 'position')}, so there"
        f" may be {'other ' if said else ''}mistakes up to ply {unjudged}."
    )
    if not said and unjudged < last:
        said.append(f"From ply {unjudged + 1} on, there were none.")
    return " ".join([doubt, *said])
