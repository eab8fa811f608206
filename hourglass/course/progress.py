"""`hg.progress`: which of a lesson's exercises are passed so far."""

from hourglass.course import contents
from hourglass.display.notes import Note
from hourglass.engine.arguments import BadArgument, whole_number
from hourglass.engine.english import listing


def progress(lesson: int) -> Note:
    """Each of the lesson's exercises, and whether it has been passed since Python last started."""
    lessons = {each.number: each for each in contents.lessons()}
    number = whole_number(lesson, "A lesson's number", 0, max(lessons))
    if number not in lessons:
        raise BadArgument(f"There is no lesson {number}. The lessons are {listing(lessons)}.")
    found = lessons[number].exercises
    lines = [
        f"{'✓' if each.has_passed else '·'} {each.title}: "
        + ("passed" if each.has_passed else "not passed yet")
        + (" (optional)" if each.is_optional else "")
        for each in found
    ]
    passed = sum(each.has_passed for each in found)
    is_done = all(each.has_passed or each.is_optional for each in found)
    total = f"Passed so far: {passed} of {len(found)}."
    advice = "" if is_done else " After a restart, run your answers again to have them counted."
    return Note("\n".join([total + advice, *lines]), "good" if is_done else "")
