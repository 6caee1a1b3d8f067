"""Replays hand histories, and compares each result with the one recorded."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import replace
from decimal import Decimal
from typing import Any

from fasteval._base.errors import InputError, counting_from_one
from fasteval._base.files import TextFile
from fasteval._base.messages import bad_history
from fasteval._base.results import Result
from fasteval._base.threads import check_options
from fasteval._base.types import FilePath, Progress
from fasteval._showdown.results import Showdown
from fasteval.game._actions import IllegalAction
from fasteval.histories._phh import GAMES, UNKNOWN_STACK, HandText, Record, split_hands
from fasteval.histories._playback import Playback

_MOST_RAKE = Decimal("0.25")  # of the pots, or one minimum bet if that is more

Money = int | Decimal


class ReplayedHand(Result, module="fasteval.histories"):
    """What became of one recorded hand. Amounts are by seat, in the file's units, before rake."""

    file: str
    hand: str
    status: str
    cause: str | None = None
    players: list[str] | None = None
    finishing_stacks: list[Money | None] | None = None
    net: list[Money] | None = None
    allin_ev: list[float] | None = None  # expected payouts
    allin_net: list[float] | None = None


def replay(
    paths: FilePath | Iterable[FilePath], *, progress: Progress | None = None
) -> Iterator[ReplayedHand]:
    """Play each hand of some PHH files through the rules, and compare its result with the record.

    A hand or a file that cannot be read has the status "unreadable", and spoils no other.
    """
    check_options(1, progress)
    listed = [paths] if isinstance(paths, str | os.PathLike) else paths
    return _replay_files([TextFile(os.fspath(path)) for path in listed], progress)


def _replay_files(files: list[TextFile], progress: Progress | None) -> Iterator[ReplayedHand]:
    for done, file in enumerate(files):
        for hand in _replay_file(file):
            yield hand
            if progress:
                progress((done + file.fraction_read) / len(files))


def _replay_file(file: TextFile) -> Iterator[ReplayedHand]:
    try:
        for hand in split_hands(file):
            yield _replay(file.path, hand)
    except InputError as error:
        yield ReplayedHand(file.path, "", "unreadable", str(error))
    except OSError as error:
        yield ReplayedHand(file.path, "", "unreadable", error.strerror)


def _replay(file: str, hand: HandText) -> ReplayedHand:
    try:
        fields = hand.fields()
        variant: Any = fields.get("variant", "NT")
        if not isinstance(variant, str):
            raise bad_history("variant must be text")
        if (code := variant.strip().upper()) not in GAMES:
            return ReplayedHand(file, hand.name, "other_game")
        return _settle(file, hand.name, Playback(Record(fields, code)))
    except InputError as error:
        status = "illegal" if isinstance(error, IllegalAction) else "unreadable"
        return ReplayedHand(file, hand.name, status, counting_from_one(error).cause)
    except ValueError as error:  # Python's own, about a number of 5,000 digits
        return ReplayedHand(file, hand.name, "unreadable", str(error))


def _settle(file: str, name: str, playback: Playback) -> ReplayedHand:
    record, betting = playback.record, playback.betting
    if not playback.is_complete:
        return ReplayedHand(file, name, "stopped_early", players=record.players)
    if (result := playback.showdown()) is None:
        return ReplayedHand(
            file, name, "no_record", "the cards that decide it are unknown", record.players
        )

    paid_in = [start - left for start, left in zip(record.stacks, betting.stacks, strict=True)]
    net = [
        record.money(won - spent)
        for won, spent in zip(result.payouts.tolist(), paid_in, strict=True)
    ]
    finishing = [
        None if start == UNKNOWN_STACK else record.money(start) + change
        for start, change in zip(record.stacks, net, strict=True)
    ]
    status, cause = _compare(record, finishing, result), None
    if status == "differs":
        found, recorded = (
            ", ".join(map(str, stacks or ())) for stacks in (finishing, record.finishing)
        )
        cause = f"the rules give {found}, but the record has {recorded}"
    replayed = ReplayedHand(file, name, status, cause, record.players, finishing, net)
    if expected := playback.allin_ev():
        unit = 10**record.places
        payouts, adjusted = expected.payouts / unit, (expected.payouts - paid_in) / unit
        return replace(replayed, allin_ev=payouts.tolist(), allin_net=adjusted.tolist())
    return replayed


def _compare(record: Record, finishing: list[Money | None], result: Showdown) -> str:
    if finishing == record.finishing:
        return "matched"
    gaps = {
        seat: (ours - theirs) * 10**record.places
        for seat, (ours, theirs) in enumerate(zip(finishing, record.finishing or (), strict=False))
        if ours is not None and theirs != Decimal("inf")
    }
    if not gaps:
        return "no_record"
    if not any(gaps.values()):
        return "matched"
    # Each pot that a seat split may have given it one chip more or less than the site did.
    splits = {
        seat: sum(seat in pot.winners for pot in result.pots if pot.winners[1:]) for seat in gaps
    }
    taken = sum(gaps.values())
    if abs(taken) < Decimal("0.02") and all(abs(gap) <= splits[seat] for seat, gap in gaps.items()):
        return "odd_chip"
    won = (result.payouts - result.refunds).tolist()
    from_winners = all(-splits[seat] <= gap <= won[seat] for seat, gap in gaps.items())
    most_rake = max(_MOST_RAKE * int(sum(won)), Decimal(record.min_bet))
    return "rake" if from_winners and 0 < taken <= most_rake else "differs"
