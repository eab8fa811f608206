"""A small table that shows itself in a notebook and in a terminal."""

from collections.abc import Iterable, Iterator, Sequence
from html import escape
from numbers import Integral

from hourglass.display.printable import printable

COLUMNS_ON_A_PHONE = 4
# Where a wide table has no room, each row becomes a few lines, with each value's heading by it.
FOLDED = (
    "<style>@container (width < 420px) {.hg-wide thead {display:none}"
    " .hg-wide tr {display:flex;flex-wrap:wrap} .hg-wide td:first-child"
    " {width:100%;font-weight:700}"
    " .hg-wide td + td::before {content:attr(title) ': '}}</style>"
)


def _shown(value: object) -> str:
    if isinstance(value, Integral) and not isinstance(value, bool):
        return f"{int(value):,}"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.3g}"
    return "" if value is None else str(value)


class Table:
    """Rows under headings. `rows` keeps the values as they were given."""

    def __init__(self, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
        self.headings = tuple(headings)
        self.rows = [tuple(row) for row in rows]
        for number, row in enumerate(self.rows, 1):
            if len(row) != len(self.headings):
                raise ValueError(
                    f"Row {number} has {len(row)} values, "
                    f"but there are {len(self.headings)} headings."
                )

    def __iter__(self) -> Iterator[tuple[object, ...]]:
        return iter(self.rows)

    def __repr__(self) -> str:
        lines = [self.headings, *(tuple(map(_shown, row)) for row in self.rows)]
        lines = [tuple(map(printable, line)) for line in lines]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)

    def _repr_html_(self) -> str:
        sides = [
            "left" if any(isinstance(row[i], str) for row in self.rows) else "right"
            for i in range(len(self.headings))
        ]

        def line(tag: str, values: Sequence[object]) -> str:
            cells = (
                f'<{tag} title="{escape(str(heading))}" style="text-align:{side}">'
                f"{escape(_shown(value))}</{tag}>"
                for heading, side, value in zip(self.headings, sides, values, strict=True)
            )
            return f"<tr>{''.join(cells)}</tr>"

        body = "".join(line("td", row) for row in self.rows)
        # The class stops MathJax from reading a pair of dollar signs as a formula.
        table = (
            f'<table class="tex2jax_ignore mathjax_ignore"><thead>{line("th", self.headings)}'
            f"</thead><tbody>{body}</tbody></table>"
        )
        if len(self.headings) <= COLUMNS_ON_A_PHONE:
            return table
        return f'<div class="hg-wide" style="container-type:inline-size">{table}</div>{FOLDED}'
