"""Figures of a short forced win: the plans that answer every defence, and where they fail."""

from collections.abc import Mapping

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from hourglass.display import board_geometry, palette
from hourglass.display.table import Table
from hourglass.engine.arguments import BadArgument
from hourglass.engine.rules.game_arguments import read_position, read_positions
from hourglass.engine.rules.position import Position, other
from hourglass.engine.rules.tactics import threat_lines, winning_forks
from hourglass.engine.search.cell_search import CellSearch
from hourglass.english import listing
from hourglass.figures.board_drawing import BoardDrawing, Stroke, board_size
from hourglass.figures.board_grid import Tile, draw_tiles, tiles_for_a_phone
from hourglass.figures.line_figures import line_stroke
from hourglass.figures.picture import finish, with_narrow
from hourglass.figures.sheet import Sheet
from hourglass.matches.forced_plans import Plan, kinds_of, plans

LETTER = 0.34  # The height of the text, in cells.


def _strokes(position: Position, lines: tuple[tuple[str, ...], ...]) -> list[Stroke]:
    nudges = board_geometry.nudges(position.game, lines)
    return [line_stroke(position.game, line)._replace(nudge=nudges[line]) for line in lines]


def _steps(start: Position, plan: Plan) -> list[Tile]:
    """The boards of one plan. The first of its replies stands for them all."""
    attacker, defender = other(start.turn), start.turn
    shading = dict.fromkeys(plan.replies, palette.OUTCOME[-1])
    question = f"If {defender} plays\n{listing(plan.replies, 'or')}"
    tiles = [Tile(start, caption=question, fills=shading, notes={m: m for m in plan.replies})]
    position = start.play(plan.replies[0])
    for place, move in enumerate(plan.moves):
        position = position.play(move)
        if place % 2 == 0:
            lines = threat_lines(position, attacker)
            kinds = kinds_of(position, lines)
            said = f"{move} forks with\n{kinds}"
            if blocks := plan.moves[place + 1 : place + 2]:
                said = f"{move} threatens {kinds},\nso {defender} must play {blocks[0]}"
            threats = position.threats(attacker)
            marked = dict.fromkeys(threats, palette.TINT[attacker])
            names = {cell: cell for cell in threats}
            tiles.append(Tile(position, "", said, names, marked, _strokes(position, lines)))
    return tiles


def forced_win(position: Position, *, ax: Axes | None = None) -> Figure:
    """How the side to move loses, whatever it plays: a branch for each plan, with its lines lit."""
    start = read_position(position)
    rows = [_steps(start, plan) for plan in plans(start)]
    wide, tall = board_size(start.game)
    across, down = max(wide, 4) + 1.5, tall + 3.6 * LETTER
    sheet = Sheet(ax, len(rows) * across, (1 + max(map(len, rows))) * (down + 0.6) - 1.2, 0.42)
    middle = len(rows) * across / 2
    replies = {cell: cell for cell in start.legal_moves}
    BoardDrawing(sheet, start, (middle - wide / 2, 0.2), notes=replies).draw([], names=False)
    for column, tiles in enumerate(rows):
        x, above = (column + 0.5) * across, (middle, tall + 0.35)
        for level, tile in enumerate(tiles, 1):
            y = level * (down + 0.6) - 0.7
            sheet.line([above, (x, y - 0.2)], palette.FAINT, 0.05)
            board = BoardDrawing(sheet, tile.position, (x - wide / 2, y), notes=tile.notes)
            board.draw(tile.strokes or [], tile.fills, names=False, ring_last_move=level > 1)
            sheet.text(x, y + tall + 0.2, tile.caption, LETTER * 0.9, va="top")
            above = x, y + down - 0.25
    steps = [
        tile._replace(title=f"Plan {plan}, step {step}", caption=tile.caption.replace("\n", " "))
        for plan, row in enumerate(rows, 1)
        for step, tile in enumerate(row, 1)
    ]
    told = [". ".join(tile.caption.replace("\n", " ") for tile in row) for row in rows]
    told = [words.replace(". ", ": ", 1) for words in told]
    return finish(
        with_narrow(sheet.close(), lambda: tiles_for_a_phone(steps, names=False)),
        f"{other(start.turn)} wins against every defence. {'. '.join(told)}.",
        Table(["plan"], [(words,) for words in told]),
    )


def _replies(start: Position, title: str) -> Tile:
    """What becomes of each reply. A loss is a "fork" if that comes at once."""
    fates, fills = {}, {}
    for reply, verdict in CellSearch(start.game).hints(start).items():
        if verdict is None:
            fates[reply] = "?"
        elif verdict.value >= 0:
            fates[reply], fills[reply] = "safe", palette.OUTCOME[verdict.value]
        else:
            fates[reply] = "fork" if winning_forks(start.play(reply)) else "loses"
            fills[reply] = palette.OUTCOME[verdict.value]
    forks, later, safe = (list(fates.values()).count(each) for each in ("fork", "loses", "safe"))
    said = f"Safe: {safe}. Lose: {forks + later},\n{forks or 'none'} of them to a fork at once"
    return Tile(start, title, said, fates, fills, [])


def replies_side_by_side(starts: Mapping[str, Position]) -> Figure:
    """By their titles."""
    tiles = [_replies(start, title) for title, start in starts.items()]
    rows = [(tile.title, tile.caption.replace("\n", " ")) for tile in tiles]
    return finish(
        draw_tiles(tiles, None, across=len(tiles), inches=0.5),
        " ".join(f"{title}. {said}." for title, said in rows),
        Table(["the game", "the replies"], rows),
    )


def defences(*positions: Position, ax: Axes | None = None) -> Figure:
    """For each position: the last move's lines, and below them what becomes of every reply."""
    starts, above, below, rows = read_positions(positions), [], [], []
    if not 0 < len(starts) <= 4 or any(each.is_over or not each.ply for each in starts):
        raise BadArgument("Give one to four unfinished positions, each with a move played.")
    for start in starts:
        cell = start.moves[-1]
        lines = start.game.lines_through(cell)
        above.append(
            Tile(
                start,
                f"From {cell}",
                kinds_of(start, lines),
                strokes=_strokes(start, lines),
                has_names=False,
            )
        )
        below.append(_replies(start, f"{start.turn}'s replies"))
        rows.append((cell, kinds_of(start, lines), below[-1].caption.replace("\n", " ")))
    drawn = draw_tiles(above + below, ax, across=len(starts), inches=0.5)
    in_pairs = [tile for pair in zip(above, below, strict=True) for tile in pair]
    return finish(
        with_narrow(drawn, lambda: tiles_for_a_phone(in_pairs, names=True)),
        " ".join(f"From {cell}, with {kinds}: {said}." for cell, kinds, said in rows),
        Table(["move", "its lines", "the replies"], rows),
    )
