"""The whole of `fasteval bench`: the user's functions, the installed peers, and our back ends."""

from collections.abc import Callable, Sequence

import fasteval
from fasteval._base.errors import InputError
from fasteval._base.threads import thread_count
from fasteval._bench import backends
from fasteval._bench.hands import hands_to_check
from fasteval._bench.isolation import isolated_trial
from fasteval._bench.machine import cpu_name, own_versions, version_of
from fasteval._bench.peers import PEERS
from fasteval._bench.peers.peer import Peer
from fasteval._bench.peers.user import UserFunction
from fasteval._bench.results import PeerResult, Report
from fasteval._model.variant import HOLDEM, variant_named

# For checking the order of hands. New code deserves a longer look than a known library.
_USER_SECONDS, _PEER_SECONDS = 5.0, 0.2


def bench(
    functions: Sequence[UserFunction], variant: str, workers: int, progress: Callable[[float], None]
) -> Report:
    """`workers` is for the back ends. Races are on one thread, and only at Hold'em."""
    game, threads = variant_named(variant), thread_count(workers)
    if functions and game is not HOLDEM:
        raise InputError(f"--against takes an evaluator of Hold'em, not of {game.name}")
    known = [kind() for kind in PEERS if game is HOLDEM]
    # The user's come first, so that a mistyped name is reported at once.
    peers = [*functions, *(peer for peer in known if peer.is_installed())]
    results = _trials(peers, progress) if peers else []
    kind = "seven-card" if game is HOLDEM else game.name
    on = "one thread" if threads == 1 else f"{threads} threads"
    return Report(
        cpu=cpu_name(),
        backend=fasteval.backend(),
        versions=own_versions(),
        hands=f"{backends.HANDS:,} random {kind} hands, {on}",
        hands_per_second=backends.hands_per_second(game, workers),
        peers=results,
        absent=[peer.package for peer in known if peer not in peers],
    )


def _trials(peers: list[Peer], progress: Callable[[float], None]) -> list[PeerResult]:
    hands, results = hands_to_check(), []
    for done, peer in enumerate(peers, start=1):
        if isinstance(peer, UserFunction):
            blank, seconds = PeerResult(peer.name), _USER_SECONDS
        else:
            blank = PeerResult(peer.name, peer.package, version_of(peer.package))
            seconds = _PEER_SECONDS
        results.append(isolated_trial(peer, blank, hands, seconds))
        progress(done / (len(peers) + 1))
    return results
