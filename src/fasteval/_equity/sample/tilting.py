"""The last resort in Omaha: rejection sampling from lists that are prepared for the spot.

Those are joint, or have exponential tilting, for ranges whose heavy holes want the same cards.

Each card has a toll, and a hole's weight shrinks by the exponential of its cards' tolls. That
favours the deals that leave such cards unused, so a deal is then kept with a chance that shrinks
by the tolls of those cards. The two factors always multiply to the same, so deals stay fair with
any tolls. The fewest are lost where the seats want no card more than once between them.
"""

from itertools import combinations
from typing import Any

import numpy as np

from fasteval._base.messages import fault
from fasteval._base.types import Array, Floats
from fasteval._base.watch import checkpoint
from fasteval._core.sample import RejectionSampler, Source
from fasteval._equity import costs
from fasteval._equity.feasibility import always_clash
from fasteval._equity.players import can_list
from fasteval._equity.question import Question
from fasteval._equity.sample.rejection import Rejection, seating
from fasteval._ranges.holes import HoleList
from fasteval._ranges.value import Range

_DRAWS_PER_STEP, _SHORT_REHEARSAL, _LONG_REHEARSAL = 100_000, 5, 200  # in steps
_MOST_JOINT_ROWS = 1 << 21
_POSITIONS = 64  # of the bits of a set of cards
_HOLES_PER_STRATUM, _STRATA = 400, 8
_STEPS, _LONGEST_STEP = 150, 20
_SPARE_POSITIONS = [position for position in range(_POSITIONS) if position % 16 > 12]
_MOST_PAIRS_TO_COMPARE = 10**9


class Tilted(Rejection):
    least_seconds = costs.LONG_REHEARSAL

    @staticmethod
    def applies(question: Question) -> bool:
        """With two cards, other methods deal better."""
        return not question.spot.variant.has_combos

    def __init__(self, question: Question) -> None:
        self.question = question
        spot, (self.order, sources) = question.spot, seating(question)
        seats = self.order[len(spot.holes) :][: len(sources)]
        ranges = [held for seat in seats if isinstance(held := spot.seats[seat], Range)]
        live = {
            held: Source(spot.live(seat) if can_list(held) else None, held._weights)
            for held, seat in dict(zip(ranges[::-1], seats[::-1], strict=True)).items()
        }
        is_uneven = any(held._weights.is_uneven for held in live)
        self.sampler = self._rehearsed([live[held] for held in ranges], is_long=not is_uneven)
        if is_uneven and self.sampler.draws > costs.DRAWS_TO_TILT:
            other = self._joint_or_tilted(list(map(spot.live, seats)))
            self.sampler = min(self.sampler, other, key=lambda sampler: sampler.draws)
        self.seconds = self.plan_long_job()

    def may_redraw(self) -> bool:
        return True

    def _rehearsed(self, sources: list[Source], is_long: bool, **kind: Any) -> RejectionSampler:
        sampler = self.new_sampler(sources, **kind)
        sampler.restart(0, 0)
        sampler.is_short()
        sampler.rehearse(_DRAWS_PER_STEP, _LONG_REHEARSAL if is_long else _SHORT_REHEARSAL)
        return sampler

    def _joint_or_tilted(self, lists: list[HoleList]) -> RejectionSampler:
        if joint := _joint_sources(lists):
            return self._rehearsed(joint, is_long=False, is_joint=True)
        lists = with_shared_tokens(lists)
        tolls = fit_tolls(lists)
        distinct = {id(holes): holes for holes in lists}
        sources = {key: Source(tilted(holes, tolls)) for key, holes in distinct.items()}
        return self._rehearsed([sources[id(holes)] for holes in lists], is_long=True, tolls=tolls)


