"""The pages that marking writes: one for each student, and one for the teacher."""

from collections import defaultdict
from html import escape
from urllib.parse import quote

from hourglass.classroom.hand_ins.download import File
from hourglass.classroom.marking.marks import NOT_RUN, Check, Marked
from hourglass.classroom.web_page import board_picture, page, prose, table, tag
from hourglass.engine.english import counted

MISTAKES_SHOWN = 10
Work = list[tuple[File, Marked]]

ON_NOTES = (
    "The worked solutions ship with the kit, and cannot be kept secret. A note is a reason to look,"
    " and not an accusation: where an exercise has gaps to fill, an honest answer is often the same"
    " as the solution."
)


def total_of(marked: Marked, points: dict[str, float]) -> float:
    return sum(worth for name, worth in points.items() if marked.passed(name))


def _diagnosis(check: Check) -> str:
    parts = [prose(check["message"])]
    if board := check["board"]:
        parts += [
            board_picture(board),
            tag("p", f"{board['turn']} Moves: {board['moves'] or 'none'}"),
        ]
    return "".join([*parts, prose(check["why"]) if check["why"] else ""])


def _exercise(name: str, marked: Marked, worth: float) -> str:
    check = marked.checks.get(name)
    if check is None:
        tone, body = "", tag("p", marked.not_run.get(name, NOT_RUN))
    elif check["mistake"] == "blank":
        tone, body = "", tag("p", "Not tried.")
    else:
        tone, body = "good" if check["passed"] else "bad", _diagnosis(check)
    heading = tag("h3", f"{name}: {worth if tone == 'good' else 0:g} of {worth:g}")
    return f'<section class="{tone}">{heading}{body}</section>'


def feedback_page(student: str, work: Work, points: dict[str, float]) -> str:
    body = []
    for file, marked in work:
        own = [name for name in points if name in marked.exercises]
        most = sum(points[name] for name in own)
        body.append(tag("h2", file.path.name))
        if own:
            body.append(tag("p", f"Total: {total_of(marked, points):g} of {most:g}."))
        if own and marked.problems:
            body.append(tag("p", "When it was run from the top:"))
        if marked.problems:
            body.append(f"<ul>{''.join(tag('li', problem) for problem in marked.problems)}</ul>")
        body += [_exercise(name, marked, points[name]) for name in own]
    return page(f"Feedback for {student}", body)


def _commonest_mistakes(work: Work) -> list[str]:
    groups: dict[tuple[str, str], list[Check]] = defaultdict(list)
    for check in (check for _, marked in work for check in marked.checks.values()):
        if not check["passed"] and check["mistake"] != "blank":
            # Only a named cause, or the very same message, shows that two mistakes are alike.
            is_vague = check["mistake"] in (None, "error", "wrong", "weak")
            groups[check["exercise"], check["message"] if is_vague else check["mistake"]].append(
                check
            )
    sections = []
    for checks in sorted(groups.values(), key=len, reverse=True)[:MISTAKES_SHOWN]:
        example = min(checks, key=lambda check: (not check["board"], len(check["message"])))
        heading = tag("h3", f"{example['exercise']}: {counted(len(checks), 'notebook')}")
        sections.append(f'<section class="bad">{heading}{_diagnosis(example)}</section>')
    return sections or [tag("p", "No answer that was tried is wrong.")]


def class_page(work: Work, points: dict[str, float], pages: dict[str, str]) -> str:
    """`pages` has the address of each file's feedback."""
    rows = []
    for name, worth in points.items():
        had = [marked for _, marked in work if name in marked.exercises]
        tried = [m for m in had if m.checks.get(name, {"mistake": "blank"})["mistake"] != "blank"]
        passed = sum(marked.passed(name) for marked in had)
        rows.append([name, f"{worth:g}", passed, len(tried) - passed, len(had) - len(tried)])
    links = [
        f'<li><a href="{quote(pages[str(file.path)])}">{escape(file.student or str(file.path))}</a>'
        f": {total_of(marked, points):g}. {escape(marked.notes)}</li>"
        for file, marked in work
    ]
    body = [
        table(["Exercise", "Points", "Passed", "Wrong", "No answer"], rows),
        tag("h2", "The commonest mistakes"),
        tag("p", "Each is shown by one student's example, with no name, so it can go on the wall."),
        *_commonest_mistakes(work),
        "<details><summary>Each student's total and notes</summary>",
        tag("p", ON_NOTES),
        f"<ul>{''.join(links)}</ul></details>",
    ]
    return page(f"How the class did: {counted(len(work), 'file')}", body)
