"""Reads range text: splits it into items, and finds the weight that applies to each."""

import re
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple, NoReturn

import numpy as np

from fasteval._errors import InputError, quote
from fasteval._ranges.combos import COUNT, as_mask
from fasteval._ranges.items import NUMBER, PERCENTAGES, combos_of, is_item, percent
from fasteval._types import Floats

LONGEST_TEXT = 200_000

_TOKEN = re.compile(r"\[[^\[\]]{0,40}\]|[^\s,;:(){}\[\]]+|[^\s,;]|[,;]")
_AMOUNT = re.compile(rf"({NUMBER})(%?)")
_TAG = re.compile(rf"\[\s*(/?)\s*({NUMBER})%?\s*\]")
# In 22,5% and {22,5:AA} the 22 could be a hand, but is more likely part of the number.
_DECIMAL_COMMA = re.compile(r"(?<![^\s,;{-])[0-9]{2},[0-9]{1,2}%|^\{[0-9]{2},[0-9]{1,2}:")
_PLAIN = re.compile(r"[A-Za-z0-9+, -]{0,1000}")  # no weights, and too short for a list of them
_SIGNED = re.compile(rf"[-+]?{NUMBER}")


class _Token(NamedTuple):
    text: str
    start: int

    def refuse(self, cause: str) -> NoReturn:
        raise InputError(f"cannot read {quote(self.text)} at position {self.start + 1}: {cause}")


class _Item(NamedTuple):
    token: _Token
    combos: int
    weight: float


def read_range(text: str, overlap: str) -> Floats:
    """The 1,326 weights that the text stands for."""
    if len(text) > LONGEST_TEXT:
        raise InputError(f"range text is at most {LONGEST_TEXT:,} characters, not {len(text):,}")
    text = text.replace("\N{ZERO WIDTH NO-BREAK SPACE}", " ")  # a byte-order mark
    if decimal := _DECIMAL_COMMA.search(text):
        _Token(decimal[0], decimal.start()).refuse(
            "write a decimal with a point, or put a space after the comma"
        )
    if _PLAIN.fullmatch(text):
        with suppress(InputError):  # the full reader says where the fault is
            items = text.replace(",", " ").split()
            return as_mask(reduce(or_, map(combos_of, items), 0)).astype(float)
    tokens = [_Token(match[0], match.start()) for match in _TOKEN.finditer(text)]
    words = [token for token in tokens if token.text not in ",;"]
    if len(words) == COUNT and all(_SIGNED.fullmatch(word.text) for word in words):
        return np.array([_weight(word, word.text, is_percent=False) for word in words])

    by_weight = _merge(_Reader(text, tokens).items(), overlap)
    weights = np.zeros(COUNT)
    for weight, combos in by_weight.items():
        weights[as_mask(combos)] = weight
    return weights


class _Reader:
    def __init__(self, text: str, tokens: list[_Token]) -> None:
        while tokens and tokens[-1].text in ",;":
            tokens.pop()
        first = next((at for at, token in enumerate(tokens) if token.text not in ",;"), 0)
        braced = bool(tokens) and (tokens[first].text, tokens[-1].text) == ("{", "}")
        self.text = text
        self.tokens = tokens[first + braced : len(tokens) - braced][::-1]
        self.is_equilab = braced
        # What opened the weight that is in force, and that weight.
        self.scope: _Token | None = None
        self.weight = 1.0
        self.closer = ""  # ")" or "]" where the scope must be closed

    def items(self) -> list[_Item]:
        items = []
        while self.tokens:
            token = self.tokens.pop()
            if token.text in ",;":
                continue
            if token.text == ")" or token.text.startswith("["):
                self._bracket(token)
            elif self._peek() == "(" and _AMOUNT.fullmatch(token.text):
                self.tokens.pop()
                self._open(token, _weight(token, token.text, is_percent=False), closer=")")
            elif self._peek() == ":":
                items += self._colon(token)
            else:
                items.append(_Item(token, _combos(token), self.weight))
        if self.scope and self.closer:
            self.scope.refuse("it is never closed")
        return items

    def _peek(self) -> str:
        return self.tokens[-1].text if self.tokens else ""

    def _open(self, token: _Token, weight: float, closer: str) -> None:
        if self.scope and (closer or self.closer):
            token.refuse(f"the weight {quote(self.scope.text)} already applies here")
        self.scope, self.weight, self.closer = token, weight, closer

    def _bracket(self, token: _Token) -> None:
        tag = _TAG.fullmatch(token.text)
        if tag and not tag[1]:
            self._open(token, _weight(token, tag[2], is_percent=True), closer="]")
            return
        if not tag and token.text != ")":
            token.refuse("square brackets hold a weight, as in [50]AKs[/50]")
        if self.closer != token.text[-1] or (tag and _weight(token, tag[2], True) != self.weight):
            token.refuse("it closes no weight that is open")
        self.scope, self.weight, self.closer = None, 1.0, ""

    def _colon(self, before: _Token) -> list[_Item]:
        """Either hands and their weight, or Equilab's weight for the hands that follow."""
        self.tokens.pop()
        if self._peek() in ",;":
            before.refuse("nothing follows the colon")
        after = self.tokens[-1]
        whole = _Token(self.text[before.start : after.start + len(after.text)], before.start)
        if _AMOUNT.fullmatch(before.text) and is_item(after.text) and after.text[-1] != "%":
            is_ambiguous = is_item(before.text) and _AMOUNT.fullmatch(after.text)
            if is_ambiguous and not self.is_equilab:
                whole.refuse(
                    f"write {whole.text}% to weigh a hand, or put an Equilab range in braces"
                )
            self.is_equilab = True
            self._open(whole, _weight(whole, before.text, is_percent=True), closer="")
            return []

        self.tokens.pop()
        combos = _combos(before)
        if self.scope:
            whole.refuse(f"the weight {quote(self.scope.text)} already applies here")
        # In AKs:0,75 the 75 could be a hand, but is more likely the rest of the weight.
        decimal = re.compile(r"0,[0-9]+%?(?![^\s,;}])").match(self.text, after.start)
        if decimal:
            whole.refuse(
                f"write the weight {decimal[0]} with a point, or put a space after the comma"
            )
        return [_Item(whole, combos, _weight(whole, after.text, is_percent=False))]


