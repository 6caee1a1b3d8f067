"""The jobs in which a peer is raced."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

import fasteval
from fasteval._bench.answers import agree, same_order
from fasteval._bench.peers.peer import Peer, Spot, call_on_each
from fasteval._bench.timing import Job
from fasteval._equity.plan import plan_shape
from fasteval._equity.players import prepared
from fasteval._ranges.players import _read_large_range, _read_two_cards

_BULK_HANDS, _SINGLE_HANDS = 1_000_000, 1000
_LOOPED_HANDS = 20, 10_000  # the fewest, and the most that stay in the cache
_LOOP_SECONDS = 0.02
_TIGHT, _LOOSE = "77+,A9s+,KTs+,QTs+,JTs,AJo+,KQo", "55+,A4s+,K8s+,Q9s+,J9s+,T8s+,98s,A9o+,KTo+,QJo"
_STORED = "fasteval reads a stored table"
_KNOWN_WORDS = "fasteval remembers the combos of each word, like 77+"
_EXACT: dict[str, tuple[Spot, str]] = {
    "two hands before the flop": ((["AhKh", "QsQd"], ""), _STORED),
    "three hands before the flop": ((["AhKh", "QsQd", "7c6c"], ""), ""),
    "two ranges on a flop": (([_TIGHT, _LOOSE], "2h7hJc"), _KNOWN_WORDS),
    "a hand against a range on a river": ((["AhJh", _LOOSE], "2h7hJc9s4d"), _KNOWN_WORDS),
}
_STDERR = 0.0002


def jobs_for(peer: Peer, seconds_per_hand: float) -> Iterator[Job]:
    """A slow peer gets fewer hands, so that none takes long."""
    fewest, most = _LOOPED_HANDS
    looped = max(fewest, min(int(_LOOP_SECONDS / seconds_per_hand), most))
    yield in_bulk(peer, _BULK_HANDS, looped)
    yield single_calls(peer, min(looped, _SINGLE_HANDS))
    yield from exact_equities(peer)
    yield from sampled_equity(peer)


def in_bulk(peer: Peer, count: int, looped: int | None = None) -> Job:
    """A peer with no call for many hands loops over the first `looped`."""
    hands = fasteval.deal(count, rng=1)
    ours = partial(fasteval.evaluate_many, hands, out=fasteval.evaluate_many(hands))
    theirs, done, note = peer.in_bulk(hands), count, ""
    if theirs is None:
        theirs, done = peer.one_by_one(hands[:looped]), len(hands[:looped])
        note = joined("a Python loop over single calls", peer.call_note)
    name = "Random hands in bulk, per hand"
    return Job(name, 0, ours, theirs, count, done, partial(same_order, hands), note=note)


def single_calls(peer: Peer, count: int) -> Job:
    hands = fasteval.deal(count, rng=1)
    ours, theirs = call_on_each(fasteval.evaluate, hands.tolist()), peer.one_by_one(hands)
    name = "Single calls, per hand"
    return Job(name, 0, ours, theirs, count, count, partial(same_order, hands), note=peer.call_note)


def exact_equities(peer: Peer) -> Iterator[Job]:
    check = partial(agree, tolerance=1e-6)  # eval7 divides in single precision
    for name, (spot, note) in _EXACT.items():
        if theirs := peer.exact(spot):
            ours = partial(equity_afresh, *spot, method="exact")
            title = f"Exact equity from text, {name}"
            yield Job(title, 0, ours, theirs, check=check, note=joined(peer.exact_note, note))


def sampled_equity(peer: Peer) -> Iterator[Job]:
    """A slow peer stops at a larger error, and its time is scaled by the square of the ratio."""
    hole, stderr = "AhKh", max(_STDERR, peer.quick_stderr)
    exact = fasteval.equity([hole, _TIGHT])
    variance = exact.win[0] + exact.tie[0] / 4 - exact.equity[0] ** 2
    trials = math.ceil(variance / stderr**2)
    if theirs := peer.sample(hole, _TIGHT, stderr, trials):
        yield Job(
            f"Monte Carlo equity, a hand against a range before the flop, to {_STDERR}",
            0,
            partial(equity_afresh, [hole, _TIGHT], method="sample", stderr=_STDERR, rng=1),
            theirs,
            peer_items=(_STDERR / stderr) ** 2,
            check=partial(agree, tolerance=5 * math.hypot(stderr, _STDERR)),
            note=f"scaled up from {trials:,} trials" if stderr > _STDERR else "",
        )


def joined(*notes: str) -> str:
    return "; ".join(filter(None, notes))


def forget_ranges() -> None:
    """The combos of each word that has been read, like 77+, are still kept."""
    for cached in (_read_two_cards, prepared, plan_shape, _read_large_range):
        cached.cache_clear()  # type: ignore[union-attr]


def equity_afresh(players: list[str], board: str = "", **settings: Any) -> Any:
    """Builds its ranges from their words, and prepares them again."""
    forget_ranges()
    return fasteval.equity(players, board, **settings).equity
