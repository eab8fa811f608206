"""Reads whose a file is from the names that learning platforms give, in any language.

docs/marking.md has an example of each, and says where it was checked.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

import yaml

from hourglass.classroom.files import as_text
from hourglass.classroom.hand_ins.download import File

MOODLE = re.compile(
    r"(?P<person>(?P<name>.+?)(_(?P<id>\d+))?)_assignsubmission_[a-z]+(_(?P<rest>.*))?"
)
BLACKBOARD = re.compile(r"(?P<head>.+_.+?)_[^_]+_\d{4}(-\d\d){5}(_(?P<rest>.+)|\.txt)")
BRIGHTSPACE = re.compile(
    r"(?P<person>(?P<id>\d{3,})-\d{3,} - (?P<name>.+?)) ?- "
    r"(?=.*\d{4}.*\d\d)[^/]+?( - (?P<rest>.+))?"
)
GRADESCOPE = re.compile(r"submission_(?P<id>\d+)")
FEWEST_DIGITS = 4
NOT_A_DATE_AND_TIME = r"(?!20\d\d[01]\d[0-3]\d_\d{4,6}_)"
CANVAS = re.compile(
    rf"(LATE_)?(?P<name>anon(?=_\w{{5}}_)|.*?)(_LATE|_late)?_{NOT_A_DATE_AND_TIME}"
    r"(?P<id>\d+|(?<=anon_)\w{5})_(\d+_(?P<rest>.+)|(text|link)\.html)"
)
VERSION = re.compile(r"([vw]ers|verz|верс|sürüm|fersiwn|έκδοση|版本|バージョン|버전)\D*\d+", re.I)


class Claim(NamedTuple):
    platform: str
    account: str  # It is the same for all of one student's files, and for nobody else's.
    name: str
    ids: tuple[str, ...]  # What a gradebook may know them by.
    original: PurePosixPath  # The file's path before the platform renamed it.
    is_a_draft: bool = False


Claims = Iterator[tuple[File, Claim]]


def claims_on(files: list[File]) -> dict[File, Claim]:
    """Files that follow no platform's pattern are left out."""
    found: dict[File, Claim] = {}
    readers: list[Callable[[list[File]], Claims]]
    readers = [_moodle, _brightspace, _blackboard, _gradescope, _canvas, _teams]
    for reader in readers:
        found |= dict(reader([file for file in files if file not in found]))
    return found


class Part(NamedTuple):
    """The outermost part of a file's path that fits a pattern."""

    file: File
    folder: PurePosixPath  # The one that this part is in.
    found: re.Match[str]
    original: PurePosixPath


def parts_like(pattern: re.Pattern[str], files: list[File]) -> Iterator[Part]:
    for file in files:
        parts = file.path.parts
        for place, part in enumerate(parts):
            if found := pattern.fullmatch(part):
                original = PurePosixPath(found.groupdict().get("rest") or "", *parts[place + 1 :])
                original = original if original.name else PurePosixPath(part)
                yield Part(file, PurePosixPath(*parts[:place]), found, original)
                break


def _moodle(files: list[File]) -> Claims:
    """With blind marking, everybody is called Participant, in the teacher's language."""
    parts = list(parts_like(MOODLE, files))
    is_blind = (
        len({part.found["name"] for part in parts}) == 1 and " " not in parts[0].found["name"]
    )
    for file, _, found, original in parts:
        ids = (found["id"],) if found["id"] else ()
        name = " ".join([found["name"], *ids]) if is_blind else found["name"]
        yield file, Claim("Moodle", found["person"], name, ids, original)


def _brightspace(files: list[File]) -> Claims:
    for file, _, found, original in parts_like(BRIGHTSPACE, files):
        yield file, Claim("Brightspace", found["id"], found["name"], (found["id"],), original)


