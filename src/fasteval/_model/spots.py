"""A spot is the cards of one hand: the holes, the board and the dead cards."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from fasteval._base.errors import InputError, about_seat, quote
from fasteval._base.messages import bad_argument, fault
from fasteval._base.types import Cards
from fasteval._core.cards import card_name, cards_if_any, parse_cards
from fasteval._model.cards import BOARD_SIZE, FLOP_SIZE, format_cards, optional_cards, refuse_range
from fasteval._model.seats import per_seat
from fasteval._model.variant import Variant, omaha_hint

Hole: TypeAlias = tuple[int, ...]

_GROUP = re.compile(r"[^-,\r\n]++")
_IN_WORDS = ("no", "one", "two", "three", "four", "five", "six")


class Spot(NamedTuple):
    """Checked cards. A seat without cards has the hole ()."""

    holes: list[Hole]
    board: tuple[int, ...]
    dead: tuple[int, ...]
    variant: Variant


def read_spot(
    holes: Iterable[Cards | None],
    board: Cards | None,
    dead: Cards | None,
    variant: Variant,
    argument: str = "holes",
) -> Spot:
    listed = enumerate(per_seat(holes, argument, most=variant.most_seats))
    read = [read_hole(hole, seat, variant, argument) for seat, hole in listed]
    spot = Spot(read, read_board(board), optional_cards(dead, "dead"), variant)
    check_deal(spot, argument=argument)
    return spot


def read_hand(board: Cards, hole: Cards | None, variant: Variant) -> tuple[Hole, tuple[int, ...]]:
    """One player's hole, and the board."""
    held, shared = read_hole(hole, 0, variant, "hole"), read_board(board)
    check_deal(Spot([held], shared, (), variant), argument="hole")
    return held, shared


def read_board(board: Cards | None) -> tuple[int, ...]:
    cards = optional_cards(board, "board")
    if len(cards) > BOARD_SIZE:
        raise fault("board_size", "board", count=len(cards), cards=f": {format_cards(cards)}")
    return cards


def read_postflop(
    board: Cards | None, dead: Cards | None, variant: Variant, argument: str = "board"
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """A flop, turn or river, and dead cards that leave enough for two players."""
    spot = Spot([], read_board(board), optional_cards(dead, "dead"), variant)
    if len(spot.board) < FLOP_SIZE:
        raise bad_argument(argument, f"the board must be 3 to 5 cards, not {len(spot.board)}")
    check_deal(spot, ranges=2)
    return spot.board, spot.dead


def read_hole(hole: Cards | None, seat: int, variant: Variant, argument: str) -> Hole:
    """A whole hole, or no cards."""
    try:
        cards = () if hole is None else parse_cards(hole)
    except (InputError, TypeError):
        with about_seat(seat, argument):  # entered only now, as it costs more than the parsing
            refuse_range(hole)
            raise
    if len(cards) not in (0, variant.hole_size):
        with about_seat(seat, argument):
            raise wrong_hole_size(len(cards), variant, f": {format_cards(cards)}")
    return cards


def require_hole(hole: Cards, seat: int, variant: Variant, argument: str) -> Hole:
    """The hole of a seat that cannot be empty."""
    if not (cards := read_hole(hole, seat, variant, argument)):
        raise fault("no_cards", argument, [seat])
    return cards


def lists_hands(text: str) -> bool:
    """Whether it parts groups of cards, as AsKs,AhKh does. One hand may part its single cards."""
    text = text.strip()
    groups = (group[0].strip(" []").replace("\ufe0f", "") for group in _GROUP.finditer(text))
    return not _GROUP.fullmatch(text) and any(len(group) > 3 for group in groups)


def hole_in(text: str, variant: Variant) -> Hole:
    """The hole that the text names, or () if it is anything else."""
    cards = cards_if_any(text)
    is_hole = len(cards) == variant.hole_size and (variant.has_combos or not lists_hands(text))
    return cards if is_hole else ()


def wrong_hole_size(count: int, variant: Variant, cards: str = "") -> InputError:
    hint = omaha_hint(variant, count) if cards else ""
    return fault(
        "hole_size", size=_IN_WORDS[variant.hole_size], count=count, cards=cards, hint=hint
    )


def refuse_missing(cards: Iterable[int], variant: Variant, argument: str | None = None) -> None:
    for card in cards:
        if card not in variant.deck:
            raise fault("card_not_in_deck", argument, card=card_name(card), variant=variant.name)


def why_no_hand(held: tuple[int, ...], board: tuple[int, ...], variant: Variant) -> InputError:
    """For cards that the core would not score."""
    refuse_missing(held + board, variant)
    for card in board:
        if card in held:
            return fault("card_in_hand_and_board", card=card_name(card))
    if not variant.is_omaha:
        hint = omaha_hint(variant, len(held)) if board else ""
        cards = quote(format_cards(held + board))
        return fault("hand_size", count=len(held + board), cards=cards, hint=hint)
    if len(held) != variant.hole_size and (board or len(held) < variant.hole_size):
        return wrong_hole_size(len(held), variant, f": {format_cards(held)}")
    hint = "" if board else "; give the hole and the board apart"
    return fault("omaha_board", "board", count=len(read_board(board)), hint=hint)


def can_deal(holes: list[Hole], players: int, board: Hole, dead: Hole, variant: Variant) -> bool:
    cards, deck = sum(holes, board + dead), variant.deck
    has_room = players * variant.hole_size + BOARD_SIZE + len(dead) <= len(deck)
    return has_room and len(deck.intersection(cards)) == len(cards)


def check_deal(spot: Spot, ranges: int = 0, argument: str = "holes") -> None:
    """Refuse a card in two places or outside the deck, and a deck too thin for the board.

    `ranges` is the number of seats whose holes are still to be dealt.
    """
    holes, board, dead, variant = spot
    players = len(holes) - holes.count(()) + ranges
    if not can_deal(holes, players, board, dead, variant):
        _refuse_cards(spot, argument)
        if players > variant.most_seats:
            raise fault("seat_count", argument, most=variant.most_seats, count=players)
        raise fault("thin_deck", "dead", count=len(dead))


def _refuse_cards(spot: Spot, argument: str) -> None:
    seat_of: dict[int, int] = {}
    for seat, hole in enumerate(spot.holes):
        for card in hole:
            if seat_of.setdefault(card, seat) != seat:
                seats = seat_of[card], seat
                raise fault("card_in_two_holes", argument, seats, card=card_name(card))
    for card in spot.board:
        if card in seat_of:
            raise fault("hole_card_on_board", "board", [seat_of[card]], card=card_name(card))
    for card in spot.dead:
        if card in seat_of:
            raise fault("hole_card_dead", "dead", [seat_of[card]], card=card_name(card))
        if card in spot.board:
            raise fault("board_card_dead", "dead", card=card_name(card))
    for card, seat in seat_of.items():
        with about_seat(seat, argument):
            refuse_missing([card], spot.variant)
    refuse_missing(spot.board, spot.variant, "board")
    refuse_missing(spot.dead, spot.variant, "dead")
