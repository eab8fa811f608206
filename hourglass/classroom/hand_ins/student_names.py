"""Works out from its path whose a handed-in file is."""

import re
from collections import Counter
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from hourglass.classroom.lessons_folder import notebooks

NOTEBOOK = re.compile(r"\.ipynb( ?\(\d+\))?(\.(txt|json))?$", re.I)  # Browsers add those endings.
PLATFORMS = {
    "Moodle": r"(?P<name>[^/]+?)_(?P<id>\d+)_assignsubmission_",
    "Blackboard": r"[^/]+_(?P<name>[^_/]+)_attempt_\d{4}-",
    "Brightspace": r"(?P<id>\d+)-\d+ - (?P<name>[^/]+?) ?- ",
    "Canvas": r"(?P<name>[^_/]+?)(?:_late)?_(?P<id>\d{3,})_\d{3,}_",
    "Teams": r"(?:Submitted|Working) files/(?P<name>[^/]+)/",
}
NOT_A_NAME = re.compile(
    r"\b(copy( of)?|final|lessons?|notebooks?|submissions?|versions?|untitled\d*|hourglass"
    r"|v?\d{1,3})\b",
    re.I,
)


class Owner(NamedTuple):
    name: str  # Empty if the path does not show it.
    account: str = ""  # What tells two people of one name apart. Empty if nothing does.


class Register:
    """`work` holds the paths of everybody's notebooks and Python files."""

    def __init__(self, work: list[PurePosixPath]) -> None:
        # A folder that holds everybody's work is the class's, and no student's.
        levels = zip(*(path.parts[:-1] for path in work), strict=False) if len(work) > 1 else ()
        self._shared = len(list(takewhile(lambda folders: len(set(folders)) == 1, levels)))
        # So is one in which several named folders hold a file of one name.
        named = [path for path in work if NOT_A_NAME.sub("", path.parent.name).strip(" _-")]
        alike = Counter((path.parent.parent, path.name) for path in named)
        self._groups = {folder for (folder, _), count in alike.items() if count > 1}

        stems = [re.sub(r"[\W_]+", " ", lesson.stem) for lesson in notebooks()]
        titles = "|".join(f"{stem}|{stem.partition(' ')[2]}" for stem in stems)
        self._lesson = re.compile(rf"\b({titles}|lesson ?\d+)\b", re.I)

    def owner_of(self, path: PurePosixPath) -> Owner:
        for pattern in PLATFORMS.values():
            if found := re.search(f"(?:^|/){pattern}", str(path), re.I):
                name = found["name"].strip()
                return Owner(name, found.groupdict().get("id", name))
        groups = [folder for folder in path.parents if folder in self._groups]
        depth = max([self._shared, *(len(folder.parts) for folder in groups)])
        if folders := [part for part in path.parts[depth:-1] if part != ".."]:
            name = re.sub(r"(?i)\.zip$", "", folders[0])
            return Owner(name, "/".join([*path.parts[:depth], name]))
        return Owner(path.stem if path.suffix.lower() == ".py" else self._added_to(path.name))

    def _added_to(self, file_name: str) -> str:
        """In a file's name, a student's shows only as something added to a lesson's own."""
        words, lessons_named = self._lesson.subn(" ", NOTEBOOK.sub("", file_name).replace("_", " "))
        name = " ".join(NOT_A_NAME.sub(" ", words).replace("( )", " ").split()).strip(" -.,")
        return name if lessons_named else ""
