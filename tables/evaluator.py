"""The score tables. Each function lays a ranking's scores out for one way of reading them."""

from math import comb

import numpy as np

from tables import layouts, omaha, patterns
from tables.layouts import (
    FLUSH_BOARDS,
    HANDS,
    NO_RANK,
    PAIR_LANES,
    RANK_PAIRS,
    ROW,
    SLOTS,
    SUITED_RANKS,
    Table,
    Tables,
    levels,
    padded,
    states,
    with_rank,
)
from tables.rules import RANKINGS, RANKS, Ranking, flush_bounds, score


def generate() -> Tables:
    """Every table that depends on the rules alone. A name with a dot is a field of a struct."""
    tables = layouts.generate() | patterns.generate() | omaha.generate()
    for ranking in RANKINGS:
        fields = _constants(ranking) | _hand_tables(ranking) | _flush_tables(ranking)
        fields |= _step_tables(ranking, tables["RANK_STEP"])
        tables |= {f"{ranking.name}.{name}": table for name, table in fields.items()}
    return tables


def _constants(ranking: Ranking) -> Tables:
    lowest_flush, lowest_strong = flush_bounds(ranking)
    values = {
        "deck_size": 4 * len(ranking.ranks),
        "lowest_rank": ranking.lowest_rank,
        "lowest_flush": lowest_flush,
        "lowest_strong": lowest_strong,
        "heads_up_boards": comb(4 * len(ranking.ranks) - 4, 5),
        "missing": ((1 << ranking.lowest_rank) - 1) * 0x0001000100010001,
    }
    return {name: np.array(value, np.int64) for name, value in values.items()}


def _hand_tables(ranking: Ranking) -> Tables:
    scores = [score(hand, False, ranking) for hand in HANDS]
    hashed = np.zeros(SLOTS, np.int16)
    hashed[layouts.perfect_hash()[1]] = scores

    # Long enough for the largest index that any seven bytes can give, cards or not.
    terms = layouts.sorted_terms()
    by_index = np.zeros((1 << 16) + terms[:6].max(axis=1).sum() + 256, np.int16)
    ranks = np.array([hand + (NO_RANK,) * (7 - len(hand)) for hand in HANDS])
    by_index[terms[range(7), ranks].sum(axis=1) + (ranks[:, 6] == NO_RANK) * (1 << 16)] = scores
    return {"rank_score": hashed, "sorted_score": by_index}


def _flush_tables(ranking: Ranking) -> Tables:
    scores = np.array([score(ranks, True, ranking) for ranks in SUITED_RANKS], np.int16)
    rank_bits = 1 << np.array(RANKS)
    by_holding = np.where(layouts.held_copies(), rank_bits[:, None], 0).sum(axis=1)
    on_flush_boards = scores[np.array(FLUSH_BOARDS)[:, None, None] | by_holding]

    distinct = np.array([row for row in layouts.board_lanes()[1].tolist() if all(row)])
    boards = np.pad((1 << distinct - 1).sum(axis=1), (0, -len(distinct) % ROW))
    held = np.array([1 << high | 1 << low for high, low in RANK_PAIRS] + [0])
    return {
        "flush_score": scores,
        "flush_step": padded(scores[np.arange(len(scores))[:, None] | rank_bits], ROW),
        "flush_level": levels(on_flush_boards, flush_bounds(ranking)[1]),
        "suited_score": scores[held[:, None] | boards],
    }


def _step_tables(ranking: Ranking, steps: Table) -> Tables:
    seventh = [[score(with_rank(six, rank), False, ranking) for rank in RANKS] for six in states(6)]
    last_steps, sixth = np.array(seventh, np.int16), steps[-len(states(5)) :] - len(steps)
    by_pair = np.stack([last_steps[sixth[:, high], low] for high, low in RANK_PAIRS], axis=1)
    hole_levels = levels(by_pair, flush_bounds(ranking)[1])
    return {
        "score_step": padded(last_steps, ROW),
        "hole_level": padded(hole_levels, PAIR_LANES),
        "board_level": hole_levels[layouts.board_lanes()[0]].T.copy(),
    }
