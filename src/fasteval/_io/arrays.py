"""Versioned files of plain arrays. Each is a NumPy archive, with a header in JSON."""

import json
import mmap
import os
import struct
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_file
from fasteval._base.types import Array, FilePath
from fasteval._io.text import replacing

_ALIGNMENT = 64  # of an array within its entry, by NumPy's format; and so of a large entry
_LARGE = 4096
_ENTRY_HEADER = struct.Struct("<26xHH")  # it ends with the lengths of the name and the extra fields
_FIELD_HEADER = struct.Struct("<HH")  # an extra field's kind and length
_PADDING_FIELD = 0xD935
_ZIP64_FIELD_SIZE = 20


class ArrayFormat(NamedTuple):
    kind: str
    version: int

    def save(self, path: FilePath, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        """The target is replaced only once it is complete."""
        text = json.dumps({"kind": self.kind, "version": self.version, **header})
        named = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
        with replacing(os.fspath(path)) as file, zipfile.ZipFile(file, "w") as archive:
            for name, array in named.items():
                _write(archive, f"{name}.npy", array)

    @contextmanager
    def loading(
        self, path: FilePath, is_mapped: bool = False
    ) -> Iterator[tuple[dict[str, Any], dict[str, Array]]]:
        """Gives the header and the arrays. A failure to use them also counts as damage."""
        name = quote(os.fspath(path), 200)
        with Path(path).open("rb") as file:
            try:
                # First, since on Windows mapping a file rewinds it behind its buffer's back.
                mapped = _map(file) if is_mapped else None
                with zipfile.ZipFile(file) as archive:
                    header = json.loads(_read(archive, "header.npy").tobytes())
                    self._check(header, name)
                    arrays = {
                        entry[:-4]: _read(archive, entry, mapped) for entry in archive.namelist()
                    }
                yield header, arrays
            except _OtherFormat as error:
                raise bad_file(error.cause) from None
            except MemoryError:
                raise
            except Exception as error:  # damage can make these readers raise almost anything
                raise bad_file(
                    f"{name} is not a saved {self.kind}, or is damaged or cut"
                ) from error

    def _check(self, header: dict[str, Any], name: str) -> None:
        if header["kind"] != self.kind:
            raise _OtherFormat(f"{name} holds {quote(header['kind'])}, not a saved {self.kind}")
        if header["version"] > self.version:
            raise _OtherFormat(f"{name} was saved by a later fasteval: upgrade to read it")


class _OtherFormat(InputError):
    pass


def _write(archive: zipfile.ZipFile, entry: str, array: Array) -> None:
    """As `np.savez` would, but a large array is aligned, so that it can be memory-mapped."""
    info = zipfile.ZipInfo(entry)
    if array.nbytes >= _LARGE:
        fields = _FIELD_HEADER.size + _ZIP64_FIELD_SIZE
        padding = -(archive.start_dir + _ENTRY_HEADER.size + len(entry) + fields) % _ALIGNMENT
        info.extra = _FIELD_HEADER.pack(_PADDING_FIELD, padding) + bytes(padding)
    with archive.open(info, "w", force_zip64=True) as file:
        np.lib.format.write_array(file, array, allow_pickle=False)


def _map(file: IO[bytes]) -> memoryview:
    return memoryview(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _stored_bytes(mapped: memoryview, info: zipfile.ZipInfo) -> memoryview:
    lengths = _ENTRY_HEADER.unpack_from(mapped, info.header_offset)
    stored = mapped[info.header_offset + _ENTRY_HEADER.size + sum(lengths) :][: info.file_size]
    if zlib.crc32(stored) != info.CRC:
        raise ValueError("an array does not match its checksum")
    return stored


def _read(archive: zipfile.ZipFile, entry: str, mapped: memoryview | None = None) -> Array:
    """It takes no more memory than its bytes, whatever it claims, and their checksum is checked."""
    if (info := archive.getinfo(entry)).compress_type != zipfile.ZIP_STORED:
        raise ValueError("a compressed array could be of any size")
    with archive.open(entry) as file:
        np.lib.format.read_magic(file)
        shape, is_by_column, dtype = np.lib.format.read_array_header_1_0(file)
        items = file.read() if mapped is None else _stored_bytes(mapped, info)[file.tell() :]
    array: Array = np.frombuffer(items, dtype)
    return array.reshape(shape, order="F" if is_by_column else "C")
