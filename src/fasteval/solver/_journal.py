"""The finished boards of a report, kept on disk until the report is complete.

The file is JSON Lines: the settings, and then a row for each board.
"""

import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from fasteval._base.errors import quote
from fasteval._base.messages import bad_file
from fasteval._io.json import json_text
from fasteval._io.text import replacing

_MARK = {"fasteval_report": 1}  # with the version of the rows


class Journal:
    def __init__(self, path: str, settings: dict[str, Any]) -> None:
        """Reads what an earlier run left in `rows`, by board, or else starts the file."""
        self._path = Path(path)
        self.rows: dict[str, dict[str, Any]] = {}
        header = _MARK | settings
        if self._path.exists():
            self._read(_object_in(json_text(header).encode()))
        # Written afresh, so that no row is ever added to the end of a torn one.
        with replacing(path) as file:
            file.writelines(map(_line, [header, *self.rows.values()]))

    def add(self, row: dict[str, Any]) -> None:
        with self._path.open("ab") as file:
            file.write(_line(row))
            file.flush()
            os.fsync(file.fileno())

    def remove(self) -> None:
        self._path.unlink(missing_ok=True)

    def _read(self, wanted: dict[str, Any]) -> None:
        header, *rows = map(_object_in, self._path.read_bytes().split(b"\n"))
        name = quote(str(self._path), 200)
        if not _MARK.items() <= header.items():
            raise bad_file(f"{name} is in the way, and is no unfinished report; move or delete it")
        self.rows = {row["board"]: row for row in rows if "board" in row}
        changed = [key for key, value in wanted.items() if header.get(key) != value]
        if changed and self.rows:
            raise bad_file(
                f"{name} holds boards that were solved with other settings ({', '.join(changed)}); "
                "go on with those settings, name another output, or delete it to start again"
            )


def _line(value: dict[str, Any]) -> bytes:
    return f"{json_text(value)}\n".encode()


def _object_in(line: bytes) -> dict[str, Any]:
    """Empty for a torn line."""
    with suppress(ValueError):
        if isinstance(found := json.loads(line), dict):
            return found
    return {}
