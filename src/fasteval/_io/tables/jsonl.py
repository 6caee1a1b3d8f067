"""JSON Lines: one object on each line."""

import json
from collections.abc import Iterator
from decimal import Decimal
from typing import IO, Any

from fasteval._base.errors import quote
from fasteval._base.messages import bad_file
from fasteval._io.json import json_text
from fasteval._io.tables.columns import TEXT, ResultColumn, as_list, cells_of, number_texts
from fasteval._io.tables.rows import MOST_CELLS, FileRows, cell_kind, inferred_schema
from fasteval._io.text import TextFile

_MOST_KEYS = 1000
_MOST_NESTING = 100


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(row := dict(pairs)) < len(pairs):
        raise ValueError("a key appears twice")
    "".join(row).encode()  # fails on half a surrogate pair, which no column name can hold
    return row


_DECODER = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=_without_repeats)


def _read_object(line: str) -> dict[str, Any] | str:
    """The object, or the reason why the line is none."""
    try:
        row = _DECODER.decode(line)
        if line.count("[") + line.count("{") > _MOST_NESTING:
            json_text(row)  # fails now if it is too deep to write
    except (ValueError, ArithmeticError, RecursionError) as error:
        return f"not JSON ({getattr(error, 'msg', error)}): {quote(line, 200)}"
    return row if isinstance(row, dict) else f"{quote(line, 200)} is not a JSON object"


class JsonLinesReader:
    """Reads the file twice, as any row may bring a new key and the output needs them all first."""

    unit = "line"

    def __init__(self, file: TextFile) -> None:
        self._file = file
        self._types: dict[str, set[str]] = {}
        first_fault = ""
        for lines in self._blocks():
            for number, line in lines:
                if isinstance(row := _read_object(line), str):
                    first_fault = first_fault or f"line {number}: {row}"
                    continue
                for key, cell in row.items():
                    self._types.setdefault(key, set()).add(cell_kind(cell))
                if len(self._types) > _MOST_KEYS:
                    raise bad_file(f"line {number}: there are over {_MOST_KEYS:,} different keys")
        if not self._types:
            raise bad_file(
                f"{first_fault or 'the file is empty'}; JSON Lines has an object on each line"
            )
        self.names = list(self._types)

    def _blocks(self) -> Iterator[list[tuple[int, str]]]:
        count = 0
        for lines in self._file.blocks_of_lines():
            numbered = enumerate(map(str.strip, lines), start=count + 1)
            yield [(number, line) for number, line in numbered if line]
            count += len(lines)

    def arrow_schema(self) -> Any:
        return inferred_schema(self._types)

    def __iter__(self) -> Iterator[FileRows]:
        most = MOST_CELLS // len(self.names)
        for block in self._blocks():
            for start in range(0, len(block), most):
                numbers, lines = zip(*block[start : start + most], strict=True)
                read = list(map(_read_object, lines))
                faults = {at: row for at, row in enumerate(read) if isinstance(row, str)}
                rows = [{} if isinstance(row, str) else row for row in read]
                columns = [[row.get(name) for row in rows] for name in self.names]
                objects = [line if row else "{}" for line, row in zip(lines, rows, strict=True)]
                yield FileRows(columns, numbers, self._file.fraction_read, faults, objects)


class JsonLinesWriter:
    def __init__(self, file: IO[bytes], names: list[str]) -> None:
        self._file, self._keys = file, [json_text(name) + ": " for name in names]

    def write(self, batch: FileRows, added: list[ResultColumn]) -> None:
        own = [] if batch.objects else [list(map(json_text, as_list(c))) for c in batch.columns]
        new = [
            list(map(json_text, cells_of(c))) if c.kind == TEXT else number_texts(c, "null")
            for c in added
        ]
        keys = self._keys[-len(own + new) :]
        pairs = [[key + text for text in texts] for key, texts in zip(keys, own + new, strict=True)]
        # An object that came as JSON keeps its own text, and only gains keys.
        objects = batch.objects or ["{}"] * len(batch.numbers)
        openings = ("{" if text == "{}" else text[:-1] + ", " for text in objects)
        lines = (
            f"{opening}{', '.join(row)}}}\n" for opening, *row in zip(openings, *pairs, strict=True)
        )
        self._file.write("".join(lines).encode(errors="backslashreplace"))
