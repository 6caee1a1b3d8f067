"""Made orders/holdem.csv: the 169 classes by all-in equity against three random hands.

The file is frozen, because a saved "17%" must keep its meaning. This prints what a run finds:

    python -m tables.order

Every board, up to suits, gets its share of random three-opponent deals, and each deal serves
all 1,326 holes at once. The standard error is an upper bound: it takes the combos of a class to
be perfectly correlated.
"""

from itertools import combinations, permutations
from multiprocessing import Pool

import numpy as np

import fasteval as fe
from fasteval._core.exact import list_runouts
from fasteval._ranges.combos import CELLS, HIGH, LOW, class_name

DEALS_PER_BOARD = 1200
SEED = 169
COMBO_OF = np.zeros((52, 52), np.int16)
COMBO_OF[HIGH, LOW] = COMBO_OF[LOW, HIGH] = range(len(HIGH))
FIRST, SECOND = np.array(list(combinations(range(6), 2))).T
DEALT = [0, 9, 14]  # which of those pairs are the opponents' holes
SHARE = np.array([0, 1 / 2, 1 / 3, 1 / 4])  # by how many opponents tie the hero


def against_three(board: np.ndarray, deals: int, rng: np.random.Generator) -> np.ndarray:
    """Each combo's mean share, and its variance; both 0 where the board blocks it."""
    scores = fe.evaluate_many(fe.COMBOS, board, blocked="zero")
    values, levels = np.unique(scores, return_inverse=True)
    cards = fe.deal(deals, 6, dead=board, rng=rng).T.astype(np.intp)
    pairs = COMBO_OF.ravel()[52 * cards[FIRST] + cards[SECOND]].astype(np.intp)
    pair_levels = levels.astype(np.int16)[pairs]
    best = pair_levels[DEALT].max(axis=0)
    tied = (pair_levels[DEALT] == best).sum(axis=0)

    # Deals that miss both of a hole's cards: all, less those with either, plus those with both.
    outcomes = 4 * len(values)
    by_card = np.bincount((cards * outcomes + 4 * best + tied).ravel(), minlength=52 * outcomes)
    by_card = by_card.reshape(52, len(values), 4)
    counts = by_card.sum(axis=2)
    shares = counts.cumsum(axis=1) - counts + by_card @ SHARE
    relation = np.where(pair_levels > best, 4, (pair_levels == best) * tied.astype(np.int8))
    with_both = np.bincount((5 * pairs + relation).ravel(), minlength=5 * len(HIGH)).reshape(-1, 5)
    won = shares.sum(axis=0)[levels] / 6 - shares[HIGH, levels] - shares[LOW, levels]
    won += with_both @ [*SHARE, 1]
    met = deals - counts.sum(axis=1)[HIGH] - counts.sum(axis=1)[LOW] + with_both.sum(axis=1)
    mean = won / met * (scores > 0)
    return np.array([mean, mean * (1 - mean) / met])


def by_class(numbered_boards: tuple[int, np.ndarray]) -> np.ndarray:
    number, boards = numbered_boards
    rng, totals = np.random.default_rng([SEED, number]), np.zeros((2, 169))
    for board, copies in zip(boards["cards"].tolist(), boards["copies"].tolist(), strict=True):
        mean, variance = copies * against_three(board, copies * DEALS_PER_BOARD, rng)
        totals += np.bincount(CELLS, mean), np.bincount(CELLS, np.sqrt(copies * abs(variance))) ** 2
    return totals


def main() -> None:
    boards = list_runouts((), (), np.array(list(permutations(range(4))), np.uint8))
    with Pool() as pool:
        won, variance = sum(pool.imap(by_class, enumerate(np.array_split(boards, 500))))
    played = np.bincount(CELLS) * 2_118_760  # boards for each combo
    print("class,equity,stderr")
    for cell in np.argsort(-won / played):
        equity, stderr = won[cell] / played[cell], variance[cell] ** 0.5 / played[cell]
        print(f"{class_name(*divmod(cell, 13))},{equity:.6f},{stderr:.6f}")


if __name__ == "__main__":
    main()
