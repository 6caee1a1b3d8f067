"""The names of a recorded hand's seats."""

from functools import lru_cache

from fasteval._core.histories import HandRecord
from fasteval._model.seats import position_names


def positions_in(record: HandRecord) -> tuple[str, ...]:
    return _positions(*record.blinds)


@lru_cache(maxsize=256)
def _positions(*chips: int) -> tuple[str, ...]:
    """A blind that the hand lacks gives no seat its name."""
    *blinds, big_blind = chips
    first, second, *others = (max(blind, 0) for blind in blinds)  # without a newcomer's post
    if not others:  # the button's comes first, and is the large one only if the button is dead
        return ("SB", "BB") if first > second > 0 else position_names(2)
    lacking = 0
    if first == big_blind != second:  # the small blind is dead
        lacking = 1
    elif others[-1] and not any((first, second, *others[:-1])):  # only the button posts
        lacking = 2
    return position_names(len(blinds) + lacking)[lacking:]
