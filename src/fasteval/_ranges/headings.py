"""Charts whose first line names their columns, like Hand and Weight."""

import csv
import re

from fasteval._ranges.items import is_item
from fasteval._ranges.pacing import paced
from fasteval._ranges.tokens import Item, Token, read_cell_weight, read_item

HAND_HEADINGS = ("hand", "hands", "combo")
WEIGHT_HEADINGS = ("weight", "weights", "frequency", "freq", "percent", "percentage")
ACTION_HEADINGS = ("raise", "call", "open", "bet")  # the weight, where there is no other column
_STARTS_WITH_HEADINGS = re.compile(r"(?i)\s*[^\r\n]{0,200}?(?:hand|combo)")


def is_header(line: str) -> bool:
    """Whether it has a cell for the hands, and another for their weights."""
    cells = re.split("[\t;,]" if re.search("[\t;,]", line) else " ", line[:1000])
    names = set(map(_name_in, cells))
    return bool(names & {*HAND_HEADINGS} and names & {*WEIGHT_HEADINGS, *ACTION_HEADINGS})


def _name_in(cell: str) -> str:
    return "".join(filter(str.isalpha, cell)).casefold()


def items_under_headings(text: str) -> list[Item]:
    """None are found unless a column of hands has a heading. Other columns are passed over."""
    if not _STARTS_WITH_HEADINGS.match(text):
        return []
    header, *lines = (
        line for line in paced(re.finditer(r"[^\r\n]+", text)) if line[0].strip(" \t,;")
    )
    delimiter = next((sign for sign in "\t;," if sign in header[0]), " ")
    headings = _cells(header, delimiter)
    names = [_name_in(cell.text) for cell in headings]
    hands = [at for at, name in enumerate(names) if name in HAND_HEADINGS]
    if len(hands) != 1 or any(is_item(cell.text) for cell in headings):
        return []

    known = WEIGHT_HEADINGS + (ACTION_HEADINGS if sum(map(bool, names)) == 2 else ())
    weights = [at for at, name in enumerate(names) if name in known]
    if len(weights) != 1:
        Token(header[0], header.start()).refuse("one column, and only one, must be headed Weight")
    is_percent = "%" in headings[weights[0]].text or names[weights[0]].startswith("percent")
    items = []
    for line in paced(lines):
        cells = _cells(line, delimiter)
        if len(cells) <= max(hands + weights) or any(cell.text for cell in cells[len(names) :]):
            Token(line[0], line.start()).refuse(f"its cells do not fit the {len(names)} headings")
        items.append(read_item(cells[hands[0]], read_cell_weight(cells[weights[0]], is_percent)))
    return items


def _cells(line: re.Match[str], delimiter: str) -> list[Token]:
    try:
        cells = next(csv.reader([line[0]], delimiter=delimiter, skipinitialspace=True))
    except csv.Error:  # a cell of over 100,000 characters
        cells = [line[0]]
    return [Token(cell.strip(), line.start() + max(line[0].find(cell), 0)) for cell in cells]
