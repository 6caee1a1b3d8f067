"""A hand in play, and one seat's view of it."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Literal, TypeAlias

import fasteval
from fasteval._base.arguments import generator, is_number
from fasteval._base.errors import InputError
from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Cards, Chips, Seed
from fasteval._model.cards import BOARD_SIZE, CARDS
from fasteval._model.chips import chips
from fasteval._model.seats import per_seat, seat_at
from fasteval._model.spots import Hole, Spot, read_spot
from fasteval.game._betting import STREETS, Betting, IllegalAction
from fasteval.game._stakes import read_stakes
from fasteval.game._to_phh import write_phh
from fasteval.game._view import Action, HandState, Setup

Instruction: TypeAlias = Literal["check", "check_fold", "call_any"]


class Hand(HandState):
    """One hand of no-limit Hold'em. A seat without chips sits it out.

    Cards in `holes` (None for any seat) and `board` are used, and the rest are dealt.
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
        rng: Seed = None,
    ) -> None:
        stakes = read_stakes(stacks, blinds, ante, big_blind_ante, button)
        seats = len(stakes.stacks)
        given = Spot([()] * seats, (), (), self._variant)
        if holes is not None or board is not None:
            given = read_spot(
                given.holes if holes is None else per_seat(holes, "holes", seats),
                board,
                None,
                self._variant,
            )
        self._holes, self._board = _deal(stakes.stacks, given, rng)

        self._betting = betting = Betting(stakes.stacks, stakes.button, stakes.blinds[1])
        order = tuple(sorted(betting.live, key=lambda seat: seat <= stakes.button))
        small, big = order[::-1] if len(order) == 2 else order[:2]
        for seat in order if stakes.ante else ():
            betting.post_ante(seat, stakes.ante, is_dead=False)
        betting.post_blind(small, stakes.blinds[0])
        betting.post_blind(big, stakes.blinds[1])
        paid = betting.post_ante(big, stakes.big_blind_ante, is_dead=True)
        betting.open(after=big)
        self._setup = Setup(stakes.stacks, order, stakes.blinds, stakes.ante, paid)
        self._history, self._result = (), None
        self._instructions: dict[int, Instruction] = {}
        self._move_on()

    def fold(self) -> None:
        self._fold()
        self._move_on()

    def check(self) -> None:
        if self._betting.to_call(self._betting.turn()):
            self._betting.refuse("check")
        self._check_or_call()
        self._move_on()

    def call(self) -> None:
        """Match the bet, all-in if the stack is short."""
        if not self._betting.to_call(self._betting.turn()):
            self._betting.refuse("call, with no bet to match")
        self._check_or_call()
        self._move_on()

    def bet(self, amount: Chips) -> None:
        """Like `raise_to`, but illegal facing a bet."""
        if self._betting.to_call(self._betting.turn()):
            self._betting.refuse("bet, facing a bet")
        self.raise_to(amount)

    def raise_to(self, amount: Chips) -> None:
        """Bet or raise, to this total for the round."""
        betting = self._betting
        seat, kind = betting.turn(), "raise" if betting.price else "bet"
        try:
            total = chips(amount, "amount", "the amount")
        except InputError as error:
            betting.refuse(f"{kind} so: {error}")
        betting.raise_to(total)
        self._note(seat, kind, total)
        self._move_on()

    def all_in(self) -> None:
        """Put in the whole stack, as a call if it is no more than that."""
        seat = self._betting.turn()
        if self._betting.stacks[seat] == self._betting.to_call(seat):
            self.call()
        else:
            self.raise_to(self._betting.bets[seat] + self._betting.stacks[seat])

    def bet_pot(self, fraction: float) -> None:
        """Bet a fraction of the pot, rounded down, or the nearest legal amount."""
        self.bet(self._nearest_legal(fraction, self.pot))

    def raise_times(self, multiple: float) -> None:
        """Raise to a multiple of the current bet, rounded down, or the nearest legal amount."""
        if not self._betting.price:
            self._betting.refuse("raise, with no bet to multiply")
        self.raise_to(self._nearest_legal(multiple, self._betting.price))

    def set_auto(self, seat: int, instruction: Instruction | None) -> None:
        """Leave a standing instruction for a seat, or clear it with None."""
        seat = seat_at(seat, len(self._holes), "seat")
        if instruction is None:
            self._instructions.pop(seat, None)
        elif instruction in ("check", "check_fold", "call_any"):
            self._instructions[seat] = instruction
            self._move_on()
        else:
            raise bad_argument(
                "instruction",
                f"instructions are 'check', 'check_fold' and 'call_any', not {instruction!r}",
            )

    def copy(self) -> "Hand":
        """An independent hand in the same state, with the same cards to come."""
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__ | {
            "_betting": self._betting.copy(),
            "_instructions": self._instructions.copy(),
        }
        return twin

    __copy__ = copy

    def view(self, seat: int) -> "View":
        """What one seat knows now."""
        return View(self, seat_at(seat, len(self._holes), "seat"))

    def to_phh(self) -> str:
        """The finished hand as a PHH hand history."""
        if not self.is_over:
            raise fault("hand_not_over")
        return write_phh(self._setup, self)

    def _nearest_legal(self, factor: float, base: int) -> int:
        if not is_number(factor):
            raise TypeError(f"expected a number, not {type(factor).__name__}")
        _, _, least, most = self.legal()
        if least is None or most is None:
            self._betting.refuse("bet or raise")
        if factor != factor or not 0 <= factor < math.inf:
            self._betting.refuse(f"use the factor {factor}")
        # By way of text, so that 2.3 means 2.3 and not the float just under it.
        return max(least, min(math.floor(Fraction(str(min(factor, most))) * base), most))

    def _fold(self) -> None:
        seat = self._betting.turn()
        self._betting.fold()
        self._note(seat, "fold", 0)

    def _check_or_call(self) -> None:
        seat = self._betting.turn()
        paid = self._betting.check_or_call()
        self._note(seat, "call" if paid else "check", paid)

    def _note(self, seat: int, kind: str, amount: int) -> None:
        self._history += (Action(STREETS[self._betting.street], seat, kind, amount),)

    def _move_on(self) -> None:
        """Deal streets and follow standing instructions, until someone must decide."""
        betting = self._betting
        while self._result is None:
            if betting.actor is None:
                if betting.is_over:
                    self._settle()
                else:
                    betting.next_street()
            elif (instruction := self._instructions.get(betting.actor)) is None:
                return
            elif instruction == "call_any" or not betting.to_call(betting.actor):
                self._check_or_call()
            elif instruction == "check_fold":
                self._fold()
            else:
                del self._instructions[betting.actor]

    def _settle(self) -> None:
        betting = self._betting
        shown = betting.live if len(betting.live) > 1 else []
        self._result = fasteval.showdown(
            [hole if seat in shown else None for seat, hole in enumerate(self._holes)],
            self.board,
            betting.totals,
            folded=betting.folded,
            button=betting.button,
            dead_money=betting.dead_money,
        )


