"""Ranges laid out as tables: hands beside or above their weights, or nothing but weights.

Numbers like 75 and 75% are hands too, so only the layout shows that they are weights.
"""

import re
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from fasteval._base.types import Floats
from fasteval._ranges.bands import NUMBER
from fasteval._ranges.combos import COUNT, from_grid, grid_size
from fasteval._ranges.headings import (
    ACTION_HEADINGS,
    HAND_HEADINGS,
    WEIGHT_HEADINGS,
    items_under_headings,
)
from fasteval._ranges.items import is_item
from fasteval._ranges.merging import merge
from fasteval._ranges.pacing import paced
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import Item, Token, read_cell_weight, read_item

_LINE = re.compile(r"[^\r\n]+")
_ITEM = re.compile(r"[^\r\n,;]+")
_CELL = re.compile(rf"""{NUMBER}[^\S\t]%|[^\s,;"']+""")
# A comma is a decimal mark inside quotes, and where something else divides the cells.
_CELL_WITH_COMMA = re.compile(rf"[0-9]{{1,3}},[0-9]{{1,20}}(?:[^\S\t]?%|\b)|{_CELL.pattern}")
_NUMERIC = re.compile(rf"(?!1010$)[-+]?(?:{NUMBER}|[0-9]+,[0-9]+)\s?%?")  # 1010 is TT
_FRACTION = re.compile(r"[01]|[0-9]?\.[0-9][-0-9eE]*")
_HANDS = re.compile(r"(?i)(?!top$)[^:(){}\[\]%]+")
_DIVIDER = re.compile(r"[\t,;]")
_ROW_LABELS = ("0", *WEIGHT_HEADINGS, *ACTION_HEADINGS)  # pandas numbers the row
_POCKET_PAIR = re.compile(r"([2-9])\1")

_EMPTY_CELL = Token("0")

Row = list[Token]
Pair = tuple[Token, Token]


def _read_rows(text: str, rows: re.Pattern[str] = _LINE) -> list[Row]:
    """The cells of each row that has any."""
    found = []
    for row in paced(rows.finditer(text)):
        cell = _CELL_WITH_COMMA if re.search('[\t;"]', row[0]) else _CELL
        matches = paced(cell.finditer(text, *row.span()))
        found.append([Token(match[0], match.start()) for match in matches])
    return [row for row in found if row]


def read_chart(text: str, reading: Reading) -> Floats | None:
    """None unless the text is laid out as a table."""
    lines, items_of_words = _read_rows(text), _read_rows(text, _ITEM)
    if (weights := _bare_weights(lines, items_of_words, grid_size(reading.variant))) is not None:
        return weights
    items = items_under_headings(text) or _paired_items(text, lines, items_of_words)
    return merge(items, reading) if items else None


def _bare_weights(lines: list[Row], items_of_words: list[Row], size: int) -> Floats | None:
    """A square grid of weights, or one for each combo."""
    for cells in (lines, items_of_words):
        if not all(_is_number(cell) for cell in paced(chain(*cells))):
            break
        if list(map(len, cells)) == [size] * size and not _are_hands(list(chain(*cells))):
            return from_grid(np.array([list(map(read_cell_weight, row)) for row in cells]))
        if sum(map(len, cells)) == COUNT:
            return np.array(list(map(read_cell_weight, chain(*cells))))
    return None


def _paired_items(text: str, lines: list[Row], items_of_words: list[Row]) -> list[Item] | None:
    """None unless the text pairs hands with weights."""
    has_tabs = "\t" in text.strip()
    cells = list(chain(*lines))
    if not cells or (not has_tabs and all(map(_is_number, paced(cells))) and _are_hands(cells)):
        return None  # like 99 88, 77 66
    for pairs in (
        _side_by_side(text, lines, has_tabs),
        _side_by_side(text, [row[::-1] for row in lines], has_tabs=False),
        _side_by_side(text, items_of_words, has_tabs=False),
        _some_with_numbers(items_of_words),
        _as_monker_saves(lines),
        _header_over_row(lines, has_tabs),
        _by_turns(text, cells),
    ):
        if pairs and all(
            _HANDS.fullmatch(hands.text) and _is_number(n) for hands, n in paced(pairs)
        ):
            return _items(pairs)
    return None


