"""Replayed hands as a table, with a row for each player in each hand."""

import os
from collections.abc import Iterable, Iterator
from datetime import UTC
from itertools import islice
from typing import Any

from fasteval._base.errors import InputError
from fasteval._base.types import FilePath, Progress
from fasteval._io.tables.files import writing_columns
from fasteval.histories._replay import ReplayedHand, replay

_COLUMNS = {  # with their types in Arrow
    **dict.fromkeys(("file", "site", "hand"), "string"),
    "time": "timestamp[us]",
    **dict.fromkeys(("time_zone", "variant", "currency"), "string"),
    "big_blind": "double",
    **dict.fromkeys(("status", "cause"), "string"),
    "rake": "double",
    "player": "string",
    "is_hero": "bool",
    **dict.fromkeys(("won", "allin_won"), "double"),
    "showdown": "bool",
}
_BATCH = 500  # hands


def table(
    paths: FilePath | Iterable[FilePath],
    *,
    encoding: str | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> dict[str, list[Any]]:
    """The results of `replay`, for `pandas.DataFrame`, `polars.DataFrame` or `pyarrow.table`.

    It is a dict of columns, with a row for each player in each hand. They are named as the fields
    of `ReplayedHand` are, with `player` and `is_hero`. `rake` is the player's share of it, and
    amounts are floats. `time_zone` is "UTC", or "unknown" where the site names no zone. A hand
    whose players are unknown still has a row, with its status and cause.

    >>> columns = table("examples/hand.txt")
    >>> columns["player"], columns["won"]
    (['Bo', 'Cy', 'Ann'], [38.0, -1.0, -40.0])
    """
    columns: list[list[Any]] = [[] for _ in _COLUMNS]
    for batch in _batches(replay(paths, encoding=encoding, workers=workers, progress=progress)):
        for column, cells in zip(columns, _columns(batch), strict=True):
            column += cells
    return dict(zip(_COLUMNS, columns, strict=True))


def write_table(hands: Iterable[ReplayedHand], target: FilePath) -> None:
    """Stream the rows of `table` to a file in any format of `fasteval.bulk`, told by its ending.

    The target is replaced only once it is complete.

    >>> write_table(replay("examples/hand.txt"), "hands.csv")
    """
    for _ in tee_table(hands, target):
        pass


def tee_table(hands: Iterable[ReplayedHand], target: FilePath) -> Iterator[ReplayedHand]:
    """Write as `write_table` does, and pass each hand on, so that one replay serves two ends.

    The target is replaced once the last hand has been taken, and otherwise not at all.

    >>> winnings(tee_table(replay("examples/hand.txt"), "hands.csv")).won
    [Decimal('-40.00')]
    """
    with writing_columns(target, _COLUMNS) as write:
        for batch in _batches(hands):
            _refuse_to_replace_source(batch, target)
            write(_columns(batch))
            yield from batch


def _refuse_to_replace_source(hands: list[ReplayedHand], target: FilePath) -> None:
    """PokerNow's histories are CSV, so a table could take the place of one."""
    files = {hand.file for hand in hands if hand.site}
    if os.path.realpath(target) in map(os.path.realpath, files):
        raise InputError(f"{target} holds hands that are being read; write to another file")


def _batches(hands: Iterable[ReplayedHand]) -> Iterator[list[ReplayedHand]]:
    hands = iter(hands)
    while batch := list(islice(hands, _BATCH)):
        yield batch


def _columns(hands: list[ReplayedHand]) -> list[list[Any]]:
    return list(map(list, zip(*(row for hand in hands for row in _rows(hand)), strict=True)))


def _rows(hand: ReplayedHand) -> list[tuple[Any, ...]]:
    time, zone = hand.time, "unknown"
    if time and time.tzinfo:
        time, zone = time.astimezone(UTC).replace(tzinfo=None), "UTC"
    big_blind = None if hand.big_blind is None else float(hand.big_blind)
    shared = (
        *(hand.file, hand.site, hand.hand, time, zone, hand.variant, hand.currency, big_blind),
        *(hand.status, hand.cause),
    )
    if not hand.players:
        return [(*shared, None, None, None, None, None, None)]
    unknown = [None] * len(hand.players)
    won = list(map(float, hand.won)) if hand.won else unknown
    results = zip(won, hand.allin_won or unknown, hand.showdown or unknown, strict=True)
    return [
        (*shared, rake, name, name == hand.hero, *result)
        for name, rake, result in zip(hand.players, hand.rake_paid or unknown, results, strict=True)
    ]
