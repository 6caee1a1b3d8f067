"""Reading text as people save it, and writing files whole or not at all."""

import codecs
import gzip
import io
import os
import shutil
import sys
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import IO

from fasteval._base.errors import InputError

LONGEST_LINE = 1_000_000  # bytes
_BLOCK = 1 << 18
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file, or an Excel workbook whose name should end in .xlsx",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook, which should be saved as .xlsx",
    b"PAR1": "Parquet",
}


class TextFile:
    """A file, or "-" for standard input, as blocks of text with its line ends untouched.

    It may be gzipped, and in UTF-8, UTF-16, UTF-32 or Windows-1252.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        self.fraction_read = 0.0
        self._started: Iterator[str] | None = None

    def __iter__(self) -> Iterator[str]:
        blocks, self._started = self._started or self._text(), None
        return blocks

    def peek(self) -> str:
        """The first block, which the next pass still gets."""
        blocks = iter(self)
        first = next(blocks, "")
        self._started = chain([first], blocks)
        return first

    def _text(self) -> Iterator[str]:
        try:
            yield from _decode(self._blocks())
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise InputError(f"the gzip data is damaged or cut short ({error})") from None

    def blocks_of_lines(self) -> Iterator[list[str]]:
        """Whole lines with their ends, a block at a time."""
        unfinished, count = "", 0
        for block in self:
            lines = io.StringIO(unfinished + block, newline="").readlines()
            # Blocks are shorter than the limit, so only a line begun earlier can pass it.
            if lines and len(lines[0].rstrip("\r\n").encode()) > LONGEST_LINE:
                raise InputError(f"line {count + 1} is over the limit of 1 MB")
            unfinished = lines.pop() if lines and not lines[-1].endswith("\n") else ""
            count += len(lines)
            if lines:
                yield lines
        if unfinished:
            yield [unfinished]

    def read(self, longest: int) -> str:
        blocks, length = [], 0
        for block in self:
            blocks.append(block)
            if (length := length + len(block)) > longest:
                raise InputError(f"the file is over the limit of {longest:,} characters")
        return "".join(blocks)

    def _blocks(self) -> Iterator[bytes]:
        with ExitStack() as stack:
            raw = (
                sys.stdin.buffer
                if self.path == "-"
                else stack.enter_context(Path(self.path).open("rb"))
            )
            size = os.fstat(raw.fileno()).st_size if self.path != "-" and raw.seekable() else 0
            head = raw.read(2)
            stream: io.BufferedIOBase = io.BufferedReader(_Rejoined(head, raw))
            if head == b"\x1f\x8b":
                stream = stack.enter_context(gzip.GzipFile(fileobj=stream))
            while block := stream.read(_BLOCK):
                self.fraction_read = min(raw.tell() / size, 1) if size else 0
                yield block


class _Rejoined(io.RawIOBase):
    """A stream with its first bytes put back, since a pipe cannot be rewound."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._rest = head, rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        block, self._head = self._head or self._rest.read(len(buffer)), b""
        buffer[: len(block)] = block
        return len(block)


def _decode(blocks: Iterator[bytes]) -> Iterator[str]:
    block = next(blocks, b"")
    encoding = _declared_encoding(block)
    decoder, is_settled, line = (
        codecs.getincrementaldecoder(encoding or "utf-8")(),
        bool(encoding),
        1,
    )
    while True:
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeDecodeError as error:
            before = error.object[: error.start]
            if is_settled or not before.isascii():
                line += before.count(b"\n")
                raise InputError(
                    f"line {line} is not valid {encoding or 'utf-8'} text: the file is damaged, "
                    "or mixes encodings; save it as UTF-8"
                ) from None
            # All so far was ASCII, which Windows-1252 reads alike.
            encoding, is_settled = "cp1252", True
            decoder, block = codecs.getincrementaldecoder(encoding)(), bytes(error.object)
            continue
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            raise InputError(f"line {line} holds a NUL byte: this is not a text file")
        is_settled, line = is_settled or not text.isascii(), line + text.count("\n")
        yield text
        if not block:
            return
        block = next(blocks, b"")


def _declared_encoding(head: bytes) -> str | None:
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic) and b"\0" in head:
            raise InputError(f"this is not a text file, but {kind}")
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return encoding
    # UTF-16 without a mark shows itself by a zero in every other byte.
    for encoding, high, low in (
        ("utf-16-le", head[1:64:2], head[:64:2]),
        ("utf-16-be", head[:64:2], head[1:64:2]),
    ):
        if 2 * high.count(0) > len(high) and 0 not in low:
            return encoding
    return None


@contextmanager
def replacing(path: str) -> Iterator[IO[bytes]]:
    """A file that takes the place of `path` only once it is complete. "-" is standard output."""
    if path == "-":
        yield sys.stdout.buffer
        return
    if Path(path).exists() and not Path(path).is_file():  # a pipe or device has nothing to lose
        with Path(path).open("wb") as device:
            yield device
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name[:50]}.{os.urandom(4).hex()}.part")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename in (None, str(draft)):
            error.filename = path
        raise
    finally:
        draft.unlink(missing_ok=True)
