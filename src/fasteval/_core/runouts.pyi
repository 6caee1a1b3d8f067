from fasteval._base.types import CardArray

def list_runouts(
    board: tuple[int, ...], dead: tuple[int, ...], symmetries: CardArray
) -> CardArray: ...
