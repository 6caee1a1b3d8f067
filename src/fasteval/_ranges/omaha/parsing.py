"""Parses the text of an Omaha range: terms joined by , : ! and parentheses, and their weights."""

import re
from contextlib import suppress
from functools import cached_property
from math import prod
from typing import NoReturn

from fasteval._base.errors import InputError
from fasteval._base.messages import bad_range
from fasteval._base.watch import checkpoint
from fasteval._model.spots import hole_in
from fasteval._model.variant import Variant
from fasteval._ranges.bands import NUMBER, Band, band_in, percent, without_gaps
from fasteval._ranges.omaha.sets import AllOf, AnyOf, BestShare, Matching, Part, is_one_hole
from fasteval._ranges.omaha.terms import CARD_MACRO, CARD_MACROS, read_term
from fasteval._ranges.omaha.variables import Patterns
from fasteval._ranges.pacing import paced, pieces, search
from fasteval._ranges.tokens import Token, read_weight

_MACROS = {
    "$s": "xx",
    "$o": "xy",
    "$ds": "xxyy",
    "$ss": "xxyz",
    "$np": "!RR",
    "$op": "RRON",
    "$tp": "RROO",
    "$nt": "!RRR",
    "$0g": "AKQJ-",
    "$1g": "AKQT-,AKJT-,AQJT-",
    "$2g": "AKQ9-,AKT9-,AJT9-",
}
_WORD = rf"(?:[^\s,;:!()@$\[]|\[[^\[\]]{{0,80}}\]|{CARD_MACRO}){{1,200}}+"
_TOKEN = re.compile(rf"@[^\S\r\n]*(?:{_WORD})?|{_WORD}(?:[^\S\r\n]+{_WORD})*|\$\w{{0,2}}|[\r\n]|\S")
_SHAPE_MACRO = re.compile(rf"(?!{CARD_MACRO})\$")
_HOLDEM_WEIGHT = re.compile(rf"({NUMBER})%")
# What tables say of a hand or a seat. The letters would pass for ranks.
_NO_HAND = re.compile(
    r"ALL|CALL|EMPTY|FALSE|FOLD(S|ED)?|HIDDEN|LIMP|MUCK(ED)?|NAN?|NONE|NULL|OPEN|OUT|RAISE|TOP|TRUE"
    r"|UNK|UNSEEN|BTN|[ELM]P|HERO|PLO[4568]?|RFI|SB|UTG[12]?"
)
_ENDS = r"(?![^\s,;:!()@$])"
_DOUBTFUL = [
    (
        re.compile(r"@\s*[0-9]+,[0-9]%?(?![^\s,;:!()$])|(?<![^\s,;:!(-])[0-9]{1,2},[0-9]{1,2}%"),
        "write a decimal with a point, or put a space after the comma",
    ),
    (
        re.compile(r"\A\s*(?=[A-Z]*[BEFGILMPUV])[A-Z]+(?=[,; \t]*[\r\n]\s*\S)"),
        "it could be a title, or letters for ranks; start a title with #, or use parentheses",
    ),
    (
        re.compile(
            r"\A\s*+(?:[^\s,;]++[,;] ?(?!([2-9])\1\b)[0-9.]{1,5}%?+ *+(?:[\r\n]\s*+|\Z)){2,}+\Z"
        ),
        "it is laid out like hands and their weights; write them like AA@75",
    ),
    (re.compile(f":[27]5{_ENDS}"), "write a weight like AA@25, or those ranks like 52"),
    (
        re.compile(f"[:!]ds{_ENDS}", re.IGNORECASE),
        "write $ds for double-suited, or sd for those two suits",
    ),
]
_DOUBTFUL_WITH_LOW = [
    (
        re.compile(r"(?<![^\s,;:!(\[])A-[2-8](?![^\s,;:!()@$\]])", re.IGNORECASE),
        "a run has its ace at the top; write it like [A,2-5] for low cards, or like [5+]",
    )
]
_SEPARATORS = (",", ";", "\r", "\n")
_END = Token("")
_DEEPEST = 50
# Work is counted in holes passed over, each of which takes about a nanosecond.
_MOST_WORK = 4 * 10**9
_WORK_PER_SIGN, _WORK_PER_TERM, _WORK_PER_CHOICE = 10_000, 30_000, 5000
_WORK_PER_MATCH, _PASSES_PER_SHARE = 5, 20
MOST_SIGNS = _MOST_WORK // _WORK_PER_SIGN


