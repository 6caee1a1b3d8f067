"""A hand in play, and one seat's view of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain
from typing import Any, Literal, Self, TypeAlias

import numpy as np

import fasteval
from fasteval._base.arguments import generator, is_number
from fasteval._base.errors import InputError
from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Cards, Chips, Seed
from fasteval._core.pots import MAX_CHIPS
from fasteval._model.cards import BOARD_SIZE, CARDS, FLOP_SIZE
from fasteval._model.chips import chips
from fasteval._model.seats import per_seat, seat_at
from fasteval._model.spots import Hole, Spot, read_spot
from fasteval._showdown.results import Showdown
from fasteval.game._actions import (
    CALL,
    FOLD,
    STREETS,
    Action,
    IllegalAction,
    actor_of,
    raising,
    refusal,
)
from fasteval.game._as_phh import as_phh
from fasteval.game._stakes import Stakes, read_stakes
from fasteval.game._state import HandState

Instruction: TypeAlias = Literal["check", "check_fold", "call_any"]
Deal: TypeAlias = tuple[tuple[Hole | None, ...], tuple[int, ...]]  # the holes and the whole board


class Hand(HandState):
    """One hand of poker, played an action at a time. A seat without chips sits it out.

    `blinds` run from the button's left, and any after the second are straddles. Cards in `holes`
    (None for any seat) and `board` are used, and the rest are dealt. `limit` is "no", "pot" or
    "fixed". An illegal action raises `IllegalAction`, and changes nothing.

    >>> hand = Hand([1000, 1000, 1000], blinds=(5, 10))
    >>> hand.raise_to(25)
    >>> hand.fold()
    >>> hand.call()
    >>> hand.street, hand.pot, hand.actor
    ('flop', 55, 1)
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
        holes: Iterable[Cards | None] | None = None,
        board: Cards | None = None,
        variant: str = "holdem",
        limit: str = "no",
        rng: Seed = None,
    ) -> None:
        stakes = read_stakes(stacks, blinds, ante, big_blind_ante, button, variant, limit)
        seats, given = len(stakes.stacks), None
        if holes is not None or board is not None:
            listed = [None] * seats if holes is None else per_seat(holes, "holes", seats)
            given = read_spot(listed, board, None, stakes.variant)
        self._start(stakes, deal_hand(stakes, rng, given))

    @classmethod
    def _dealt(cls, stakes: Stakes, deal: Deal) -> Self:
        hand = object.__new__(cls)
        hand._start(stakes, deal)
        return hand

    def _start(self, stakes: Stakes, deal: Deal) -> None:
        self._begin(stakes)
        self._holes, self._board = deal
        self._history, self._result = (), None
        self._instructions: dict[int, Instruction] = {}

    @property
    def result(self) -> Showdown | None:
        """The `Showdown` at the end of the hand, and None before. It is worked out on first use."""
        betting = self._betting
        if self._result is None and betting.is_over:
            live = betting.live
            self._result = fasteval.showdown(
                [hole if seat in live else None for seat, hole in enumerate(self._holes)],
                self.board if len(live) > 1 else (),
                betting.totals,
                folded=betting.folded,
                button=self.button,
                dead_money=betting.dead_money,
                variant=self._stakes.variant.name,
            )
        return self._result

    def fold(self) -> None:
        """Give up the hand, which is always allowed.

        >>> hand = Hand([1000, 1000], (5, 10))
        >>> hand.fold()
        >>> hand.stacks
        (1005, 995)
        """
        self._play(FOLD)

    def check(self) -> None:
        """Pass, with no bet to match.

        >>> hand = Hand([1000, 1000], (), ante=10)
        >>> hand.check()
        >>> hand.actor
        1
        """
        if self._betting.to_call:
            raise refusal(self._betting, "check")
        self._play(CALL)

    def call(self) -> None:
        """Match the bet, all-in if the stack is short. There must be a bet to match.

        >>> hand = Hand([1000, 1000], (5, 10))
        >>> hand.call()
        >>> hand.bets
        (10, 10)
        """
        if not self._betting.to_call:
            raise refusal(self._betting, "call, with no bet to match")
        self._play(CALL)

    def bet(self, amount: Chips) -> None:
        """Like `raise_to`, but illegal facing a bet.

        >>> hand = Hand([1000, 1000], (), ante=10)
        >>> hand.bet(15)
        >>> hand.bets
        (15, 0)
        """
        if self._betting.to_call:
            raise refusal(self._betting, "bet, facing a bet")
        self.raise_to(amount)

    def raise_to(self, amount: Chips) -> None:
        """Bet or raise, to this total for the round.

        >>> hand = Hand([1000, 1000], (5, 10))
        >>> hand.raise_to(30)
        >>> hand.bets
        (10, 30)
        """
        betting = self._betting
        seat, kind = actor_of(betting), "raise" if betting.price else "bet"
        try:
            total = chips(amount, "amount", "the amount")
        except InputError as error:
            raise refusal(betting, f"{kind} so: {error}") from None
        if total <= CALL or not betting.act(total):
            raise refusal(betting, f"{raising(betting)} {total}")
        self._note(seat, kind, total)
        self._follow_instructions()

    def all_in(self) -> None:
        """Put in the whole stack, as a call if it is no more than that.

        It is illegal for more than a call while raising is closed, or for more than the limit.

        >>> hand = Hand([1000, 400], (5, 10))
        >>> hand.all_in()
        >>> hand.bets
        (10, 400)
        """
        seat = actor_of(self._betting)
        if (stack := self._betting.stacks[seat]) == self._betting.to_call:
            self.call()
        else:
            self.raise_to(self._betting.bets[seat] + stack)

    def bet_pot(self, fraction: float) -> None:
        """Bet a fraction of the pot, rounded down, or the nearest legal amount.

        >>> hand = Hand([1000, 1000], (), ante=10)
        >>> hand.bet_pot(0.75)
        >>> hand.bets
        (15, 0)
        """
        factor = self._factor(fraction)
        if self._betting.to_call:
            raise refusal(self._betting, "bet, facing a bet (raise_pot raises by the pot)")
        self._raise_if_open(self._betting.multiple_of(self._betting.pot, factor))

    def raise_pot(self, fraction: float) -> None:
        """Call, and raise by a fraction of the pot that this makes. Rounds as `bet_pot` does.

        >>> hand = Hand([1000, 1000, 1000], (5, 10))
        >>> hand.raise_pot(1)
        >>> hand.bets
        (5, 10, 35)
        """
        self._raise_if_open(self._betting.pot_raise(self._factor(fraction)))

    def raise_times(self, multiple: float) -> None:
        """Raise to a multiple of the current bet, rounded down, or the nearest legal amount.

        It is an error if there is no bet to multiply.

        >>> hand = Hand([1000, 1000], (50, 100))
        >>> hand.raise_times(2.3)
        >>> hand.bets
        (100, 230)
        """
        if not self._betting.price:
            raise refusal(self._betting, "raise, with no bet to multiply")
        self._raise_if_open(self._betting.multiple_of(self._betting.price, self._factor(multiple)))

    def set_auto(self, seat: int, instruction: Instruction | None) -> None:
        """Leave an instruction that acts whenever a seat's turn comes, or clear it with None.

        Facing a bet, "check" is dropped, "check_fold" folds, and "call_any" calls.

        >>> hand = Hand([1000, 1000], (5, 10))
        >>> hand.set_auto(0, "check_fold")
        >>> hand.raise_to(30)
        >>> hand.is_over
        True
        """
        seat = seat_at(seat, len(self._holes), "seat")
        if instruction is None:
            self._instructions.pop(seat, None)
        elif instruction in ("check", "check_fold", "call_any"):
            self._instructions[seat] = instruction
            self._follow_instructions()
        else:
            raise bad_argument(
                "instruction",
                f"instructions are 'check', 'check_fold' and 'call_any', not {instruction!r}",
            )

    def copy(self) -> "Hand":
        """An independent hand in the same state, with the same cards to come.

        >>> hand = Hand([1000, 1000], (5, 10))
        >>> hand.copy().fold()
        >>> hand.is_over
        False
        """
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {
            "_betting": self._betting.copy(),
            "_instructions": self._instructions.copy(),
        }
        return twin

    __copy__ = copy

    def view(self, seat: int) -> "View":
        """A snapshot of what one seat knows now.

        >>> Hand([1000, 1000], (5, 10), holes=["AhKh", "QsQd"]).view(0).holes
        ((50, 46), None)
        """
        return View(self, seat_at(seat, len(self._holes), "seat"))

    def to_phh(self) -> str:
        """The finished hand as a PHH hand history.

        >>> hand = Hand([1000, 1000], (5, 10))
        >>> hand.fold()
        >>> hand.to_phh().splitlines()[0]
        'variant = "NT"'
        """
        if not self.is_over:
            raise fault("hand_not_over")
        return as_phh(self)

    def _factor(self, number: float) -> float:
        if (factor := read_factor(number)) is None:
            raise refusal(self._betting, f"use the factor {number}")
        return factor

    def _raise_if_open(self, total: int) -> None:
        if not total:
            raise refusal(self._betting, "bet or raise")
        self.raise_to(total)

    def _play(self, action: int) -> None:
        """Take an action as a batch numbers it."""
        if action in (FOLD, CALL):
            self._fold_or_call(action)
            self._follow_instructions()
        else:
            self.raise_to(action)

    def _fold_or_call(self, action: int) -> None:
        betting = self._betting
        seat, cost = actor_of(betting), 0 if action == FOLD else betting.to_call
        betting.act(action)
        self._note(seat, "fold" if action == FOLD else "call" if cost else "check", cost)

    def _note(self, seat: int, kind: str, amount: int) -> None:
        """Record the action just taken, and go on to the next decision."""
        self._history += (Action._make((STREETS[self._betting.street], seat, kind, amount)),)
        self._betting.move_on()

    def _follow_instructions(self) -> None:
        while self._instructions and (seat := self._betting.actor) in self._instructions:
            if self._instructions[seat] == "call_any" or not self._betting.to_call:
                self._fold_or_call(CALL)
            elif self._instructions[seat] == "check_fold":
                self._fold_or_call(FOLD)
            else:
                del self._instructions[seat]

    def _final_stacks(self) -> tuple[int, ...]:
        """From the cards, which is quicker than working out the result."""
        cards = bytes(chain(self._board, *filter(None, self._holes)))
        return self._betting.final_stacks(cards, self._stakes.variant)


