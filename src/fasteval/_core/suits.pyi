from fasteval._base.types import CardArray

def canonical_rows(
    boards: CardArray,
    holes: CardArray,
    new_boards: CardArray,
    new_holes: CardArray,
    variant: object,
) -> int: ...
