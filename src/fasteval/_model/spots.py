"""A spot is the cards of one hand: the holes, the board and the dead cards."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import NamedTuple

from fasteval._base.errors import InputError, about, seat_name
from fasteval._base.types import Cards
from fasteval._core.cards import card_name, parse_cards
from fasteval._model.cards import format_cards, optional_cards, refuse_range
from fasteval._model.seats import per_seat


class Spot(NamedTuple):
    """Checked cards. A seat without cards has the hole ()."""

    holes: list[tuple[int, ...]]
    board: tuple[int, ...]
    dead: tuple[int, ...]


def read_spot(holes: Iterable[Cards | None], board: Cards | None, dead: Cards | None) -> Spot:
    spot = Spot(
        [read_hole(hole, seat) for seat, hole in enumerate(per_seat(holes, "holes"))],
        read_board(board),
        optional_cards(dead, "dead"),
    )
    check_deal(dict(enumerate(spot.holes)), spot.board, spot.dead, sum(map(bool, spot.holes)))
    return spot


def read_board(board: Cards | None) -> tuple[int, ...]:
    cards = optional_cards(board, "board")
    if len(cards) > 5:
        raise InputError(f"a board has at most 5 cards, not {len(cards)}: {format_cards(cards)}")
    return cards


def read_hole(hole: Cards | None, seat: int) -> tuple[int, ...]:
    """Two cards, or none."""
    try:
        cards = () if hole is None else parse_cards(hole)
    except (InputError, TypeError):
        with about(seat_name(seat)):
            refuse_range(hole)
            raise
    if len(cards) not in (0, 2):
        raise InputError(
            f"{seat_name(seat)}: a hole is two cards, not {len(cards)}: {format_cards(cards)}"
        )
    return cards


def check_deal(
    holes: Mapping[int, Iterable[int]], board: Iterable[int], dead: tuple[int, ...], seats: int
) -> None:
    """Refuse a card in two places, or a deck too thin for so many holes and a board."""
    seen: dict[int, int | str] = {}
    places: dict[int | str, Iterable[int]] = {"on the board": board, "dead": dead}
    for place, cards in chain(holes.items(), places.items()):
        for card in cards:
            if seen.setdefault(card, place) != place:
                one, other = (
                    at if isinstance(at, str) else f"held by {seat_name(at)}"
                    for at in (seen[card], place)
                )
                raise InputError(f"{card_name(card)} is both {one} and {other}")
    if 2 * seats + 5 + len(dead) > 52:
        raise InputError(f"no possible deal: {len(dead)} dead cards leave too few for the board")


def read_hand(board: Cards, hole: Cards | None) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """One player's hole, and the board."""
    held, shared = read_hole(hole, 0), read_board(board)
    check_deal({0: held}, shared, (), 1)
    return held, shared
