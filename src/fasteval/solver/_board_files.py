"""Files of boards: a list with one on each line, or a table with a column of them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import NamedTuple

from fasteval._base.errors import about, quote
from fasteval._base.messages import bad_columns, bad_file
from fasteval._base.types import Cards
from fasteval._io.tables.columns import as_list
from fasteval._io.tables.files import format_of, open_reader
from fasteval._io.tables.rows import Reader, cell_text
from fasteval._io.text import TextFile
from fasteval._model.money import read_amount

_CARDS_COLUMN = re.compile(r"(?i)\b(?:board|flop|turn|river|card)s?(?:[ _]?(?:cards?|[1-5]))*\b")
_WEIGHT_COLUMN = re.compile(r"(?i)weights?")
_TWO_CARDS = re.compile(r"(?i)(?<![a-z])(?:(?:10|[2-9tjqka])[cdhs♣♦♥♠]\W*){2}")
_DELIMITER = re.compile(r"[,;\t|]")
_BETWEEN_CARDS = re.compile(r"""[\s,;|"']+""")


class Listed(NamedTuple):
    """A board that is still to be checked."""

    place: str  # for a message
    cards: Cards
    weight: float | None = None


def read_boards(path: str, encoding: str | None) -> list[Listed]:
    with about(path, "boards"), ExitStack() as stack:
        file, kind = TextFile(path, encoding), format_of(path)
        lines = [] if kind in ("jsonl", "parquet", "xlsx") else _lines_in(file.peek())
        header = _header_line(lines)
        if lines and not _DELIMITER.search(dict(lines).get(header, "")):
            whole = _lines_in("".join(file))
            entries = [
                (f"line {at}", *line.partition(":")[::2]) for at, line in whole if at > header
            ]
        else:
            entries = list(_rows(open_reader(file, kind, None, _count_known, stack)))
        if not entries:
            raise bad_file("the file has no boards")
        return [
            Listed(f"{path}: {place}", _BETWEEN_CARDS.sub(" ", cards).strip(), _weight(text, place))
            for place, cards, text in entries
        ]


def _lines_in(text: str) -> list[tuple[int, str]]:
    """With their numbers, and without comments and empty rows."""
    lines = (line.partition("#")[0].rstrip(" \t\xa0,;|\"'") for line in re.split(r"\r\n?|\n", text))
    return [(number, line) for number, line in enumerate(lines, 1) if line]


def _header_line(lines: list[tuple[int, str]]) -> int:
    """Or 0. It must name a column, so that a mistyped first board cannot pass for one."""
    header = 0
    for number, line in lines:
        if _TWO_CARDS.search(line):
            break
        if _CARDS_COLUMN.search(line):
            header = number
    return header


def _named(pattern: re.Pattern[str], names: Sequence[str]) -> list[int]:
    return [at for at, name in enumerate(names) if pattern.fullmatch(name.strip())]


def _count_known(names: Sequence[str]) -> int:
    return len(_named(_CARDS_COLUMN, names) + _named(_WEIGHT_COLUMN, names))


def _rows(reader: Reader) -> Iterator[tuple[str, str, str]]:
    """Each row's place, cards and weight. The cards may be spread over several columns."""
    cards, weights = _named(_CARDS_COLUMN, reader.names), _named(_WEIGHT_COLUMN, reader.names)
    if not cards:
        raise bad_columns(f"no column is called board or flop in {quote(', '.join(reader.names))}")
    if len(weights) > 1:
        raise bad_columns(f"{len(weights)} columns are called weight")
    cards.sort(key=lambda at: [street in reader.names[at].lower() for street in ("river", "turn")])
    for batch in reader:
        rows = zip(batch.numbers, *map(as_list, batch.columns), strict=True)
        for at, (number, *cells) in enumerate(rows):
            place = f"{reader.unit} {number}"
            if at in batch.faults:
                raise bad_file(f"{place}: {batch.faults[at]}")
            board, _, weight = " ".join(cell_text(cells[each]) for each in cards).partition(":")
            yield place, board, weight or "".join(cell_text(cells[each]) for each in weights)


def _weight(text: str, place: str) -> float | None:
    with about(f"{place}: weight"):
        weight = read_amount(text, "." if "." in text else ",")  # a weight has no thousands
    return None if weight is None else float(weight)
