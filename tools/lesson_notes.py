"""Writes the teacher's notes from each lesson's module into the teacher's guide."""

import re
import textwrap
from pathlib import Path

from hourglass.course.contents import lessons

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


def refresh_guide() -> None:
    GUIDE.write_text(with_fresh_notes(GUIDE.read_text(encoding="utf-8")), encoding="utf-8")
