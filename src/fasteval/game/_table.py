"""Hand after hand."""

from collections.abc import Iterable, Sequence

from fasteval._base.arguments import generator
from fasteval._base.types import Chips, Seed
from fasteval.game._betting import IllegalAction
from fasteval.game._hand import Hand
from fasteval.game._stakes import read_stakes


class Table:
    """Deals hands, moving the button and carrying stacks over, until one seat has every chip."""

    __module__ = "fasteval.game"

    def __init__(
        self,
        stacks: Iterable[Chips],
        blinds: Sequence[Chips] = (50, 100),
        *,
        ante: Chips = 0,
        big_blind_ante: Chips = 0,
        button: int | None = None,
        rng: Seed = None,
    ) -> None:
        self._stakes = read_stakes(stacks, blinds, ante, big_blind_ante, button)
        self._rng = generator(rng)
        self._hand: Hand | None = None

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
            seated = [seat for seat, stack in enumerate(self.stacks) if stack]
            button = next((seat for seat in seated if seat > self.button), seated[0])
            self._stakes = self._stakes._replace(stacks=self.stacks, button=button)
        self._hand = Hand(**self._stakes._asdict(), rng=self._rng)
        return self._hand

    def __repr__(self) -> str:
        return f"<Table: stacks {self.stacks}, button {self.button}>"