def _combos(token: _Token) -> int:
    try:
        return combos_of(token.text)
    except InputError as error:
        is_number = _AMOUNT.fullmatch(token.text) and token.text[-1] != "%"
        hint = f"; a list of weights has exactly {COUNT:,} numbers" if is_number else ""
        token.refuse(error.cause + hint)


def _weight(token: _Token, text: str, is_percent: bool) -> float:
    """The syntax sets the scale, never the size of the number."""
    if not (match := _AMOUNT.fullmatch(text)):
        token.refuse("a weight is a number from 0 to 1, or a percentage")
    is_percent = is_percent or bool(match[2])
    if float(match[1]) > (100 if is_percent else 1):
        if is_percent or float(match[1]) > 100:
            token.refuse("a weight is at most 1, or 100%")
        token.refuse(f"a weight is at most 1; for a percentage write {token.text}%")
    return float(percent(match[1])) if is_percent else float(match[1])


def _merge(items: list[_Item], overlap: str) -> dict[float, int]:
    """The combos of each weight. Whichever item comes first in the rule's order keeps a combo."""
    label = None
    if items and _is_label(items[0]) and not all(PERCENTAGES.match(i.token.text) for i in items):
        label, *items = items
    if overlap == "last":
        items = items[::-1]
    elif overlap == "max":
        items = sorted(items, key=lambda item: -item.weight)

    by_weight: dict[float, int] = {}
    named = 0
    for item in items:
        same = by_weight.get(item.weight, 0)
        if overlap == "raise" and (disputed := item.combos & named & ~same):
            other = next(earlier for earlier in items if earlier.combos & disputed)
            item.token.refuse(
                f"{quote(other.token.text)} gives some of its combos the weight {other.weight:g}, "
                f"not {item.weight:g}; overlap= 'first', 'last' or 'max' says which wins"
            )
        if new := item.combos & ~named:
            by_weight[item.weight], named = same | new, named | new
    if label:
        _check_label(label.token, by_weight)
    return by_weight


def _is_label(item: _Item) -> bool:
    return (
        item.weight == 1 and item.token.text[-1] == "%" and bool(_AMOUNT.fullmatch(item.token.text))
    )


def _check_label(label: _Token, by_weight: dict[float, int]) -> None:
    """A leading percentage must be the size of the hands after it, as charts print it."""
    number = label.text[:-1]
    rounding = 0.5 * 10.0 ** -len(number.partition(".")[2]) + 1e-9
    weighted = sum(weight * combos.bit_count() for weight, combos in by_weight.items())
    counted = sum(combos.bit_count() for weight, combos in by_weight.items() if weight)
    if all(abs(100 * size / COUNT - float(number)) > rounding for size in (weighted, counted)):
        label.refuse(
            f"the hands after it are {weighted / COUNT:.1%} of all. If it is only a label, leave "
            f"it out; to add the best {label.text} of hands, put it last"
        )
