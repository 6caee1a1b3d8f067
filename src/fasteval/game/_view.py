"""What can be read from a hand, by anyone or by one seat."""

from typing import NamedTuple

from fasteval._base.messages import seat_names
from fasteval._model.cards import format_cards
from fasteval._model.seats import seat_at
from fasteval._model.spots import Hole
from fasteval._model.variant import HOLDEM
from fasteval._showdown.results import Showdown
from fasteval.game._betting import BOARD_SIZES, STREETS, Betting, Legal


class Action(NamedTuple):
    """`kind` is fold, check, call, bet or raise. `amount` is what a call cost, or the new bet."""

    street: str
    seat: int
    kind: str
    amount: int


class Setup(NamedTuple):
    """How a hand began."""

    stacks: tuple[int, ...]
    order: tuple[int, ...]  # the seats with chips, from the button's left
    blinds: tuple[int, int]
    ante: int
    big_blind_ante: int  # as much as was paid


class HandState:
    _variant = HOLDEM
    _setup: Setup
    _betting: Betting
    _holes: tuple[Hole | None, ...]
    _board: tuple[int, ...]  # may include cards still to come
    _history: tuple[Action, ...]
    _result: Showdown | None

    @property
    def actor(self) -> int | None:
        """The seat whose turn it is; None once the hand is over."""
        return self._betting.actor

    @property
    def button(self) -> int:
        return self._betting.button

    @property
    def street(self) -> str:
        """One of "preflop", "flop", "turn" and "river"."""
        return STREETS[self._betting.street]

    @property
    def board(self) -> tuple[int, ...]:
        return self._board[: BOARD_SIZES[self._betting.street]]

    @property
    def holes(self) -> tuple[Hole | None, ...]:
        """None for a seat that is empty or hidden."""
        return self._holes

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips behind, with the payouts once the hand is over."""
        if self._result is None:
            return tuple(self._betting.stacks)
        return tuple((self._result.payouts + self._betting.stacks).tolist())

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in this round."""
        return (0,) * len(self._holes) if self.is_over else tuple(self._betting.bets)

    @property
    def pot(self) -> int:
        """Every chip put in, this round's bets included; 0 once they are paid out."""
        return 0 if self.is_over else sum(self._betting.totals) + self._betting.dead_money

    @property
    def folded(self) -> tuple[int, ...]:
        """The seats that have folded."""
        return self._betting.folded

    @property
    def history(self) -> tuple[Action, ...]:
        """The players' actions so far. Blinds and antes are not actions."""
        return self._history

    @property
    def is_over(self) -> bool:
        return self._result is not None

    @property
    def result(self) -> Showdown | None:
        return self._result

    def legal(self) -> Legal:
        """What the actor may do."""
        return self._betting.legal()

    def effective_bet(self, seat: int) -> int:
        """The part of a seat's total for the hand that some other seat has matched."""
        totals = self._betting.totals
        return min(totals[seat_at(seat, len(totals), "seat")], sorted(totals)[-2])

    def __repr__(self) -> str:
        state = "over" if self.actor is None else f"pot {self.pot}, {seat_names(self.actor)} to act"
        street = f"{self.street} {format_cards(self.board)}".strip()
        return f"<{type(self).__name__}: {street}, {state}, stacks {self.stacks}>"
