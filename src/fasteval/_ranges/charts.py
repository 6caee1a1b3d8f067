"""Ranges laid out as tables: hands beside or above their weights, or nothing but weights.

Numbers like 75 and 75% are hands too, so only the layout shows that they are weights.
"""

import re
from itertools import chain

import numpy as np

from fasteval._base.types import Floats
from fasteval._ranges.combos import CELLS, COUNT
from fasteval._ranges.items import NUMBER, is_item
from fasteval._ranges.tokens import AMOUNT, ROUNDED_ONE, Item, Token, read_item, read_weight

_LINE = re.compile(r"[^\r\n]+")
_ITEM = re.compile(r"[^\r\n,;]+")
_CELL = re.compile(rf"""{NUMBER}[^\S\t]%|[^\s,;"']+""")
# A comma is a decimal mark inside quotes, and where something else divides the cells.
_CELL_WITH_COMMA = re.compile(rf"[0-9]{{1,3}},[0-9]{{1,20}}(?:[^\S\t]?%|\b)|{_CELL.pattern}")
_NUMERIC = re.compile(rf"(?!1010$)[-+]?(?:{NUMBER}|[0-9]+,[0-9]+)\s?%?")  # 1010 is TT
_FRACTION = re.compile(r"[01]|[0-9]?\.[0-9][-0-9eE]*")
_HANDS = re.compile(r"(?i)(?!top$)[^:(){}\[\]%]+")
_POCKET_PAIR = re.compile(r"([2-9])\1")

_EMPTY_CELL = Token("0")

Row = list[Token]
Pair = tuple[Token, Token]


def _read_rows(text: str, rows: re.Pattern[str] = _LINE) -> list[Row]:
    """The cells of each row that has any."""
    found = []
    for row in rows.finditer(text):
        cell = _CELL_WITH_COMMA if re.search('[\t;"]', row[0]) else _CELL
        found.append([Token(match[0], match.start()) for match in cell.finditer(text, *row.span())])
    return [row for row in found if row]


def bare_weights(text: str) -> Floats | None:
    """A grid of 13 by 13 weights, or one for each combo."""
    for cells in (_read_rows(text), _read_rows(text, _ITEM)):
        if not all(_is_number(cell) for cell in chain(*cells)):
            break
        if list(map(len, cells)) == [13] * 13 and not _are_hands(list(chain(*cells))):
            return np.array(list(map(_weight, chain(*cells))))[CELLS]
        if sum(map(len, cells)) == COUNT:
            return np.array(list(map(_weight, chain(*cells))))
    return None


def chart_items(text: str) -> list[Item] | None:
    """None unless the text pairs hands with weights."""
    lines, has_tabs = _read_rows(text), "\t" in text.strip()
    cells = list(chain(*lines))
    are_all_numbers = all(map(_is_number, cells))
    if not cells or (are_all_numbers and not has_tabs and not _are_fractions(cells[1::2])):
        return None  # like 99 88, 77 66
    if pairs := _under_known_headings(lines):
        return _items(pairs)
    for pairs in (
        _side_by_side(lines, has_tabs),
        _side_by_side([row[::-1] for row in lines], has_tabs=False),
        _side_by_side(_read_rows(text, _ITEM), has_tabs=False),
        _as_monker_saves(lines),
        _header_over_row(lines, has_tabs),
        _by_turns(cells),
    ):
        if pairs and all(_HANDS.fullmatch(hands.text) and _is_number(n) for hands, n in pairs):
            return _items(pairs)
    return None


def _items(pairs: list[Pair]) -> list[Item]:
    for hands, weight in pairs:
        if weight is _EMPTY_CELL:
            hands.refuse("other hands have a weight beside them, but this one has none")
    return [read_item(hands, _weight(weight)) for hands, weight in pairs]


def _under_known_headings(lines: list[Row]) -> list[Pair]:
    """Other columns, such as counts of combos, are passed over."""
    names = [cell.text.casefold() for cell in lines[0]]
    hands = [at for at, name in enumerate(names) if name in ("hand", "hands", "combo")]
    weights = [at for at, name in enumerate(names) if name in ("weight", "frequency", "freq")]
    if len(hands) != 1 or len(weights) != 1:
        return []
    for row in lines[1:]:
        if len(row) != len(names):
            row[0].refuse(f"its line has {len(row)} words, but there are {len(names)} headings")
    return [(row[hands[0]], row[weights[0]]) for row in lines[1:]]


def _side_by_side(rows: list[Row], has_tabs: bool) -> list[Pair]:
    """Two cells to a row."""
    if len(rows) < 2 and not has_tabs:
        return []
    if all(map(_is_heading, rows[0])):
        rows = rows[1:]
    if has_tabs and any(len(row) == 2 for row in rows):
        rows = [row if len(row) > 1 else [*row, _EMPTY_CELL] for row in rows]
    return [(row[0], row[1]) for row in rows] if all(len(row) == 2 for row in rows) else []


def _as_monker_saves(lines: list[Row]) -> list[Pair]:
    """Under each hand, its weight and its expected value."""
    if list(map(len, lines)) != [1, 2] * (len(lines) // 2):
        return []
    hands, weights = [row[0] for row in lines[::2]], [row[0] for row in lines[1::2]]
    is_chart = _are_fractions(weights) and all(_is_number(row[1]) for row in lines[1::2])
    return list(zip(hands, weights, strict=True)) if is_chart else []


def _header_over_row(lines: list[Row], has_tabs: bool) -> list[Pair]:
    """Either line may start with a label."""
    if len(lines) != 2:
        return []
    hands, weights = lines[0][_is_heading(lines[0][0]) :], lines[1]
    if len(weights) == len(hands) + 1 and not is_item(weights[0].text):
        weights = weights[1:]
    is_wrapped_list = not has_tabs and all(_POCKET_PAIR.fullmatch(cell.text) for cell in weights)
    is_chart = len(hands) == len(weights) > 1 and not is_wrapped_list
    return list(zip(hands, weights, strict=True)) if is_chart else []


def _by_turns(cells: list[Token]) -> list[Pair]:
    """In no rows at all, where the weights could not be meant as hands."""
    hands, weights = cells[::2], cells[1::2]
    are_percentages = len(weights) > 1 and all(weight.text[-1] == "%" for weight in weights)
    is_chart = len(hands) == len(weights) and (are_percentages or _are_fractions(weights))
    return list(zip(hands, weights, strict=True)) if is_chart else []


def _is_heading(cell: Token) -> bool:
    return cell.text.isalpha() and len(cell.text) > 3 and not is_item(cell.text)


def _is_number(cell: Token) -> bool:
    return bool(_NUMERIC.fullmatch(cell.text))


def _are_hands(cells: list[Token]) -> bool:
    return all(is_item(cell.text) and cell.text[-1] != "%" for cell in cells)


def _are_fractions(cells: list[Token]) -> bool:
    return all(_FRACTION.fullmatch(cell.text) for cell in cells)


def _weight(cell: Token) -> float:
    text = "".join(cell.text.split()).replace(",", ".")
    if AMOUNT.fullmatch(text) and text[-1] != "%" and ROUNDED_ONE < float(text) <= 100:
        cell.refuse(
            f"laid out like this it is a weight, but its scale is unclear: write {text}% or "
            f"{float(text) / 100:g}. For a list of hands, use one line and only commas"
        )
    return read_weight(cell, text)
