from typing import Any

from fasteval._base.types import Array, Scores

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
