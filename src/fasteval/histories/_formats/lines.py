"""Reads the hands of any site that is described by a table of patterns."""

import re
import sys
from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.messages import bad_history
from fasteval._core.histories import LONGEST_LINE, HandRecord, Shapes, Transcript
from fasteval.histories._formats.amounts import currency_in
from fasteval.histories._formats.headers import Game, read_game
from fasteval.histories._formats.site import Patterns, Site
from fasteval.histories._formats.times import TIME_PARTS, read_time
from fasteval.histories._formats.transcripts import check_listed_seats, fill_in
from fasteval.histories._terms import UNNUMBERED, HandText, identity_at_site

_TOURNAMENT = re.compile(r"(?i)(?:Tournament #|Trny: ?|\((?=\d+\)(?:#| Table)))(\d+)")
_BUTTON = re.compile(r"(?im)Seat #?(\d{1,9}) is the button\.?$")
_ABOUT_MONEY = re.compile(
    r"(?i)[$€£¥₹]|(?<![\w#])\d+[a-z]{0,2}\b|\b(?:posts|straddles?|bets|calls|raises|collected|wins)\b"
)


class _Layout(NamedTuple):
    """Of the lines before the seats. It holds for all that differ only in their digits."""

    # The hand, the game, the button's seat, the tournament, what precedes the time, and its parts
    cut: Callable[[str], tuple[str, ...]]
    currency: str | None  # if it is "chips" or "play"


class LineReader:
    def __init__(self, site: Site) -> None:
        self._site, self._lines = site, Shapes(Patterns(site.lines, site.tidy_cards))
        self._seats = Shapes(Patterns([site.seat]))
        self._layout_of = lru_cache(1024)(self._find_layout)

    def __call__(self, hand: HandText, record: HandRecord) -> None:
        site = self._site
        record.site = record.venue = site.name
        text = site.tidy_hand(hand.text) if site.tidy_hand else hand.text
        told = Transcript(text.encode())
        try:
            game = self._read_opening(told, record)
            told.read_seats(self._seats)
            if not told.names:
                raise bad_history("the hand has no seats that are understood")
            if site.add_unseated:
                site.add_unseated(told, text)
            check_listed_seats(told.names)
        except InputError as error:
            raise prefixed(error, f"line {hand.line}: ") from None
        if not record.currency and site.tournament_line and re.search(site.tournament_line, text):
            record.currency, record.tournament = "chips", UNNUMBERED
        if not record.currency:
            record.currency = game.currency or _currency_of(told.stack_shape) or site.currency

        if unknown := told.read_events(self._lines, hand.line, hand.lines):
            _check_unknown_lines(hand._replace(text=text), unknown, told)
        if site.tidy:
            site.tidy(told)
        fill_in(record, told, game, site.customs, site.hero)

    def _read_opening(self, told: Transcript, record: HandRecord) -> Game:
        opening, shape = told.read_opening()
        if not (layout := self._layout_of(shape)):
            raise bad_history(f"cannot understand the header {quote(opening, 100)}")
        number, title, button, tournament, before_time, *time = layout.cut(opening)
        record.hand = record.number = number
        record.time = read_time(time, before_time)
        record.identity = identity_at_site(self._site.name, number, record.time)
        game = read_game(title)
        record.variant, record.currency = game.variant.name, layout.currency
        if layout.currency == "chips":
            record.tournament = tournament or UNNUMBERED
        told.button = int(button or 0)
        return game

    def _find_layout(self, shape: bytes) -> _Layout | None:
        site, opening = self._site, shape.decode(errors="ignore")
        if not (header := re.match(site.header, opening, re.IGNORECASE)):
            return None
        others = (pattern.search(opening) for pattern in (_BUTTON, _TOURNAMENT))
        spans = [
            *map(header.span, ("hand", "game")),
            *(found.span(1) if found else (0, 0) for found in others),
            (0, header.start("year")),
            *map(header.span, TIME_PARTS),
        ]
        currency = "play" if re.search(site.play_money, opening, re.IGNORECASE) else None
        if re.match(site.tournament, opening, re.IGNORECASE):
            currency = "chips"
        return _Layout(itemgetter(*(slice(*span) for span in spans)), currency)


@lru_cache(maxsize=256)
def _currency_of(shape_of_amount: bytes) -> str | None:
    return currency_in(shape_of_amount.decode())


def _check_unknown_lines(hand: HandText, unknown: list[int], told: Transcript) -> None:
    """They may be passed over, unless they could be about money."""
    lines, names = list(map(str.strip, hand.text.split("\n"))), told.names
    places = hand.lines or range(hand.line, sys.maxsize)
    # Notes may stand between hands, after a blank line. Some files have one after every line.
    end = len(lines)
    if (last := told.last_line) is not None and any(map(all, pairwise(lines))):
        end = [*lines, ""].index("", places.index(last))
    for at in unknown:
        line, place = lines[at], places[at]
        if len(line.encode()) > LONGEST_LINE:
            raise bad_history(f"line {place} is over the limit of {LONGEST_LINE:,} bytes")
        without_name = (
            line[len(name) :] for name in names if line.startswith((name + " ", name + ":"))
        )
        if at < end and _ABOUT_MONEY.search(min(without_name, key=len, default=line)):
            raise bad_history(f"line {place}: cannot understand {quote(line, 100)}")
