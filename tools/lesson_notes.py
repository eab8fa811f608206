"""Writes the teacher's notes and the school route from hourglass/course into the docs."""

import re
import textwrap
from pathlib import Path

from hourglass.course.contents import lessons
from hourglass.course.period import MINUTES
from hourglass.course.school_route import periods

GUIDE = Path(__file__).resolve().parent.parent / "docs" / "teaching.md"
SECTION = re.compile(r"## Notes on the lessons\n.*?(?=^## )", re.DOTALL | re.MULTILINE)


def with_fresh_notes(guide: str) -> str:
    lines = ["## Notes on the lessons", "", "<!-- From hourglass/course/, by refresh_lessons. -->"]
    for lesson in lessons():
        lines += ["", f"### {lesson.number}. {lesson.title} ({lesson.length})"]
        for heading, note in lesson.notes.items():
            item = f"- **{heading}:** {note}"
            lines.append(textwrap.fill(item, 110, subsequent_indent="  ", break_on_hyphens=False))
    return SECTION.sub(lambda _: "\n".join(lines) + "\n\n", guide)


def school_route() -> str:
    timing = ", ".join(f"{part.lower()} {minutes}" for part, minutes in MINUTES.items())
    lines = [
        "# The school route",
        "",
        "<!-- From hourglass/course/school_route.py, by refresh_lessons. -->",
        "",
        f"Ten periods of {sum(MINUTES.values())} minutes, from no Python to a perfect player. The"
        f" minutes in each: {timing}. These are estimates, and the route has had no classroom"
        " trial.",
        "",
        "[`hourglass handouts`](teaching.md#handouts) writes `school-route.pdf`, with a sheet for"
        " each period: the exit quiz above a cut line, and the homework below. Its boards are drawn"
        " there, and given here as moves. Each wrong option stands for one misunderstanding.",
    ]
    for place, period in enumerate(periods(), 1):
        lines += ["", f"## Period {place}: {period.title}", ""]
        lines += [f"**Starter.** {period.starter}", "", f"**Notebook.** {period.work}"]
        for number, problem in enumerate([*period.quiz, *period.homework], 1):
            heading = {1: "**Exit quiz**", len(period.quiz) + 1: "**Homework**"}.get(number)
            board = f" (`{' '.join(problem.board.moves)}`)" if problem.board else ""
            code = ["```", *problem.code.splitlines(), "```"] if problem.code else []
            lines += [*(["", heading] if heading else []), "", problem.worded(number) + board]
            lines += [f"   {line}" for line in [*code, *(f"- {a}" for a in problem.answers())]]
    return "\n".join(lines) + "\n"


def refresh_guide() -> None:
    GUIDE.with_name("school-route.md").write_text(school_route(), encoding="utf-8")
    GUIDE.write_text(with_fresh_notes(GUIDE.read_text(encoding="utf-8")), encoding="utf-8")