def _blackboard(files: list[File]) -> Claims:
    """A name starts with the assignment's, then the username. Either may have underscores."""
    parts = list(parts_like(BLACKBOARD, files))
    heads = {part.found["head"] for part in parts}
    shared = list(zip(*(head.split("_")[:-1] for head in heads), strict=False))
    title_length = next((n for n, words in enumerate(shared) if len(set(words)) > 1), len(shared))
    people = {head: ("_".join(head.split("_")[title_length or -1 :]),) * 2 for head in heads}
    for receipt in (part for part in parts if not part.found["rest"]):
        with suppress(ValueError):
            named = re.match(r"[^:：\n]*[:：]\s*(.+) \((.+)\)", as_text(receipt.file.read()))
            if named and receipt.found["head"].endswith(named[2]):
                people[receipt.found["head"]] = named[1], named[2]
    for file, _, found, original in parts:
        name, username = people[found["head"]]
        yield file, Claim("Blackboard", username, name, (username,), original)


def _gradescope(files: list[File]) -> Claims:
    submitters: dict[str, list[dict[str, str]]] = {}
    for file in (each for each in files if each.path.name == "submission_metadata.yml"):
        with suppress(ValueError, yaml.YAMLError, AttributeError):
            for folder, about in yaml.load(as_text(file.read()), yaml.BaseLoader).items():
                submitters[folder] = [dict(each) for each in about.get(":submitters", [])]
    for file, _, found, original in parts_like(GRADESCOPE, files):
        if len(found["id"]) < FEWEST_DIGITS and found[0] not in submitters:
            continue  # A student may number their own tries in that way.
        people = submitters.get(found[0], [])
        name = " and ".join(filter(None, (each.get(":name") for each in people))) or found[0]
        ids = [each[key] for each in people for key in (":sid", ":email") if each.get(key)]
        yield file, Claim("Gradescope", found["id"], name, tuple(ids), original)


def _canvas(files: list[File]) -> Claims:
    """One name with numbers in it proves little. Canvas fills a whole folder with them."""
    by_folder = defaultdict(list)
    for part in parts_like(CANVAS, files):
        by_folder[part.folder].append(part)
    for folder, parts in by_folder.items():
        work_inside = [each for each in files if each.is_work and folder in each.path.parents]
        fits_most = 2 * sum(part.file.is_work for part in parts) >= len(work_inside)
        has_many_names = len({part.found["name"] for part in parts}) > 1
        has_all_the_work = len(work_inside) == sum(each.is_work for each in files)
        if fits_most and (has_many_names or has_all_the_work):
            for file, _, found, original in parts:
                is_anonymous = found["name"] in ("anon", "")
                name = f"anon_{found['id']}" if is_anonymous else found["name"]
                yield file, Claim("Canvas", found["id"], name, (found["id"],), original)


def _teams(files: list[File]) -> Claims:
    """Submitted files/STUDENT/ASSIGNMENT/Version 1, beside Working files/STUDENT/ASSIGNMENT."""
    submitted = _submitted_folders([file for file in files if file.is_work])
    for file in files:
        parts = file.path.parts
        for folder in submitted:
            depth = len(folder.parts)
            is_beside = parts[: depth - 1] == folder.parts[:-1] and len(parts) > depth + 2
            if is_beside or (folder in file.path.parents and len(parts) > depth + 1):
                account = str(folder.parent / parts[depth])
                is_a_draft = not any(each in file.path.parents for each in submitted)
                original = PurePosixPath(*parts[depth + 1 :])
                yield file, Claim("Teams", account, parts[depth], (), original, is_a_draft)
                break


def _submitted_folders(work: list[File]) -> set[PurePosixPath]:
    found = {f for file in work for f in file.path.parents if f.name == "Submitted files"}
    versions = defaultdict(list)
    for part in parts_like(VERSION, work):
        if len(part.folder.parts) >= 2:
            versions[part.folder.parent.parent].append(part.folder)
    for top, folders in versions.items():
        students, assignments = {f.parent.name for f in folders}, {f.name for f in folders}
        fits_all = len(folders) == sum(top in file.path.parents for file in work)
        is_plainly_so = len(assignments) < len(students) or (top.name and len(assignments) == 1)
        if fits_all and is_plainly_so:
            found.add(top)
    return found
