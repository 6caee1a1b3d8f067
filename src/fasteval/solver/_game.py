"""A game's settings, checked."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from fasteval._base.arguments import is_listing, number_within, whole_number
from fasteval._base.errors import InputError
from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Cards, Chips, Floats
from fasteval._equity.players import Player, Players, as_range, read_players
from fasteval._model.cards import FLOP_SIZE, POSTFLOP, format_cards
from fasteval._model.chips import chips
from fasteval._model.spots import read_postflop
from fasteval._model.variant import Variant, variant_named
from fasteval._ranges.combos import unblocked
from fasteval.solver._bet_sizes import ByStreet, Sizes, as_plain, read_both, read_streets

# Card removal subtracts, in floats, so the deals must be at least this part of all pairs of combos.
_LEAST_DEALT = 1e-3


class Game(NamedTuple):
    weights: Floats  # (2, 1326), without the combos that the board blocks
    board: tuple[int, ...]
    pot: int
    stack: int
    bets: tuple[ByStreet, ByStreet]
    raises: tuple[ByStreet, ByStreet]
    leads: ByStreet | None
    max_raises: int | None
    rake: float
    rake_cap: float | None
    variant: Variant
    reach: Floats  # the weights, scaled so that each player's heaviest is 1
    deals: float  # their total, over pairs of combos that share no card

    @property
    def streets(self) -> tuple[str, ...]:
        return POSTFLOP[len(self.board) - FLOP_SIZE :]

    def after_rake(self, pot: Any) -> Any:
        if not self.rake:
            return 1.0 * pot
        cap = math.inf if self.rake_cap is None else self.rake_cap
        return pot - np.minimum(self.rake * pot, cap)

    def plain(self) -> dict[str, Any]:
        """The arguments that give this game, in JSON types."""
        return {
            "ranges": self.weights.tolist(),
            "board": format_cards(self.board),
            "bets": list(map(as_plain, self.bets)),
            "raises": list(map(as_plain, self.raises)),
            "leads": None if self.leads is None else as_plain(self.leads),
            "variant": self.variant.name,
        } | {
            name: getattr(self, name) for name in ("pot", "stack", "max_raises", "rake", "rake_cap")
        }


def read_game(
    ranges: Iterable[Player],
    board: Cards,
    *,
    pot: Chips,
    stack: Chips,
    bets: Sizes,
    raises: Sizes,
    leads: Sizes | None,
    max_raises: int | None,
    rake: float,
    rake_cap: float | None,
    variant: str,
) -> Game:
    rules = variant_named(variant)
    if not rules.has_combos:
        raise rules.lacks("solver, which is for holes of two cards")
    cards, _ = read_postflop(board, None, rules)
    if not (middle := chips(pot, "pot")):
        raise bad_argument("pot", "pot must be at least one chip")
    weights = _read_ranges(ranges, cards, rules)
    reach = weights / weights.max(axis=1, keepdims=True)
    return Game(
        weights,
        cards,
        middle,
        chips(stack, "stack"),
        read_both(bets, "bets"),
        read_both(raises, "raises"),
        None if leads is None else read_streets(leads, "leads"),
        None if max_raises is None else whole_number(max_raises, "max_raises"),
        number_within(rake, "rake", 1, "a share of the pot from 0 to 1, like 0.05"),
        None
        if rake_cap is None
        else number_within(rake_cap, "rake_cap", 1e18, "a number of chips"),
        rules,
        reach,
        _weigh_deals(reach),
    )


def _read_ranges(ranges: Iterable[Player], board: tuple[int, ...], variant: Variant) -> Floats:
    if not is_listing(ranges):
        raise TypeError(f"ranges must be a list of two ranges, not {type(ranges).__name__}")
    if len(listed := list(ranges)) != 2:
        raise bad_argument("ranges", f"the solver is for 2 players, not {len(listed)}")
    try:
        seats = read_players(listed, board, None, variant).seats
        return Players([as_range(seat, variant) for seat in seats], board, (), variant).weights()
    except InputError as error:
        error.argument = "ranges"
        raise


def _weigh_deals(reach: Floats) -> float:
    first, second = reach
    if (deals := float(first @ unblocked(second))) > _LEAST_DEALT * first.sum() * second.sum():
        return deals
    first, second = (reach > 0).astype(float)
    if not first @ unblocked(second):
        raise fault("no_deal", "ranges")
    cause = "these ranges fit together too rarely to solve: their heavy combos share a card"
    raise bad_argument("ranges", cause)
