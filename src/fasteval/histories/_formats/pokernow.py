"""PokerNow's logs: CSV with a row for each event, the newest first."""

import csv
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain

from fasteval._base.messages import bad_history
from fasteval._io.text import TextFile
from fasteval.histories._formats.pieces import LONGEST_HAND
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.times import TIME
from fasteval.histories._formats.transcripts import Customs
from fasteval.histories._terms import FAULT, HandText

FORMAT = "pokernow"
SIGN = re.compile(
    r'(?i)\n(?=.*\bentry\b)(?=.*\border\b)(?:[ "]*\w*[ "]*[,;\t|]){2,}[ "]*\w*[ "]*(?=\n)'
)

Row = tuple[int, str, str]  # its line, its entry and its time

_START = "-- starting hand"
_STACK = re.compile(r'#(\d+) "(.*?) @ ([\w-]+)" \(([\d.]+)\)(?: \| |$)')
_ID = re.compile(r' @ [\w-]+"')
_SHOWN = re.compile(r'"(.*) @ [\w-]+" shows a (.*,.*)\.')
_BIG_BLIND = re.compile(r'" posts a big blind of ([\d.]+)$')
_ALL_IN = "( and go all in)?"
_RUN = r"( \((second|third) (run|board)\))?"

SITE = Site(
    name="pokernow",
    start=_START,
    header=TIME + r" -- starting hand #(?P<hand>\d+) (?:\(id: \w+\))?(?P<game>.*)",
    seat=r"\({stack}\)",
    tournament=r"(?!)",  # nothing tells one from a cash game
    currency=None,
    customs=Customs(fees="unstated"),
    lines=(
        r'"@" folds{fold}',
        r'"@" checks{check}',
        r'"@" (calls|posts a bet of) {ante}' + _ALL_IN + r" \(bomb pot bet\)" + _ALL_IN,
        r'"@" (calls|bets|raises to) {total}' + _ALL_IN,
        r'"@" posts an ante of {ante}' + _ALL_IN,
        r'"@" posts a small blind of {small_blind}' + _ALL_IN,
        r'"@" posts a big blind of {big_blind}' + _ALL_IN,
        r'"@" posts a missing small blind of {dead}' + _ALL_IN,
        r'"@" posts a missed big blind of {post}' + _ALL_IN,
        r'"@" posts a straddle of {straddle}' + _ALL_IN,
        r'"@" is the dealer{button}',
        r'"@" is dealt {hero_cards}',
        r'"@" shows a {show}\.',
        r"Flop" + _RUN + r": \[{flop}\]",
        r"Turn" + _RUN + r": {text}\[{turn}\]",
        r"River" + _RUN + r": {text}\[{river}\]",
        r'Uncalled bet of {returned} returned to "@"',
        r'"@" collected {won} from pot{text}',
        r'"@" paid {side_loss} for the \d-\d bounty to .*',
        r'"@" collected {side_win} from the \d-\d bounty',
        # Stacks that change take effect in the next hand, which states them.
        r"(The (player|admin|game's)|WARNING: the admin|Game Config Changes|Undealt cards).*",
        r'"{anyone}" chooses to (not )?run it twice\.',
        r"-- ending hand #\d+ --",
        r"Your hand is {text}",
    ),
)


def split_hands(file: TextFile) -> Iterator[HandText]:
    """Writes each hand out as the lines of SITE."""
    # A database without a name sorts on disk, so that a log of any size takes little memory.
    with closing(sqlite3.connect("", check_same_thread=False)) as log:
        log.execute("create table events (place, line, entry, at)")
        log.executemany("insert into events values (?, ?, ?, ?)", _read_rows(file))
        in_order = "select line, entry, at from events order by place, line desc"
        hero = next(filter(None, map(_hero_in, _hands(log.execute(in_order)))), None)
        big_blind = "0"  # the last one seen, as a bomb pot has none
        for rows in _hands(log.execute(in_order)):
            if not rows[0][1].startswith(_START):
                if any(" from pot" in entry for _, entry, _ in rows):
                    line = rows[0][0]
                    yield HandText(file.path, FAULT, line, f"line {line}: a hand has no start")
                continue
            posted = (found[1] for _, entry, _ in rows if (found := _BIG_BLIND.search(entry)))
            big_blind = next(posted, big_blind)
            numbers, lines = zip(*_as_lines(rows, hero, big_blind), strict=True)
            yield HandText(file.path, FORMAT, numbers[0], "\n".join(lines), lines=numbers)


def _read_rows(file: TextFile) -> Iterator[tuple[int, int, str, str]]:
    lines, skipped = chain.from_iterable(file.blocks_of_lines()), 1
    while not SIGN.match("\n" + (header := next(lines)).rstrip() + "\n"):
        skipped += 1
    delimiter = max(",;\t|", key=header.count)
    names = [name.strip(' "\r\n').lower() for name in header.split(delimiter)]
    rows = csv.DictReader(lines, names, restval="", delimiter=delimiter, skipinitialspace=True)
    place = 0
    try:
        for row in rows:
            entry, at, order = (row.get(name, "").strip() for name in ("entry", "at", "order"))
            # Where a spreadsheet has rounded the order, rows keep their own, with the newest first.
            place = int(order) if order.isdecimal() and len(order) < 19 else place
            yield place, skipped + rows.line_num, " ".join(entry.splitlines()), at
    except csv.Error as error:
        raise bad_history(f"line {skipped + rows.line_num}: broken CSV: {error}") from None


def _hands(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Each with the rows up to the next, since cards are shown and bounties paid after its end."""
    hand: list[Row] = []
    length = 0
    for row in rows:
        if hand and row[1].startswith(_START):
            yield hand
            hand, length = [], 0
        if length <= LONGEST_HAND:
            hand.append(row)
            length += len(row[1]) + 1
    if hand:
        yield hand


def _hero_in(rows: list[Row]) -> str | None:
    """The log says "Your hand" without a name, which is learnt when that hand is shown."""
    yours = [entry.removeprefix("Your hand is ") for _, entry, _ in rows if entry[:5] == "Your "]
    for _, entry, _ in rows if yours else ():
        if (shown := _SHOWN.fullmatch(entry)) and sorted(shown[2]) == sorted(yours[0]):
            return shown[1]
    return None


def _as_lines(rows: list[Row], hero: str | None, big_blind: str) -> Iterator[tuple[int, str]]:
    """Ids change when a player logs in, so they are kept only where two have the same name."""
    (first, start, time), *rest = rows
    stacks = next((row for row in rest if row[1].startswith("Player stacks:")), (first, "", ""))
    seats = _STACK.findall(stacks[1])
    names = [name for _, name, _, _ in seats]
    twins = {f' @ {key}"' for _, name, key, _ in seats if names.count(name) > 1}

    def without_ids(entry: str) -> str:
        return _ID.sub(lambda key: key[0] if key[0] in twins else '"', entry)

    title, _, dealer = start.removesuffix(") --").partition(" (dealer: ")
    yield first, f"{time} {title} /{big_blind}"
    for number, name, key, stack in seats:
        player = without_ids(f'{name} @ {key}"')[:-1]
        yield stacks[0], f"Seat {number}: {player} ({stack})"
    if dealer:
        yield first, f"{without_ids(dealer)} is the dealer"
    for row in rest:
        line, entry, _ = row
        if entry.startswith("Your hand is ") and hero is not None and names.count(hero) == 1:
            yield line, f'"{hero}" is dealt {entry.removeprefix("Your hand is ")}'
        elif row is not stacks:
            yield line, without_ids(entry)
