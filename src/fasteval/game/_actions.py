"""Actions, what is legal, and the words for what is not."""

from collections.abc import Callable
from typing import NamedTuple

from fasteval._base.errors import InputError
from fasteval._base.messages import fault
from fasteval._core.betting import HandBetting

STREETS = ("preflop", "flop", "turn", "river")
BOARD_SIZES = (0, 3, 4, 5)
RIVER = 3
FOLD, CALL = -1, 0  # as the core takes them. A raise is its total


class IllegalAction(InputError):
    """An action that the rules do not allow now. It says what is legal, and the hand is as it was.

    >>> try:
    ...     Hand([1000, 1000], (5, 10)).raise_to(15)
    ... except IllegalAction as error:
    ...     print(error)
    seat 1 cannot raise to 15; it may fold, call 5 or raise to 20 up to 1000
    """

    __module__ = "fasteval.game"

    code = "illegal_action"


class Action(NamedTuple):
    """One entry of `Hand.history`.

    `kind` is fold, check, call, bet or raise. `amount` is what a call cost, or the new total bet.

    >>> hand = Hand([1000, 1000], (5, 10))
    >>> hand.call()
    >>> hand.history
    (Action(street='preflop', seat=1, kind='call', amount=5),)
    """

    street: str
    seat: int
    kind: str
    amount: int


class Legal(NamedTuple):
    """What the actor may do, besides fold. The limits are None where it may not bet or raise.

    >>> Hand([1000, 1000], (5, 10)).legal().to_call
    5
    """

    can_check: bool
    to_call: int
    min_raise_to: int | None
    max_raise_to: int | None


Action.__module__ = Legal.__module__ = "fasteval.game"


def actor_of(betting: HandBetting) -> int:
    """The actor, who must exist."""
    if (seat := betting.actor) is None:
        raise IllegalAction("the hand is over" if betting.is_over else "the betting round is over")
    return seat


def raising(betting: HandBetting) -> str:
    return "raise to" if betting.price else "bet"


def refusal(betting: HandBetting, attempt: str, show: Callable[[int], object] = str) -> InputError:
    """Says what the actor may do instead. `show` turns chips into the amounts that users know."""
    seat, legal = actor_of(betting), Legal(*betting.legal())
    choices = ["fold", "check" if legal.can_check else f"call {show(legal.to_call)}"]
    if legal.min_raise_to and legal.max_raise_to:
        limits = (str(show(limit)) for limit in sorted({legal.min_raise_to, legal.max_raise_to}))
        choices.append(f"{raising(betting)} {' up to '.join(limits)}")
    options = f"{', '.join(choices[:-1])} or {choices[-1]}"
    return fault(
        "illegal_action", None, [seat], kind=IllegalAction, attempt=attempt, options=options
    )
