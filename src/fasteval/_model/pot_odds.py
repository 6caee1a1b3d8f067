"""What a call needs, and what it is worth."""


def pot_odds(equity: float, pot: float, call: float) -> dict[str, float]:
    """The pot includes the bet. The EV is measured against a fold, if the betting ends there."""
    needed, ev = call / (pot + call), equity * (pot + call) - call
    return {"pot": pot, "call": call, "needed": needed, "ev": ev}
