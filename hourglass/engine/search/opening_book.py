"""Looks up the first plies of a game that was solved ahead of time, by tools/make_book.py.

docs/formats.md describes the file. It is read a block at a time, and every part has a checksum.
"""

import json
import struct
import zlib
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import accumulate
from math import comb
from pathlib import Path
from typing import Any

from hourglass.engine.rules.catalogue import BOOKS
from hourglass.engine.rules.game import Game
from hourglass.engine.rules.position import Position
from hourglass.engine.search.verdict import DRAW, Verdict
from hourglass.engine.solver_rule import solver

FOLDER = Path(__file__).with_name("books")
SIGNATURE = b"Hourglass book 1\n"
PREAMBLE = struct.Struct(f"<{len(SIGNATURE)}sII")  # Then the index's size, and its checksum.
BLOCKS_KEPT = 256  # About 20 MB of Horseshoe's.


class BadBook(OSError):
    """A book is missing or damaged, so no verdict can be taken from it."""


def cell_numbers(game: Game) -> dict[str, int]:
    """A book numbers the cells by layer, row and column, so their names do not matter."""
    return {cell: n for n, cell in enumerate(sorted(game.cells, key=game.places.__getitem__))}


def numbered_rules(game: Game) -> dict[str, Any]:
    """All that the result of a position depends on, once the opening has been played."""
    number = cell_numbers(game)
    lines = sorted(sorted(number[cell] for cell in line) for line in game.lines)
    return {"cells": len(number), "lines": lines, "misere": game.misere}


@lru_cache(maxsize=16)
def book_for(game: Game) -> "OpeningBook | None":
    """The book for these rules, however the game was drawn or named. Nothing is read yet."""
    for solved, name in BOOKS.items():
        if len(game.cells) == len(solved.cells) and numbered_rules(game) == numbered_rules(solved):
            return OpeningBook(FOLDER / name, game)
    return None


class OpeningBook:
    def __init__(self, path: Path, game: Game) -> None:
        self._path, self._game, self._number = path, game, cell_numbers(game)
        self._block = lru_cache(BLOCKS_KEPT)(self._read_block)

    @property
    def results(self) -> list[list[int]]:
        """For every ply of the whole game, how many positions are won, drawn and lost."""
        return [list(counts) for counts in self._index["results"]]

    def covers(self, ply: int) -> bool:
        return ply < len(self._index["blocks"])

    def verdict(self, position: Position) -> Verdict:
        """The verdict on an unfinished position that the book covers, with no ban in force."""
        score = self.score(position.marks("X"), position.marks("O"))
        if score == 0:
            return DRAW
        return Verdict(1 if score > 0 else -1, position.free.bit_count() - abs(score) + 1)

    @solver
    def score(self, x_cells: Iterable[str], o_cells: Iterable[str]) -> int:
        """The score for the side to move, as alpha_beta.py gives it."""
        x = [self._number[cell] for cell in x_cells]
        filled = x + [self._number[cell] for cell in o_cells]

        # The row: of all the mirror images of the filled cells, the book has only the least.
        def as_bits(turn: list[int]) -> int:
            return sum([1 << turn[cell] for cell in filled])

        turn = min(self._index["symmetries"], key=as_bits)
        least, blocks = as_bits(turn), self._index["blocks"][len(filled)]
        block = bisect_right(blocks, least, key=lambda block: block["first"]) - 1
        rows, scores = self._block(len(filled), block)

        # The column: which of the filled cells are X's. This counts the choices that come earlier.
        in_order = sorted(filled, key=turn.__getitem__)
        places = [place for place, cell in enumerate(in_order) if cell in x]
        column = sum(comb(place, nth) for nth, place in enumerate(places, 1))
        return scores[column * len(rows) + bisect_left(rows, least)]

    @cached_property
    def _index(self) -> Any:
        preamble = self._read(0, PREAMBLE.size)
        signature, size, checksum = PREAMBLE.unpack(preamble)
        if signature != SIGNATURE:
            raise self._fault("is not a book that this version of the kit can read")
        index = json.loads(self._unpack(PREAMBLE.size, size, checksum))
        if index["rules"] != numbered_rules(self._game):
            raise self._fault("is the book of another game")
        return index | {"start": PREAMBLE.size + size}

    def _read_block(self, ply: int, number: int) -> tuple[list[int], memoryview]:
        block = self._index["blocks"][ply][number]
        data = self._unpack(self._index["start"] + block["at"], block["size"], block["checksum"])
        steps = struct.Struct(f"<{block['rows']}I")
        return list(accumulate(steps.unpack_from(data))), memoryview(data[steps.size :]).cast("b")

    def _unpack(self, start: int, size: int, checksum: int) -> bytes:
        data = self._read(start, size)
        if zlib.crc32(data) != checksum:
            raise self._fault("is damaged")
        return zlib.decompress(data)

    @solver
    def _read(self, start: int, size: int) -> bytes:
        try:
            with self._path.open("rb") as file:
                file.seek(start)
                data = file.read(min(size, self._path.stat().st_size))
        except FileNotFoundError:
            raise self._fault("is missing") from None
        except OSError as why:
            raise self._fault(f"cannot be read ({why.strerror})") from None
        if len(data) < size:
            raise self._fault("is damaged or cut short")
        return data

    def _fault(self, fault: str) -> BadBook:
        return BadBook(
            f"The opening book, {self._path}, {fault}. Without it the kit cannot judge positions of"
            f" {self._game.name}. Install the kit again to get a good copy."
        )