class Parser:
    """Counts the work that its parts will take, so that too much is refused before any is done."""

    def __init__(self, variant: Variant, texts: list[str]) -> None:
        """`texts` are all those of the range, which may have several."""
        self._variant, self._texts = variant, texts
        self.weighs_every_item = True
        self._tokens: list[Token] = []
        self._work = self._depth = 0
        self._last_word = ""

    def items(self, text: str) -> list[tuple[Part, float]]:
        self._tokens = self._tokens_of(text)
        items: list[tuple[Part, float]] = []
        while self._skip(*_SEPARATORS).text:
            part, weight = self._conditions(), 1.0
            if self._peek().text.startswith("@"):
                token = self._tokens.pop()
                weight = read_weight(token, token.text[1:].strip(), is_percent=True)
                self.weighs_every_item &= weight > 0
            else:
                self.weighs_every_item = False
            if items and weight != items[-1][1] and not _lists_holes(part, self._variant):
                self._add_work(self._variant.hole_count)
            items.append((part, weight))
            if self._peek().text not in ("", *_SEPARATORS):
                self._unexpected()
        return items

    def whole(self, text: str) -> Part:
        """Text without weights."""
        outer, self._tokens = self._tokens, self._tokens_of(text)
        part = self._alternatives()
        if self._tokens:
            self._unexpected()
        self._tokens = outer
        return part

    def _tokens_of(self, text: str) -> list[Token]:
        """Last first."""
        for piece in pieces(len(text)):
            self._add_work(_WORK_PER_SIGN * sum(map(text[piece].count, ",;:!$(\n")))
        for pattern, cause in _DOUBTFUL + _DOUBTFUL_WITH_LOW * self._variant.has_low:
            if found := search(pattern, text):
                Token(found[0], found.start()).refuse(cause)
        return [Token(match[0], match.start()) for match in paced(_TOKEN.finditer(text))][::-1]

    def _peek(self) -> Token:
        return self._tokens[-1] if self._tokens else _END

    def _skip(self, *texts: str) -> Token:
        while self._peek().text in texts:
            checkpoint()
            self._tokens.pop()
        return self._peek()

    def _unexpected(self) -> NoReturn:
        token = self._peek()
        if token is _END:
            raise bad_range("the range ends where hands should follow")
        if token.text.startswith("@"):
            token.refuse("a weight ends an item, outside any parentheses, as in (AA,KK)@50")
        token.refuse("it does not fit here; join hands with , for or, : for and, or ! for not")

    def _alternatives(self) -> Part:
        self._skip(*_SEPARATORS)
        parts = [self._conditions()]
        while self._peek().text in _SEPARATORS and self._skip(*_SEPARATORS).text not in ("", ")"):
            parts.append(self._conditions())
        return AnyOf(parts)

    def _conditions(self) -> Part:
        """A macro needs no colon before it."""
        required = [] if self._peek().text == "!" else [self._operand()]
        excluded: list[Part] = []
        while (sign := self._peek().text) in (":", "!") or _SHAPE_MACRO.match(sign):
            if sign in (":", "!"):
                self._tokens.pop()
            if sign == ":" and (weight := _HOLDEM_WEIGHT.fullmatch(self._peek().text)):
                hands = self._last_word if len(required + excluded) == 1 else "(...)"
                self._peek().refuse(
                    f"after a colon it is a weight in Hold'em, but not here; write "
                    f"{hands}@{weight[1]} for a weight, or {weight[0]}:{hands} for those among "
                    f"the best {weight[0]} of hands"
                )
            (excluded if sign == "!" else required).append(self._operand())
        return self._all_of(required, excluded)

    def _all_of(self, required: list[Part], excluded: list[Part]) -> Part:
        if len(required) == 1 and not excluded:
            return required[0]
        self._add_work(self._variant.hole_count * (1 + len(required + excluded)))
        return AllOf(required, excluded)

    def _operand(self) -> Part:
        if self._peek().text[:1] in ("", ":", "!", ")", "@", *_SEPARATORS):
            self._unexpected()
        token = self._tokens.pop()
        if token.text == "(":
            return self._parenthesised(token)
        try:
            part = self._word(token.text)
        except InputError as error:
            token.refuse(error.cause)
        self._add_work(0)
        self._last_word = token.text
        return part

    def _parenthesised(self, opener: Token) -> Part:
        self._depth += 1
        if self._depth > _DEEPEST:
            opener.refuse(f"parentheses go at most {_DEEPEST} deep")
        part = self._alternatives()
        if self._peek() is _END:
            opener.refuse("it is never closed")
        if self._peek().text != ")":
            self._unexpected()
        self._tokens.pop()
        self._depth, self._last_word = self._depth - 1, "(...)"
        return part

    def _word(self, word: str) -> Part:
        variant = self._variant
        if "[" not in word and (hole := hole_in(word, variant)):
            return Matching({tuple(1 << card for card in hole)})
        if _SHAPE_MACRO.match(word):
            if word.lower() not in _MACROS:
                raise bad_range(f"the macros are {', '.join(_MACROS | CARD_MACROS)}")
            return self.whole(_MACROS[word.lower()])
        if word.lower() in ("random", "any"):
            return Matching({()})
        if _NO_HAND.fullmatch(word):
            raise bad_range("it is a word, though its letters could stand for ranks")
        if band := band_in(word):
            self._work += _PASSES_PER_SHARE * variant.hole_count
            return BestShare(*self._meaning_of(band).counts(variant))
        if len(re.sub(r"\[.*?\]", "", word).split()) > 1:
            raise bad_range("put a comma between hands, or leave out the space within one")

        alternatives, shape = read_term(
            word, variant.hole_size, lambda choices: self._add_work(_WORK_PER_CHOICE * choices)
        )
        if not (possible := set(filter(_can_match, paced(alternatives)))):
            raise bad_range("no hole has such cards")
        matches = sum(
            min(prod(map(int.bit_count, each)), variant.hole_count) for each in paced(possible)
        )
        self._work += _WORK_PER_TERM + _WORK_PER_MATCH * matches
        shapes = [self.whole(shape)] if shape else []
        return self._all_of([Matching(possible), *shapes], [])

    def _meaning_of(self, band: Band) -> Band:
        meant, one = self._bands[band], percent("1")
        if meant.start == one and all(other.end != one for other in self._bands):
            end = f"{float(100 * band.end):g}%"
            raise bad_range(
                f"ProPokerTools counts from 1%; write {end} for all the best hands, or {end}!1% "
                "to leave out the best 1%"
            )
        return meant

    @cached_property
    def _bands(self) -> dict[Band, Band]:
        bands = set()
        words = {match[0] for text in self._texts for match in paced(_TOKEN.finditer(text))}
        for word in paced(words):
            with suppress(InputError):  # which is raised in its turn
                bands.add(band_in(word))
        return without_gaps([band for band in bands if band])

    def _add_work(self, work: int) -> None:
        checkpoint()
        self._work += work
        if self._work > _MOST_WORK:
            raise bad_range("the range has too many terms and conditions to read in a few seconds")


def _lists_holes(part: Part, variant: Variant) -> bool:
    return isinstance(part, Matching) and all(
        is_one_hole(each, variant) for each in part.alternatives
    )


def _can_match(patterns: Patterns, taken: int = 0) -> bool:
    """Whether each pattern can have a card of its own."""
    if not patterns:
        return True
    cards = patterns[0] & ~taken
    for _ in patterns:  # among so many, one at least is of no use to the others
        card = cards & -cards
        if card and _can_match(patterns[1:], taken | card):
            return True
        cards ^= card
    return False
