"""Chooses the way to answer for many holes, and asks again about those that it leaves.

Holes that are nearly always blocked are asked about with a card they share out of the deck.
"""

import math
from collections.abc import Iterator

import numpy as np

from fasteval._base.types import Array, Progress
from fasteval._base.watch import checkpoint
from fasteval._equity import costs
from fasteval._equity.by_combo.common_trials import CommonTrials
from fasteval._equity.by_combo.findings import Findings
from fasteval._equity.by_combo.hole_by_hole import HoleByHole
from fasteval._equity.by_combo.omaha_sweep import OmahaSweep
from fasteval._equity.by_combo.question import ComboQuestion, Way
from fasteval._equity.by_combo.rank_pairs import RankPairs
from fasteval._equity.by_combo.three_ranges import ThreeRanges
from fasteval._equity.feasibility import skipping_no_deal
from fasteval._ranges.holes import as_bits

EXACT = (RankPairs, ThreeRanges, OmahaSweep, HoleByHole)
_BITS = np.arange(256)[:, None] >> np.arange(8) & 1  # of each byte


def choose(question: ComboQuestion, timeout: float = math.inf) -> Way:
    """Exact, if that is within the patience or as quick as a sample, and fits the timeout."""
    sampler = CommonTrials(question)
    ways = [kind(question) for kind in EXACT if kind.applies(question)]
    if exact := min(ways, key=lambda way: way.seconds, default=None):
        fits = exact.seconds <= max(timeout / costs.TIMEOUT_MARGIN, costs.BRIEF_BY_COMBO)
        if fits and exact.seconds <= max(question.patience, sampler.seconds):
            return exact
    return sampler


def answer(question: ComboQuestion, findings: Findings, timeout: float, progress: Progress) -> None:
    """Holes that the opponents nearly always block are asked about again, a card at a time.

    With a card that they share out of the deck, no deal is in vain for holding it.
    """
    checkpoint()
    way = choose(question, timeout)
    is_long_count = not isinstance(way, CommonTrials) and way.seconds > costs.BRIEF_BY_COMBO
    if is_long_count and timeout < math.inf:
        with skipping_no_deal():  # which is for the count to say
            CommonTrials(question).run_roughly(findings, way.seconds * costs.ROUGH_SHARE)
    for part in _parts(question, way.run(findings, progress)):
        with skipping_no_deal():
            answer(part, findings, timeout, lambda _: checkpoint())
            continue
        findings.rule_out(part.places)


def _parts(question: ComboQuestion, is_left: Array) -> Iterator[ComboQuestion]:
    """Each shares one more card: that of which the largest part of the holes is left."""
    left = np.flatnonzero(is_left)
    if not len(left):
        return
    holes = question.holes & ~as_bits(question.shared)
    holders = _count_cards(holes)
    while len(left):
        card = np.uint64(1 << int((_count_cards(holes[left]) / (holders + 1)).argmax()))
        has_card = holes[left] & card != 0
        yield question.about(left[has_card])
        left = left[~has_card]


def _count_cards(holes: Array) -> Array:
    """By the position of a card's bit."""
    columns = holes.astype("<u8", copy=False).view(np.uint8).reshape(-1, 8).T
    return np.concatenate([np.bincount(column, minlength=256) @ _BITS for column in columns])
