"""`allin_ev`: each seat's expected chips."""

from collections.abc import Iterable
from itertools import starmap

from fasteval._base.types import Cards, Chips, Floats, Seed
from fasteval._core.pots import MeanShares, OutcomeCounts
from fasteval._equity.players import Player
from fasteval._showdown import ranged
from fasteval._showdown.allin import AllIn, check_stderr, read_allin
from fasteval._showdown.results import AllInEV, PotEquity


def allin_ev(
    holes: Iterable[Player | None],
    board: Cards | None,
    contributions: Iterable[Chips | None],
    *,
    folded: Iterable[int] = (),
    dead: Cards | None = "",
    dead_money: Chips = 0,
    stderr: float | None = None,
    rng: Seed = None,
    variant: str = "holdem",
) -> AllInEV:
    """Each seat's expected payout over all deals and run-outs, in fractions of a chip.

    >>> allin_ev(["AhKh", "QsQd"], "2h7hJc", [100, 100], dead_money=15).payouts.round(2).tolist()
    [117.06, 97.94]

    The arguments are those of `showdown`, with a board of 0 to 5 cards. Folded holes and `dead`
    cards are out of the deck. An unseen hand in a contested pot is an error.

    A seat may have range text or a `Range`, and its cards are then out of the deck for every pot,
    even if it has folded. The result is `exact` for known hands, and wherever that takes about a
    second. Otherwise it is sampled until no seat's standard error is over `stderr` chips. By
    default that is 0.05% of the most that a seat has at stake, or what about two seconds allow.
    A seat's stake is the gap between its best and its worst outcome. `stderr` must be at least
    0.001% of the largest stake.

    >>> result = allin_ev(["AhKh", "QQ+,AK", "77-JJ"], "", [100, 300, 300])
    >>> result.net.round(1).tolist(), result.exact
    ([-21.4, 57.0, -35.6], True)
    """
    check_stderr(stderr)
    allin = read_allin(holes, board, contributions, folded, dead, dead_money, variant)
    shares = allin.start(MeanShares)
    if not allin.has_ranges or not shares.contested():
        shares.add_known()
    elif ranged.is_one_pot(allin, shares):
        [(amount, _)] = shares.contested()
        found = ranged.ask_planner(allin, shares, ranged.stderr_share(stderr, amount), rng)
        shares.set_equities(found.equity)
        return _result(allin, shares, None if found.exact else amount * found.stderr)
    elif ranged.has_few_deals(allin, shares, by_outcome=False):
        ranged.add_every_deal(allin, shares)
    else:
        counts = allin.start(OutcomeCounts)
        estimate = ranged.sample(allin, counts, lambda payouts: payouts, stderr, rng)
        return _result(allin, counts, estimate.stderr)
    return _result(allin, shares, None)


def _result(allin: AllIn, shares: MeanShares, stderr: Floats | None) -> AllInEV:
    """It is exact unless it has errors."""
    rows, pots = shares.expected()
    if stderr is not None:
        rows[2] = stderr
    rows.setflags(write=False)
    result = object.__new__(AllInEV)  # as its constructor would take a sixth of a quick call
    vars(result).update(payouts=rows[0], net=rows[1], pots=tuple(starmap(PotEquity, pots)))
    vars(result).update(stderr=rows[2], exact=stderr is None, _subject=allin.subject)
    return result
