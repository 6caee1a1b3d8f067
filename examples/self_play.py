"""A policy that bets by its equity, heads-up against a random one, over a million hands."""

import numpy as np

import fasteval as fe
from fasteval.game import HandBatch

FOLD, CALL, HALF_POT, POT, ALL_IN = range(5)  # the columns of the menu
HERO, BIG_BLIND = 0, 100


def by_equity(batch, rows, allowed, rng):
    """Raise with a strong hand, and otherwise call when the pot offers the odds."""
    holes, boards = batch.holes[rows, HERO], batch.board[rows]
    equity = fe.hand_equity_many(holes, boards, trials=200, rng=rng).equity
    to_call = batch.legal().to_call[rows]
    choices = np.where(equity >= to_call / (batch.pot[rows] + to_call), CALL, FOLD)
    return np.where((equity > 0.7) & allowed[rows, POT], POT, choices)


def at_random(allowed, rng):
    return (rng.random(allowed.shape) * allowed).argmax(axis=1)


def play(hands, tables):
    """The hero's result in each hand, in big blinds. Every table plays as many."""
    rng, results = np.random.default_rng(1), []
    batch = HandBatch(tables, [100 * BIG_BLIND] * 2, (BIG_BLIND // 2, BIG_BLIND), rng=rng)
    left = np.full(tables, hands // tables)
    while left.any():
        actions, allowed = batch.menu([0.5, 1])
        choices, rows = at_random(allowed, rng), np.flatnonzero(batch.actor == HERO)
        choices[rows] = by_equity(batch, rows, allowed, rng)
        net = batch.step(actions[np.arange(tables), choices])
        ended = batch.is_over & (left > 0)
        results.append(net[ended, HERO] / BIG_BLIND)
        left -= ended
        batch.reset(ended & (left > 0))
    return np.concatenate(results)


if __name__ == "__main__":
    won = play(hands=1_000_000, tables=10_000)
    rate, stderr = 100 * won.mean(), 100 * won.std() / len(won) ** 0.5
    print(f"Over {len(won):,} hands, equity wins {rate:,.0f} ± {stderr:.0f} big blinds per 100.")
