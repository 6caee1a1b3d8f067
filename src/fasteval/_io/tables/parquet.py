"""Parquet, through PyArrow."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from fasteval._base.imports import require
from fasteval._base.messages import bad_file
from fasteval._io.tables.columns import ColumnType, ResultColumn, arrow_array, with_fields
from fasteval._io.tables.rows import FileRows, valid_text

_MOST_ROWS = 1 << 16  # in one batch
_MOST_BYTES = 1 << 23  # in one batch, and about as many in a row group of the output


@contextmanager
def _reading() -> Iterator[None]:
    try:
        yield
    except (require("pyarrow", "arrow").ArrowException, OSError, UnicodeDecodeError) as error:
        raise bad_file(f"this is not a whole Parquet file ({str(error).strip()})") from None


class ParquetReader:
    unit = "row"

    def __init__(self, path: str) -> None:
        parquet = require("pyarrow.parquet", "arrow")
        Path(path).open("rb").close()  # for the usual message if it cannot be opened
        with _reading():
            source = require("pyarrow", "arrow").OSFile(path)
            self._file = parquet.ParquetFile(source, buffer_size=1 << 20, pre_buffer=False)
            self.names: list[str] = self._file.schema_arrow.names

    def arrow_schema(self) -> Any:
        return self._file.schema_arrow

    def __iter__(self) -> Iterator[FileRows]:
        about, done = self._file.metadata, 0
        size = sum(about.row_group(at).total_byte_size for at in range(about.num_row_groups))
        rows = min(_MOST_ROWS, 1 + _MOST_BYTES * about.num_rows // max(size, 1))
        with _reading():
            for batch in self._file.iter_batches(rows, use_threads=False):
                first, done = done + 1, done + len(batch)
                yield FileRows(
                    batch.columns, range(first, done + 1), done / max(about.num_rows, 1), {}
                )


class ParquetWriter:
    def __init__(self, file: IO[bytes], schema: Any, added: dict[str, ColumnType]) -> None:
        self._arrow = require("pyarrow", "arrow")
        schema = with_fields(schema, added)
        self._schema, self._pending = schema, list[Any]()
        # Dictionaries and statistics of the floats would double the time that writing takes.
        texts = [
            field.name
            for field in schema
            if field.name not in added or added[field.name].dtype != "float64"
        ]
        self._writer = require("pyarrow.parquet", "arrow").ParquetWriter(
            file, schema, use_dictionary=texts, write_statistics=texts
        )

    def write(self, batch: FileRows, added: list[ResultColumn]) -> None:
        own = map(self._array, batch.columns, self._schema.types)
        self._pending.append(
            self._arrow.record_batch([*own, *map(arrow_array, added)], schema=self._schema)
        )
        if sum(part.nbytes for part in self._pending) > _MOST_BYTES:
            self._flush()

    def close(self) -> None:
        try:
            self._flush()
        finally:
            self._writer.close()

    def _flush(self) -> None:
        pending, self._pending = self._pending, []
        if pending:
            self._writer.write_table(self._arrow.Table.from_batches(pending))

    def _array(self, column: Any, kind: Any) -> Any:
        if not isinstance(column, list):
            return column
        convert: Any = {"string": valid_text, "double": float}.get(str(kind), lambda cell: cell)
        return self._arrow.array([None if cell is None else convert(cell) for cell in column], kind)
