"""Decides how closely a dealer must watch the cards, so that few of its attempts are in vain."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fasteval._core.dealer import Dealer
from fasteval._equity.deal_graph import DealGraph, Holes, Watch, deal_graph

_MOST_EDGES = 1 << 22
_MOST_ATTEMPTS = 1 << 20  # of a rehearsal
_REHEARSED_DEALS = 32
# Rough seconds on one core.
_ATTEMPT_PER_SEAT = 50e-9
_BUILDING_PER_SEAT = 100e-6
_BUILDING_PER_EDGE = 60e-9


class Dealing(NamedTuple):
    dealer: Dealer
    seconds: float  # for one deal; infinite if the rehearsal found none
    log_weight: float  # of all deals, roughly


def prepare_dealing(seats: Sequence[Holes], deals: float) -> Dealing:
    """Watch the rank that spoils the most attempts, again and again, while that is likely to pay.

    Every dealer on the way is fair. The seats must have a deal.
    """
    watch, spent = Watch(), 0.0
    graph = deal_graph(seats, watch, _MOST_EDGES)
    assert graph is not None
    too_large: set[int] = set()
    while True:
        spent += len(seats) * _BUILDING_PER_SEAT + graph.size * _BUILDING_PER_EDGE
        dealing, spoiled = _rehearse(graph, min(2000 + graph.size, _MOST_ATTEMPTS))
        closer = None
        for rank in sorted(range(len(spoiled)), key=lambda rank: -spoiled[rank]):
            if rank in too_large or watch.closer(rank) == watch:
                continue
            # The next graph costs a few times as much as all before it.
            if deals * dealing.seconds * spoiled[rank] < 4 * spent:
                break
            if spoiled[rank] and (closer := deal_graph(seats, watch.closer(rank), _MOST_EDGES)):
                watch = watch.closer(rank)
                break
            too_large.add(rank)
            spent += _MOST_EDGES * _BUILDING_PER_EDGE / 4
        if closer is None:
            return dealing if dealing.seconds < math.inf else _rehearse(graph, _MOST_ATTEMPTS)[0]
        graph = closer


def _rehearse(graph: DealGraph, most_attempts: int) -> tuple[Dealing, list[float]]:
    """Also gives the share of attempts that each rank spoiled."""
    dealer = Dealer(graph.steps)
    deals, attempts, spoiled = dealer.rehearse(_REHEARSED_DEALS, most_attempts)
    seconds = len(graph.steps) * _ATTEMPT_PER_SEAT * attempts / deals if deals else math.inf
    log_weight = graph.log_weight + math.log(max(deals, 1) / attempts)
    return Dealing(dealer, seconds, log_weight), [count / attempts for count in spoiled]
