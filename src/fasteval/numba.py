"""The evaluator inside Numba functions, `nogil`, `prange` and `cache` included. Extra: `numba`.

The calls mirror fasteval.h. Checked ones give ERROR rather than raise, which `prange` cannot.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from fasteval._core import exports
from fasteval._extras import require
from fasteval._types import Array

__all__ = [
    "ERROR",
    "add_card",
    "add_card_unchecked",
    "empty_hand",
    "evaluate",
    "score",
    "score_unchecked",
]

ERROR = -1

_numba = require("numba", "numba")
_extending = require("numba.extending", "numba")
_Function = TypeVar("_Function", bound=Callable[..., Any])
# Numba compiles these in as constants, so cached code holds no address of this process.
_CARD_TERMS, _LOW_INDEX, _HIGH_INDEX, _RANK_SCORE, _FLUSH_SCORE = exports.hand_tables()
_NOT_A_CARD = 52


class _Hand(NamedTuple):
    key: int
    cards: int


class _LayoutStamp:
    """Saved with cached code. Under another layout it fails to load, and Numba compiles afresh."""

    def __call__(self) -> None:
        pass

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_stamp, (exports.LAYOUT,)


def _load_stamp(layout: int) -> _LayoutStamp:
    if layout != exports.LAYOUT:
        raise OSError("cached for another layout of fasteval")  # Numba takes OSError as a miss
    return _LayoutStamp()


def _declare_stamp(typing_context: Any) -> Any:
    def generate(context: Any, *_: Any) -> Any:
        context.active_code_library._reload_init.add(_LayoutStamp())
        return context.get_dummy_value()

    return _numba.void(), generate


def _declare_count_bits(typing_context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


def _declare_integer(typing_context: Any, number: Any) -> Any:
    """Widens an integer to 64 bits. A float fails to compile, rather than be rounded to a card."""
    if not isinstance(number, _numba.types.Integer):
        raise _numba.TypingError(f"a card is an integer, not {number}")
    return _numba.int64(_numba.int64), lambda context, builder, signature, arguments: arguments[0]


_integer = _extending.intrinsic(_declare_integer)
_stamp = _extending.intrinsic(_declare_stamp)
_count_bits = _extending.intrinsic(_declare_count_bits)


def _compiled(function: _Function) -> _Function:
    return cast(_Function, _numba.njit(function, nogil=True, forceinline=True, _nrt=False))


@_compiled
def empty_hand() -> _Hand:
    """A hand to add cards to. It is a small value: keep it to share the work on a board."""
    _stamp()
    return _Hand(0x3333 << 32, 0)


@_compiled
def add_card_unchecked(hand: _Hand, card: int) -> _Hand:
    """The hand with one more card, which must be a card that it does not hold."""
    _stamp()
    return _Hand(
        hand.key + _CARD_TERMS[np.uint8(card), 0], hand.cards | _CARD_TERMS[np.uint8(card), 1]
    )


@_compiled
def score_unchecked(hand: _Hand) -> int:
    """The score of a hand that must be 5 to 7 different cards."""
    _stamp()
    flush = hand.key >> 35 & 0x1111
    if flush:
        suit = flush * 0x0123 >> 12 & 3
        return int(_FLUSH_SCORE[hand.cards >> 16 * suit & 0x1FFF])
    index = _HIGH_INDEX[hand.key >> 16 & 0xFFFF] + _LOW_INDEX[hand.key & 0xFFFF]
    return int(_RANK_SCORE[np.uint32(index)])


@_compiled
def add_card(hand: _Hand, card: int) -> _Hand:
    """The hand with one more card. After a repeat, an eighth or a non-card, it scores ERROR."""
    if hand.key >> 48 > 7:
        return hand
    number = _integer(card)
    return add_card_unchecked(hand, number if 0 <= number <= 255 else _NOT_A_CARD)


@_compiled
def score(hand: _Hand) -> int:
    """The score of a hand, or ERROR unless it is 5 to 7 different cards."""
    size = hand.key >> 48
    return score_unchecked(hand) if 5 <= size <= 7 and _count_bits(hand.cards) == size else ERROR


@_compiled
def evaluate(cards: Array) -> int:
    """The score of a 1-D integer array of 5 to 7 different cards and any NO_CARD, or ERROR."""
    hand, bits = empty_hand(), 0
    if len(cards) == 7:  # on its own, for the compiler to unroll
        for at in range(7):
            hand, bits = add_card_unchecked(hand, cards[at]), bits | _integer(cards[at])
    elif len(cards) <= 52:
        for at in range(len(cards)):
            hand, bits = add_card_unchecked(hand, cards[at]), bits | _integer(cards[at])
    return score(hand) if 0 <= bits <= 255 else ERROR
