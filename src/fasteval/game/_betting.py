"""The betting rules, for live hands and recorded ones alike. Nothing here knows of cards."""

from collections.abc import Sequence
from typing import NamedTuple, NoReturn

from fasteval._base.errors import InputError
from fasteval._base.messages import fault

STREETS = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)
RIVER = 3
_NOT_YET = -(1 << 62)  # the price at which a seat last acted, before it has


class IllegalAction(InputError):
    """An action that the rules do not allow now. The hand is as it was."""

    __module__ = "fasteval.game"

    code = "illegal_action"


class Legal(NamedTuple):
    """What the actor may do, besides fold. The limits are None where it may not bet or raise."""

    can_check: bool
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None


class Betting:
    """The chips of one hand. A seat that starts without chips takes no part.

    Post antes and blinds, then `open`. When a round ends `actor` is None, until `next_street`.
    """

    def __init__(self, stacks: Sequence[int], button: int, min_bet: int) -> None:
        self.stacks, self.button, self.min_bet = list(stacks), button, min_bet
        self.bets = [0] * len(stacks)  # in this round
        self.totals = [0] * len(stacks)  # in the whole hand
        self.dead_money = 0
        self.live = [seat for seat, stack in enumerate(stacks) if stack]
        self.folded: tuple[int, ...] = ()
        self.street = 0
        self.actor: int | None = None
        self.price = 0  # the bet to match
        self.full_raise = min_bet
        self.acted_at = [_NOT_YET] * len(stacks)

    def copy(self) -> "Betting":
        twin = object.__new__(Betting)
        twin.__dict__ = self.__dict__ | {
            "stacks": self.stacks[:],
            "bets": self.bets[:],
            "totals": self.totals[:],
            "live": self.live[:],
            "acted_at": self.acted_at[:],
        }
        return twin

    def post_ante(self, seat: int, amount: int, is_dead: bool) -> int:
        """Returns what the seat could pay."""
        paid = min(amount, self.stacks[seat])
        self.stacks[seat] -= paid
        if is_dead:
            self.dead_money += paid
        else:
            self.totals[seat] += paid
        return paid

    def post_blind(self, seat: int, amount: int) -> None:
        self._put_in(seat, min(amount, self.stacks[seat]))
        self.price = max(self.price, amount)  # a short blind does not lower it

    def open(self, after: int) -> None:
        """Start the round to the left of a seat."""
        self._pass_turn(after)

    @property
    def is_run_out(self) -> bool:
        """Whether no more betting can follow this round."""
        return sum(self.stacks[seat] > 0 for seat in self.live) < 2

    @property
    def is_over(self) -> bool:
        return self.actor is None and (len(self.live) == 1 or self.street == RIVER)

    def next_street(self) -> None:
        self.street, self.price, self.full_raise = self.street + 1, 0, self.min_bet
        self.bets, self.acted_at = [0] * len(self.stacks), [_NOT_YET] * len(self.stacks)
        self._pass_turn(self.button)

    def turn(self) -> int:
        """The actor, who must exist."""
        if self.actor is None:
            raise IllegalAction("the hand is over" if self.is_over else "the betting round is over")
        return self.actor

    def to_call(self, seat: int) -> int:
        price = self.price
        if not self.street and self.is_run_out:  # only a blind can set a price that nobody paid
            price = max(bet for other, bet in enumerate(self.bets) if other != seat)
        return max(0, min(price - self.bets[seat], self.stacks[seat]))

    def legal(self, recorded: bool = False) -> Legal:
        """A recorded history may raise though no opponent could put in more."""
        seat, bets, stacks, price = self.turn(), self.bets, self.stacks, self.price
        to_call, all_in = self.to_call(seat), bets[seat] + stacks[seat]
        if all_in > price and price - self.acted_at[seat] >= self.full_raise:
            for other in self.live:
                if recorded or (other != seat and bets[other] + stacks[other] > price):
                    return Legal(not to_call, to_call, min(price + self.full_raise, all_in), all_in)
        return Legal(not to_call, to_call, None, None)

    def refuse(self, attempt: str) -> NoReturn:
        legal = self.legal()
        choices = ["fold", "check" if legal.can_check else f"call {self.show(legal.to_call)}"]
        if legal.min_raise_to and legal.max_raise_to:
            limits = map(self.show, sorted({legal.min_raise_to, legal.max_raise_to}))
            choices.append(f"{'raise to' if self.price else 'bet'} {' up to '.join(limits)}")
        options = f"{', '.join(choices[:-1])} or {choices[-1]}"
        raise fault(
            "illegal_action",
            None,
            [self.turn()],
            kind=IllegalAction,
            attempt=attempt,
            options=options,
        )

    def show(self, chips: int) -> str:
        """An amount for a message."""
        return str(chips)

    def fold(self) -> None:
        seat = self.turn()
        self.live.remove(seat)
        self.folded = tuple(sorted((*self.folded, seat)))
        self._pass_turn(seat)

    def check_or_call(self) -> int:
        """Returns what it cost."""
        seat = self.turn()
        paid = self.to_call(seat)
        self._put_in(seat, paid)
        self.acted_at[seat] = self.price
        self._pass_turn(seat)
        return paid

    def raise_to(self, amount: int, recorded: bool = False) -> None:
        seat, (_, _, least, most) = self.turn(), self.legal(recorded)
        if least is None or most is None or not least <= amount <= most:
            self.refuse(f"{'raise to' if self.price else 'bet'} {self.show(amount)}")
        self._put_in(seat, amount - self.bets[seat])
        self.full_raise = max(self.full_raise, amount - self.price)
        self.price = self.acted_at[seat] = amount
        self._pass_turn(seat)

    def _put_in(self, seat: int, chips: int) -> None:
        self.stacks[seat] -= chips
        self.bets[seat] += chips
        self.totals[seat] += chips

    def _pass_turn(self, after: int) -> None:
        stacks = self.stacks
        able = [seat for seat in self.live if stacks[seat]]
        self.actor = None
        if len(able) == 1 and len(self.live) > 1:
            self.actor = able[0] if self.to_call(able[0]) else None
        elif len(able) > 1:
            waiting = [seat for seat in able if self.acted_at[seat] < self.price]
            for seat in waiting:
                if seat > after:
                    self.actor = seat
                    return
            self.actor = waiting[0] if waiting else None
