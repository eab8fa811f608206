"""Writes the guide, the handouts and the slides, and gives the HTML that lists them."""

from html import escape
from pathlib import Path

from hourglass.classroom.files import write_whole
from hourglass.classroom.lessons_folder import source_folder
from hourglass.classroom.materials.guide import guide_page
from hourglass.classroom.materials.handouts import handouts
from hourglass.classroom.materials.slides import slides_page
from hourglass.classroom.web_page import Html, tag
from hourglass.course.contents import lessons

PAPERS = {"a4": "A4", "letter": "Letter"}
TITLES = {
    "school-route": "Exit quizzes and homework, for ten periods",
    "school-route-answers": "Answers to the quizzes and homework",
    "answer-key": "Answers to the worksheets",
    "test": "A paper test for university, in four versions",
    "test-answers": "Answers to the test",
}
NO_ANSWERS = "This site was built without answer keys, and without slides, which show answers."


def _link(address: str, words: str, label: str = "") -> Html:
    return Html(f'<a href="{address}" aria-label="{escape(label or words)}">{escape(words)}</a>')


def write_shelf(folder: Path, *, answers: bool = True, seed: int = 1) -> str:
    write_whole(folder / "guide.html", guide_page(answers=answers))
    about = "has a plan for each lesson and period" + (", with the answers." if answers else ".")
    parts = [f"<p>{_link('guide.html', 'The guide')} {about}</p>", tag("h3", "Handouts")]
    parts.append(_write_handouts(folder, seed, answers=answers))
    parts += [tag("h3", "Slides"), _write_slides(folder)] if answers else [tag("p", NO_ANSWERS)]
    return "\n".join(parts)


def _write_handouts(folder: Path, seed: int, *, answers: bool) -> str:
    rows: dict[str, list[str]] = {}
    for paper, size in PAPERS.items():
        for name, content in handouts(paper, seed, answers=answers).items():
            title = TITLES.get(name, name.replace("-", " ").capitalize())
            write_whole(folder / paper / f"{name}.pdf", content)
            link = _link(f"{paper}/{name}.pdf", size, f"{title}, {size}")
            rows.setdefault(name, [tag("td", title)]).append(tag("td", link))
    return f"<table>{''.join(tag('tr', Html(''.join(row))) for row in rows.values())}</table>"


def _write_slides(folder: Path) -> str:
    links = []
    for lesson in lessons():
        title, notebook = f"{lesson.number}. {lesson.title}", source_folder() / lesson.notebook
        address = f"slides/{notebook.stem}.html"
        write_whole(folder / address, slides_page(notebook, title))
        links.append(tag("li", _link(address, title)))
    return f'<ul class="slides">{"".join(links)}</ul>'
