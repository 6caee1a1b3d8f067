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
from itertools import chain, pairwise
from pathlib import Path
from typing import IO

from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument, bad_file

LONGEST_LINE = 1_000_000  # bytes
_BLOCK = 1 << 18
_NAME_IT = "name its encoding with --encoding (encoding= in Python)"
_NOT_TEXT = {
    b"PK\x03\x04": "a zip file, or an Excel workbook whose name should end in .xlsx",
    b"\xd0\xcf\x11\xe0": "an old Excel workbook, which should be saved as .xlsx",
    b"PAR1": "Parquet",
}


class TextFile:
    """A file, or "-" for standard input, as blocks of text with its line ends untouched.

    It may be gzipped. Without an encoding, chardet chooses one. Given a stream that is already
    open, the path is only its name.
    """

    def __init__(
        self, path: str, encoding: str | None = None, opened: IO[bytes] | None = None
    ) -> None:
        self.path, self._encoding = path, encoding
        self._opened = sys.stdin.buffer if path == "-" else opened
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
            yield from _decode(self._blocks(), self._encoding)
        except (gzip.BadGzipFile, zlib.error, EOFError) as error:
            raise bad_file(f"the gzip data is damaged or cut short ({error})") from None

    def blocks_of_lines(self) -> Iterator[list[str]]:
        """Whole lines with their ends, a block at a time."""
        unfinished, count = "", 0
        for block in self:
            lines = io.StringIO(unfinished + block, newline="").readlines()
            # Blocks are shorter than the limit, so only a line begun earlier can pass it.
            if lines and len(lines[0].rstrip("\r\n").encode()) > LONGEST_LINE:
                raise bad_file(f"line {count + 1} is over the limit of 1 MB")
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
                raise bad_file(f"the file is over the limit of {longest:,} characters")
        return "".join(blocks)

    def _blocks(self) -> Iterator[bytes]:
        with ExitStack() as stack:
            raw = self._opened or stack.enter_context(Path(self.path).open("rb"))
            size = os.fstat(raw.fileno()).st_size if not self._opened and raw.seekable() else 0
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


def check_encoding(encoding: str | None) -> None:
    if encoding is None:
        return
    if not isinstance(encoding, str):
        raise TypeError(f"encoding must be a name like 'cp1251', not {type(encoding).__name__}")
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        cause = f"there is no text encoding {quote(encoding)}; they have names like utf-8 or cp1251"
        raise bad_argument("encoding", cause) from None


def _decode(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """Plain ASCII says nothing of the encoding, which the first other block decides."""
    decoder, line = codecs.getincrementaldecoder(encoding or "ascii")(), 1
    for number, (block, following) in enumerate(pairwise(chain(blocks, [b"", b""]))):
        if number == 0:
            _refuse_other_formats(block)
        if encoding is None and (not block.isascii() or (number == 0 and b"\0" in block)):
            encoding = _encoding_of(block + following[:64])  # so that no letter is cut in two
            decoder = codecs.getincrementaldecoder(encoding)()
        try:
            text = decoder.decode(block, final=not block)
        except UnicodeError as error:
            line += block.count(b"\n", 0, getattr(error, "start", 0))
            raise bad_file(
                f"line {line} is not valid {encoding} text: the file is damaged or mixes "
                f"encodings, or else {_NAME_IT}"
            ) from None
        if "\0" in text:
            line += text.count("\n", 0, text.index("\0"))
            raise bad_file(f"line {line} holds a NUL byte: this is not a text file")
        line += text.count("\n")
        yield text if number else text.removeprefix("\N{BYTE ORDER MARK}")


def _encoding_of(sample: bytes) -> str:
    import chardet  # which is slow to load, and which plain ASCII does not need

    # Among the code pages of every era, one accent or euro sign often passes for DOS.
    found = chardet.detect(
        sample, max_bytes=len(sample), encoding_era=chardet.EncodingEra.MODERN_WEB
    )
    encoding: str | None = found["encoding"]
    if encoding is None:
        raise bad_file(f"this is not a text file, or else {_NAME_IT}")
    return encoding


def _refuse_other_formats(head: bytes) -> None:
    for magic, kind in _NOT_TEXT.items():
        if head.startswith(magic) and b"\0" in head:
            raise bad_file(f"this is not a text file, but {kind}")


def check_target(path: str) -> None:
    """Fail now where `replacing` would fail after long work."""
    target = Path(path)
    if path == "-" or (target.exists() and not target.is_file() and not target.is_dir()):
        return
    folder = target.resolve().parent
    if target.is_dir() or not folder.is_dir():
        raise bad_file(f"{quote(path, 200)} is not a file in a folder that exists")
    if not os.access(folder, os.W_OK | os.X_OK):
        raise bad_file(f"{quote(path, 200)} is in a folder that cannot be written to")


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
