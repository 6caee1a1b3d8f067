"""The stacks, blinds and antes that a hand or a table starts with."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Chips
from fasteval._model.chips import chips
from fasteval._model.seats import per_seat, seat_at


class Stakes(NamedTuple):
    """The checked settings that a Hand and a Table share."""

    stacks: tuple[int, ...]
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: int
    button: int


def read_stakes(
    stacks: Iterable[Chips],
    blinds: Sequence[Chips],
    ante: Chips,
    big_blind_ante: Chips,
    button: int | None,
) -> Stakes:
    counted = tuple(chips(stack, "stacks", "a stack") for stack in per_seat(stacks, "stacks"))
    seated = [seat for seat, stack in enumerate(counted) if stack]
    if len(seated) < 2:
        raise bad_argument("stacks", f"a hand needs two seats with chips, not {len(seated)}")
    chips(sum(counted), "stacks", "the sum of the stacks")
    if len(blinds) != 2:
        raise bad_argument("blinds", f"blinds are (small, big), not {len(blinds)} amounts")
    small = chips(blinds[0], "blinds", "the small blind")
    big = chips(blinds[1], "blinds", "the big blind")
    if not big or small > big:
        raise bad_argument(
            "blinds", f"the big blind must be at least 1 and at least the small, not {big}"
        )
    button = seated[-1] if button is None else seat_at(button, len(counted), "button")
    if button not in seated:
        raise fault("button_without_chips", "button", [button])
    antes = chips(ante, "ante"), chips(big_blind_ante, "big_blind_ante")
    return Stakes(counted, (small, big), *antes, button)
