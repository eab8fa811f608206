"""Finds what students handed in, in a folder or a ZIP, as a learning platform left it."""

import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any, NamedTuple

from hourglass.classroom.files import as_text
from hourglass.classroom.hand_ins.student_names import NOTEBOOK, Register

MOST_MEGABYTES = 50
ZIPS_WITHIN_ZIPS = 2
CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|site-packages|Thumbs\.db|desktop\.ini")
IS_UTF_8 = 0x800  # A flag on a ZIP's entry.
UNREADABLE = OSError, ValueError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error


class File(NamedTuple):
    path: PurePosixPath  # Within what was handed in.
    opener: Callable[[], IO[bytes]]
    student: str = ""  # Empty if the path does not show it.
    account: str = ""  # What tells two students of one name apart, if anything does.

    @property
    def is_notebook(self) -> bool:
        return NOTEBOOK.search(self.path.name) is not None

    @property
    def is_python(self) -> bool:
        return self.path.suffix.lower() == ".py"

    def read(self) -> bytes:
        """Its content, or a ValueError that says why there is none."""
        try:
            with self.opener() as file:
                content = file.read(MOST_MEGABYTES * 2**20 + 1)
        except UNREADABLE as why:
            cause = "it needs a password" if "password" in str(why) else why
            raise ValueError(
                f"It could not be opened: {getattr(why, 'strerror', 0) or cause}."
            ) from None
        if len(content) > MOST_MEGABYTES * 2**20:
            raise ValueError(f"It is over {MOST_MEGABYTES} MB, so it was not opened.")
        return content


@contextmanager
def handed_in(source: Path, ignoring: Path | None = None) -> Iterator[list[File]]:
    """Every file in a folder or a ZIP, with ZIPs opened. Nothing is unpacked or changed."""
    if not source.exists():
        raise ValueError(f"There is no folder or ZIP called {source}.")
    with ExitStack() as open_zips:
        if source.is_dir():
            found = list(_in_folder(source, ignoring))
        elif source.suffix.lower() == ".zip" or zipfile.is_zipfile(source):
            try:
                found = list(_in_zip(open_zips.enter_context(zipfile.ZipFile(source))))
            except zipfile.BadZipFile:
                raise ValueError(f"{source} is not a whole ZIP. Download it again.") from None
        else:
            found = [File(PurePosixPath(source.name), partial(_open, source))]
        for _ in range(ZIPS_WITHIN_ZIPS):
            found = [inner for file in found for inner in _opened(file, open_zips)]
        yield _with_students(sorted(found, key=lambda file: str(file.path).casefold()))


def _open(path: Path) -> IO[bytes]:
    if not stat.S_ISREG(path.stat().st_mode):  # Reading a pipe could wait for ever.
        raise ValueError("it is not an ordinary file")
    return path.open("rb")


def _in_folder(top: Path, ignoring: Path | None) -> Iterator[File]:
    skipped = ignoring and ignoring.resolve()
    for folder, folders, names in os.walk(top):
        folders[:] = [
            name
            for name in folders
            if not CLUTTER.fullmatch(name) and Path(folder, name).resolve() != skipped
        ]
        for path in (Path(folder, name) for name in names if not CLUTTER.fullmatch(name)):
            yield File(_tidy(path.relative_to(top).as_posix()), partial(_open, path))


def _in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    for entry in archive.infolist():
        name = entry.filename
        if not entry.flag_bits & IS_UTF_8:  # macOS writes UTF-8, and does not say so.
            name = as_text(name.encode("cp437"), old_encoding="cp437")
        path = _tidy(name.replace("\\", "/").lstrip("/"))
        is_clutter = any(CLUTTER.fullmatch(part) for part in path.parts if part != "..")
        if not (entry.is_dir() or is_clutter):
            yield File(path, partial(archive.open, entry))


def _tidy(path: str) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", path.encode(errors="replace").decode()))


def _opened(file: File, open_zips: ExitStack) -> list[File]:
    """The files in a student's own ZIP. Any other file, or a damaged ZIP, stays as it is."""
    if file.path.suffix.lower() == ".zip":
        with suppress(*UNREADABLE):
            stream: Any = open_zips.enter_context(file.opener())
            archive = open_zips.enter_context(zipfile.ZipFile(stream))
            inner = [each._replace(path=file.path / each.path) for each in _in_zip(archive)]
            return inner or [file]
    return [file]


def _with_students(files: list[File]) -> list[File]:
    register = Register([file.path for file in files if file.is_notebook or file.is_python])
    return [File(file.path, file.opener, *register.owner_of(file.path)) for file in files]


def copy_modules(file: File, files: list[File], scratch: Path) -> None:
    """Put the Python files that lie beside this one where it can import them."""
    for module in modules_beside(file, files):
        with suppress(ValueError, OSError):
            (scratch / module.path.name).write_bytes(module.read())


def modules_beside(file: File, files: list[File]) -> list[File]:
    return [each for each in files if each.is_python and each.path.parent == file.path.parent]