class View(HandState):
    """A hand as one `seat` saw it at one moment: no other hole, and nothing of the deck.

    Views that show the same are equal and hash alike, whatever the order within the hole and within
    the flop. So they can key information sets.

    >>> one, other = (Hand([1000, 1000], holes=["AhKh", theirs]) for theirs in ("QsQd", "7c2d"))
    >>> one.view(0) == other.view(0)
    True
    """

    __module__ = "fasteval.game"

    def __init__(self, hand: Hand, seat: int) -> None:
        self.seat, self._stakes = seat, hand._stakes
        self._betting, self._history = hand._betting.copy(), hand.history
        self._holes = tuple(hole if at == seat else None for at, hole in enumerate(hand.holes))
        self._board = hand.board
        self._result = hand.result and replace(hand.result, _spot=self._known())

    def sample(self, rng: Seed = None) -> Hand:
        """A hand in this state, with unknown cards dealt afresh and no standing instructions.

        >>> view = Hand([1000, 1000], holes=["AhKh", "QsQd"]).view(0)
        >>> view.sample(rng=1).view(0) == view
        True
        """
        if self.is_over:
            raise IllegalAction("the hand is over, so there is nothing left to play out")
        hand = Hand._dealt(self._stakes, deal_hand(self._stakes, rng, self._known()))
        hand._betting, hand._history = self._betting.copy(), self._history
        return hand

    def _known(self) -> Spot:
        return Spot([hole or () for hole in self._holes], self._board, (), self._stakes.variant)

    def _shown(self) -> tuple[Any, ...]:
        hole, flop = self._holes[self.seat] or (), self._board[:FLOP_SIZE]
        cards = frozenset(hole), frozenset(flop), self._board[FLOP_SIZE:]
        return self.seat, self._stakes, self._history, cards

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, View):
            return NotImplemented
        return self._shown() == other._shown() and self._result == other._result

    def __hash__(self) -> int:
        return hash(self._shown())


