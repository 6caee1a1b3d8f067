"""Plays a script's steps through the betting rules."""

from collections.abc import Callable, Iterable
from typing import Any

from fasteval._base.errors import InputError, prefixed, quote, reworded
from fasteval._core.cards import card_name
from fasteval._core.one_hand import HandBetting
from fasteval._model.spots import Hole, refuse_missing, wrong_hole_size
from fasteval.game._actions import (
    BOARD_SIZES,
    CALL,
    FOLD,
    IllegalAction,
    actor_of,
    raise_to,
    refusal,
)
from fasteval.histories._script import Script, SeenCards, Step, StepKind


class Playback:
    """Raises IllegalAction where the record breaks a rule."""

    def __init__(self, script: Script) -> None:
        self.script = script
        seats = len(script.stacks)
        self.betting = HandBetting(script.stacks_in_play, seats - 1, script.structure)
        self.holes: dict[int, tuple[int, ...]] = {}  # the known cards of each seat that has any
        self.board: SeenCards = ()
        self.later_boards: list[SeenCards] = []
        self.mucked: list[int] = []
        self.overpaid = [0] * seats  # chips that a seat did not owe, and that nobody could match
        self.last_betting = 0  # the street
        self.last_bettors: set[int] = set()  # who acted on it
        self._seen: set[int] = set()

    def play(self, steps: Iterable[Step]) -> None:
        for kind, seat, value, place in steps:
            try:
                _PLAYS[kind](self, seat, value)
            except InputError as error:
                if texts := self.script.action_texts:
                    raise prefixed(error, f"action {place}, {quote(texts[place - 1])}: ") from None
                # A site numbers its seats in its own way.
                cause = error.cause.replace(f"seat {seat} ", f"{self._name(seat)} ", 1)
                raise reworded(error, (f"line {place}: {cause}",), None) from None

    @property
    def contenders(self) -> list[int]:
        """The live seats that did not muck. The last to muck has nobody left to lose to."""
        live = self.betting.live
        staying = [seat for seat in live if seat not in self.mucked]
        return staying or [seat for seat in self.mucked if seat in live][-1:]

    @property
    def is_complete(self) -> bool:
        return self.betting.is_over or (self.betting.actor is None and len(self.contenders) == 1)

    def whole_holes(self, seats: Iterable[int]) -> list[Hole | None]:
        """For every seat: its hole, if it is one of these and all its cards are known."""
        size = self.script.variant.hole_size
        known = {seat: hole for seat in seats if len(hole := self.holes.get(seat, ())) == size}
        return [known.get(seat) for seat in range(len(self.script.stacks))]

    def _name(self, seat: int) -> str:
        return f"p{seat + 1}" if self.script.action_texts else quote(self.script.players[seat])

    def _take_turn(self, seat: int) -> None:
        betting = self.betting
        if seat != betting.actor:
            raise IllegalAction(f"it is the turn of {self._name(actor_of(betting))}")
        if len(self.board) != BOARD_SIZES[street := betting.street]:
            raise IllegalAction("the flop is not complete")
        if street != self.last_betting:
            self.last_betting, self.last_bettors = street, set()
        self.last_bettors.add(seat)

    def _fold_in_turn(self, seat: int, _: None) -> None:
        self._take_turn(seat)
        self.betting.act(FOLD)

    def _fold(self, seat: int, _: None) -> None:
        if seat == self.betting.actor:
            self._fold_in_turn(seat, None)
        elif self.betting.live != (seat,):  # a player who folds in advance can still get a walk
            self.betting.withdraw(seat)

    def _has_nobody_to_bet_against(self, seat: int, chips: int) -> bool:
        """The rules give such a seat no turn, but records do."""
        betting = self.betting
        if betting.actor is not None or not betting.is_run_out or len(betting.live) < 2:
            return False
        return seat in betting.live and betting.stacks[seat] >= max(chips, 1)

    def _call(self, seat: int, chips: int | None) -> None:
        betting = self.betting
        if seat != betting.actor and self._has_nobody_to_bet_against(seat, chips or 0):
            self.overpaid[seat] += chips or 0
            return
        self._take_turn(seat)
        if chips is not None and chips != betting.to_call:
            # Facing only a short all-in blind, sites still take the whole big blind.
            if not (betting.is_run_out and betting.to_call < chips <= betting.stacks[seat]):
                attempt = f"call {self.script.money(chips)}" if chips else "check"
                raise refusal(betting, attempt, self.script.money)
            self.overpaid[seat] += chips - betting.to_call
        betting.act(CALL)

    def _add(self, seat: int, chips: int) -> None:
        self._total(seat, self.betting.bets[seat] + chips)

    def _total(self, seat: int, total: int) -> None:
        if total > self.betting.price and self.betting.actor is not None:
            self._raise_to(seat, total)
        else:
            self._call(seat, total - self.betting.bets[seat])

    def _raise_to(self, seat: int, total: int) -> None:
        self._take_turn(seat)
        raise_to(self.betting, total, self.script.money)

    def _see(self, cards: SeenCards, already: tuple[int, ...] = ()) -> tuple[int, ...]:
        """Returns those that are known and new."""
        new = tuple([card for card in cards if card is not None and card not in already])
        for card in self._seen.intersection(new):
            raise IllegalAction(f"{card_name(card)} is dealt twice")
        refuse_missing(new, self.script.variant)
        self._seen.update(new)
        return new

    def _deal(self, seat: int, cards: SeenCards) -> None:
        if seat in self.holes:
            raise IllegalAction(f"{self._name(seat)} already has cards")
        self.holes[seat] = self._see(cards)
        if len(cards) != self.script.variant.hole_size:
            raise IllegalAction(wrong_hole_size(len(cards), self.script.variant).cause)

    def _show(self, seat: int, cards: SeenCards) -> None:
        dealt = self.holes.get(seat, ())
        self.holes[seat] = dealt + self._see(cards, dealt)
        if max(len(cards), len(self.holes[seat])) > self.script.variant.hole_size:
            raise IllegalAction(f"these are not the cards that {self._name(seat)} was dealt")

    def _muck(self, seat: int, _: None) -> None:
        betting = self.betting
        if betting.actor is not None or not (betting.is_over or betting.is_run_out):
            raise IllegalAction("a hand cannot be mucked while there is betting to come")
        self.mucked.append(seat)

    def _deal_board(self, _: int, cards: SeenCards) -> None:
        betting = self.betting
        self._see(cards)
        self.board += cards
        while len(self.board) > BOARD_SIZES[betting.street]:
            if betting.actor is not None:
                raise IllegalAction(f"it is the turn of {self._name(betting.actor)}")
            if betting.is_over:
                raise IllegalAction("the hand is over")
            betting.next_street()

    def _run_again(self, _: int, board: SeenCards) -> None:
        """Another whole board, which may begin as the first did."""
        shared = max(size for size in BOARD_SIZES if board[:size] == self.board[:size])
        self._see(board[shared:])
        self.later_boards.append(board)


_PLAYS: dict[StepKind, Callable[[Playback, int, Any], None]] = {
    "fold": Playback._fold,
    "fold_in_turn": Playback._fold_in_turn,
    "call": Playback._call,
    "add": Playback._add,
    "total": Playback._total,
    "raise_to": Playback._raise_to,
    "deal": Playback._deal,
    "show": Playback._show,
    "muck": Playback._muck,
    "board": Playback._deal_board,
    "flop": Playback._deal_board,
    "turn": Playback._deal_board,
    "river": Playback._deal_board,
    "later_board": Playback._run_again,
}
