"""The codes of InputError, and the words for them.

A fault in a spot has a code of its own, and is worded here. A reader of text or files has one code
for all its faults, and words each where it finds it.
"""

from collections.abc import Sequence
from functools import partial

from fasteval._base.errors import InputError, Row, Words, reworded

# {seat} and {other_seat} are the first two of the error's seats, and {seats} lists them all.
_MESSAGES = {
    # Cards
    "bad_unicode": "{text} is not valid Unicode",
    "bad_card_text": "cannot read {token} at position {position} of {text}: "
    "a card is a rank (23456789TJQKA) and a suit (cdhs)",
    "bad_card_number": "{number} is not a card: cards are 0 to 51{hint}",
    "repeated_card": "{card} appears twice{where}",
    "too_many_cards": "a sequence of cards has at most {most} entries",
    "too_many_columns": "rows of cards have at most {most} columns, not {count}",
    "card_not_in_deck": "{card} is not in the deck of {variant}",
    "hand_size": "a hand is 5, 6 or 7 cards, not {count}: {cards}{hint}",
    "hole_size": "a hole is {size} cards, not {count}{cards}{hint}",
    "omaha_board": "an Omaha hand takes three cards from the board, which has {count}{hint}",
    "board_size": "a board has at most 5 cards, not {count}{cards}",
    "range_for_hole": "{text} is a range, but this needs known cards like AhKh; "
    "equity takes ranges",
    # Variants
    "other_variant": "this range is for {found}, not {variant}; give both the same variant",
    "not_in_variant": "{variant} has no {thing}",
    # A card in two places
    "card_in_hand_and_board": "{card} is both in the hand and on the board",
    "card_in_two_holes": "{card} is both held by {seat} and held by {other_seat}",
    "hole_card_on_board": "{card} is both held by {seat} and on the board",
    "hole_card_dead": "{card} is both held by {seat} and dead",
    "board_card_dead": "{card} is both on the board and dead",
    # Seats
    "seat_count": "there must be 2 to {most} players, not {count}",
    "entry_count": "there are {count} seats, but {entries} {argument}",
    "no_such_seat": "{argument}: there is no seat {number}; the seats are {first} to {last}",
    "no_cards": "{seat} has no cards",
    "too_few_hands": "equity needs two hands or more, not {count}",
    # Deals
    "empty_range": "{seat} has an empty range",
    "nothing_to_label": "the range has no combo that is possible on {board}",
    "thin_deck": "no possible deal: {count} dead cards leave too few to deal the hand",
    "range_blocked": "no possible deal: known cards block the whole range of {whom}",
    "too_few_holes": "no possible deal: {seats} need {count} holes, "
    "but the cards in their ranges make only {most} at a time",
    "no_deal": "no possible deal: however the ranges are dealt, two seats share a card",
    "no_deal_found": "no possible deal was found: these ranges fit together rarely, or never",
    "too_rare": "these ranges fit together too rarely to sample; widen one of them",
    "too_light": "the weights of the deals that are possible are too small to add up",
    "too_slow": "an exact answer means about {showdowns} showdowns, or {hours} hours on one core; "
    "the limit is an hour, so sample it",
    # Chips and pots
    "chips_nan": "{name} is NaN, not a number of chips",
    "chips_negative": "{name} cannot be negative",
    "chips_over_limit": "{name} is over the limit of 10^15 chips",
    "chips_not_whole": "{name} must be whole chips, not {number}: count in the smallest chip",
    "no_contribution": "{seat} has cards but no contribution",
    "dead_money_alone": "dead_money needs contributions",
    "folded_twice": "folded has {seat} twice: it lists seats, not a flag for each",
    "nobody_left": "nobody is left in the hand: every seat has folded or is empty",
    "short_board": "a contested showdown needs 5 board cards, not {count}; "
    "all-in EV works on any street",
    "nothing_shown": "a pot is contested, but no hand in it is shown: {seats} are unseen",
    "unseen_contender": "all-in EV needs every contender's cards, but has none for {seats}",
    "button_without_chips": "the button is on {seat}, which has no chips",
    "cards_without_chips": "{seat} has cards but no chips",
    "hand_not_over": "only a finished hand can be written",
    "illegal_action": "{seat} cannot {attempt}; it may {options}",
}

bad_range = partial(InputError, code="bad_range")
bad_amount = partial(InputError, code="bad_amount")
bad_file = partial(InputError, code="bad_file")
bad_columns = partial(InputError, code="bad_columns")
bad_cell = partial(InputError, code="bad_cell")
bad_history = partial(InputError, code="bad_history")


def bad_argument(argument: str, cause: str, row: Row = None) -> InputError:
    """For an option, a shape or a size that the call does not take."""
    return InputError(cause, row, code="bad_argument", argument=argument)


def fault(
    code: str,
    argument: str | None = None,
    seats: Sequence[int] = (),
    *,
    kind: type[InputError] = InputError,
    **details: str | int | float | Words,
) -> InputError:
    """The error with this code. `details` fill its message."""
    for name, seat in zip(("seat", "other_seat"), seats, strict=False):
        details[name] = seat_words([seat])
    details["seats"], details["argument"] = seat_words(seats), argument or ""
    words: list[str | int] = []
    for at, piece in enumerate(_MESSAGES[code].replace("}", "{").split("{")):
        detail = details[piece] if at % 2 else piece
        words += detail if isinstance(detail, tuple) else [str(detail)]
    return reworded(kind("", code=code, argument=argument, seats=seats), tuple(words), None)


def seat_words(seats: Sequence[int]) -> Words:
    """Like "seat 1", or "seats 1, 2 and 4"."""
    words: list[str | int] = ["seat " if len(seats) == 1 else "seats "]
    for at, seat in enumerate(seats):
        words += ["" if at == 0 else " and " if at == len(seats) - 1 else ", ", seat]
    return tuple(words)


def seat_names(*seats: int) -> str:
    return "".join(map(str, seat_words(seats)))
