"""Printable worksheets in black and white, and their answer key."""

import io
import random
from collections.abc import Iterator
from pathlib import Path

from matplotlib.backends.backend_pdf import PdfPages

from hourglass.classroom.files import write_whole
from hourglass.classroom.handout_page import Page
from hourglass.display.trees import PositionTree
from hourglass.engine.counting.position_graph import all_positions
from hourglass.engine.english import listing
from hourglass.engine.rules.catalogue import HORSESHOE, HOURGLASS, TIC_TAC_TOE
from hourglass.engine.rules.position import Position
from hourglass.engine.rules.tactics import wins
from hourglass.engine.search.solve import analyse
from hourglass.engine.search.verdict import OUTCOMES
from hourglass.figures.board_drawing import Stroke, strokes_of
from hourglass.figures.board_grid import Panel, draw_panels
from hourglass.figures.cell_maps import count_panel
from hourglass.figures.tree_diagram import draw_tree
from hourglass.matches.puzzles import puzzles

PUZZLES = 9


def _blank_boards(paper: str) -> Iterator[Page]:
    page = Page(paper, "Hourglass", named=False)
    page.say(
        "Take turns to mark a cell, X first. Three in a row, column or diagonal wins. The first "
        "move may not take a hot cell (one with a corner flag). Swap who is X after each game."
    )
    draw_panels([Panel(HOURGLASS.position())] * 12, page.room(), across=3, inches=0.6)
    yield page
    page = Page(paper, "Horseshoe", named=False)
    page.say(
        "The three layers stack into a cube. Take turns to mark a cell. Five of your marks in a "
        "horseshoe win: three in a row, and one more beside each end, on the same side. It may lie "
        "in a layer or stand up through the layers, but nothing diagonal counts. Two examples:"
    )
    upright = next(line for line in HORSESHOE.lines if len({cell[0] for cell in line}) == 3)
    examples = [
        Panel(
            HORSESHOE.position(),
            title,
            notes=dict.fromkeys(line, "X"),
            fills=dict.fromkeys(line, "#e4e4e4"),
        )
        for title, line in (("Lying flat", HORSESHOE.lines[0]), ("Standing up", upright))
    ]
    draw_panels(examples, page.room(1.6), across=2, inches=0.3, names=False)
    draw_panels([Panel(HORSESHOE.position())] * 3, page.room(), across=1, inches=0.6)
    yield page


def _count_the_lines(paper: str, *, key: bool) -> Iterator[Page]:
    page = Page(paper, "Answers: count the lines" if key else "Count the lines", named=not key)
    page.say("1. Draw each of Hourglass's winning lines on a board of its own. Some may be spare.")
    # With no ban, no cell is shaded: which ones matter is for the reader to find out.
    unshaded = HOURGLASS.variant(banned=(), name=HOURGLASS.name)
    empty, games = unshaded.position(), (unshaded, TIC_TAC_TOE)
    found = [Panel(empty, strokes=[Stroke(line, "black")]) for line in HOURGLASS.lines]
    draw_panels(
        found if key else [Panel(empty)] * 12, page.room(4.3), across=4, inches=0.4, names=False
    )
    page.say("2. Write in each cell the number of lines that pass through it.")
    counts = [{cell: len(game.through[cell]) for cell in game.cells} for game in games]
    maps = [
        (
            count_panel(game, count, game.name)._replace(fills=None)
            if key
            else Panel(game.position(), game.name)
        )
        for game, count in zip(games, counts, strict=True)
    ]
    draw_panels(maps, page.room(2.4), across=2, inches=0.6)
    page.say("3. Which cells of Hourglass would you most like to start on? Why?")
    if key:
        winning = [
            m for m, v in analyse(HOURGLASS.variant(banned=()).position()).items() if v.value > 0
        ]
        page.say(
            f"Hourglass has {len(HOURGLASS.lines)} lines. {listing(winning)} are in the most, and "
            "each wins by force as an opening. That is why they are banned."
        )
    yield page


