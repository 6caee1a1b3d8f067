from fasteval._base.types import Array

api: object
hand_equity_call: object
omaha_call: object
solver_calls: object
LAYOUT: int
ADDRESSES: dict[str, int]

def address_of(prepared: object) -> int: ...
def hand_tables() -> tuple[Array, Array, Array, Array]: ...
