"""The way in to the PettingZoo environment, which needs no PettingZoo until it is called."""

from collections.abc import Iterable, Sequence
from typing import Any

from fasteval._base.imports import require
from fasteval._base.messages import bad_argument
from fasteval._base.types import Chips, Seed


def pettingzoo_env(
    stacks: Sequence[Chips] = (10_000, 10_000),
    blinds: Sequence[Chips] = (50, 100),
    *,
    fractions: Iterable[float] = (0.5, 1),
    history: int = 0,
    rng: Seed = None,
    render_mode: None = None,
    **settings: Any,
) -> Any:
    """A PettingZoo AEC environment in which an episode is a hand, and a reward is net chips.

    An action is a column of `HandBatch.menu(fractions)`. An observation has a row of
    `HandBatch.observe` and an action mask. The other `settings` are those of `HandBatch`.

    `player_0` is seat 0. An action that the mask forbids is an error. Each agent observes from its
    own seat, though the price of a call and the limits of a raise are always the actor's. `reset()`
    moves the button on, and `reset(seed=...)` starts afresh.

    >>> env = pettingzoo_env([1000, 1000], (5, 10))
    >>> env.reset(seed=1)
    >>> env.step(0)
    >>> env.rewards
    {'player_0': 5, 'player_1': -5}
    """
    if render_mode is not None:
        raise bad_argument("render_mode", "this environment does not render, so it must be None")
    require("pettingzoo", "pettingzoo")
    module = require("fasteval.game._environment", "pettingzoo")
    return module.Environment(stacks, fractions, history, rng, settings | {"blinds": blinds})


pettingzoo_env.__module__ = "fasteval.game"
