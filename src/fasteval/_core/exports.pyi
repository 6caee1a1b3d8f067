from fasteval._base.types import Array

api: object
LAYOUT: int

def hand_tables() -> tuple[Array, Array, Array, Array]: ...
