"""The dates, times and zones that sites write."""

import re
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from fasteval._base.messages import bad_history

CLOCK = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)|)"
_OFFSET = r"[+-]\d\d?(?::?\d\d|)"
ZONE = (
    r"[.\d]*(?: +(?P<half>[AP]M)\b|)"
    rf"(?: *\(?(?P<zone>[A-Z]{{2,5}}{_OFFSET}|[+-]\d\d:?\d\d|[A-Z]{{1,5}}\b)|)"
)
TIME = rf"(?P<year>\d{{4}})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?:T| +- +| +){CLOCK}{ZONE}"
DAY_FIRST_TIME = (
    rf"(?P<day>\d\d?)[-/. ](?P<month>\w{{1,9}})[-/. ](?P<year>\d{{4}}),? +{CLOCK}{ZONE}"
)

TIME_PARTS = ("year", "month", "day", "hour", "minute", "second", "half", "zone")
YEARS = range(1900, 3000)  # so that every time can be put in UTC, and in a spreadsheet

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_LABELS = {
    "America/St_Johns": "NT NST NDT",
    "America/Halifax": "AT AST ADT",
    "America/New_York": "ET EST EDT",
    "America/Chicago": "CT CST CDT",
    "America/Denver": "MT MST MDT",
    "America/Los_Angeles": "PT PST PDT",
    "America/Anchorage": "AKT AKST AKDT",
    "Pacific/Honolulu": "HT HST",
    "America/Sao_Paulo": "BRT BRST",
    "America/Argentina/Buenos_Aires": "ART",
    "America/Santiago": "CLT CLST",
    "America/Bogota": "COT",
    "America/Lima": "PET",
    "America/Caracas": "VET",
    "America/Montevideo": "UYT",
    "Europe/London": "GMT BST",
    "Europe/Lisbon": "WET WEST",
    "Europe/Berlin": "CET CEST MEZ MESZ MET MEST HAEC",
    "Europe/Helsinki": "EET EEST",
    "Europe/Moscow": "MSK MSD MSKS",
    "Europe/Minsk": "FET",
    "Europe/Istanbul": "TRT",
    "Europe/Samara": "SAMT",
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Maputo": "CAT",
    "Africa/Nairobi": "EAT",
    "Asia/Jerusalem": "IDT",
    "Asia/Dubai": "GST",
    "Asia/Yekaterinburg": "YEKT YEKST",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST",
    "Asia/Omsk": "OMST",
    "Asia/Novosibirsk": "NOVT",
    "Asia/Krasnoyarsk": "KRAT KRAST",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Kuala_Lumpur": "MYT",
    "Asia/Manila": "PHT",
    "Asia/Irkutsk": "IRKT",
    "Asia/Shanghai": "CCT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Singapore": "SGT",
    "Asia/Seoul": "KST",
    "Asia/Tokyo": "JST",
    "Asia/Vladivostok": "VLAT",
    "Australia/Perth": "AWT AWST",
    "Australia/Adelaide": "ACT ACST ACDT",
    "Australia/Sydney": "AET AEST AEDT",
    "Pacific/Auckland": "NZT NZST NZDT",
}
_NO_SUCH_TIME = "the header's date or time does not exist"
_LATEST_REPEATED_HOUR = 3
_ALL_YEAR = ("WET", "CET", "EET")  # as PokerStars writes them
_PLACES = {label: place for place, labels in _LABELS.items() for label in labels.split()}


def read_time(parts: Sequence[str], written_before: str = "") -> datetime | None:
    """From the TIME_PARTS of a match. It has a zone only if the site names one."""
    year, month, day, hour, minute, second, half, label = parts
    if not year:
        return None
    date, zone = _read_date(year, month, day, label)
    hours = int(hour) % 12 + 12 * (half.upper() == "PM") if half else int(hour)
    try:
        time = datetime(*date, hours, int(minute), int(second or 0), 0, zone)
    except ValueError:
        raise bad_history(_NO_SUCH_TIME) from None
    return _in_the_right_hour(time, written_before) if hours <= _LATEST_REPEATED_HOUR else time


@lru_cache(maxsize=256)
def _read_date(
    year: str, month: str, day: str, label: str
) -> tuple[tuple[int, int, int], tzinfo | None]:
    if int(year) not in YEARS:
        raise bad_history(f"the header's year is {year}")
    try:
        number = int(month) if month.isdigit() else _MONTHS.index(month[:3].lower()) + 1
        return (int(year), number, int(day)), zone_named(label, int(year), number, int(day))
    except ValueError:
        raise bad_history(_NO_SUCH_TIME) from None


def _in_the_right_hour(time: datetime, written_before: str) -> datetime:
    """An hour comes twice as the clocks go back. A local time before it may tell which this is."""
    later = time.replace(fold=1)
    if later.utcoffset() == time.utcoffset():
        return time
    written = re.search(TIME, written_before)
    local = written and read_time(written.group(*TIME_PARTS))
    return later if local and local.tzinfo and local.timestamp() == later.timestamp() else time


@lru_cache(maxsize=256)
def zone_named(label: str | None, year: int, month: int, day: int) -> tzinfo | None:
    """A label like CST or CDT keeps to its season, and one like CT follows the clocks."""
    label = (label or "").upper()
    if label in ("UTC", "Z"):
        return UTC
    if offset := re.search(r"([+-])(\d\d?):?(\d\d|)$", label):
        ahead = timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
        return timezone(ahead if offset[1] == "+" else -ahead)
    if label not in _PLACES:
        return None
    place = ZoneInfo(_PLACES[label])
    for date in [(month, day), (1, 15), (7, 15)][: 1 if label in _ALL_YEAR else None]:
        if (noon := datetime(year, *date, 12, tzinfo=place)).tzname() == label:
            return timezone(noon.utcoffset() or timedelta())
    return place
