"""The reach and the values at a place. Only its own round is walked: exits have stored values."""

from collections.abc import Callable
from functools import cached_property, partial

import numpy as np

from fasteval._base.types import Floats
from fasteval._model.cards import BOARD_SIZE
from fasteval._ranges.combos import COUNT, avoiding, by_card, unblocked
from fasteval.features import Terminals
from fasteval.solver._lines import Place
from fasteval.solver._strategy import Strategy

# Card removal subtracts, so rounding swamps the value of a combo that meets under this part of a
# reach. Here that is mended, but exits were valued in floats.
_FAINT = 1e-4
_LEAST_IN_FLOATS = 1e-30


def met_by(reach: Floats) -> Floats:
    """For each combo, the reach that it does not block."""
    return _without_cancelling(unblocked, reach)


def _without_cancelling(find: Callable[[Floats], Floats], reach: Floats, cards: int = 2) -> Floats:
    """Where a card has half the reach, the combos that hold it are found again without that."""
    values = find(reach)
    if cards and unblocked(reach).min() < _FAINT * reach.sum():
        for card in np.flatnonzero(by_card(reach) > (0.5 - _FAINT) * reach.sum()).tolist():
            is_free = avoiding((card,))
            values = np.where(
                is_free, values, _without_cancelling(find, reach * is_free, cards - 1)
            )
    return values


class Values:
    def __init__(self, place: Place, strategy: Strategy) -> None:
        self._place, self._strategy = place, strategy

    @cached_property
    def reach(self) -> Floats:
        """(2, 1326), from `Game.reach`."""
        place = self._place
        reach = place.game.reach * avoiding(place.board)
        while before := place.before:
            if place.action is not None:
                reach[before.node.player] *= self._strategy.shares(before)[place.action]
            place = before
        return reach

    def ev(self, player: int) -> Floats:
        return self._per_deal(self._values(self._place, player, self.reach[1 - player]), player)

    def action_ev(self, action: int) -> Floats:
        player = self._place.node.player
        values = self._after(self._place, action, self.reach[1 - player])
        return self._per_deal(values, player)

    def equity(self, player: int) -> Floats:
        reach, game = self.reach[1 - player], self._place.game
        met = met_by(reach) * avoiding(self._place.board + game.variant.missing)
        return _ratio(self._shares_of_pot(reach), met).clip(0, 1)

    @cached_property
    def _terminals(self) -> Terminals:
        return Terminals(self._place.board, variant=self._place.game.variant.name)

    def _shares_of_pot(self, reach: Floats) -> Floats:
        return _without_cancelling(partial(self._terminals.showdown, win=1, tie=0.5, lose=0), reach)

    def _per_deal(self, values: Floats, player: int) -> Floats:
        reach, game = self.reach[1 - player], self._place.game
        met = met_by(reach) * (game.weights[player] > 0) * avoiding(self._place.board)
        if len(self._place.board) < BOARD_SIZE:
            met *= met > max(_FAINT * reach.sum(), _LEAST_IN_FLOATS)
        return _ratio(values, met)

    def _values(self, place: Place, player: int, reach: Floats) -> Floats:
        """Counterfactual values, given the opponent's reach."""
        if place.awaits_card:
            return self._strategy.exit_values(place, player)
        node = place.node
        if place.state != "acting":
            after_fold, at_showdown = node.prizes(place.game)
            if place.state == "closed":
                return float(at_showdown) * self._shares_of_pot(reach)
            return float(after_fold) * (node.player != player) * met_by(reach)
        total = np.zeros(COUNT)
        for action, shares in enumerate(self._strategy.shares(place)):
            if node.player == player:
                total += shares * self._after(place, action, reach)
            else:
                total += self._values(place.after(action), player, reach * shares)
        return total

    def _after(self, place: Place, action: int, reach: Floats) -> Floats:
        """The values of an action, to the player who takes it."""
        after = place.after(action)
        paid = (after.pot - place.pot) * met_by(reach)
        return self._values(after, place.node.player, reach) - paid


def _ratio(values: Floats, met: Floats) -> Floats:
    found: Floats = np.divide(values, met, out=np.full(COUNT, np.nan), where=met > 0)
    return found
