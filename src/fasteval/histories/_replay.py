"""Replays hand histories, and compares each result with the one recorded."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple

from fasteval._base.errors import InputError, seats_from_one
from fasteval._base.files import TextFile
from fasteval._showdown.results import Showdown
from fasteval.game._betting import IllegalAction
from fasteval.histories._phh import UNKNOWN_STACK, HandText, Record, split_hands
from fasteval.histories._playback import Playback

STATUSES = {
    "matched": "Matched the recorded stacks",
    "rake": "Differed by rake only",
    "odd_chip": "Differed by a split odd chip only",
    "no_record": "Had no recorded result",
    "stopped_early": "Stopped early",
    "other_game": "Were of another game",
    "illegal": "Were illegal",
    "differs": "Differed otherwise",
    "unreadable": "Could not be read",
}
_MOST_RAKE = Decimal("0.25")  # of the pots, or one minimum bet if that is more

Money = int | Decimal


class ReplayedHand(NamedTuple):
    """Amounts are in the file's units, and before rake."""

    hand: str
    status: str
    cause: str | None = None
    players: list[str] | None = None
    finishing_stacks: list[Money | None] | None = None
    net: list[Money] | None = None
    allin_ev: list[float] | None = None  # expected payouts
    allin_net: list[float] | None = None


def replay_file(file: TextFile) -> Iterator[ReplayedHand]:
    try:
        for hand in split_hands(file):
            with seats_from_one():
                outcome = _replay(hand)
            yield outcome
    except InputError as error:
        yield ReplayedHand("", "unreadable", str(error))
    except OSError as error:
        yield ReplayedHand("", "unreadable", error.strerror)


def _replay(hand: HandText) -> ReplayedHand:
    try:
        fields = hand.fields()
        variant: Any = fields.get("variant", "NT")
        if not isinstance(variant, str):
            raise InputError("variant must be text")
        if variant.strip().upper() != "NT":
            return ReplayedHand(hand.name, "other_game")
        return _settle(hand.name, Playback(Record(fields)))
    except ValueError as error:  # an InputError, or Python's own about a number of 5,000 digits
        return ReplayedHand(
            hand.name, "illegal" if isinstance(error, IllegalAction) else "unreadable", str(error)
        )


def _settle(name: str, playback: Playback) -> ReplayedHand:
    record, betting = playback.record, playback.betting
    if not playback.is_complete:
        return ReplayedHand(name, "stopped_early", players=record.players)
    if (result := playback.showdown()) is None:
        return ReplayedHand(
            name, "no_record", "the cards that decide it are unknown", record.players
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
    outcome = ReplayedHand(name, status, cause, record.players, finishing, net)
    if expected := playback.allin_ev():
        unit = 10**record.places
        payouts, adjusted = expected.payouts / unit, (expected.payouts - paid_in) / unit
        return outcome._replace(allin_ev=payouts.tolist(), allin_net=adjusted.tolist())
    return outcome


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
    return (
        "rake"
        if from_winners and 0 < taken <= max(_MOST_RAKE * int(sum(won)), Decimal(record.min_bet))
        else "differs"
    )
