"""Replayed hands as tables: a row for each player in each hand, or one for each action."""

import os
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC
from itertools import islice
from typing import Any, TypeAlias

from fasteval._base.arguments import check_choice
from fasteval._base.errors import InputError
from fasteval._base.types import FilePath, Progress
from fasteval._io.tables.files import writing_columns
from fasteval.game._actions import STREETS
from fasteval.histories._lacks import telling_of_faults
from fasteval.histories._replay import ReplayedHand, replay, replayed
from fasteval.histories._story import board_on
from fasteval.histories._terms import Money
from fasteval.histories._workers import find_records

_BY_PLAYER = {  # with their types in Arrow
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
    "position": "string",
    "stack": "double",
    **dict.fromkeys(("hole", "board", "tournament", "venue"), "string"),
}
_BY_ACTION = {
    **dict.fromkeys(("site", "hand", "street", "player", "position", "action"), "string"),
    **dict.fromkeys(("amount", "to", "pot"), "double"),
    "all_in": "bool",
    **dict.fromkeys(("variant", "hole", "board", "file", "venue"), "string"),
}
_BATCH = 500  # hands

_RowsOf: TypeAlias = Callable[[ReplayedHand], list[tuple[Any, ...]]]


def table(
    paths: FilePath | Iterable[FilePath],
    *,
    encoding: str | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> dict[str, list[Any]]:
    """The results of `replay`, for `pandas.DataFrame`, `polars.DataFrame` or `pyarrow.table`.

    It is a dict of columns, with a row for each player in each hand. They are `file`, `site`,
    `hand`, `time`, `time_zone`, `variant`, `currency`, `big_blind`, `status`, `cause`, `rake`,
    `player`, `is_hero`, `won`, `allin_won`, `showdown`, `position`, `stack`, `hole`, `board`,
    `tournament` and `venue`. Most are fields of `ReplayedHand`, and amounts are floats.

    `rake` is the player's share of the fees, so the column can be summed. `hole` is there if the
    record gives all its cards anywhere. `time_zone` is "UTC", or "unknown" where the site names no
    zone. A hand whose players are unknown still has a row, with its status and cause.

    >>> columns = table("examples/hand.txt")
    >>> columns["player"], columns["won"]
    (['Bo', 'Cy', 'Ann'], [38.0, -1.0, -40.0])
    """
    return _whole(replay(paths, encoding=encoding, workers=workers, progress=progress), "players")


def actions(
    paths: FilePath | Iterable[FilePath],
    *,
    encoding: str | None = None,
    workers: int = 1,
    progress: Progress | None = None,
) -> dict[str, list[Any]]:
    """A dict of columns like that of `table`, with a row for each action in each hand.

    They are `site`, `hand`, the fields of `Action`, the `variant`, the player's `hole` if it is
    known, the `board` as it stood, `file` and `venue`. Amounts are floats. A hand that cannot be
    played has no rows, and a warning names it.

    >>> columns = actions("examples/hand.txt")
    >>> columns["action"][:4], columns["to"][:4]
    (['post', 'post', 'raise', 'call'], [0.5, 1.0, 3.0, 3.0])
    """
    hands = map(replayed, find_records(paths, encoding, workers, progress, must_exist=True))
    return _whole(telling_of_faults(hands, ("illegal", "unreadable")), "actions")


def _whole(hands: Iterable[ReplayedHand], rows: str) -> dict[str, list[Any]]:
    names, rows_of = _layout(rows)
    columns: dict[str, list[Any]] = {name: [] for name in names}
    for batch in _batches(hands):
        for column, cells in zip(columns.values(), _columns(batch, rows_of), strict=False):
            column += cells
    return columns


def write_table(hands: Iterable[ReplayedHand], target: FilePath, *, rows: str = "players") -> None:
    """Stream the rows of `table` to a file in any format of `fasteval.bulk`, told by its ending.

    With `rows="actions"` they are those of `actions`. The target is replaced once it is complete.

    >>> write_table(replay("examples/hand.txt"), "hands.csv")
    """
    for _ in tee_table(hands, target, rows=rows):
        pass


def tee_table(
    hands: Iterable[ReplayedHand], target: FilePath, *, rows: str = "players"
) -> Iterator[ReplayedHand]:
    """Write as `write_table` does, and pass each hand on, so that one replay serves two ends.

    The target is replaced once the last hand has been taken, and otherwise not at all.

    >>> winnings(tee_table(replay("examples/hand.txt"), "hands.csv")).won
    [Decimal('-40.00')]
    """
    types, rows_of = _layout(rows)
    with writing_columns(target, types) as write:
        for batch in _batches(hands):
            _refuse_to_replace_source(batch, target)
            if columns := _columns(batch, rows_of):
                write(columns)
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


def _layout(rows: str) -> tuple[dict[str, str], _RowsOf]:
    check_choice(rows, "rows", ("players", "actions"))
    return (_BY_PLAYER, _by_player) if rows == "players" else (_BY_ACTION, _by_action)


def _columns(hands: list[ReplayedHand], rows_of: _RowsOf) -> list[list[Any]]:
    """There are none if there are no rows."""
    return list(map(list, zip(*(row for hand in hands for row in rows_of(hand)), strict=True)))


def _by_action(hand: ReplayedHand) -> list[tuple[Any, ...]]:
    players, positions, unit = hand.players or [], hand.positions or [], 10.0**hand._places
    boards = [board_on(street, hand.board) for street in range(len(STREETS))]
    holes = _holes(hand)
    return [
        (
            *(hand.site, hand.hand, STREETS[street], players[seat], positions[seat], verb),
            *(amount / unit, total / unit, pot / unit, all_in),
            *(hand.variant, holes[seat], boards[street], hand.file, hand.venue),
        )
        for street, seat, verb, amount, total, pot, all_in in hand._moves
    ]


def _holes(hand: ReplayedHand) -> list[str | None]:
    """Without the board, a text file would make a hole look as if there had been no flop."""
    return hand.holes if hand.holes and hand.board is not None else [None] * len(hand.players or ())


def _by_player(hand: ReplayedHand) -> list[tuple[Any, ...]]:
    time, zone = hand.time, "unknown"
    if time and time.tzinfo:
        time, zone = time.astimezone(UTC).replace(tzinfo=None), "UTC"
    big_blind = None if hand.big_blind is None else float(hand.big_blind)
    shared = (
        *(hand.file, hand.site, hand.hand, time, zone, hand.variant, hand.currency, big_blind),
        *(hand.status, hand.cause),
    )
    where = hand.tournament, hand.venue
    if not hand.players:
        return [(*shared, *[None] * (len(_BY_PLAYER) - len(shared) - 2), *where)]
    unknown = [None] * len(hand.players)
    by_player = (
        hand.rake_paid or unknown,
        hand.players,
        [name == hand.hero for name in hand.players],
        _floats(hand.won or unknown),
        hand.allin_won or unknown,
        hand.showdown or unknown,
        hand.positions or unknown,
        _floats(hand.starting_stacks or unknown),
        _holes(hand),
    )
    return [(*shared, *own, hand.board, *where) for own in zip(*by_player, strict=True)]


def _floats(amounts: Iterable[Money | None]) -> list[float | None]:
    return [None if amount is None else float(amount) for amount in amounts]
