"""Plays a record's actions through the betting rules."""

import re
from collections.abc import Iterable
from decimal import Decimal

import fasteval
from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.messages import bad_history
from fasteval._core.cards import card_name
from fasteval._core.one_hand import HandBetting
from fasteval._model.spots import Hole, refuse_missing, wrong_hole_size
from fasteval._showdown.results import AllInEV, Showdown
from fasteval.game._actions import BOARD_SIZES, CALL, FOLD, RIVER, IllegalAction, actor_of, raise_to
from fasteval.histories._phh import Record

_AMOUNT = re.compile(r"[0-9]{1,20}(\.[0-9]{0,20})?")
_PARTLY_UNKNOWN = re.compile(r"\?[?cdhs]|(?:10|[2-9TJQKA])\?")


class Playback:
    """Raises IllegalAction where the record breaks a rule, and InputError where it is no PHH."""

    def __init__(self, record: Record) -> None:
        self.record = record
        self.betting = HandBetting(record.stacks, record.seats - 1, record.structure)
        self._seats = {f"p{seat + 1}": seat for seat in range(record.seats)}
        self._holes: dict[int, tuple[int, ...]] = {}  # the known cards of each seat that was dealt
        self._board: tuple[int, ...] = ()
        self._board_size = 0  # unknown cards included
        self._seen: set[int] = set()
        self._mucked: list[int] = []
        self._last_betting = 0  # the street
        for number, action in enumerate(record.actions, start=1):
            try:
                if words := action.partition("#")[0].split():
                    self._play(words)
            except InputError as error:
                raise prefixed(error, f"action {number}, {quote(action)}: ") from None

    def _play(self, words: list[str]) -> None:
        betting = self.betting
        match words:
            case "d", "dh", player, *cards if cards:
                self._deal_hole(self._seat(player), "".join(cards))
            case "d", "db", *cards if cards:
                self._deal_board("".join(cards))
            case player, "sm", *cards:
                self._show(self._seat(player), "".join(cards))
            case player, "f":
                self._take_turn(player)
                betting.act(FOLD)
            case player, "cc":
                self._take_turn(player)
                betting.act(CALL)
            case player, "cbr", amount if _AMOUNT.fullmatch(amount):
                self._take_turn(player)
                raise_to(betting, self.record.chips(Decimal(amount)), self.record.money)
            case _:
                raise bad_history("this is no action of a game with a board")

    def _seat(self, player: str) -> int:
        if (seat := self._seats.get(player)) is None:
            raise bad_history(f"the players are p1 to p{self.record.seats}")
        return seat

    def _take_turn(self, player: str) -> None:
        if self._seat(player) != (actor := actor_of(self.betting)):
            raise IllegalAction(f"it is the turn of p{actor + 1}")
        if self._board_size != BOARD_SIZES[self.betting.street]:
            raise IllegalAction("the flop is not complete")
        self._last_betting = self.betting.street

    def _take_cards(self, text: str, already: tuple[int, ...] = ()) -> tuple[tuple[int, ...], int]:
        """The known cards in the text, and how many there are with the unknown ones."""
        known, unknown = _PARTLY_UNKNOWN.subn(" ", text) if "?" in text else (text, 0)
        try:
            cards = fasteval.parse_cards(known)
        except InputError as error:
            if error.code == "repeated_card":
                raise IllegalAction(error.cause) from None
            raise
        for card in self._seen.intersection(cards).difference(already):
            raise IllegalAction(f"{card_name(card)} is dealt twice")
        refuse_missing(cards, self.record.variant)
        self._seen.update(cards)
        return cards, len(cards) + unknown

    def _deal_hole(self, seat: int, text: str) -> None:
        if seat in self._holes:
            raise IllegalAction(f"p{seat + 1} already has cards")
        self._holes[seat], count = self._take_cards(text)
        if count != self.record.variant.hole_size:
            raise IllegalAction(wrong_hole_size(count, self.record.variant).cause)

    def _deal_board(self, text: str) -> None:
        betting = self.betting
        cards, count = self._take_cards(text)
        self._board, self._board_size = self._board + cards, self._board_size + count
        while self._board_size > BOARD_SIZES[betting.street]:
            if betting.actor is not None:
                raise IllegalAction(f"it is the turn of p{betting.actor + 1}")
            if betting.is_over:
                raise IllegalAction("the hand is over")
            betting.next_street()

    def _show(self, seat: int, text: str) -> None:
        betting, dealt = self.betting, self._holes.get(seat, ())
        if not text:
            if betting.actor is not None or not (betting.is_over or betting.is_run_out):
                raise IllegalAction("a hand cannot be mucked while there is betting to come")
            self._mucked.append(seat)
        elif text != "-":
            cards, count = self._take_cards(text, dealt)
            self._holes[seat] = tuple({*dealt, *cards})
            if max(count, len(self._holes[seat])) > self.record.variant.hole_size:
                raise IllegalAction(f"these are not the cards that p{seat + 1} was dealt")

    def _live_after_mucks(self) -> list[int]:
        """The last to muck has nobody left to lose to."""
        live = self.betting.live
        staying = [seat for seat in live if seat not in self._mucked]
        return staying or [seat for seat in self._mucked if seat in live][-1:]

    @property
    def is_complete(self) -> bool:
        return self.betting.is_over or (
            self.betting.actor is None and len(self._live_after_mucks()) == 1
        )

    def _known(self, seats: Iterable[int]) -> list[Hole | None]:
        """For every seat: its hole, if it is one of these and all its cards are known."""
        size = self.record.variant.hole_size
        known = {seat: hole for seat in seats if len(hole := self._holes.get(seat, ())) == size}
        return [known.get(seat) for seat in range(self.record.seats)]

    def showdown(self) -> Showdown | None:
        """None if unknown cards hide who won."""
        betting, staying = self.betting, self._live_after_mucks()
        mucked = [seat for seat in betting.live if seat not in staying]
        # A muck loses like an unseen hand. Where that leaves a pot undecided, it counts as a fold.
        for folded in (betting.folded, (*betting.folded, *mucked)):
            try:
                return fasteval.showdown(
                    self._known(staying),
                    self._board,
                    betting.totals,
                    folded=folded,
                    dead_money=betting.dead_money,
                    variant=self.record.variant.name,
                )
            except InputError:
                continue
        return None

    def allin_ev(self) -> AllInEV | None:
        """Where betting ended before the river, and all cards that matter are known."""
        betting, holes = self.betting, self._known(range(self.record.seats))
        if (
            len(betting.live) < 2
            or self._last_betting == RIVER
            or len(self._board) != self._board_size
        ):
            return None
        if not all(holes[seat] for seat in betting.live):
            return None
        board = self._board[: BOARD_SIZES[self._last_betting]]
        return fasteval.allin_ev(
            holes,
            board,
            betting.totals,
            folded=betting.folded,
            dead_money=betting.dead_money,
            variant=self.record.variant.name,
        )
