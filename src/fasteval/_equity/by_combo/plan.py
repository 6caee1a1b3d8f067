"""Chooses the way to answer for many holes, and asks again about those that it leaves."""

import math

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
    is_left = way.run(findings, progress)
    while is_left.any():
        card = _commonest_card(question.holes[is_left] & ~as_bits(question.shared))
        is_asked = is_left & (question.holes & card != 0)
        is_left = is_left & ~is_asked
        with skipping_no_deal():
            answer(question.about(is_asked), findings, timeout, lambda _: checkpoint())
            continue
        findings.rule_out(question.places[is_asked])


def _commonest_card(holes: Array) -> np.uint64:
    """As a set of one card."""
    cards = np.uint64(1) << np.arange(64, dtype=np.uint64)
    return max(cards, key=lambda card: np.count_nonzero(holes & card))
