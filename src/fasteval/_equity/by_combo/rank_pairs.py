"""One opponent with two cards, whom every combo meets by pairs of ranks."""

import numpy as np

from fasteval._base.types import Array, Floats, Progress
from fasteval._equity import costs
from fasteval._equity.by_combo.findings import Findings
from fasteval._equity.by_combo.question import ComboQuestion, Way
from fasteval._equity.exact.rank_pairs import chances_of_every_combo
from fasteval._equity.players import Players, as_range
from fasteval._ranges.combos import COUNT


class RankPairs(Way):
    @staticmethod
    def applies(question: ComboQuestion) -> bool:
        return is_heads_up_with_two_cards(question.spot)

    def __init__(self, question: ComboQuestion) -> None:
        self.question = question
        spot, street = question.spot, len(question.spot.board)
        villain = len(spot.live(1).cards)
        counted = (
            villain if villain <= costs.FEW_COMBOS else COUNT / costs.RANK_PAIRS_SHARING[street]
        )
        self.seconds = costs.RANK_PAIRS_SETUP_BY_COMBO
        if street or spot.dead:
            self.seconds += counted * costs.RANK_PAIRS_HOLE[street]

    def run(self, findings: Findings, progress: Progress) -> Array:
        question = self.question
        combos = question.places
        equity, met = count_every_combo(question.spot, question.workers, progress)
        findings.note(combos, equity[combos], equity[combos] * 0, met[combos])
        return np.zeros(len(combos), bool)


def is_heads_up_with_two_cards(spot: Players) -> bool:
    return len(spot.seats) == 2 and spot.variant.has_combos


def count_every_combo(spot: Players, workers: int, progress: Progress) -> tuple[Floats, Floats]:
    """By combo: its equity, and the weight that it meets."""
    villain = as_range(spot.seats[1], spot.variant)
    win, tie, met = chances_of_every_combo(spot, villain, workers, progress)
    return np.where(met > 0, win + tie / 2, np.nan), met