def _joint_sources(lists: list[HoleList]) -> list[Source]:
    """Every deal, unless they are too many. The first seat's list has the deals' weights."""
    columns: list[Array] = []
    used, log_weights = np.zeros(1, np.uint64), np.zeros(1)
    for cards, weights, _ in lists:
        checkpoint()
        if len(used) * len(cards) > _MOST_JOINT_ROWS:
            return []
        deals, fitting = np.nonzero(used[:, None] & cards == 0)
        if not len(deals):
            raise fault("no_deal", "players")
        columns = [*(column[deals] for column in columns), cards[fitting]]
        used = used[deals] | cards[fitting]
        log_weights = log_weights[deals] + np.log(weights[fitting])
    weights, even = np.exp(log_weights - log_weights.max()), np.ones(len(used))
    return [Source(HoleList(cards, even if at else weights)) for at, cards in enumerate(columns)]


def with_shared_tokens(ranges: list[HoleList]) -> list[HoleList]:
    """Where two seats' heavy holes never fit, they all gain one more card that is in no deck.

    That changes no deal, and lets a toll part seats like AAA and AA, which half an ace would not.
    """
    ranges, spare = list(ranges), list(_SPARE_POSITIONS)
    heavy = [holes.weights >= np.sqrt(holes.weights.min()) for holes in ranges]
    for pair in combinations(range(len(ranges)), 2):
        one, other = (ranges[seat].cards[heavy[seat]] for seat in pair)
        if spare and len(one) * len(other) <= _MOST_PAIRS_TO_COMPARE and always_clash(one, other):
            token = np.uint64(1 << spare.pop())
            for seat in pair:
                ranges[seat] = ranges[seat]._replace(cards=ranges[seat].cards | token * heavy[seat])
    return ranges


def fit_tolls(ranges: list[HoleList]) -> Floats:
    """By a card's position. The steps are those of resilient propagation, as scales vary widely."""
    samples = list(map(_stratified_sample, ranges))
    tolls, steps, before = np.zeros(_POSITIONS), np.full(_POSITIONS, 0.5), np.zeros(_POSITIONS)
    for _ in range(_STEPS):
        checkpoint()
        demand = np.zeros(_POSITIONS)
        for cards, log_weights in samples:
            chances = _scaled_exp(log_weights - (cards * tolls).sum(axis=1))
            demand += (cards * chances[:, None]).sum(axis=0) / chances.sum()
        direction = np.sign(demand - 1) * (abs(demand - 1) > 0.01)
        steps = np.minimum(steps * np.where(direction * before > 0, 1.2, 1), _LONGEST_STEP)
        steps[direction * before < 0] /= 2
        moved = np.maximum(tolls + direction * steps, 0)
        tolls, before = moved, np.sign(moved - tolls)
    return tolls


def tilted(holes: HoleList, tolls: Floats) -> HoleList:
    log_weights = np.log(holes.weights)
    by_suit = holes.cards.astype("<u8", copy=False).view("<u2").reshape(-1, 4)
    ranks = _bits(np.arange(1 << 16, dtype=np.uint64), 16)
    for suit, of_suit in enumerate(tolls.reshape(4, 16)):
        checkpoint()
        log_weights -= (ranks * of_suit).sum(axis=1)[by_suit[:, suit]]
    return HoleList(holes.cards, _scaled_exp(log_weights))


def _scaled_exp(logarithms: Floats) -> Floats:
    values: Floats = np.exp(logarithms - logarithms.max())
    return values


def _stratified_sample(holes: HoleList) -> tuple[Array, Floats]:
    """Some holes of each order of weight, as rows of bits, with the logarithm of all they weigh."""
    log_weights, rng = np.log(holes.weights), np.random.default_rng(0)
    strata = (log_weights * (_STRATA - 0.5) / min(log_weights.min(), -1)).astype(np.uint8)
    picked, scales = [], []
    for stratum in np.unique(strata):
        checkpoint()
        members = np.flatnonzero(strata == stratum)
        size = min(len(members), _HOLES_PER_STRATUM)
        picked += rng.choice(members, size, replace=False).tolist()
        scales += [len(members) / size] * size
    return _bits(holes.cards[picked]), log_weights[picked] + np.log(scales)


def _bits(sets: Array, count: int = _POSITIONS) -> Floats:
    bits: Floats = (sets[:, None] >> np.arange(count, dtype=np.uint64) & 1).astype(float)
    return bits
