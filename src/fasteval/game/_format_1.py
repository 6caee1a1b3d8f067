"""The parts of a hand that pickles of format 1 hold, and how they become today's."""

from typing import Any, NamedTuple

from fasteval.game._stakes import Stakes


class Betting:
    """Read and dropped, since the betting follows from the history."""


class Setup(NamedTuple):
    stacks: tuple[int, ...]
    order: tuple[int, ...]  # the seats with chips, from the button's left
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: int


def upgrade_hand(state: dict[str, Any]) -> dict[str, Any]:
    if "_setup" not in state:
        return state
    stacks, order, blinds, ante, big_blind_ante = state["_setup"]
    kept = {name: value for name, value in state.items() if name not in ("_setup", "_betting")}
    return kept | {"_stakes": Stakes(stacks, blinds, ante, big_blind_ante, order[-1])}