def refuse_stray_weights(text: str, shares: list[Token]) -> None:
    """Among hands, 50% is the best half of all hands. In a ragged chart it is a weight."""
    lines = _read_rows(text) if shares else []
    is_two_columns = len(lines) > 1 and max(map(len, lines)) == 2
    if len(shares) > 1 or (shares and (is_two_columns or "\t" in text.strip())):
        shares[0].refuse(
            f"it could be a weight or a share of all hands; write it like AKs:{shares[0].text}, "
            f"or top {shares[0].text}"
        )


def _items(pairs: list[Pair]) -> list[Item]:
    for hands, weight in pairs:
        if weight is _EMPTY_CELL:
            hands.refuse("other hands have a weight beside them, but this one has none")
    return [read_item(hands, read_cell_weight(weight)) for hands, weight in pairs]


def _side_by_side(text: str, rows: list[Row], has_tabs: bool) -> list[Pair]:
    """Two cells to a row, in the same two columns."""
    if len(rows) < 2 and not has_tabs:
        return []
    full = [row for row in rows if len(row) == 2]
    if not _share_columns(text, full):
        return []
    if has_tabs and full:
        rows = [row if len(row) > 1 else [*row, _EMPTY_CELL] for row in rows]
    return [(row[0], row[1]) for row in rows] if all(len(row) == 2 for row in rows) else []


def _some_with_numbers(items: list[Row]) -> list[Pair]:
    """Like AA, AKs 75, AQs 25. These are only ever refused, for their scale."""
    longer = [row for row in items if len(row) > 1]
    if len(items) < 2 or any(len(row) > 2 or not _is_number(row[1]) for row in paced(longer)):
        return []
    return [
        (hands, number)
        for hands, number in paced(longer)
        if _are_hands([number]) and not (_is_number(hands) or _POCKET_PAIR.fullmatch(number.text))
    ]


def _as_monker_saves(lines: list[Row]) -> list[Pair]:
    """Under each hand, its weight and its expected value."""
    if list(map(len, lines)) != [1, 2] * (len(lines) // 2):
        return []
    hands, weights = [row[0] for row in lines[::2]], [row[0] for row in lines[1::2]]
    is_chart = _are_fractions(weights) and all(_is_number(row[1]) for row in paced(lines[1::2]))
    return list(zip(hands, weights, strict=True)) if is_chart else []


def _header_over_row(lines: list[Row], has_tabs: bool) -> list[Pair]:
    """Either line may start with a label."""
    if len(lines) != 2:
        return []
    hands, weights = lines[0], lines[1]
    if hands[0].text.casefold() in HAND_HEADINGS:
        hands = hands[1:]
    if len(weights) == len(hands) + 1 and weights[0].text.casefold() in _ROW_LABELS:
        weights = weights[1:]
    is_wrapped_list = not has_tabs and all(_POCKET_PAIR.fullmatch(cell.text) for cell in weights)
    is_chart = len(hands) == len(weights) > 1 and not is_wrapped_list
    return list(zip(hands, weights, strict=True)) if is_chart else []


def _by_turns(text: str, cells: list[Token]) -> list[Pair]:
    """In no rows at all, where the weights are unlikely to be meant as hands."""
    hands, weights = cells[::2], cells[1::2]
    if len(hands) != len(weights) or not _share_columns(text, zip(hands, weights, strict=True)):
        return []
    are_percentages = all(weight.text[-1] == "%" for weight in weights)
    are_round = all(weight.text[-1] in "05" for weight in weights) and "," not in text
    is_chart = _are_fractions(weights) or (len(weights) > 1 and (are_percentages or are_round))
    return list(zip(hands, weights, strict=True)) if is_chart else []


def _share_columns(text: str, pairs: Iterable[Sequence[Token]]) -> bool:
    """Empty cells may hide that some numbers are under Raise, and others under Fold."""
    gaps = {
        len(_DIVIDER.findall(text, first.start, second.start)) for first, second in paced(pairs)
    }
    return len(gaps) <= 1


def _is_number(cell: Token) -> bool:
    return bool(_NUMERIC.fullmatch(cell.text))


def _are_hands(cells: list[Token]) -> bool:
    return all(is_item(cell.text) and cell.text[-1] != "%" for cell in paced(cells))


def _are_fractions(cells: list[Token]) -> bool:
    return all(_FRACTION.fullmatch(cell.text) for cell in paced(cells))
