"""Results with their chips turned back into the money that was typed."""

from dataclasses import replace
from decimal import Decimal
from functools import partial

import numpy as np

from fasteval._model.money import as_money
from fasteval._showdown.results import AllInEV, Showdown


def showdown_in_money(result: Showdown, chip: Decimal) -> Showdown:
    money = partial(as_money, chip=chip)
    pots = tuple(
        replace(pot, amount=money(pot.amount), shares=tuple(map(money, pot.shares)))
        for pot in result.pots
    )
    refunds, payouts = np.vectorize(money, [object])([result.refunds, result.payouts])
    return replace(result, pots=pots, refunds=refunds, payouts=payouts)


def ev_in_money(result: AllInEV, chip: Decimal) -> AllInEV:
    pots = tuple(replace(pot, amount=as_money(pot.amount, chip)) for pot in result.pots)
    per_unit = float(1 / chip)
    payouts, net, stderr = np.array([result.payouts, result.net, result.stderr]) / per_unit
    return AllInEV(payouts, net, pots, stderr, result.exact)._about(result._subject)
