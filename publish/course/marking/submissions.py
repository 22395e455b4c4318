"""Who handed in what, in a plain folder or in a download from Moodle or Canvas."""

import hashlib
import re
import shutil
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

# Each system puts the student in front of the file's own name. Moodle's folders have no such name.
MOODLE = re.compile(r"(?P<student>.+?)_assignsubmission_[a-z]+_?(?P<name>.*)")
CANVAS = re.compile(
    r"(?P<student>(LATE_)?anon_[^\W_]+|\w+?_\d+)_(\d+_|(?=(text|link)\.html$))(?P<name>.+)"
)
RESUBMITTED = re.compile(r"-\d+(?=\.\w+$)")  # Canvas calls a second helpers.py helpers-1.py
CLUTTER = shutil.ignore_patterns(
    ".*", "__MACOSX", "__pycache__", "site-packages", "Thumbs.db", "desktop.ini"
)
LARGEST_ZIP, DEEPEST_ZIP = 2**31, 3  # bytes once unpacked; zips within zips

IsWork = Callable[[Path], bool]


class Unmarkable(ValueError):
    """A submission that needs a person's eye. The message goes in its row of the table."""


@dataclass(frozen=True)
class Submission:
    """One row of the table: a piece of work, or a student who handed in none that can be found."""

    name: str  # its path in the download
    work: Path | None
    own: list[Path]  # all the files and folders of this student
    shared: list[Path]  # beside a loose notebook, and nobody's in particular
    versions: int  # how many pieces of work this student handed in

    def files(self) -> list[Path]:
        return [path for entry in self.own for path in _files(entry)]

    def require_work(self, kind: str) -> Path:
        if not self.files():
            raise Unmarkable("is empty")
        if not self.work:
            names = ", ".join(path.name for path in self.files()[:5])
            raise Unmarkable(f"holds no {kind} that can be opened, only: {names}")
        return self.work

    def fingerprint(self, questions: str) -> str:
        digest = hashlib.sha256(questions.encode())
        for path in self.files():
            digest.update(path.read_bytes())
        return f"#{digest.hexdigest()[:12]}"  # the sign keeps the likes of 12e34 text

    @contextmanager
    def desk(self) -> Iterator[Path]:
        """A fresh copy of the files, under the student's own names. Yields the work's folder."""
        with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            desk = folder = Path(scratch)
            for entry in self.shared + self.own:
                labelled = _label(entry)
                name = labelled["name"] if labelled else entry.name
                for path in _files(entry):
                    copy = desk / name / path.relative_to(entry)
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, copy)
                    folder = copy.parent if path == self.work else folder
                plain = desk / RESUBMITTED.sub("", name)
                if labelled and entry.is_file() and not plain.exists():
                    shutil.copyfile(entry, plain)
            yield folder


def is_text_with(path: Path, word: str) -> bool:
    """Whether JSON names this word. Browsers and mail programs may have changed its suffix."""
    return (
        path.suffix.lower() in (".json", ".txt", "") and f'"{word}"'.encode() in path.read_bytes()
    )


@contextmanager
def unpacked(download: Path, is_work: IsWork) -> Iterator[list[Submission]]:
    """The submissions in a folder or a zip, which is left as it was."""
    with TemporaryDirectory() as scratch:
        root = Path(scratch, "download")
        if download.is_dir():
            shutil.copytree(
                download,
                root,
                ignore=CLUTTER,
                copy_function=shutil.copyfile,
                ignore_dangling_symlinks=True,
            )
        elif not _unzip(download, root):
            raise ValueError(f"{download} is neither a folder nor a zip that can be opened")
        _open_zips(root, is_work, DEEPEST_ZIP)
        top = root
        while len(entries := _entries(top)) == 1 and _is_wrapper(entries[0]):
            top = entries[0]
        if not entries:
            raise ValueError(f"{download} holds no submissions")
        yield list(_sort_out(top, root, is_work))


def _sort_out(pile: Path, root: Path, is_work: IsWork) -> Iterator[Submission]:
    """The submissions in a folder that several students share."""
    students: dict[object, list[Path]] = defaultdict(list)
    for entry in _entries(pile):
        students[labelled["student"] if (labelled := _label(entry)) else entry].append(entry)
    works = {
        student: [path for entry in own for path in _files(entry) if is_work(path)]
        for student, own in students.items()
    }
    loose = [student for student in students if isinstance(student, Path) and not works[student]]
    for student, own in students.items():
        found = works[student]
        if isinstance(student, Path) and student.is_dir() and _may_be_shared(student, found):
            yield from _sort_out(student, root, is_work)
            continue
        shared = loose if found == [student] else []
        for work in found:
            yield Submission(work.relative_to(root).as_posix(), work, own, shared, len(found))
        if not found:
            yield Submission(own[0].relative_to(root).as_posix(), None, own, shared, 0)


def _is_wrapper(lone: Path) -> bool:
    return lone.is_dir() and not MOODLE.fullmatch(lone.name)


def _may_be_shared(folder: Path, works: list[Path]) -> bool:
    """In doubt it is, since a row too many does less harm than a student with none."""
    if works:
        return len(works) > 1 or works[0].parent != folder or bool(_label(works[0]))
    return any(entry.is_dir() or _label(entry) for entry in _entries(folder))


def _label(entry: Path) -> re.Match[str] | None:
    was_file = entry.is_file() or entry.suffix.lower() == ".zip"  # Canvas makes no folders
    return MOODLE.fullmatch(entry.name) or (CANVAS.fullmatch(entry.name) if was_file else None)


def _entries(folder: Path) -> list[Path]:
    names = [path.name for path in folder.iterdir()]
    return [folder / name for name in sorted(set(names) - CLUTTER(folder, names))]


def _files(entry: Path) -> list[Path]:
    return [path for e in _entries(entry) for path in _files(e)] if entry.is_dir() else [entry]


def _open_zips(folder: Path, is_work: IsWork, depth: int) -> None:
    """Turn each zip that holds work into a folder of its name. Any other may be her data."""
    for path in _files(folder):
        if depth and path.suffix.lower() == ".zip":
            with TemporaryDirectory() as scratch:
                if _unzip(path, inside := Path(scratch, "inside")):
                    _open_zips(inside, is_work, depth - 1)
                    if any(map(is_work, _files(inside))):
                        path.unlink()
                        shutil.move(inside, path)


def _unzip(path: Path, folder: Path) -> bool:
    # A password or an unknown compression is a RuntimeError.
    damaged = zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError
    with suppress(*damaged), zipfile.ZipFile(path) as archive:
        if sum(member.file_size for member in archive.infolist()) <= LARGEST_ZIP:
            folder.mkdir()
            for member in archive.infolist():
                member.filename = member.filename.replace("\\", "/")  # as PowerShell writes them
                archive.extract(member, folder)
            return True
    return False