class View(HandState):
    """A hand as one seat saw it at one moment: no other hole, and nothing of the deck."""

    def __init__(self, hand: Hand, seat: int) -> None:
        self.seat = seat
        self._setup, self._betting, self._history = hand._setup, hand._betting.copy(), hand.history
        self._holes = tuple(hole if at == seat else None for at, hole in enumerate(hand.holes))
        self._board = hand.board
        self._result = hand.result and replace(hand.result, _spot=self._known())

    def sample(self, rng: Seed = None) -> Hand:
        """A hand in this state, with unknown cards dealt afresh and no standing instructions."""
        if self.is_over:
            raise IllegalAction("the hand is over, so there is nothing left to play out")
        hand = object.__new__(Hand)
        hand._holes, hand._board = _deal(self._setup.stacks, self._known(), rng)
        hand._setup, hand._betting, hand._history = self._setup, self._betting.copy(), self._history
        hand._result, hand._instructions = None, {}
        return hand

    def _known(self) -> Spot:
        return Spot([hole or () for hole in self._holes], self._board, (), self._variant)


def _deal(
    stacks: Sequence[int], known: Spot, rng: Seed
) -> tuple[tuple[Hole | None, ...], tuple[int, ...]]:
    """Complete the holes and the board."""
    used = set(known.board).union(known.variant.missing, *known.holes)
    deck = [card for card in generator(rng).permutation(CARDS).tolist() if card not in used]
    holes: list[Hole | None] = []
    for seat, (stack, hole) in enumerate(zip(stacks, known.holes, strict=True)):
        if hole and not stack:
            raise fault("cards_without_chips", "holes", [seat])
        if stack and not hole:
            hole = tuple([deck.pop() for _ in range(known.variant.hole_size)])
        holes.append(hole or None)
    return tuple(holes), (*known.board, *deck[: BOARD_SIZE - len(known.board)])
