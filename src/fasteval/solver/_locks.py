"""Strategies that are held fixed, as callers give them."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from fasteval._base.arguments import is_number
from fasteval._base.arrays import regular_array
from fasteval._base.errors import about, quote
from fasteval._base.messages import bad_argument
from fasteval._base.types import Floats
from fasteval._model.cards import format_cards
from fasteval._ranges.combos import COMBOS, COUNT, avoiding
from fasteval._ranges.value import Range
from fasteval.solver._game import Game
from fasteval.solver._lines import Place, action_named, follow
from fasteval.solver._tree import Tree

_TOLERANCE = 0.011  # so that 0.33 three times adds up


class Lock(NamedTuple):
    place: Place
    shares: Floats  # (actions, 1326), with zeros for a combo that is free


def read_locks(locks: Mapping[str, Any] | None, game: Game, tree: Tree) -> list[Lock]:
    if locks is None:
        return []
    if not isinstance(locks, Mapping):
        raise TypeError(f"locks must be a dict of lines and strategies, not {type(locks).__name__}")
    found: dict[str, Lock] = {}
    for line, strategy in locks.items():
        place = follow(game, tree, line, "locks")
        if place.state != "acting":
            raise bad_argument("locks", f"nobody acts {place.in_words}, so nothing can be locked")
        if place.line in found:
            raise bad_argument("locks", f"there are two locks {place.in_words}")
        with about(f"the lock {place.in_words}", "locks"):
            found[place.line] = Lock(place, _checked(_read_shares(strategy, place), place))
    return list(found.values())


def _read_shares(strategy: Any, place: Place) -> Floats:
    count = len(place.actions)
    if isinstance(strategy, str):
        strategy = {strategy: 1}
    if isinstance(strategy, Mapping):
        shares, variant = np.zeros((count, COUNT)), place.game.variant.name
        for name, part in strategy.items():
            if isinstance(part, str) and re.fullmatch(r"\s*[0-9.]+\s*%\s*", part):
                cause = f"{quote(part)} could be a share or the best hands"
                raise bad_argument("locks", f"{cause}: give a number like 0.6, or a Range")
            weights = float(part) if is_number(part) else Range(part, variant=variant).weights
            shares[action_named(place, str(name), "locks")] += weights
        return shares
    given = regular_array(strategy, "locks")
    if given.dtype.kind not in "biuf":
        raise TypeError("a strategy is an action, a dict by action, or an array of shares")
    if given.shape not in ((count,), (count, COUNT)):
        cause = f"its shape must be ({count},) or ({count}, {COUNT}), not {given.shape}"
        raise bad_argument("locks", f"{cause}: the actions are {', '.join(place.actions)}")
    shares = np.zeros((count, COUNT)) + given.reshape(count, -1)
    return np.where(np.isnan(shares).all(axis=0), 0, shares)


def _checked(shares: Floats, place: Place) -> Floats:
    if not ((shares >= 0) & (shares <= 1 + _TOLERANCE)).all():
        raise bad_argument("locks", "shares are from 0 to 1")
    player = place.node.player
    shares = shares * (avoiding(place.board) & (place.game.weights[player] > 0))
    totals = shares.sum(axis=0)
    if not totals.any():
        raise bad_argument("locks", "it names no combo that the player who acts there can hold")
    for combo in np.flatnonzero((totals > 0) & (abs(totals - 1) > _TOLERANCE)):
        hole = format_cards(COMBOS[combo])
        raise bad_argument("locks", f"the shares of {hole} add up to {totals[combo]:.3g}, not 1")
    scaled: Floats = shares / np.where(totals > 0, totals, 1)
    return scaled
