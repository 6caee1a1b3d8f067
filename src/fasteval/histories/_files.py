"""The hands in files, folders and zips, as text."""

import logging
import os
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path
from stat import S_ISDIR, S_ISREG

from fasteval._base.errors import InputError
from fasteval._base.messages import bad_file
from fasteval._base.types import FilePath, Progress
from fasteval._io.text import TextFile, check_encoding
from fasteval.histories._formats import splitter_for
from fasteval.histories._terms import FAULT, HandText

_MOST_SWELLING = 100  # times a zip's own size. Real histories swell about 15 times
_SMALL_ZIP = 50_000_000  # bytes, to which any zip may swell
_TEXT_ENDINGS = (".txt", ".xml", ".csv", ".log", ".phh", ".phhs", ".gz")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError)
_PARTYPOKER = re.compile(rb"(?i)\*{5} +Hand +History")
_LOG = logging.getLogger("fasteval.histories")


class _HistoryFile(TextFile):
    def _blocks(self) -> Iterator[bytes]:
        """PartyPoker's client writes NUL bytes between its hands."""
        is_theirs = False
        for block in super()._blocks():
            is_theirs = is_theirs or (b"\0" in block and bool(_PARTYPOKER.search(block)))
            yield block.replace(b"\0", b" ") if is_theirs else block


class HandFiles:
    """A file that fails gives one FAULT, and the others are still read."""

    def __init__(
        self, paths: FilePath | Iterable[FilePath], encoding: str | None, progress: Progress | None
    ) -> None:
        check_encoding(encoding)
        listed = [paths] if isinstance(paths, str | os.PathLike) else paths
        self._paths = [os.fspath(path) for path in listed]
        self._encoding = encoding
        self._progress = progress
        self._passed_over: list[str] = []

    def check_all_exist(self) -> None:
        for path in self._paths:
            if path != "-":
                os.stat(path)  # noqa: PTH116, since a Path takes "" for this folder

    def __iter__(self) -> Iterator[HandText]:
        seen: set[str] = set()
        files = [file for path in self._paths for file in _files_in(path, seen)]
        sizes = [1 + _size(file) for file in files]
        named, whole, done = set(self._paths), sum(sizes), 0
        for path, size in zip(files, sizes, strict=True):
            for hand, fraction in self._hands_in(path, path in named):
                yield hand
                if self._progress:
                    self._progress((done + fraction * size) / whole)
            done += size
        if self._progress:
            self._progress(1.0)
        if names := self._passed_over:
            _LOG.warning(
                "passed over what holds no hands in a known format: %s%s",
                ", ".join(names[:3]),
                f" and {len(names) - 3:,} more" if names[3:] else "",
            )

    def _hands_in(self, path: str, is_named: bool) -> Iterator[tuple[HandText, float]]:
        """Each with the fraction of the file that has been read."""
        try:
            if _is_zip(path):
                yield from self._hands_in_zip(path)
            else:
                file = _HistoryFile(path, self._encoding)
                yield from ((hand, file.fraction_read) for hand in self._split(file, is_named))
        except (InputError, OSError, *_ZIP_ERRORS) as error:
            yield _fault(path, error), 1

    def _hands_in_zip(self, path: str) -> Iterator[tuple[HandText, float]]:
        with zipfile.ZipFile(path) as archive:
            members = sorted(archive.infolist(), key=lambda member: member.filename)
            swollen = max(1, sum(member.file_size for member in members))
            if swollen > max(_SMALL_ZIP, _MOST_SWELLING * Path(path).stat().st_size):
                raise bad_file(
                    f"the zip swells to {swollen / 1e6:,.0f} MB, over the limit of "
                    f"{_MOST_SWELLING} times its size; if you trust it, unpack it first"
                )
            done = 0
            for member in members:
                name = f"{path}/{member.filename}"
                if member.filename.endswith("/") or _is_hidden(member.filename):
                    continue
                try:
                    _check_member(member)
                    with archive.open(member) as opened:
                        file = _HistoryFile(name, self._encoding, opened)
                        for hand in self._split(file, is_named=False):
                            yield hand, (done + opened.tell()) / swollen
                except (InputError, OSError, *_ZIP_ERRORS) as error:
                    yield _fault(name, error), done / swollen
                done += member.file_size

    def _split(self, file: TextFile, is_named: bool) -> Iterator[HandText]:
        """Folders also hold pictures, notes and tournaments' summaries."""
        try:
            split_hands = splitter_for(file)
        except InputError:
            if is_named or file.path.lower().endswith(_TEXT_ENDINGS):
                raise
            split_hands = None
        if split_hands:
            yield from split_hands(file)
        elif is_named:
            raise bad_file("this is neither PHH nor the hand history of a known site")
        else:
            self._passed_over.append(file.path)


def _files_in(path: str, seen: set[str]) -> Iterator[str]:
    """Each only once, however many links lead to it."""
    if (real := os.path.realpath(path)) in seen:
        return
    seen.add(real)
    try:
        entries = None if path in ("", "-") else sorted(os.scandir(path), key=attrgetter("name"))
    except OSError:  # it is no folder, or reading it will say what is wrong
        entries = None
    if entries is None:
        yield path
    for entry in entries or ():
        if not _is_hidden(entry.name) and not _is_pipe_or_device(entry):
            yield from _files_in(entry.path, seen)


def _is_pipe_or_device(entry: os.DirEntry[str]) -> bool:
    try:
        return not (S_ISREG(mode := entry.stat().st_mode) or S_ISDIR(mode))
    except OSError:
        return False


def _size(path: str) -> int:
    try:
        return Path(path).stat().st_size
    except OSError:
        return 0


def _is_hidden(path: str) -> bool:
    return Path(path).name.startswith(".")


def _is_zip(path: str) -> bool:
    if path == "-" or not Path(path).is_file():  # a pipe can be read only once
        return False
    with Path(path).open("rb") as file:
        return file.read(4) in (b"PK\x03\x04", b"PK\x05\x06")


def _check_member(member: zipfile.ZipInfo) -> None:
    if member.flag_bits & 1:
        raise bad_file("it needs a password; unpack it first")
    if member.filename.lower().endswith((".zip", ".gz")):
        raise bad_file("an archive inside a zip is not opened; unpack it first")
    # Python unpacks the other methods without any bound.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise bad_file("it is packed by an unusual method; unpack it first")


def _fault(path: str, error: Exception) -> HandText:
    cause = f"the zip is damaged ({error})" if isinstance(error, _ZIP_ERRORS) else str(error)
    return HandText(path, FAULT, 1, getattr(error, "strerror", None) or cause)