def _tree_position(seed: int) -> Position:
    """Three empty cells, no win at once, and a choice that matters."""
    late = [p for p in all_positions(HOURGLASS) if p.free.bit_count() == 3 and not wins(p)]
    random.Random(seed).shuffle(late)
    return next(p for p in late if len({v.value for v in analyse(p).values()}) > 1)


def _back_up(paper: str, position: Position, seed: int, *, key: bool) -> Iterator[Page]:
    page = Page(paper, "Answers: back up the tree" if key else "Back up the tree", named=not key)
    page.say(
        f"Set {seed}. Each board leads to the boards below it. Work from the bottom up: the player "
        "to move picks the board below that is best for them. Copy its result into the empty box. "
        "The ring shows the move just made, and the empty cells show their names."
    )
    draw_tree(PositionTree(position), None, values=key, name_cells=True, ax=page.room(6))
    page.say(f"What should {position.turn} play at the top, and how does the game end?")
    if key:
        page.say(" ".join(f"{m} is a {OUTCOMES[v.value]}." for m, v in analyse(position).items()))
    yield page


def _fork_puzzles(paper: str, seed: int, *, key: bool) -> Iterator[Page]:
    page = Page(paper, "Answers: fork puzzles" if key else "Fork puzzles", named=not key)
    page.say(
        f"Set {seed}. A threat is a cell on which you could win next move, and a fork is a move"
        " that makes two threats at once. Mark your move on each board. Some have more than one"
        " answer. The ring shows the last move. First, a worked example:"
    )
    set_puzzles = puzzles(HOURGLASS, PUZZLES + 2, seed=seed)
    example = set_puzzles[-1] if set_puzzles[-1].kind == "find" else set_puzzles[-2]
    move = example.answers[0]
    after = example.position.play(move)
    steps = [
        Panel(example.position, caption=example.question),
        Panel(after, caption=example.explain(move), strokes=strokes_of(after, threats=True)),
    ]
    draw_panels(steps, page.room(1.9), across=2, inches=0.5)
    panels = []
    for number, puzzle in enumerate(set_puzzles[:PUZZLES], 1):
        answer = f"Play {listing(puzzle.answers, 'or')}." if key else "Move: ________"
        notes = dict.fromkeys(puzzle.answers if key else (), "here")
        panels.append(
            Panel(
                puzzle.position,
                f"{number}. {puzzle.position.turn} to move\n{puzzle.task}",
                answer,
                notes,
            )
        )
    draw_panels(panels, page.room(), across=3, inches=0.6)
    yield page


def write_handouts(
    folder: Path, paper: str = "a4", seed: int = 1, *, overwrite: bool = False
) -> list[Path]:
    """Write the PDFs, and return their paths. The same seed gives the same tree and puzzles."""
    position = _tree_position(seed)

    def worksheets(key: bool) -> dict[str, list[Page]]:
        return {
            "count-the-lines": list(_count_the_lines(paper, key=key)),
            "back-up-the-tree": list(_back_up(paper, position, seed, key=key)),
            "fork-puzzles": list(_fork_puzzles(paper, seed, key=key)),
        }

    documents = {"blank-boards": list(_blank_boards(paper)), **worksheets(False)}
    documents["answer-key"] = [page for pages in worksheets(True).values() for page in pages]
    files = {}
    for name, pages in documents.items():
        content = io.BytesIO()
        with PdfPages(
            content, metadata={"Title": name.replace("-", " "), "CreationDate": None}
        ) as pdf:
            for page in pages:
                pdf.savefig(page.printable())
        files[folder / f"{name}.pdf"] = content.getvalue()
    # An old answer key may belong to sheets that are already printed.
    differing = [path.name for path in files if path.exists() and path.read_bytes() != files[path]]
    if differing and not overwrite:
        raise ValueError(
            f"{folder} already holds a different {listing(differing)}, so nothing was written. "
            "Choose another folder, or add --overwrite."
        )
    for path, data in files.items():
        write_whole(path, data)
    return list(files)
