"""Versioned files of plain arrays. Each is a NumPy archive, with a header in JSON."""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_file
from fasteval._base.types import Array, FilePath
from fasteval._io.text import replacing


class ArrayFormat(NamedTuple):
    kind: str
    version: int

    def save(self, path: FilePath, header: Mapping[str, Any], arrays: Mapping[str, Array]) -> None:
        """The target is replaced only once it is complete."""
        text = json.dumps({"kind": self.kind, "version": self.version, **header})
        named: dict[str, Any] = {"header": np.frombuffer(text.encode(), np.uint8), **arrays}
        with replacing(os.fspath(path)) as file:
            np.savez(file, **named)

    @contextmanager
    def loading(self, path: FilePath) -> Iterator[tuple[dict[str, Any], dict[str, Array]]]:
        """Gives the header and the arrays. A failure to use them also counts as damage."""
        name = quote(os.fspath(path), 200)
        with Path(path).open("rb") as file:
            try:
                with zipfile.ZipFile(file) as archive:
                    header = json.loads(_read(archive, "header.npy").tobytes())
                    self._check(header, name)
                    arrays = {entry[:-4]: _read(archive, entry) for entry in archive.namelist()}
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


def _read(archive: zipfile.ZipFile, entry: str) -> Array:
    """It takes no more memory than its bytes, whatever it claims, and their checksum is checked."""
    if archive.getinfo(entry).compress_type != zipfile.ZIP_STORED:
        raise ValueError("a compressed array could be of any size")
    with archive.open(entry) as file:
        np.lib.format.read_magic(file)
        shape, is_by_column, dtype = np.lib.format.read_array_header_1_0(file)
        array: Array = np.frombuffer(file.read(), dtype)
    return array.reshape(shape, order="F" if is_by_column else "C")
