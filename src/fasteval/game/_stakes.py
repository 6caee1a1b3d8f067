"""The stacks, forced bets and game that a hand starts with."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import fasteval
from fasteval._base.arguments import check_choice, is_listing
from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Chips
from fasteval._model.chips import chips
from fasteval._model.seats import per_seat, seat_at
from fasteval._model.variant import Variant, variant_named

LIMITS = ("no", "pot", "fixed")
_FORMAT = 3


class Structure(NamedTuple):
    """The limit and the forced bets, as the core takes them.

    Each list runs from the button's left, and may end early. Heads-up, with two blinds or more,
    the button comes first. A seat pays in the order of the lists.
    """

    limit: str
    min_bet: int
    big_bet: int  # from the turn on, in fixed limit
    antes: Sequence[int]  # which count towards the seat's share of the pots
    dead_antes: Sequence[int]
    blinds: Sequence[int]  # negative for a newcomer's post, which does not move the first turn
    late_antes: Sequence[int]  # dead too
    is_recorded: bool = False
    dead_blind: int = 0  # a small blind that nobody posts
    house_money: int = 0  # which a site adds to the pot


class Stakes(NamedTuple):
    """The checked settings of a hand. Pickles of format 2 hold the fields in this order."""

    stacks: tuple[int, ...]
    blinds: tuple[int, ...]  # with the straddles
    ante: int
    big_blind_ante: int
    button: int
    variant: Variant
    limit: str
    lacks_small_blind: bool  # under a dead button

    def plain(self) -> dict[str, Any]:
        return self._asdict() | {"variant": self.variant.name}

    @property
    def order(self) -> list[int]:
        """The seats with chips, from the button's left."""
        seated = [seat for seat, stack in enumerate(self.stacks) if stack]
        return sorted(seated, key=lambda seat: seat <= self.button)

    @property
    def big_blind_entry(self) -> int:
        """Its place in the structure's lists. Without blinds, the first seat stands in for it."""
        later = (entry for entry, blind in enumerate(self.blinds) if entry and blind)
        return next(later, 0) - self.lacks_small_blind

    def structure(self) -> Structure:
        blinds, entry = self.blinds[self.lacks_small_blind :], self.big_blind_entry
        min_bet = blinds[entry] if blinds else self.ante or self.big_blind_ante
        antes = (self.ante,) * len(self.stacks) if self.ante else ()
        late_antes = (0,) * entry + (self.big_blind_ante,)
        dead_blind = self.blinds[0] if self.lacks_small_blind else 0
        return Structure(
            self.limit, min_bet, 2 * min_bet, antes, (), blinds, late_antes, dead_blind=dead_blind
        )


class HasStakes:
    """A hand, view, table or batch. Its pickle holds its format, and its stakes as plain data."""

    _stakes: Stakes

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_stakes": self._stakes.plain(), "format": _FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if state.pop("format", None) is None:
            state = fasteval._migrations.upgrade_game(state)
        stakes = state["_stakes"] | {"variant": variant_named(state["_stakes"]["variant"])}
        vars(self).update(state, _stakes=Stakes(**stakes))


def read_stakes(
    stacks: Iterable[Chips],
    blinds: Sequence[Chips],
    ante: Chips,
    big_blind_ante: Chips,
    button: int | None,
    variant: str,
    limit: str,
) -> Stakes:
    game = variant_named(variant)
    check_choice(limit, "limit", LIMITS)
    listed = per_seat(stacks, "stacks", most=game.most_seats)
    counted = tuple([chips(stack, "stacks", "a stack") for stack in listed])
    seated = [seat for seat, stack in enumerate(counted) if stack]
    if len(seated) < 2:
        raise bad_argument("stacks", f"a hand needs two seats with chips, not {len(seated)}")
    if len(seated) > game.most_seats:
        raise fault("seat_count", "stacks", most=game.most_seats, count=len(seated))
    chips(sum(counted), "stacks", "the sum of the stacks")
    button = seated[-1] if button is None else seat_at(button, len(counted), "button")
    if button not in seated:
        raise fault("button_without_chips", "button", [button])
    posted = _read_blinds(blinds, len(seated))
    antes = chips(ante, "ante"), chips(big_blind_ante, "big_blind_ante")
    if not posted and not any(antes):
        raise bad_argument("blinds", "a hand needs a blind or an ante")
    return Stakes(counted, posted, *antes, button, game, limit, lacks_small_blind=False)


def _read_blinds(blinds: Sequence[Chips], players: int) -> tuple[int, ...]:
    """Without the zeros at the end."""
    if type(blinds) is not tuple and not is_listing(blinds):
        raise TypeError(f"blinds must be amounts like (50, 100), not {type(blinds).__name__}")
    amounts = [chips(blind, "blinds", "a blind") for blind in blinds]
    while amounts and not amounts[-1]:
        amounts.pop()
    if len(amounts) > players:
        raise bad_argument("blinds", f"{players} players cannot post {len(amounts)} blinds")
    if (posted := list(filter(None, amounts))) != sorted(posted):
        raise bad_argument("blinds", f"each blind must be at least the one before it: {amounts}")
    return tuple(amounts)
