"""Sort the files of a Canvas zip, a Moodle zip or a folder by student.

Nothing is ever unpacked by its path: a file is read into memory, and saved under a plain name.
"""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from helpers.classroom.files import is_clutter, one_line, safe_name
from helpers.classroom.limits import DOWNLOAD, DOWNLOAD_ENTRIES, MB, STUDENT_FILES

MOODLE = re.compile(r"(?P<prefix>(?P<name>.*)_(?P<id>\d+)_assignsubmission_)[a-z]+_?(?P<file>.*)")
CANVAS = re.compile(
    r"(?P<prefix>(?P<name>.*?)_(?P<late>LATE_)?(?P<id>\d+)_(?:(?P<upload>\d+)_|(?=\w+\.html$)))"
    r"(?P<file>.+)"
)
ANONYMOUS = re.compile(
    r"(?P<prefix>(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^_]+)_(?:(?P<upload>\d+)_)?)(?P<file>.+)"
)


@dataclass
class Entry:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]


@dataclass
class Sender:
    """Whose a file is, as far as its name tells."""

    name: str
    system: str = ""  # "canvas", "moodle", or "" for a plain folder
    id: str = ""
    late: bool = False
    return_as: str = ""  # the name under which that system takes a feedback page


@dataclass
class Bundle:
    """All that one student handed in: (upload number, file name, entry) for each file."""

    sender: Sender
    entries: list[tuple[int, str, Entry]] = field(default_factory=list)

    @property
    def size(self) -> int:
        return sum(entry.size for _, _, entry in self.entries)

    def read(self) -> tuple[dict[str, bytes], list[str]]:
        """The files, latest upload first, and what is wrong with those that cannot be read."""
        if self.size > STUDENT_FILES:
            return {}, [f"the files come to more than the limit of {STUDENT_FILES // MB} MB"]
        files: dict[str, bytes] = {}
        problems = []
        for _, name, entry in sorted(self.entries, key=lambda item: -item[0]):
            name = safe_name(name)
            while name.casefold() in map(str.casefold, files):
                name = f"other {name}"
            try:
                files[name] = entry.read()
            except Exception as error:  # each kind of damage to a zip raises its own error
                problems.append(f"{name} could not be unpacked ({error})")
        return files, problems


def read_file(path: Path) -> bytes:
    if path.is_symlink() or not path.is_file():
        raise OSError("it is a link, not a file")
    return path.read_bytes()


def zip_entry(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> Entry:
    def read() -> bytes:
        with archive.open(info) as file:
            return file.read(info.file_size + 1)  # never more than the size that it declared

    name = info.filename
    with suppress(UnicodeError):  # macOS writes UTF-8 names without saying so
        name = name.encode("cp437").decode()
    return Entry(tuple(p for p in re.split(r"[\\/]", name) if p != "."), info.file_size, read)


@contextmanager
def entries_of(source: Path) -> Iterator[list[Entry]]:
    if source.is_dir():
        paths = [path for path in sorted(source.rglob("*")) if path.is_symlink() or path.is_file()]
        yield [
            Entry(path.relative_to(source).parts, path.lstat().st_size, partial(read_file, path))
            for path in paths
        ]
        return
    if not source.exists():
        raise ValueError(f"There is no file or folder {source}.")
    try:
        archive = zipfile.ZipFile(source)
    except zipfile.BadZipFile as error:
        raise ValueError(
            f"{source} is not a whole zip file. Download it again, or give a folder of notebooks."
        ) from error
    with archive:
        yield [zip_entry(archive, info) for info in archive.infolist() if not info.is_dir()]


def identify(
    parts: tuple[str, ...], wrapped: bool, canvas: bool = True
) -> tuple[Sender, int, str] | None:
    """A file's sender, upload number and own name."""
    if ".." in parts or "" in parts:
        return None
    for depth, part in enumerate(parts):
        if found := MOODLE.fullmatch(part):
            page = f"{safe_name(found['prefix'])}file/feedback.html"
            sender = Sender(f"{found['name']}_{found['id']}", "moodle", found["id"], return_as=page)
            return sender, 0, parts[-1] if parts[depth + 1 :] else found["file"]
    top, *inside = parts[1:] if wrapped else parts
    if canvas and not inside and (found := ANONYMOUS.fullmatch(top) or CANVAS.fullmatch(top)):
        page = safe_name(f"{found['prefix']}feedback.html")
        name, late = f"{found['name']}_{found['id']}", bool(found["late"])
        sender = Sender(name, "canvas", found["id"], late, page)
        return sender, int(found["upload"] or 0), found["file"]
    if inside:
        return Sender(top), 0, inside[-1]
    if found := re.fullmatch(r"(.+?)(?: \((\d+)\))?\.ipynb(?:\.\w+)?", top, re.IGNORECASE):
        return Sender(found[1]), int(found[2] or 0), top
    return None


def is_wrapped(entries: list[Entry]) -> bool:
    """Whether a zip holds the class's work inside one folder."""
    paths = [entry.parts for entry in entries]
    if len({parts[0] for parts in paths}) != 1 or min(map(len, paths)) < 2:
        return False
    found = filter(None, (identify(parts, wrapped=True) for parts in paths))
    senders = {(sender.system, sender.name) for sender, _, _ in found}
    return len(senders) > 1 or any(system for system, _ in senders)


def may_be_canvas(entries: list[Entry], wrapped: bool) -> bool:
    """A plain name such as student01_2025_1_hw.ipynb has Canvas's form, but shares its "id"."""
    found = filter(None, (identify(entry.parts, wrapped) for entry in entries))
    people = {(sender.id, sender.name) for sender, _, _ in found if sender.system == "canvas"}
    return len(people) == len({id for id, _ in people})


@contextmanager
def open_download(source: Path) -> Iterator[list[Bundle]]:
    with entries_of(source) as everything:
        entries = [entry for entry in everything if not is_clutter(entry.parts)]
        if len(entries) > DOWNLOAD_ENTRIES:
            raise ValueError(f"{source} holds over {DOWNLOAD_ENTRIES:,} files. Grade it in parts.")
        wrapped = source.is_file() and is_wrapped(entries)
        canvas = may_be_canvas(entries, wrapped)
        bundles: dict[tuple[str, str], Bundle] = {}
        for entry in entries:
            found = identify(entry.parts, wrapped, canvas)
            if found is None:
                print(f"Left out, as it names no student: {one_line('/'.join(entry.parts))}")
                continue
            sender, upload, name = found
            sender.name = one_line(sender.name)
            bundle = bundles.setdefault((sender.system, sender.id or sender.name), Bundle(sender))
            bundle.sender.late |= sender.late
            bundle.entries.append((upload, name, entry))
        if not bundles:
            raise ValueError(
                f"{source} holds no submissions. Give a Canvas zip, a Moodle zip, or a folder of "
                "STUDENT.ipynb files or STUDENT folders."
            )
        if sum(b.size for b in bundles.values() if b.size <= STUDENT_FILES) > DOWNLOAD:
            raise ValueError(f"{source} unpacks to over {DOWNLOAD // MB} MB. Grade it in parts.")
        yield list(bundles.values())
