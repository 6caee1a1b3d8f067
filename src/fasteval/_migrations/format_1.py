"""Format 1 knew only no-limit Hold'em."""

from typing import Any, NamedTuple

from fasteval._migrations import format_2
from fasteval._model.variant import HOLDEM


class Spot:
    def __new__(cls, holes: Any, board: Any, dead: Any) -> Any:
        return format_2.Spot(holes, board, dead, HOLDEM)


class Betting:
    """Read and dropped, since the betting follows from the history."""


class Setup(NamedTuple):
    """Of a hand or a view."""

    stacks: tuple[int, ...]
    order: tuple[int, ...]  # the seats with chips, from the button's left
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: int


class Stakes(NamedTuple):
    """Of a table."""

    stacks: tuple[int, ...]
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: int
    button: int


def upgrade_game(state: dict[str, Any]) -> dict[str, Any]:
    """The state of a later format stays as it is."""
    if "_setup" in state:
        stacks, order, *forced_bets = state["_setup"]
        kept = {name: value for name, value in state.items() if name not in ("_setup", "_betting")}
        return kept | {"_stakes": _in_holdem(stacks, *forced_bets, order[-1])}
    if isinstance(state["_stakes"], Stakes):
        return state | {"_stakes": _in_holdem(*state["_stakes"]), "_dead_button": False}
    return state


def _in_holdem(*stakes: Any) -> format_2.Stakes:
    return format_2.Stakes._make((*stakes, HOLDEM, "no", False))
