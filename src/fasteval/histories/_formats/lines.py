"""Reads the hands of any site that is described by a table of patterns."""

import re
import sys
from collections.abc import Sequence
from itertools import pairwise

from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.messages import bad_history
from fasteval._core.histories import LONGEST_LINE, read_events
from fasteval.histories._formats.amounts import AMOUNT, all_hundredths, currency_in
from fasteval.histories._formats.events import Seating, make_script
from fasteval.histories._formats.headers import Game, read_game
from fasteval.histories._formats.site import Shapes, Site, with_any_spaces
from fasteval.histories._formats.times import read_time
from fasteval.histories._formats.unstated import Event
from fasteval.histories._script import HandText, Heading, Script, identity_at_site

_LONGEST_OPENING = 1000  # characters before the seats
_SEATS = re.compile(r"\n(?:\s*+(?i:Seat) *\d+:.*+)++")  # a summary has lines much like them
_BUTTON = re.compile(r"(?im)Seat #?(\d{1,9}) is the button\.?$")
_ABOUT_MONEY = re.compile(
    r"(?i)[$€£¥₹]|(?<![\w#])\d+[a-z]{0,2}\b|\b(?:posts|straddles?|bets|calls|raises|collected|wins)\b"
)


class LineReader:
    def __init__(self, site: Site) -> None:
        self._site, self._shapes = site, Shapes(site)
        self._header, self._tournament, self._play_money = (
            re.compile(pattern, re.IGNORECASE)
            for pattern in (site.header, site.tournament, site.play_money)
        )
        seat = with_any_spaces(site.seat).replace("{amount}", f"({AMOUNT})")
        seat = seat.replace("@", r"(\S.{0,199}(?<! ))")
        self._seat = re.compile(rf"(?i)\n[^\S\n]*+{seat}\.?[^\S\n]*+(?![^\n])")

    def __call__(self, hand: HandText, heading: Heading) -> Script:
        heading.site, text = self._site.name, self._site.tidy_hand(hand.text)
        block = _SEATS.search(text)
        start, end = block.span() if block else (len(text), len(text))
        opening = "\n".join(filter(None, map(str.strip, text[:start].split("\n"))))
        if "  " in opening:
            opening = re.sub("  +", " ", opening)
        try:
            game = self._read_header(opening[:_LONGEST_OPENING], heading)
            if not (seats := self._seat.findall(text, start, end)):
                raise bad_history("the hand has no seats that are understood")
            numbers, names, stacks = zip(*seats, strict=True)
            seating = Seating([*map(int, numbers)], [*names], all_hundredths(stacks))
        except InputError as error:
            raise prefixed(error, f"line {hand.line}: ") from None
        heading.currency = self._currency(opening, text[end:], game, stacks[0])

        rest, first = text[end:], text.count("\n", 0, end)
        if self._site.players:
            seating.add_unseated(self._site.players(rest))
        if text.count("\n", start, end) > len(seats):  # the others must fit a pattern
            rest, first = self._seat.sub("\n", text[start:end]) + rest, text.count("\n", 0, start)
        places = hand.lines[first:] or range(hand.line + first, sys.maxsize)
        events, unknown = read_events(rest.encode(), places, seating.names, self._shapes)
        if unknown:
            _check_unknown_lines(rest.split("\n"), unknown, places, seating.names, events)
        if self._site.tidy_events:
            events = self._site.tidy_events(events)
        button = int(found[1]) if (found := _BUTTON.search(opening)) else None
        customs, hero = self._site.customs, self._site.hero
        return make_script(heading, game, customs, seating, button, events, hero)

    def _read_header(self, opening: str, heading: Heading) -> Game:
        if not (header := self._header.match(opening)):
            raise bad_history(f"cannot understand the header {quote(opening, 100)}")
        heading.hand, heading.time = header["hand"], read_time(header)
        heading.identity = identity_at_site(self._site.name, heading.hand, heading.time)
        game = read_game(header["game"])
        heading.variant = game.variant.name
        return game

    def _currency(self, opening: str, rest: str, game: Game, stack: str) -> str | None:
        if self._tournament.match(opening + rest):
            return "chips"
        if self._play_money.search(opening):
            return "play"
        return game.currency or currency_in(stack) or self._site.currency


def _check_unknown_lines(
    lines: list[str],
    unknown: list[int],
    places: Sequence[int],
    names: list[str],
    events: list[Event],
) -> None:
    """They may be passed over, unless they could be about money."""
    lines = list(map(str.strip, lines))
    # Notes may stand between hands, after a blank line. Some files have one after every line.
    end = len(lines)
    if events and any(map(all, pairwise(lines))):
        end = [*lines, ""].index("", places.index(events[-1][3]))
    for at in unknown:
        line, place = lines[at], places[at]
        if len(line.encode()) > LONGEST_LINE:
            raise bad_history(f"line {place} is over the limit of {LONGEST_LINE:,} bytes")
        without_name = (
            line[len(name) :] for name in names if line.startswith((name + " ", name + ":"))
        )
        if at < end and _ABOUT_MONEY.search(min(without_name, key=len, default=line)):
            raise bad_history(f"line {place}: cannot understand {quote(line, 100)}")
