"""Recorded hands in one form, whatever site they came from."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from datetime import datetime

from fasteval._base.messages import bad_history
from fasteval._base.results import Result
from fasteval._base.tables import printable
from fasteval._base.types import FilePath, Progress
from fasteval._core.histories import HandRecord
from fasteval.histories._as_phh import as_phh, phh_actions
from fasteval.histories._terms import Money
from fasteval.histories._workers import find_records


class Record(Result, module="fasteval.histories"):
    """One recorded hand, from `read`. If it cannot be played, `cause` says why.

    The fields that describe it are those of `ReplayedHand`, and are None where they are unknown.
    So are `status` and `won`. Lists are by player, and `actions` are in PHH's notation.

    >>> (record,) = read("examples/hand.txt")
    >>> record.actions[2:5]
    ['d dh p3 AhKh', 'p3 cbr 3.00', 'p1 cc']
    """

    file: str
    hand: str
    cause: str | None
    site: str | None
    time: datetime | None
    variant: str | None
    currency: str | None
    hero: str | None
    big_blind: Money | None = None
    players: list[str] | None = None  # from the button's left
    starting_stacks: list[Money | None] | None = None
    actions: list[str] | None = None  # as PHH writes them
    _phh: str | None = field(default=None, repr=False)
    status: str | None = None
    won: list[Money] | None = None

    def to_phh(self) -> str:
        """The hand as a PHH file. Raises InputError for a record that has a `cause`.

        >>> (record,) = read("examples/hand.txt")
        >>> record.to_phh().splitlines()[0]
        'variant = "NT"'
        """
        if self._phh is None:
            raise bad_history(f"{self.file}, hand {self.hand}: {self.cause}")
        return self._phh

    def __str__(self) -> str:
        words = self.cause or f"{', '.join(self.players or ())}: {'; '.join(self.actions or ())}"
        return printable(f"{self.file}, hand {self.hand}: {words}")


def read(
    paths: FilePath | Iterable[FilePath],
    *,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Iterator[Record]:
    """A record of each hand in some files, folders or zips. A hand met twice is given once.

    >>> [(record.site, record.hero) for record in read("examples/hand.txt")]
    [('pokerstars', 'Ann')]
    """
    return (_view(record) for record in find_records(paths, encoding, 1, progress))


def _view(record: HandRecord) -> Record:
    about = record.site, record.time, record.variant, record.currency, record.hero
    if record.moves is None:
        return Record(record.file, record.hand, record.cause, *about, status=record.status)
    seating = record.big_blind, record.players, record.stacks
    actions = phh_actions(record)
    played = actions, record.source or as_phh(record, actions)
    results = record.status, record.won
    return Record(record.file, record.hand, None, *about, *seating, *played, *results)
