"""What can be read from a hand, by anyone or by one seat."""

from typing import Any

from fasteval._base.messages import seat_names
from fasteval._core.betting import HandBetting
from fasteval._model.cards import format_cards
from fasteval._model.seats import seat_at
from fasteval._model.spots import Hole
from fasteval._showdown.results import Showdown
from fasteval.game._actions import BOARD_SIZES, CALL, FOLD, STREETS, Action, Legal, actor_of
from fasteval.game._stakes import HasStakes, Stakes


class HandState(HasStakes):
    _betting: HandBetting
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
        """The seat that has the button."""
        return self._stakes.button

    @property
    def street(self) -> str:
        """One of "preflop", "flop", "turn" and "river"."""
        return STREETS[self._betting.street]

    @property
    def board(self) -> tuple[int, ...]:
        """The cards that are out so far."""
        return self._board[: BOARD_SIZES[self._betting.street]]

    @property
    def holes(self) -> tuple[Hole | None, ...]:
        """None for a seat that is empty or hidden."""
        return self._holes

    @property
    def stacks(self) -> tuple[int, ...]:
        """The chips behind, with the payouts once the hand is over."""
        return self._final_stacks() if self.is_over else self._betting.stacks

    @property
    def bets(self) -> tuple[int, ...]:
        """What each seat has put in this round."""
        return (0,) * len(self._holes) if self.is_over else self._betting.bets

    @property
    def pot(self) -> int:
        """Every chip put in, this round's bets included; 0 once they are paid out."""
        return 0 if self.is_over else self._betting.pot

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
        """Whether the hand has ended."""
        return self._betting.is_over

    @property
    def result(self) -> Showdown | None:
        """The `Showdown` at the end of the hand, and None before."""
        return self._result

    def legal(self) -> Legal:
        """What the actor may do, within the limit and its stack.

        >>> Hand([1000, 1000], (5, 10)).legal()
        Legal(can_check=False, to_call=5, min_raise_to=20, max_raise_to=1000)
        """
        actor_of(self._betting)
        return Legal._make(self._betting.legal())

    def effective_bet(self, seat: int) -> int:
        """The part of a seat's total for the hand that some other seat has matched.

        >>> Hand([1000, 1000], (5, 10)).effective_bet(0)
        5
        """
        totals = self._betting.totals
        return min(totals[seat_at(seat, len(totals), "seat")], sorted(totals)[-2])

    def _final_stacks(self) -> tuple[int, ...]:
        assert self._result is not None
        return tuple((self._result.payouts + self._betting.stacks).tolist())

    def _begin(self, stakes: Stakes) -> None:
        self._stakes = stakes
        self._betting = HandBetting(stakes.stacks, stakes.button, stakes.structure())
        self._betting.move_on()

    def __getstate__(self) -> dict[str, Any]:
        """The betting follows from the history, so no pickle depends on the core's layout."""
        state = super().__getstate__()
        del state["_betting"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._begin(self._stakes)
        for _, _, kind, amount in self._history:
            if not self._betting.act({"fold": FOLD, "check": CALL, "call": CALL}.get(kind, amount)):
                raise ValueError("the stored hand holds an illegal action")
            self._betting.move_on()

    def __repr__(self) -> str:
        state = "over" if self.actor is None else f"pot {self.pot}, {seat_names(self.actor)} to act"
        street = f"{self.street} {format_cards(self.board)}".strip()
        return f"<{type(self).__name__}: {street}, {state}, stacks {self.stacks}>"
