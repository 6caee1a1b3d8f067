"""`solve` and `size`."""

from collections.abc import Iterable, Mapping
from math import inf
from time import monotonic
from typing import Any

from fasteval._base.arguments import number_within
from fasteval._base.threads import check_options
from fasteval._base.types import Cards, Chips, Progress
from fasteval._base.watch import Watch
from fasteval._equity.players import Player
from fasteval.solver._bet_sizes import Sizes
from fasteval.solver._game import read_game
from fasteval.solver._plan import Plan, Size, check_memory
from fasteval.solver._run import Run
from fasteval.solver._solution import Solution

TARGET = 0.005


def solve(
    ranges: Iterable[Player],
    board: Cards,
    *,
    pot: Chips,
    stack: Chips,
    bets: Sizes = (0.33, 0.75),
    raises: Sizes = (1,),
    leads: Sizes | None = None,
    max_raises: int | None = None,
    rake: float = 0,
    rake_cap: float | None = None,
    locks: Mapping[str, Any] | None = None,
    exploitability: float = TARGET,
    timeout: float | None = None,
    max_memory: float | None = None,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> Solution:
    """An equilibrium for two ranges on a flop, turn or river. The first is out of position.

    >>> solution = solve(["AA,76s", "KK"], "Qs9h4d3c2s", pot=100, stack=100, bets=[1])
    >>> round(solution.ev[0]), solution.exploitability < 0.005
    (90, True)

    `pot` is in the middle, and `stack` is what the shorter stack has behind, in whole chips.

    A size is a fraction of the pot after calling, or "all-in". `bets` and `raises` are each a list
    for every street, a dict by "flop", "turn" and "river", or a tuple of two of those, one for each
    player. `leads` replaces `bets` for the first player after calling on the street before.
    `max_raises` caps the raises in a round. `rake` is a share of the final pot, up to `rake_cap`.

    `locks` maps a line to a strategy that is held fixed there. That is an action; a dict that gives
    each action a share, or a range whose weights are its shares; or an array like `Node.strategy`.
    Combos without any share stay free.

    It runs until the `exploitability` is that share of the pot. After `timeout` seconds, or if it
    stops improving, it returns the strategy so far. A game that needs more than `max_memory` bytes,
    by default what the machine has free, is refused.
    """
    threads, deadline = check_options(workers, progress), monotonic() + Watch(None, timeout).timeout
    limit = read_limit(max_memory)
    with Watch(progress, None) as watch:
        game = read_game(
            ranges, board, pot=pot, stack=stack, bets=bets, raises=raises, leads=leads,
            max_raises=max_raises, rake=rake, rake_cap=rake_cap, variant=variant,
        )  # fmt: skip
        plan = Plan(game, locks, read_target(exploitability))
        check_memory(plan.nodes, plan.bytes(threads), limit)
        run = Run(plan, threads)
        outcome = run.until(deadline, limit, watch.report)
        return Solution(game, run.strategy(), outcome, plan.target)


def size(
    ranges: Iterable[Player],
    board: Cards,
    *,
    pot: Chips,
    stack: Chips,
    bets: Sizes = (0.33, 0.75),
    raises: Sizes = (1,),
    leads: Sizes | None = None,
    max_raises: int | None = None,
    rake: float = 0,
    rake_cap: float | None = None,
    locks: Mapping[str, Any] | None = None,
    exploitability: float = TARGET,
    timeout: float | None = None,
    max_memory: float | None = None,
    workers: int = 1,
    progress: Progress | None = None,
    variant: str = "holdem",
) -> Size:
    """The nodes and bytes of the game that `solve` would solve, given the same arguments.

    >>> size(["22+,AT+", "TT-66,KQ"], "QsJh2h", pot=180, stack=910).bytes < 10**9
    True
    """
    game = read_game(
        ranges, board, pot=pot, stack=stack, bets=bets, raises=raises, leads=leads,
        max_raises=max_raises, rake=rake, rake_cap=rake_cap, variant=variant,
    )  # fmt: skip
    plan = Plan(game, locks, read_target(exploitability))
    return Size(plan.nodes, plan.bytes(check_options(workers, progress)), game.plain())


def read_target(exploitability: float) -> float:
    return number_within(exploitability, "exploitability", 1, "a share of the pot, like 0.005")


def read_limit(max_memory: float | None) -> float | None:
    return None if max_memory is None else number_within(max_memory, "max_memory", inf, "in bytes")
