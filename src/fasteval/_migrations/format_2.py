"""Format 2 named three private things, and gave a replayed hand's values in order."""

from typing import Any

from fasteval._model.spots import Spot
from fasteval._model.variant import variant_named
from fasteval.game._stakes import Stakes

__all__ = ["Spot", "Stakes", "variant_named"]  # which must still take what they took then

_REPLAYED_HAND = (
    *("file", "hand", "status", "cause", "players", "finishing_stacks", None, None, None, "site"),
    *("time", "variant", "currency", "big_blind", "hero", "rake", "won", "allin_won", "showdown"),
)


def upgrade_game(state: dict[str, Any]) -> dict[str, Any]:
    return state | {"_stakes": state["_stakes"].plain()}


def replayed_hand(stored: tuple[Any, ...]) -> dict[str, Any]:
    """By name, without the fields that were withdrawn."""
    return {name: value for name, value in zip(_REPLAYED_HAND, stored, strict=True) if name}
