"""Amounts and currencies as sites write them."""

import re

from fasteval._base.errors import quote
from fasteval._base.messages import bad_history
from fasteval._core.histories import read_plain_amount
from fasteval._model.money import CURRENCY_OF_SIGN, read_amount

_SIGNS = {  # the longer of two first
    **{"ca$": "CAD", "c$": "CAD", "au$": "AUD", "a$": "AUD", "nz$": "NZD", "hk$": "HKD"},
    **{"mx$": "MXN", "￥": "CNY", "rs.": "INR", "rs": "INR", "₺": "TRY", "₴": "UAH"},
    **{sign.casefold(): code for sign, code in CURRENCY_OF_SIGN.items()},
    **{"₩": "KRW", "₪": "ILS", "₱": "PHP", "฿": "THB", "₸": "KZT", "zł": "PLN", "kč": "CZK"},
    **{"lei": "RON", "ft": "HUF", "kr.": "kr", "kr": "kr"},  # of which there are several
}
_CODES = (
    "USD|EUR|GBP|CAD|AUD|CNY|INR|SEK|NOK|DKK|CHF|PLN|RON|BRL|RUB|RSD|CZK|HUF|BGN|MXN|JPY|UAH|TRY"
)
_SYMBOLS = "|".join(map(re.escape, _SIGNS))
_SIGN = f"(?i:{_SYMBOLS}|{_CODES})"
_NUMBER = r"[0-9][0-9., \xa0\u202f]{0,30}(?<=[0-9])"
_SPACE = r"[ \xa0\u202f]*"
# Python matches (?:x|) several times faster than (?:x)?, and the first choices are the usual.
AMOUNT = rf"(?:\$||{_SIGN}{_SPACE}){_NUMBER}(?:|{_SPACE}{_SIGN}(?:| +(?i:{_CODES}))| +chips)"

_FINDING_NUMBER = re.compile(_NUMBER)
# Away from a number, "Ron" or "ft" is only a word.
_CODE = re.compile(rf"(?:(?<![A-Za-z])({_CODES})|[0-9]{_SPACE}((?i:{_CODES})))(?![A-Za-z])")
_ANY_SIGN = re.compile(
    rf"(?i)(?<![a-z])({_SYMBOLS}){_SPACE}[0-9]|[0-9]{_SPACE}({_SYMBOLS})(?![a-z])"
)
_WHOLE_AMOUNT = re.compile(AMOUNT, re.IGNORECASE)


def hundredths(amount: str) -> int:
    """No site writes three decimals, so a mark before three digits parts thousands."""
    if (plain := read_plain_amount(amount)) is not None:
        return plain
    if _WHOLE_AMOUNT.fullmatch(amount) and (number := _FINDING_NUMBER.search(amount)):
        decimal_mark = "," if re.search(r"\.[0-9]{3}", number[0]) else "."
        chips = 100 * (read_amount(number[0], decimal_mark) or 0)
        if chips == int(chips) < 10**14:
            return int(chips)
    raise bad_history(f"{quote(amount)} is not an amount in hundredths, under 10^12")


def currency_in(text: str) -> str | None:
    """A code says more than a sign, which several currencies share."""
    if code := _CODE.search(text):
        return (code[1] or code[2]).upper()
    found = _ANY_SIGN.search(text)
    sign = (found[1] or found[2]) if found else text.strip()  # a field may hold nothing else
    return _SIGNS.get(sign.casefold())