def read_factor(number: float) -> float | None:
    """A fraction or multiple as a float, or None if it is negative, infinite or NaN."""
    if type(number) is not float and not is_number(number):
        raise TypeError(f"expected a number, not {type(number).__name__}")
    if number != number or not 0 <= number < math.inf:
        return None
    # By way of text, a float32 of 2.3 is the 2.3 that was typed.
    return float(str(number) if isinstance(number, np.floating) else min(number, MAX_CHIPS))


def deal_hand(stakes: Stakes, rng: Seed, known: Spot | None = None) -> Deal:
    """Complete the holes and the board."""
    given = known.holes if known else [()] * len(stakes.stacks)
    board, size = known.board if known else (), stakes.variant.hole_size
    deck = generator(rng).permutation(CARDS).tolist()
    if used := set(board).union(stakes.variant.missing, *given):
        deck = [card for card in deck if card not in used]
    from_the_end = zip(*[reversed(deck)] * size, strict=False)
    holes: list[Hole | None] = []
    for seat, hole in enumerate(given):
        if hole and not stakes.stacks[seat]:
            raise fault("cards_without_chips", "holes", [seat])
        holes.append(hole or (next(from_the_end) if stakes.stacks[seat] else None))
    return tuple(holes), (*board, *deck[: BOARD_SIZE - len(board)])
