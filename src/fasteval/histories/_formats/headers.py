"""The games and times that sites' headers name."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from fasteval._base.errors import quote
from fasteval._base.messages import bad_history
from fasteval._model.variant import Variant, variant_named
from fasteval.histories._formats.amounts import AMOUNT, currency_in, hundredths
from fasteval.histories._script import NotPlayed

CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?))?"
ZONE = r"[.\d]*(?: ?\(?(?P<zone>[A-Z]{1,5}\b|[+-]\d\d:?\d\d)|)"
TIME = rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:T| | - ){CLOCK}{ZONE}"

YEARS = range(1900, 3000)  # so that every time can be put in UTC, and in a spreadsheet

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_HOURS_AHEAD = {
    **{"GMT": 0, "BST": 1, "CET": 1, "CEST": 2, "EET": 2, "EEST": 3, "MSK": 3},
    **{"EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8, "PDT": -7},
}
_GAME = re.compile(
    r"""(?ix)
    (?: (?P<short>6\+|short\ ?deck)[ ] | (?P<other>split|swap|fusion|six\ plus)[ ]
      | (?P<size_before>[56])[ -]?card[ ] )?
    (?: (?:texas\ )?hold\ ?['’]?em | (?P<short_alone>short\ ?deck)(?!\ (?:texas|hold))
      | (?P<omaha>omaha|\bPLO) [ -]?(?P<size>[56](?![\d/.,]))?
        (?P<low>\ ?(?:hi(?:gh)?[-/ ]?lo|h/?l\b|8(?![\d/.,])))?
      | (?P<unrelated>\b(?:stud|razz|draw|badugi|courchevel|pineapple|irish)\b) )"""
)
_LIMIT = re.compile(
    r"(?i)\b(?:(?P<no>no[ -]limit|NL)|(?P<pot>pot[ -]limit|PLO?)|(?P<fixed>limit|FL|L))\b"
)
_BIG_BLIND = re.compile(rf"/({AMOUNT})")
_CAP = re.compile(rf"({AMOUNT}) Cap\b")


class Game(NamedTuple):
    variant: Variant
    limit: str
    currency: str | None
    big_blind: int  # in hundredths, or 0 if the header does not say
    cap: int  # likewise


@lru_cache(maxsize=256)
def read_game(text: str) -> Game:
    """The last game named is the one played, as a tournament's title may name others."""
    *_, game = None, *_GAME.finditer(text)
    if game is None or game["other"] or game["unrelated"]:
        raise NotPlayed("other_game", f"the game is {quote(text.strip(), 100)}")
    name = "short_deck" if game["short"] or game["short_alone"] else "holdem"
    if game["omaha"]:
        name = f"omaha{game['size'] or game['size_before'] or ''}{'_hilo' * bool(game['low'])}"
    limits = [str(match.lastgroup) for match in _LIMIT.finditer(text)]
    limit = limits[-1] if limits else "pot" if game["omaha"] else "no"
    # In fixed limit, some sites give the blinds here, and others the bets.
    blinds, cap = _BIG_BLIND.findall(text) if limit != "fixed" else [], _CAP.search(text)
    amounts = hundredths(blinds[-1]) if blinds else 0, hundredths(cap[1]) if cap else 0
    return Game(variant_named(name), limit, currency_in(text), *amounts)


def read_time(header: re.Match[str]) -> datetime:
    """With a zone only if the site names one."""
    year, month, day, hour, minute, second, zone = header.group(
        "year", "month", "day", "hour", "minute", "second", "zone"
    )
    if int(year) not in YEARS:
        raise bad_history(f"the header's year is {year}")
    try:
        month = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
        clock = int(hour), int(minute), int(second or 0)
        return datetime(int(year), month, int(day), *clock, 0, zone_named(zone))
    except ValueError:
        raise bad_history("the header's date or time does not exist") from None


@lru_cache(maxsize=256)
def zone_named(name: str | None) -> tzinfo | None:
    if name and name[0] in "+-":
        return datetime.strptime(name, "%z").tzinfo
    if name in _HOURS_AHEAD:
        return timezone(timedelta(hours=_HOURS_AHEAD[name]))
    return ZoneInfo("America/New_York") if name == "ET" else UTC if name in ("UTC", "Z") else None
