"""Writes the teacher's notes and the school route from hourglass/course into the docs."""

import re
from pathlib import Path

from hourglass.classroom.materials.guide import lesson_plan, period_plan, route_in_short
from hourglass.course.contents import lessons
from hourglass.course.school_route import periods

GUIDE = Path(__file__).resolve().parent.parent / "docs" / "teaching.md"
SECTION = re.compile(r"## Notes on the lessons\n.*?(?=^## )", re.DOTALL | re.MULTILINE)


def with_fresh_notes(guide: str) -> str:
    lines = ["## Notes on the lessons", "", "<!-- From hourglass/course/, by refresh_lessons. -->"]
    for lesson in lessons():
        lines += lesson_plan(lesson)
    return SECTION.sub(lambda _: "\n".join(lines) + "\n\n", guide)


def school_route() -> str:
    lines = [
        "# The school route",
        "",
        "<!-- From hourglass/course/school_route.py, by refresh_lessons. -->",
        "",
        route_in_short(),
        "",
        "[`hourglass handouts`](teaching.md#handouts) writes `school-route.pdf`, with a sheet for"
        " each period: the exit quiz above a cut line, and the homework below. Its boards are drawn"
        " there, and given here as moves. Each wrong option stands for one misunderstanding.",
    ]
    for place, period in enumerate(periods(), 1):
        lines += ["", f"## Period {place}: {period.title}", *period_plan(period)]
    return "\n".join(lines) + "\n"


def refresh_guide() -> None:
    GUIDE.with_name("school-route.md").write_text(school_route(), encoding="utf-8")
    GUIDE.write_text(with_fresh_notes(GUIDE.read_text(encoding="utf-8")), encoding="utf-8")
