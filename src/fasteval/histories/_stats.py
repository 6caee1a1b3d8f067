"""How each player plays, over many hands."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import UTC
from typing import Any, TypeAlias

import numpy as np

from fasteval._base.arguments import check_choice, is_listing
from fasteval._base.messages import bad_argument
from fasteval._base.results import Result, plain
from fasteval._base.tables import Table, Tabular
from fasteval._base.types import FilePath, Progress
from fasteval._core.histories import RATES, HandRecord, Tally
from fasteval._io.tables.files import writing_columns
from fasteval.histories._identities import (
    BIG_BLINDS,
    Chosen,
    Names,
    anonymous_names,
    note_on_left_out,
)
from fasteval.histories._lacks import telling_of_faults
from fasteval.histories._positions import positions_in
from fasteval.histories._workers import find_records

_RESULTS = (
    *("won", "allin_won", "rake"),
    *("bb_per_100", "bb_per_100_stderr", "allin_bb_per_100", "allin_bb_per_100_stderr"),
)
_MOST_ASKED_FOR = ("vpip", "pfr", "three_bet", "aggression", "bb_per_100")
_ARROW_TYPES = {"stakes": "double", "players": "int64"}  # of the lists that are not text
_STEALING = ("CO", "BTN", "SB")
_LATE_POSITIONS = ("LJ", "HJ", "CO", "BTN", "SB", "BB")

# By site, currency and the groups of a hand, and then by player and position.
_Tallies: TypeAlias = defaultdict[tuple[Any, ...], defaultdict[tuple[str, str | None], Tally]]


def _day(record: HandRecord) -> str | None:
    if (time := record.time) is None:
        return None
    return (time.astimezone(UTC) if time.tzinfo else time).date().isoformat()


def _stakes(record: HandRecord) -> float | None:
    return None if record.tournament else float(record.big_blind or 0)


_GROUPS: dict[str, Callable[[HandRecord], Any]] = {  # but for position, which differs by seat
    "stakes": _stakes,
    "variant": lambda record: record.variant,
    "players": lambda record: len(record.players or ()),
    "day": _day,
    "month": lambda record: (day := _day(record)) and day[:7],
}


class Stats(Tabular, Result, module="fasteval.histories"):
    """The result of `stats`. Its `columns` have a row for each player and group.

        player, site, currency    whose row it is, and then a column for each name in `by`
        hands                     those that the player was dealt into
        vpip, pfr and so on       each rate as a fraction, or NaN, and `vpip_chances` and so on
        won, allin_won, rake      in the currency, which is "bb" for tournaments
        bb_per_100                with `bb_per_100_stderr`, and the same two that begin `allin_`

    Of the hands that were `seen`, those `left_out` had no result. `anonymous` counts the seats
    that have no row because their names are no one person's.

    >>> stats("examples/hand.txt").to_frame().loc["Bo", ["vpip", "pfr", "won"]].tolist()
    [1.0, 0.0, 38.0]
    """

    columns: dict[str, Any]
    seen: int
    left_out: int
    anonymous: int

    @property
    def _note(self) -> str:
        return note_on_left_out(self.left_out, self.seen, self.anonymous)

    def _table(self) -> Table:
        """The columns that are most asked for."""
        keys = list(self.columns)[: list(self.columns).index("hands") + 1]
        shown = {name: self.columns[name] for name in [*keys, *_MOST_ASKED_FOR]}
        note = f"{self._note} to_frame() has the other rates.".strip()
        return Table(shown, note, ".1%", {"stakes": ",.10g", "hands": ",", "bb_per_100": "+,.1f"})

    def to_frame(self) -> Any:
        """All the columns as a pandas DataFrame, by player. It needs the extra `pandas`.

        >>> stats("examples/hand.txt").to_frame().shape
        (3, 30)
        """
        return Table(self.columns).as_frame()

    def write(self, target: FilePath) -> None:
        """Write all the columns in any format of `fasteval.bulk`, which the ending tells.

        >>> stats("examples/hand.txt").write("stats.csv")
        """
        types = {name: _ARROW_TYPES.get(name, "string") for name in self.columns}
        types |= {n: str(c.dtype) for n, c in self.columns.items() if isinstance(c, np.ndarray)}
        with writing_columns(target, types) as write:
            write(list(map(plain, self.columns.values())))


def stats(
    paths: FilePath | Iterable[FilePath],
    *,
    by: str | Iterable[str] = (),
    players: Names = None,
    encoding: str | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> Stats:
    """How each player in some files, folders or zips plays, with the most hands first.

    `by` splits a player's row by "position", "stakes", "variant", "players", "day" or "month", or
    by several. `players` keeps only one name, or joins several as those of one person.

    >>> stats("examples/hand.txt", by="position", players="Ann").columns["position"]
    ['BTN']
    """
    groups, chosen = _read_groups(by), Chosen(players, "players")
    of_the_hand = [_GROUPS[name] for name in groups if name != "position"]
    tallies: _Tallies = defaultdict(lambda: defaultdict(Tally))
    is_by_position, seen, left_out, anonymous = "position" in groups, 0, 0, 0
    records = find_records(paths, encoding, workers, progress, must_exist=True)
    for record in telling_of_faults(records, ("illegal", "differs", "unreadable")):
        seen += 1
        if not record.is_settled:
            left_out += 1
            continue
        venue, currency = record.venue, BIG_BLINDS if record.tournament else record.currency
        site = None if chosen.joined else venue
        alike = tallies[site, currency, *[group(record) for group in of_the_hand]]
        positions, nameless = positions_in(record), anonymous_names(record.site, venue)
        for seat, name in enumerate(record.players or ()):
            if chosen.names:
                if name not in chosen.names:
                    continue
                name, _ = chosen.person(name, venue)
            elif nameless and nameless.fullmatch(name) and name != record.hero:
                anonymous += 1
                continue
            position = positions[seat]
            alike[name, position if is_by_position else None].add(
                record, seat, position in _STEALING
            )
    if left_out < seen:
        chosen.check_all_were_found()
    return Stats(_columns(tallies, groups), seen, left_out, anonymous)


def _read_groups(by: str | Iterable[str]) -> list[str]:
    if not isinstance(by, str) and not is_listing(by):
        raise TypeError(f"by must be a name or a list of names, not {type(by).__name__}")
    groups = [by] if isinstance(by, str) else list(by)
    for name in groups:
        check_choice(name, "by", ("position", *_GROUPS))
    if len(set(groups)) < len(groups):
        raise bad_argument("by", "by names a group twice")
    return groups


def _columns(tallies: _Tallies, groups: list[str]) -> dict[str, Any]:
    names = ["player", "site", "currency", *groups]
    hands_of: defaultdict[Any, int] = defaultdict(int)
    rows = []
    for (site, currency, *values), alike in tallies.items():
        for (name, position), tally in alike.items():
            hands_of[name, site] += tally.hands
            key = [name, site, currency, *values]
            if position:
                key.insert(names.index("position"), position)
            rows.append((tuple(key), tally))
    rows.sort(key=lambda row: (-hands_of[row[0][:2]], *map(_in_order, names, row[0])))

    columns: dict[str, Any] = {n: [key[at] for key, _ in rows] for at, n in enumerate(names)}
    columns["hands"] = np.array([tally.hands for _, tally in rows], np.int64)
    counts = np.empty((len(rows), len(RATES), 2), np.int64)
    results = np.empty((len(rows), len(_RESULTS)))
    for at, (_, tally) in enumerate(rows):
        counts[at], results[at] = tally.counts_by_rate, tally.results
    for rate, (taken, chances) in zip(RATES, counts.transpose(1, 2, 0), strict=True):
        columns[rate] = taken / np.where(chances, chances, np.nan)
        columns[f"{rate}_chances"] = chances
    return columns | dict(zip(_RESULTS, results.T, strict=True))


def _in_order(name: str, value: Any) -> tuple[Any, ...]:
    """Positions go in the order of play, and what is unknown goes last."""
    if name == "position":
        late = _LATE_POSITIONS.index(value) if value in _LATE_POSITIONS else -1
        return late, len(value), value
    return value is None, value
