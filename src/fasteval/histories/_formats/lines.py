"""Reads the hands of any site that is described by a table of patterns."""

import re
from collections.abc import Sequence
from itertools import pairwise

from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.messages import bad_history
from fasteval.histories._formats.amounts import AMOUNT, currency_in, hundredths
from fasteval.histories._formats.events import Event, Seat, make_script
from fasteval.histories._formats.headers import Game, read_game, read_time
from fasteval.histories._formats.site import PLAYER, Meaning, Meanings, Site
from fasteval.histories._script import NO_SEAT, HandText, Heading, Script

_LONGEST_LINE = 2000
_LONGEST_OPENING = 30  # lines before the seats
_LATEST_NAME = 80  # the column by which a player's name has begun
_SEAT_LINE = re.compile(r"Seat \d+:")
_BUTTON = re.compile(r"Seat #?(\d{1,9}) is the button\s*$", re.MULTILINE)
_ABOUT_MONEY = re.compile(
    r"(?i)[$€£¥₹]|(?<![\w#])\d|\b(?:posts|straddles?|bets|calls|raises|collected|wins)\b"
)


class LineReader:
    def __init__(self, site: Site) -> None:
        self._site, self._meanings = site, Meanings(site)
        self._header, self._tournament = re.compile(site.header), re.compile(site.tournament)
        self._seat = re.compile(site.seat.replace("{amount}", f"({AMOUNT})"))

    def __call__(self, hand: HandText, heading: Heading) -> Script:
        heading.site = self._site.name
        lines = list(map(str.strip, self._site.tidy_hand(hand.text).split("\n")))
        numbers = hand.lines or range(hand.line, hand.line + len(lines))
        if len(longest := max(lines, key=len)) > _LONGEST_LINE:
            number = numbers[lines.index(longest)]
            raise bad_history(f"line {number} is over the limit of {_LONGEST_LINE:,} characters")
        first, seat_lines = self._take_seat_lines(lines)
        opening = "\n".join(filter(None, lines[:first]))
        try:
            game = self._read_header(opening, heading)
            seats = [Seat(int(line[1]), line[2], hundredths(line[3])) for line in seat_lines]
        except InputError as error:
            raise prefixed(error, f"line {hand.line}: ") from None
        if not seats:
            raise bad_history(f"line {hand.line}: the hand has no seats that are understood")
        heading.currency = self._currency(opening, game, seat_lines[0][3])
        events = self._read_events(lines[first:], numbers[first:], seats)
        button = int(found[1]) if (found := _BUTTON.search(opening)) else None
        return make_script(
            heading, game, self._site.customs, seats, button, events, self._site.hero
        )

    def _take_seat_lines(self, lines: list[str]) -> tuple[int, list[re.Match[str]]]:
        """Blanks them, and says where they start. A summary has lines much like them."""
        first, found = _LONGEST_OPENING, []
        for at, line in enumerate(lines):
            if match := self._seat.fullmatch(line):
                found.append(match)
                lines[at] = ""
            elif found and line and not line.startswith("Seat "):
                break
            if at < first and (match or _SEAT_LINE.match(line)):
                first = at
        return first, found

    def _read_header(self, opening: str, heading: Heading) -> Game:
        if not (header := self._header.match(opening)):
            raise bad_history(f"cannot understand the header {quote(opening, 100)}")
        heading.hand, heading.time = header["hand"], read_time(header)
        heading.identity = f"{heading.site} {heading.hand}"
        if self._site.customs.numbers_restart:
            heading.identity += f" {heading.time}"
        game = read_game(header["game"])
        heading.variant = game.variant.name
        return game

    def _currency(self, opening: str, game: Game, stack: str) -> str | None:
        if self._tournament.search(opening):
            return "chips"
        if "(play money)" in opening.lower():
            return "play"
        return game.currency or currency_in(stack) or self._site.currency

    def _read_events(
        self, lines: list[str], numbers: Sequence[int], seats: list[Seat]
    ) -> list[Event]:
        meanings, events = self._meanings, list[Event]()
        names = [(seat.name, at) for at, seat in enumerate(seats)]
        names.sort(key=lambda entry: -len(entry[0]))
        try:
            for number, line in zip(numbers, lines, strict=True):
                if not line:
                    continue
                # Only the patterns can tell a name from other text that looks like it.
                for name, seat in names:
                    if name in line:
                        meaning = meanings[line.replace(name, PLAYER, 1)]
                        if meaning is None:
                            meaning = self._with_name_further_on(line, name)
                        if meaning is not None:
                            break
                else:
                    meaning, seat = meanings[line], NO_SEAT
                if meaning:
                    for kind, value in meaning:
                        events.append((kind, seat, value, number))
                elif meaning is None and _is_about_money(line, seats):
                    if _is_after_the_hand(number, lines, numbers, events):
                        break
                    raise bad_history(f"cannot understand {quote(line, 100)}")
        except InputError as error:
            raise prefixed(error, f"line {number}: ") from None
        return events

    def _with_name_further_on(self, line: str, name: str) -> Meaning | None:
        at = line.find(name)
        while 0 < (at := line.find(name, at + 1)) < _LATEST_NAME:
            meaning = self._meanings[line[:at] + PLAYER + line[at + len(name) :]]
            if meaning is not None:
                return meaning
        return None


def _is_about_money(line: str, seats: list[Seat]) -> bool:
    rests = (line[len(seat.name) :] for seat in seats if line.startswith(seat.name + " "))
    return bool(_ABOUT_MONEY.search(min(rests, key=len, default=line)))


def _is_after_the_hand(
    number: int, lines: list[str], numbers: Sequence[int], events: list[Event]
) -> bool:
    """Notes may stand between hands, after a blank line. Some files have one after every line."""
    paid_at = max((place for kind, _, _, place in events if kind == "won"), default=number)
    is_spaced = not any(line and following for line, following in pairwise(lines))
    return not is_spaced and "" in lines[numbers.index(paid_at) : numbers.index(number)]
