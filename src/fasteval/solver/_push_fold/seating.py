"""The seats of a game of push or fold, and what each way to end a hand pays them."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from fasteval._base.arguments import is_listing, number_within
from fasteval._base.messages import bad_argument
from fasteval._base.types import Floats, Rows
from fasteval._core.betting import HandBetting
from fasteval._core.cards import parse_cards
from fasteval._core.pots import MAX_CHIPS
from fasteval._model.cards import NO_CARD
from fasteval._showdown.many import showdown_many
from fasteval._study.tournaments import expected_prizes, read_amounts, read_prizes
from fasteval.game._stakes import Stakes, read_stakes
from fasteval.solver._push_fold.showdowns import ORDERS_OF_THREE, ORDERS_OF_TWO

MOST_SEATS, MOST_ALL_IN = 9, 3
_CHIPS = 10**12  # that all the amounts are scaled to, so that whole chips lose nothing
_MOST_BIG_BLINDS = 10**6
_CHECK_OR_CALL = 0
# On this board only the kicker plays, which makes it easy to deal any order.
_BOARD, _LOW_CARD, _WEAKEST_KICKER = parse_cards("2c2d2h2s3c"), 8, 12
_ORDERS = {1: ((0,),), 2: ORDERS_OF_TWO, 3: ORDERS_OF_THREE}

Turns: TypeAlias = tuple[int, ...]  # players, by their turn to act


class Seating(NamedTuple):
    """Its players are numbered in the order in which they act."""

    seats: tuple[int, ...]
    posted: Floats  # in scaled chips, as is `at_risk`
    at_risk: Floats  # what each has in the pots once it is all-in
    payoffs: dict[Turns, Floats]  # by who is all-in: (orders, players), as gains over the start
    unit: float  # of exploitability, in payoffs: a big blind, or all the prizes
    big_blind: float  # roughly, in payoffs
    words: str  # for the forced bets

    def has_no_choice(self, all_in: Turns) -> bool:
        """Whether the last of these is already in for as much as it could lose."""
        *before, player = all_in
        rivals = self.at_risk[[*before, *range(player + 1, len(self.seats))]]
        return bool(self.posted[player] >= min(self.at_risk[player], rivals.max()))


def read_seating(
    stacks: Rows, blinds: Rows, ante: float, big_blind_ante: float, prizes: Rows, others: Rows
) -> Seating:
    starting = _read_list(stacks, "stacks")
    if not 2 <= len(starting) <= MOST_SEATS:
        raise bad_argument("stacks", f"a chart is for 2 to {MOST_SEATS} seats, not {len(starting)}")
    elsewhere = _read_list(others, "others")
    for name, amounts in (("stacks", starting), ("others", elsewhere)):
        if not amounts.all():
            raise bad_argument(name, f"{name} must be over 0: leave out a player who has no chips")
    if len(elsewhere) and prizes is None:
        raise bad_argument("others", "the stacks at other tables matter only with prizes")
    forced = _read_list(blinds, "blinds")
    if not (2 <= len(forced) <= len(starting) and forced[1] and (np.diff(forced) >= 0).all()):
        cause = "blinds are the small blind, which may be 0, the big blind and any straddles"
        raise bad_argument("blinds", f"{cause}, like (0.5, 1), not {tuple(forced.tolist())}")
    if starting.max() > _MOST_BIG_BLINDS * forced.max():
        raise bad_argument("stacks", f"a stack is at most {_MOST_BIG_BLINDS:,} big blinds")
    antes = [_read_ante(ante, "ante"), _read_ante(big_blind_ante, "big_blind_ante")]

    scale = _CHIPS / sum([*starting, *forced, *antes])
    chips = [np.ceil(np.multiply(each, scale)).tolist() for each in (starting, forced, antes)]
    stakes = read_stakes(chips[0], chips[1], chips[2][0], chips[2][1], None, "holdem", "no")
    seats = _order_of_play(stakes)
    betting = HandBetting(stakes.stacks, stakes.button, stakes.structure())
    posted, behind = np.array([betting.totals, betting.stacks])[:, seats]
    endings, finishing = _finishing_stacks(posted, behind, betting.dead_money)
    start = np.append(np.take(stakes.stacks, seats), elsewhere * scale)

    unit = big_blind = float(forced[1])
    if prizes is None:
        payoffs = (finishing - start) / scale
    else:
        paid = read_prizes(_read_list(prizes, "prizes"), len(start))
        steps = np.diff(np.append(paid, 0)[: len(start)])
        if (steps > 0).any():
            raise bad_argument("prizes", "prizes go from first place down, so none can be larger")
        if not steps.any():
            raise bad_argument("prizes", "every place gets the same prize, so nothing is at stake")
        unit = float(paid.sum())
        rows = np.tile(start, (1 + len(finishing), 1))
        rows[1:, : len(seats)] = finishing
        worth = expected_prizes(rows, paid, 1, start)[:, : len(seats)]
        payoffs, big_blind = worth[1:] - worth[0], big_blind * scale / start.sum() * unit
    ends = np.cumsum([len(_ORDERS[len(ending)]) for ending in endings])
    by_ending = dict(zip(endings, np.split(payoffs, ends[:-1]), strict=True))
    return Seating(
        tuple(seats), posted, posted + behind, by_ending, unit, big_blind, _in_words(forced, *antes)
    )


def _in_words(blinds: Floats, ante: float, big_blind_ante: float) -> str:
    extras = [
        *(("straddle", each) for each in blinds[2:]),
        ("ante", ante),
        ("big blind ante", big_blind_ante),
    ]
    listed = "".join(f", {name} {amount:,.10g}" for name, amount in extras if amount)
    return f"Blinds {blinds[0]:,.10g} and {blinds[1]:,.10g}{listed}."


def _read_ante(amount: float, name: str) -> float:
    return number_within(amount, name, MAX_CHIPS, "an amount from 0 up")


def _read_list(amounts: Iterable[float], name: str) -> Floats:
    if not is_listing(amounts):
        raise TypeError(f"{name} must be a list of amounts, not {type(amounts).__name__}")
    found = read_amounts(listed, name) if (listed := list(amounts)) else np.zeros(0)
    if found.ndim != 1:
        raise bad_argument(name, f"{name} must be one list, not of the shape {found.shape}")
    return found


def _order_of_play(stakes: Stakes) -> list[int]:
    """With stacks so deep that nobody is skipped for being all-in."""
    betting = HandBetting([9 * _CHIPS] * len(stakes.stacks), stakes.button, stakes.structure())
    seats = []
    for _ in stakes.stacks:
        seats.append(cast(int, betting.actor))
        betting.act(_CHECK_OR_CALL)
    return seats


def _finishing_stacks(posted: Floats, behind: Floats, dead: int) -> tuple[list[Turns], Floats]:
    """Each set of players who can be all-in, and a row of stacks for each of its orders."""
    players = range(len(posted))
    endings = [each for size in _ORDERS for each in combinations(players, size)]
    rows = [(ending, order) for ending in endings for order in _ORDERS[len(ending)]]
    holes = np.full((len(rows), len(players), 2), NO_CARD, np.uint8)
    for at, (ending, order) in enumerate(rows):
        holes[at, ending] = _holes_in(order)
    is_in = holes[:, :, 0] != NO_CARD
    bets = posted + behind * is_in
    paid = showdown_many(holes, np.array(_BOARD), bets, folded=~is_in, dead_money=dead).payouts
    return endings, behind * ~is_in + paid


def _holes_in(order: Sequence[int]) -> list[tuple[int, int]]:
    return [
        (_WEAKEST_KICKER + 4 * strength + suit, _LOW_CARD + suit)
        for suit, strength in enumerate(order)
    ]
