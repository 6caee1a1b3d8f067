"""Amounts of money as people write them, read exactly."""

import re
from collections.abc import Iterable
from decimal import Context, Decimal
from typing import Any

from fasteval._base.arguments import is_number
from fasteval._base.errors import about, quote
from fasteval._base.messages import bad_amount, bad_argument
from fasteval._core.cards import is_missing
from fasteval._core.pots import MAX_CHIPS

EXACT = Context(prec=80)
_FINEST_CHIP = 18  # decimal places
# The longer of two signs comes first. Sites write more, but in a cell "5 ft" is seldom money.
CURRENCY_OF_SIGN = {
    **{"US$": "USD", "R$": "BRL", "$": "USD", "€": "EUR", "£": "GBP"},
    **{"¥": "CNY", "₹": "INR", "₽": "RUB"},
}
CURRENCY = "|".join([*map(re.escape, CURRENCY_OF_SIGN), "USD", "EUR", "GBP"])
_AMOUNT = re.compile(
    rf"\+?(?:{CURRENCY})?\s*([0-9.,][0-9.,'’\s]*?)([eE][-+]?[0-9]{{1,2}})?\s*(?:{CURRENCY})?"
)
_PLAIN = re.compile(r"[0-9]+(?:\.[0-9]{1,2})?")
_LAYOUTS = {  # by decimal mark
    ".": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[,'’\s][0-9]{3})+)(?:\.([0-9]*))?"),
    ",": re.compile(r"([0-9]*|[1-9][0-9]{0,2}(?:[.'’\s][0-9]{3})+)(?:,([0-9]*))?"),
}


class AmountReader:
    """For amounts that one person wrote. Those like 1,250 follow the decimal mark of the others."""

    def __init__(self, decimal_mark: str | None) -> None:
        self._given = decimal_mark
        self._shown: set[str] = set()

    def learn_from(self, texts: Iterable[str]) -> None:
        listed = [] if self._given else list(texts)
        for mark, other in (".,", ",."):
            # An amount shows a mark by having it, or by parting thousands twice with the other.
            candidates = (text for text in listed if mark in text or text.count(other) > 1)
            if mark not in self._shown and any(
                {*_readings(t.strip())} == {mark} for t in candidates
            ):
                self._shown.add(mark)

    def read(self, cell: object) -> Decimal | None:
        settled = self._given or (next(iter(self._shown)) if len(self._shown) == 1 else None)
        return read_amount(cell, settled)


def currencies_in(text: str) -> set[str]:
    """One sign or code for each."""
    found = sorted(set(re.findall(CURRENCY, text)), key=len, reverse=True)
    return set({CURRENCY_OF_SIGN.get(sign, sign): sign for sign in found}.values())


def refuse_mixed_currencies(texts: Iterable[str]) -> None:
    if len(found := currencies_in(" ".join(texts))) > 1:
        raise bad_amount(f"amounts in {' and '.join(sorted(found))} cannot be pooled")


def read_amount(cell: object, decimal_mark: str | None = None) -> Decimal | None:
    """None for an empty cell. `decimal_mark` settles amounts like 1,250, which read two ways."""
    if isinstance(cell, str):
        amount = _read_text(cell.strip(), decimal_mark) if cell.strip() else None
    elif is_missing(cell):
        return None
    elif isinstance(cell, float):
        amount = Decimal(f"{cell:.15g}")  # what a spreadsheet shows: 0.1 + 0.2 is 0.3
    elif is_number(cell):
        amount = Decimal(str(cell))
    else:
        raise bad_amount(f"{quote(str(cell))} is not an amount")
    if amount is not None and not (amount.is_finite() and 0 <= amount <= MAX_CHIPS):
        raise bad_amount(f"{quote(str(cell))} is not an amount from 0 to 10^15")
    if amount and amount.adjusted() < -30:
        raise bad_amount(f"{quote(str(cell))} is too small an amount")
    return amount


def _readings(text: str) -> dict[str, Decimal]:
    """By each decimal mark that fits."""
    match = _AMOUNT.fullmatch(text) if len(text) <= 40 else None
    readings = {}
    for mark, layout in _LAYOUTS.items():
        if match and (parts := layout.fullmatch(match[1])) and any(parts.groups()):
            whole = re.sub("[^0-9]", "", parts[1])
            readings[mark] = Decimal(f"{whole}.{parts[2] or 0}{match[2] or ''}")
    return readings


def _read_text(text: str, decimal_mark: str | None) -> Decimal:
    if _PLAIN.fullmatch(text):
        return Decimal(text)
    readings = _readings(text)
    if not readings:
        hint = ": it cannot be negative" if "-" in text[:2] else ""
        if re.search(r"[^\W\x00-\x7f]", text):
            hint = "; if a currency's sign is garbled, give the file's --encoding"
        raise bad_amount(f"{quote(text)} is not an amount{hint}")
    if len(set(readings.values())) > 1 and not decimal_mark:
        one, other = (f"{reading.normalize():f}" for reading in readings.values())
        raise bad_amount(
            f"{quote(text)} could be {one} or {other}, and the other amounts do not settle it; "
            "give the decimal mark with --decimal (decimal= in Python)"
        )
    return readings.get(decimal_mark or "") or next(iter(readings.values()))


def decimal_places(amount: Decimal) -> int:
    return len(f"{amount:f}".partition(".")[2].rstrip("0"))


def read_chip(chip: object, decimal_mark: str | None = None) -> Decimal:
    """The smallest chip, which decides odd chips."""
    with about("chip"):
        amount = read_amount(chip, decimal_mark)
    if not amount or decimal_places(amount) > _FINEST_CHIP:
        raise bad_argument(
            "chip", f"chip must be at least 10^-{_FINEST_CHIP}, not {quote(str(chip))}"
        )
    return amount


def usual_chip(amount: Decimal) -> Decimal:
    """1 for a whole amount, and otherwise a cent or less."""
    places = decimal_places(amount)
    return Decimal(1).scaleb(-max(2, places) if places else 0)


def count_chips(amount: Decimal, chip: Decimal) -> int:
    chips, rest = EXACT.divmod(amount, chip)
    if rest:
        raise bad_amount(
            f"{amount:f} is not a whole number of chips of {chip:f}; the smallest chip "
            f"decides odd chips, so give it, as in --chip {usual_chip(amount):f}"
        )
    return int(chips)


def as_money(chips: int, chip: Decimal) -> Any:
    """An int or a Decimal, either of which a result prints as it would chips."""
    return EXACT.multiply(chip, int(chips)) if decimal_places(chip) else int(chip) * int(chips)
