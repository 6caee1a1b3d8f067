"""Checks what a site's hand says, and hands it to the hand's record."""

from typing import Literal, NamedTuple

from fasteval._base.errors import quote
from fasteval._base.messages import bad_history
from fasteval._core.histories import MOST_LISTED_SEATS, HandRecord, Transcript
from fasteval._model.seats import check_seat_count
from fasteval.histories._formats.headers import Game
from fasteval.histories._terms import Event, NotPlayed

BETTING = frozenset({"fold", "call", "add", "total"})
BLINDS = ("small_blind", "big_blind")


class Customs(NamedTuple):
    """How a site keeps its accounts."""

    fees: Literal["stated", "partly stated", "unstated"] = "stated"  # beside the pot
    pot_is_net: bool = False  # of the fees
    collects_refunds: bool = True  # whether winnings usually include chips that no line returns
    has_unnamed_caps: bool = False
    late_small_blind_is_live: bool = False
    seats_are_in_order: bool = False  # as listed, whatever their numbers


def total_of(events: list[Event], wanted: str) -> int:
    return sum(chips for kind, _, chips, _ in events if kind == wanted)


def seats_with(events: list[Event], *kinds: str) -> set[int]:
    return {seat for kind, seat, _, _ in events if kind in kinds}


def check_listed_seats(names: list[str]) -> None:
    if len(names) > MOST_LISTED_SEATS:
        raise bad_history(f"the hand lists {len(names):,} seats, which no table has")


def fill_in(
    record: HandRecord, told: Transcript, game: Game, customs: Customs, hero: str | None
) -> None:
    """The record must have its currency. `hero` is for a site that deals to nobody alone."""
    if game.variant.is_omaha:
        game = game.with_hole_size(told.heros_hole_size)
    record.variant, record.names_limit = game.variant.name, game.names_limit
    order = told.clockwise(customs.seats_are_in_order)
    _check(told, order, game)
    if customs.has_unnamed_caps and not record.tournament:
        record.possible_cap = max(told.chips_put_in())
    if hero in told.names and told.names.index(hero) in order:
        record.hero = hero
    record.take_transcript(told, order, game, customs)


def _check(told: Transcript, order: list[int], game: Game) -> None:
    names = told.names
    if len(set(names)) < len(names):
        raise bad_history("two seats have the same player")
    if told.fault:
        raise bad_history("line {}: {}".format(*told.fault))
    if told.is_cancelled or len(order) < 2:
        raise NotPlayed("stopped_early", "the hand was cancelled or cut off")
    if outsider := told.find_outsider_with_chips():
        line, seat = outsider
        raise bad_history(f"line {line}: {quote(names[seat])} is not in the hand")
    check_seat_count(len(order), game.variant.most_seats)
    for seat in order if 0 in told.stacks else ():
        if not told.stacks[seat]:
            raise bad_history(f"{quote(names[seat])} plays without chips")
