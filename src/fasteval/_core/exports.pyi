from fasteval._base.types import Array

api: object
hand_equity_call: object
omaha_call: object
HAND_EQUITY_OF_SETS: int
OMAHA_SCORE_OF_SETS: int
LAYOUT: int

def hand_tables() -> tuple[Array, Array, Array, Array]: ...
