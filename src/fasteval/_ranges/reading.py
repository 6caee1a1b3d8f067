"""Reads range text: splits it into items, and finds the weight that applies to each."""

import re

from fasteval._base.errors import quote
from fasteval._base.types import Floats
from fasteval._base.watch import checkpoint
from fasteval._ranges.bands import NUMBER, PERCENTAGES
from fasteval._ranges.charts import read_chart, refuse_stray_weights
from fasteval._ranges.items import is_item
from fasteval._ranges.merging import merge
from fasteval._ranges.pacing import paced, search
from fasteval._ranges.settings import Reading
from fasteval._ranges.tokens import AMOUNT, Item, Token, read_item, read_weight

_TOKEN = re.compile(
    r"(?i:top)\s[0-9][^\s,;:(){}\[\]]*|\[[^\[\]]{0,40}\]|[^\s,;:(){}\[\]]+|[^\s,;]|[,;]"
)
_TAG = re.compile(rf"\[\s*(/?)\s*({NUMBER})%?\s*\]")
# In 22,5% and {22,5:AA} the 22 could be a hand, but is more likely part of the number.
_DECIMAL_COMMA = re.compile(r"(?<![^\s,;{-])[0-9]{2},[0-9]{1,2}%|^\{[0-9]{2},[0-9]{1,2}:")
_HANDS_AND_NUMBER = re.compile(
    rf"""(?<![^,;{{\r\n]) [^\S\r\n]*+   # the start of an item
    ([^\s,;:%]++)                       # hands
    (?: \t | [^\S\r\n\t]++ )            # no empty cell between
    ({NUMBER}%?)
    [^\S\r\n]*+ (?![^,;}}\r\n])         # the end of the item""",
    re.VERBOSE,
)


def read_text(text: str, reading: Reading) -> Floats:
    """The 1,326 weights that the text stands for."""
    if ":" not in text and (weights := read_chart(text, reading)) is not None:
        return weights
    if decimal := search(_DECIMAL_COMMA, text):
        Token(decimal[0], decimal.start()).refuse(
            "write a decimal with a point, or put a space after the comma"
        )

    items = _Reader(_HANDS_AND_NUMBER.sub(_with_colon, text)).items()
    if all(PERCENTAGES.match(item.token.text) for item in paced(items)):
        return merge(items, reading)
    label = items.pop(0) if _is_share(items[0]) else None
    refuse_stray_weights(text, [item.token for item in paced(items) if _is_share(item)])
    weights = merge(items, reading)
    if label:
        _check_label(label.token, weights, reading.variant.hole_count)
    return weights


def _with_colon(item: re.Match[str]) -> str:
    """Spells AKs 75% as AKs:75%, and moves nothing. TT 99 is two hands."""
    checkpoint()
    hands, number = item.groups()
    if not is_item(hands) or (is_item(number) and number[-1] != "%"):
        return item[0]
    gap = item.end(1) - item.start()
    return f"{item[0][:gap]}:{item[0][gap + 1 :]}"


class _Reader:
    def __init__(self, text: str) -> None:
        tokens = [Token(match[0], match.start()) for match in paced(_TOKEN.finditer(text))]
        while tokens and tokens[-1].text in ",;":
            tokens.pop()
        first = next((at for at, token in enumerate(tokens) if token.text not in ",;"), 0)
        braced = bool(tokens) and (tokens[first].text, tokens[-1].text) == ("{", "}")
        self.text = text
        self.tokens = tokens[first + braced : len(tokens) - braced][::-1]
        self.is_equilab = braced
        # What opened the weight that is in force, and that weight.
        self.scope: Token | None = None
        self.weight = 1.0
        self.closer = ""  # ")" or "]" where the scope must be closed

    def items(self) -> list[Item]:
        items = []
        while self.tokens:
            checkpoint()
            token = self.tokens.pop()
            if token.text in ",;":
                continue
            if token.text == ")" or token.text.startswith("["):
                self._bracket(token)
            elif self._peek() == "(" and AMOUNT.fullmatch(token.text):
                self.tokens.pop()
                self._open(token, read_weight(token, token.text), closer=")")
            elif self._peek() == ":":
                items += self._colon(token)
            else:
                items.append(read_item(token, self.weight))
        if self.scope and self.closer:
            self.scope.refuse("it is never closed")
        return items

    def _peek(self) -> str:
        return self.tokens[-1].text if self.tokens else ""

    def _open(self, token: Token, weight: float, closer: str) -> None:
        if self.scope and (closer or self.closer):
            token.refuse(f"the weight {quote(self.scope.text)} already applies here")
        self.scope, self.weight, self.closer = token, weight, closer

    def _bracket(self, token: Token) -> None:
        tag = _TAG.fullmatch(token.text)
        if tag and not tag[1]:
            self._open(token, read_weight(token, tag[2], is_percent=True), closer="]")
            return
        if not tag and token.text != ")":
            token.refuse("square brackets hold a weight, as in [50]AKs[/50]")
        if self.closer != token.text[-1] or (
            tag and read_weight(token, tag[2], True) != self.weight
        ):
            token.refuse("it closes no weight that is open")
        self.scope, self.weight, self.closer = None, 1.0, ""

    def _colon(self, before: Token) -> list[Item]:
        """Either hands and their weight, or Equilab's weight for the hands that follow."""
        self.tokens.pop()
        if self._peek() in ",;":
            before.refuse("nothing follows the colon")
        after = self.tokens[-1]
        whole = Token(self.text[before.start : after.start + len(after.text)], before.start)
        if AMOUNT.fullmatch(before.text) and is_item(after.text) and after.text[-1] != "%":
            is_ambiguous = is_item(before.text) and AMOUNT.fullmatch(after.text)
            if is_ambiguous and not self.is_equilab:
                whole.refuse(
                    f"write {whole.text}% to weigh a hand, or put an Equilab range in braces"
                )
            self.is_equilab = True
            self._open(whole, read_weight(whole, before.text, is_percent=True), closer="")
            return []

        self.tokens.pop()
        item = read_item(before, 1, whole)
        if self.scope:
            whole.refuse(f"the weight {quote(self.scope.text)} already applies here")
        # In AKs:0,75 the 75 could be a hand, but is more likely the rest of the weight.
        decimal = re.compile(r"0,[0-9]+%?(?![^\s,;}])").match(self.text, after.start)
        if decimal:
            whole.refuse(
                f"write the weight {decimal[0]} with a point, or put a space after the comma"
            )
        return [item._replace(weight=read_weight(whole, after.text))]


def _is_share(item: Item) -> bool:
    """Whether it is a bare percentage, like 15%."""
    amount = AMOUNT.fullmatch(item.token.text)
    return item.weight == 1 and amount is not None and amount[2] == "%"


def _check_label(label: Token, weights: Floats, combos: int) -> None:
    """A leading percentage must be the size of the hands after it, as charts print it."""
    number = label.text[:-1]
    rounding = 0.5 * 10.0 ** -len(number.partition(".")[2]) + 1e-9
    weighted, counted = weights.sum(), (weights > 0).sum()
    if all(abs(100 * size / combos - float(number)) > rounding for size in (weighted, counted)):
        label.refuse(
            f"the hands after it are {weighted / combos:.1%} of all. If it is only a label, leave "
            f"it out; to add the best {label.text} of hands, write top {label.text}"
        )
