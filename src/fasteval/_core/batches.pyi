from typing import Any

from fasteval._base.types import Array, CardArray, Scores

def score_rows(variant: Any, rows: CardArray, board: tuple[int, ...], scores: Scores) -> bool: ...
def score_holes_on_boards(
    variant: Any, holes: CardArray, boards: CardArray, first_run: int, run: int, scores: Scores
) -> int: ...
def score_omaha_rows(
    variant: Any, holes: CardArray, boards: CardArray, wants_low: bool, scores: Scores
) -> bool: ...
def first_not_blocked(
    variant: Any, hands: CardArray, boards: CardArray, is_refused: Array
) -> int: ...
