"""Hand after hand."""

import copy
from collections.abc import Iterable, Sequence

from fasteval._base.arguments import generator
from fasteval._base.types import Chips, Seed
from fasteval.game._actions import IllegalAction
from fasteval.game._hand import Hand, deal_hand
from fasteval.game._stakes import Stakes, read_stakes


class Table:
    """Deals hands, moving the button and carrying stacks over, until one seat has every chip.

    With `dead_button`, the big blind moves on one player each hand, and the button and the small
    blind follow it even onto empty seats.
    """

    __module__ = "fasteval.game"

    _dead_button = False  # for pickles that do not say

    def __init__(
        self,
        stacks: Iterable[Chips],
        blinds: Sequence[Chips] = (50, 100),
        *,
        ante: Chips = 0,
        big_blind_ante: Chips = 0,
        button: int | None = None,
        dead_button: bool = False,
        variant: str = "holdem",
        limit: str = "no",
        rng: Seed = None,
    ) -> None:
        self._stakes = read_stakes(stacks, blinds, ante, big_blind_ante, button, variant, limit)
        self._dead_button, self._rng = bool(dead_button), generator(rng)
        self._hand: Hand | None = None
        self._empty_small_blind = 0  # its seat, if the last hand lacked one

    @property
    def stacks(self) -> tuple[int, ...]:
        """The stacks after the last hand that is over."""
        return self._hand.stacks if self._hand and self._hand.is_over else self._stakes.stacks

    @property
    def button(self) -> int:
        """The button of the hand that was dealt last, or of the first before any is."""
        return self._stakes.button

    @property
    def is_over(self) -> bool:
        return sum(stack > 0 for stack in self.stacks) == 1

    def deal(self) -> Hand:
        """Start the next hand."""
        if self.is_over:
            raise IllegalAction("the game is over: one seat has all the chips")
        if self._hand:
            if not self._hand.is_over:
                raise IllegalAction("the last hand is not over")
            self._stakes = self._next_stakes()
        self._hand = Hand._dealt(self._stakes, deal_hand(self._stakes, self._rng))
        return self._hand

    def _next_stakes(self) -> Stakes:
        last, stakes = self._stakes, self._stakes._replace(stacks=self.stacks)
        was_heads_up, has_two_blinds = len(last.order) == 2, len(last.blinds) > 1
        big_blind = last.order[0 if was_heads_up else last.big_blind_entry]
        if len(stakes.order) == 2:  # the big blind moves on, so that nobody posts it twice
            other = stakes._replace(button=big_blind).order[1]
            return stakes._replace(button=other, lacks_small_blind=False)
        if not self._dead_button:
            return stakes._replace(button=stakes.order[0])
        button = self._empty_small_blind if last.lacks_small_blind else last.order[0]
        self._empty_small_blind = big_blind
        is_empty = has_two_blinds and not stakes.stacks[big_blind]
        return stakes._replace(button=button, lacks_small_blind=is_empty)

    def __copy__(self) -> "Table":
        """The copy deals what this table would. A hand in play belongs to both."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {"_rng": copy.deepcopy(self._rng)}
        return twin

    def __repr__(self) -> str:
        return f"<Table: stacks {self.stacks}, button {self.button}>"
