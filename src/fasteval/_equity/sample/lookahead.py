"""Decides how closely a dealer must watch the cards, so that few of its attempts are in vain."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from fasteval._base.types import Floats
from fasteval._core.sample import Dealer
from fasteval._equity import costs
from fasteval._equity.sample.deal_graph import DealGraph, Slots, Watch, deal_graph
from fasteval._ranges.combos import COMBOS

_MOST_EDGES = 1 << 22
_MOST_ATTEMPTS = 1 << 20  # of a rehearsal
_REHEARSED_DEALS = 32


class Dealing(NamedTuple):
    dealer: Dealer
    seconds: float  # for one deal; infinite if the rehearsal found none
    log_weight: float  # of all deals, roughly
    spent: float  # seconds, on preparing it


def prepare_dealing(seats: Sequence[Slots], dealing_time: Callable[[float], float]) -> Dealing:
    """Watch the rank that spoils the most attempts, again and again, while that is likely to pay.

    `dealing_time` gives the whole job's seconds from one deal's. Every dealer on the way is fair.
    The seats must have a deal.
    """
    watch, spent = Watch(), 0.0
    graph = deal_graph(seats, watch, _MOST_EDGES)
    assert graph is not None
    too_large: set[int] = set()
    while True:
        spent += len(seats) * costs.GRAPH_SEAT + graph.size * costs.GRAPH_EDGE
        dealing, spoiled = _rehearse(graph, min(2000 + graph.size, _MOST_ATTEMPTS))
        spent += dealing.spent
        closer = None
        for rank in sorted(range(len(spoiled)), key=lambda rank: -spoiled[rank]):
            if rank in too_large or watch.closer(rank) == watch:
                continue
            # The next graph costs a few times as much as all before it.
            if dealing_time(dealing.seconds) * spoiled[rank] < 4 * spent:
                break
            if spoiled[rank] and (closer := deal_graph(seats, watch.closer(rank), _MOST_EDGES)):
                watch = watch.closer(rank)
                break
            too_large.add(rank)
            spent += _MOST_EDGES * costs.GRAPH_EDGE / 4
        if closer is None:
            if dealing.seconds == math.inf:
                dealing = _rehearse(graph, _MOST_ATTEMPTS)[0]
            return dealing._replace(spent=spent)
        graph = closer


def estimate_deals(weights: Floats) -> float:
    """Roughly how many deals have no clash. It is the same for the same input."""
    held = sorted((COMBOS[row > 0] for row in weights), key=len)
    seats = [Slots(cards, np.ones(len(cards))) for cards in held]
    return math.exp(prepare_dealing(seats, lambda one_deal: one_deal).log_weight)


def _rehearse(graph: DealGraph, most_attempts: int) -> tuple[Dealing, list[float]]:
    """Also gives the share of attempts that each rank spoiled."""
    dealer = Dealer(graph.steps)
    deals, attempts, spoiled = dealer.rehearse(_REHEARSED_DEALS, most_attempts)
    spent = len(graph.steps) * costs.ATTEMPT_SEAT * attempts
    seconds = spent / deals if deals else math.inf
    log_weight = graph.log_weight + math.log(max(deals, 1) / attempts)
    return Dealing(dealer, seconds, log_weight, spent), [count / attempts for count in spoiled]
