from typing import Any

from fasteval._base.types import Array, Floats, Scores

MAX_CHIPS: int
NO_CHIPS: int

def showdown_rows(
    cards: Any,
    bets: Any,
    buttons: Array,
    scores: Scores,
    places: Array,
    payouts: Array,
    low_scores: Scores | None = None,
    pots: list[Any] | None = None,
) -> tuple[int, str]: ...
def allin_rows(
    cards: Any, bets: Any, payouts: Floats, net: Floats, row: int, pots: list[Any] | None = None
) -> tuple[int, str]: ...
