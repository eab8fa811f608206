"""Finds students from the names of loose files, as Google Classroom leaves them."""

import re
from collections import Counter, defaultdict
from pathlib import PurePosixPath

from hourglass.classroom.hand_ins.download import CHECKPOINTS, NOTEBOOK, File
from hourglass.classroom.hand_ins.name_words import is_a_name, lesson_in, without_work_words
from hourglass.classroom.hand_ins.student import Student

FEWEST_TO_SHARE_A_TITLE = 3
COPY = re.compile(r"^Copy of | ?\(.*\)|-Copy\d+|-checkpoint")
COPY_NUMBER = re.compile(r"^Copy of | ?\(\d+\)")


def _stem(file: File) -> str:
    return re.sub(r"\.[a-z]\w{1,4}$", "", NOTEBOOK.sub("", file.path.name))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _title_words(work: list[File]) -> set[str]:
    """Words that most of the files have are the assignment's."""
    times = Counter(word for file in work for word in set(_words(_stem(file))))
    least = max(FEWEST_TO_SHARE_A_TITLE, len(work) // 2 + 1)
    return {word for word in times if times[word] >= least}


def _name_in(file: File, title_words: set[str]) -> str:
    parts = [part for part in _stem(file).split(" - ") if is_a_name(part)]
    apart = [part for part in parts if not lesson_in(part)] if " - " in _stem(file) else []
    if own := [part for part in apart if not title_words.issuperset(_words(part))] or apart:
        # A name that stands apart is kept whole, though it may have a word such as "My" in it.
        return COPY.sub("", own[0]).strip()
    words = " ".join(map(without_work_words, parts)).split()
    own = [word for word in words if not title_words.issuperset(_words(word))]
    return " ".join([word for word in own if is_a_name(word)] or words)


def holds_a_class(folder_name: str, work: list[File], *, is_alone: bool) -> bool:
    """Whether the files in a folder look like those of different people."""
    title_words, known = _title_words(work), set(_words(folder_name))
    names = {file: _name_in(file, title_words) for file in work}
    others = {file: name for file, name in names.items() if name and not known & {*_words(name)}}
    beside_a_title = {name for file, name in others.items() if lesson_in(_stem(file))}
    if is_a_name(folder_name) and not is_alone:
        return len(beside_a_title) > 1
    # One student's files are for different exercises. A class's are all for the same ones.
    topics = {file: file.checks or {lesson_in(_stem(file))} - {""} for file in work}
    times = Counter((file.path.parent, topic) for file in work for topic in topics[file])
    alike = [f for f in work if any(times[f.path.parent, topic] > 1 for topic in topics[f])]
    has_many_names = len({others[file] for file in alike if file in others}) > 1
    return bool(beside_a_title or has_many_names or (is_alone and alike))


def by_file_name(files: list[File]) -> tuple[list[Student], list[File]]:
    """The students, and the files that are nobody's and hold no work."""
    by_folder = defaultdict(list)
    for file in files:
        by_folder[PurePosixPath(*(p for p in file.path.parts[:-1] if p != CHECKPOINTS))].append(
            file
        )
    students, nobodys = list[Student](), list[File]()
    for together in by_folder.values():
        found, rest = _in_one_folder(together)
        students, nobodys = students + found, nobodys + rest
    return students, nobodys


def _in_one_folder(files: list[File]) -> tuple[list[Student], list[File]]:
    """Two files whose names differ only as (1) does may be two people's, so they stay apart."""
    work = [file for file in files if file.is_work and CHECKPOINTS not in file.path.parts]
    title_words, copies = _title_words(work), Counter[str]()
    students: dict[tuple[str, object], Student] = {}

    def add(file: File, name: str, copy: object) -> None:
        student = students.setdefault((name.casefold(), copy), Student(name))
        student.files[file] = PurePosixPath(_without(name, file.path.name))

    for file in work:
        name, stem = _name_in(file, title_words), COPY_NUMBER.sub("", file.path.name).casefold()
        add(file, name, copies[stem] if name else file)
        copies[stem] += 1
    nobodys = []
    for file in (each for each in files if each not in work):
        words, name = set(_words(_stem(file))), _name_in(file, title_words)
        owners = [s.name for s in students.values() if s.name and words >= {*_words(s.name)}]
        if len(owners) == 1:
            add(file, owners[0], 0)
        elif name and not owners and (file.is_work or _is_a_printout(file) or file.is_zip):
            add(file, name, 0)
        else:
            nobodys.append(file)
    for student in students.values():
        student.beside = [file for file in nobodys if not file.is_work]
    return list(students.values()), nobodys


def _is_a_printout(file: File) -> bool:
    return file.path.suffix.lower() in (".pdf", ".html") and bool(lesson_in(_stem(file)))


def _without(name: str, file_name: str) -> str:
    """`helpers.py`, from a name such as `STUDENT - helpers.py`."""
    return file_name.replace(f"{name} - ", "").replace(f" - {name}", "") if name else file_name
