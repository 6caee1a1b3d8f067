"""Recorded hands in one form, whatever site they came from."""

from collections.abc import Iterable, Iterator
from dataclasses import field
from datetime import datetime

from fasteval._base.messages import bad_history
from fasteval._base.results import Result
from fasteval._base.tables import printable
from fasteval._base.threads import check_options
from fasteval._base.types import FilePath, Progress
from fasteval.histories._as_phh import as_phh, phh_actions
from fasteval.histories._duplicates import SeenHands
from fasteval.histories._files import HandFiles
from fasteval.histories._outcome import Outcome, read_and_play
from fasteval.histories._playback import Playback
from fasteval.histories._script import UNKNOWN_STACK, Money


class Record(Result, module="fasteval.histories"):
    """One recorded hand, from `read`. If it cannot be played, `cause` says why.

    The fields that describe it are those of `ReplayedHand`, and are None where they are unknown.
    `starting_stacks` are by player, and `actions` are in PHH's notation.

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
    check_options(1, progress)
    hands, seen = map(read_and_play, HandFiles(paths, encoding, progress)), SeenHands()
    return (
        _record(hand)
        for hand in hands
        if seen.is_new(hand.heading.identity, isinstance(hand, Playback) and hand.is_whole)
    )


def _record(hand: Playback | Outcome) -> Record:
    heading = hand.heading
    about = heading.site, heading.time, heading.variant, heading.currency, heading.hero
    if isinstance(hand, Outcome):
        return Record(heading.file, heading.hand, hand.cause, *about)
    script = hand.script
    stacks = [None if stack == UNKNOWN_STACK else script.money(stack) for stack in script.stacks]
    seating = script.money(script.big_blind), script.players, stacks
    actions = phh_actions(Playback(heading, script))
    text = script.source or as_phh(hand, actions)
    return Record(heading.file, heading.hand, None, *about, *seating, actions, text)
