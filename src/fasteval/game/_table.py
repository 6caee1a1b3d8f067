"""Hand after hand."""

import copy
from collections.abc import Iterable, Sequence

from fasteval._base.arguments import generator
from fasteval._base.messages import bad_argument
from fasteval._base.types import Chips, Seed
from fasteval.game._actions import IllegalAction
from fasteval.game._play import Hand, deal_hand
from fasteval.game._stakes import HasStakes, Stakes, read_stakes


class Table(HasStakes):
    """Deals hands, moving the button and carrying stacks over, until one seat has every chip.

    With `dead_button`, the big blind moves on one player each hand, and the button and the small
    blind follow it even onto empty seats.

    >>> table = Table([1000, 1000, 1000], blinds=(5, 10), rng=1)
    >>> hand = table.deal()
    >>> hand.fold()
    >>> hand.fold()
    >>> table.stacks
    (995, 1005, 1000)
    """

    __module__ = "fasteval.game"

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
        if dead_button and self._stakes.big_blind_entry > 1:
            raise bad_argument("dead_button", "dead_button needs a big blind as the second blind")

    @property
    def stacks(self) -> tuple[int, ...]:
        """The stacks after the last hand that is over."""
        return self._hand.stacks if self._hand and self._hand.is_over else self._stakes.stacks

    @property
    def button(self) -> int:
        """The button of the hand that was dealt last, or of the first before any is."""
        return self._stakes.button

    @property
    def hand(self) -> Hand | None:
        """The hand that was dealt last, or None before any is."""
        return self._hand

    @property
    def is_over(self) -> bool:
        """Whether one seat has every chip."""
        return sum(stack > 0 for stack in self.stacks) == 1

    def deal(self) -> Hand:
        """Start the next hand, once the last is over.

        >>> Table([1000, 1000], blinds=(5, 10)).deal()
        <Hand: preflop, pot 15, seat 1 to act, stacks (990, 995)>
        """
        if self.is_over:
            raise IllegalAction("the game is over: one seat has all the chips")
        if self._hand:
            if not self._hand.is_over:
                raise IllegalAction("the last hand is not over")
            self._stakes = _next_stakes(self._stakes, self.stacks, self._dead_button)
        self._hand = Hand._dealt(self._stakes, deal_hand(self._stakes, self._rng))
        return self._hand

    def __copy__(self) -> "Table":
        """The copy deals what this table would, and has its own copy of any hand in play."""
        twin = object.__new__(type(self))
        own = {"_rng": copy.deepcopy(self._rng), "_hand": copy.copy(self._hand)}
        twin.__dict__ = self.__dict__ | own
        return twin

    def __repr__(self) -> str:
        return f"<Table: stacks {self.stacks}, button {self.button}>"


def _next_stakes(last: Stakes, stacks: tuple[int, ...], dead_button: bool) -> Stakes:
    players = sum(stack > 0 for stack in stacks)
    stakes = last._replace(stacks=stacks, blinds=_fitted(last.blinds, players))
    big_blind = last.order[0 if len(last.order) == 2 else last.big_blind_entry]
    if players == 2:  # the big blind moves on, so that nobody posts it twice
        other = stakes._replace(button=big_blind).order[1]
        return stakes._replace(button=other, lacks_small_blind=False)
    if not dead_button:
        return stakes._replace(button=stakes.order[0])
    # Where none was posted, the seat on the big blind's right is empty, and stands in for it.
    small_blind = (big_blind - 1) % len(stacks) if last.lacks_small_blind else last.order[0]
    is_empty = len(last.blinds) > 1 and not stacks[big_blind]
    return stakes._replace(button=small_blind, lacks_small_blind=is_empty)


def _fitted(blinds: tuple[int, ...], players: int) -> tuple[int, ...]:
    """Gaps go before straddles do, so that a blind on the button stays there."""
    kept = list(blinds)
    while len(kept) > players:
        del kept[kept.index(0, 1) if 0 in kept[1:] else -1]
    return tuple(kept)
