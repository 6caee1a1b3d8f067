from fasteval._base.types import Array, CardArray, Scores

def label_rows(
    cards: CardArray, scores: Scores, categories: Array, made: Array, draws: Array
) -> int: ...
