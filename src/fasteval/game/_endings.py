"""The hands that a batch's last step ended, and what they were worth before the run-out."""

import numpy as np

from fasteval._base.types import Array
from fasteval._core.betting import ENDING_FACTS, ManyHands
from fasteval._model.cards import BOARD_SIZE, NO_CARD
from fasteval._model.variant import Variant
from fasteval._showdown.many import allin_ev_many

Endings = dict[str, Array]  # each with a row for each hand that ended

_BOARD_SIZES = np.array([0, 3, 4, 5])  # by street


def read_endings(hands: ManyHands) -> Endings:
    facts, cards = hands.endings()
    totals, net = np.hsplit(facts[:, len(ENDING_FACTS) :], 2)
    named = dict(zip(ENDING_FACTS, facts.T, strict=False))
    return named | {"totals": totals, "net": net, "cards": cards}


def expected_net(endings: Endings, variant: Variant) -> Array:
    """Their net chips, on average over the cards that came after the last action."""
    net, live = endings["net"].astype(float), endings["live"]
    is_run_out = (live & (live - 1) > 0) & (_BOARD_SIZES[endings["street"]] < BOARD_SIZE)
    if is_run_out.any():
        all_ins = {name: values[is_run_out] for name, values in endings.items()}
        net[is_run_out] = _expected_payouts(all_ins, variant) - _spent(all_ins)
    return net


def _expected_payouts(all_ins: Endings, variant: Variant) -> Array:
    cards, totals = all_ins["cards"], all_ins["totals"]
    rows, seats = np.arange(len(cards)), 1 << np.arange(totals.shape[1])
    is_dealt, is_live = (all_ins[name][:, None] & seats > 0 for name in ("dealt", "live"))
    firsts = BOARD_SIZE + variant.hole_size * (is_dealt.cumsum(axis=1) - 1)
    holes = cards[rows[:, None, None], firsts[..., None] + np.arange(variant.hole_size)]
    holes[~is_dealt] = NO_CARD
    boards = cards[:, :BOARD_SIZE].copy()
    boards[np.arange(BOARD_SIZE) >= _BOARD_SIZES[all_ins["street"], None]] = NO_CARD
    payouts: Array = allin_ev_many(
        holes,
        boards,
        totals,
        folded=is_dealt & ~is_live,
        dead_money=all_ins["dead_money"],
        variant=variant.name,
    ).payouts
    won = payouts.copy()
    won[rows, totals.argmax(axis=1)] -= all_ins["refund"]
    raked: Array = payouts - won * (all_ins["rake"] / np.maximum(won.sum(axis=1), 1))[:, None]
    return raked


def _spent(all_ins: Endings) -> Array:
    """A batch's only dead money is the ante of the big blind."""
    spent = all_ins["totals"].copy()
    spent[np.arange(len(spent)), all_ins["dead_money_seat"]] += all_ins["dead_money"]
    return spent
