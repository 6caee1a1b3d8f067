"""The evaluator inside Numba functions, `nogil`, `prange` and `cache` included. Extra: `numba`.

The calls mirror fasteval.h. Checked ones give ERROR rather than raise, which `prange` cannot.
"""

import ctypes
import operator
from collections.abc import Callable
from typing import Any, TypeVar, cast

from fasteval._base.imports import require
from fasteval._base.types import Array
from fasteval._core import exports

__all__ = [
    "ERROR",
    "add_card",
    "add_card_unchecked",
    "empty_hand",
    "evaluate",
    "evaluate_omaha",
    "evaluate_omaha_low",
    "hand_equity",
    "score",
    "score_unchecked",
]

ERROR = -1

_numba = require("numba", "numba")
_extending = require("numba.extending", "numba")
_ir = require("llvmlite.ir", "numba")
_Function = TypeVar("_Function", bound=Callable[..., Any])
# Numba compiles these in as constants, so cached code holds no address of this process.
_CARD_TERMS, _RANK_SHIFT, _RANK_SCORE, _FLUSH_SCORE = exports.hand_tables()
_NOT_A_CARD, _NO_CARD = 52, 255
_SIZE_AND_FLUSHES = -1 << 52 | 0x8888 << 36  # of a key; include/fasteval_hand.h draws its bits
_Hand = tuple[int, int]  # key and cards; Numba cannot carry a named tuple into `prange`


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


def _declare_add_terms(typing_context: Any, hand: Any, terms: Any) -> Any:
    """Adds a card's two terms to a hand as one vector, which halves the loads."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pair = _ir.VectorType(_ir.IntType(64), 2)
        vector, lanes = pair(None), [_ir.IntType(32)(lane) for lane in range(2)]
        for lane in lanes:
            half = builder.extract_value(arguments[0], lane.constant)
            vector = builder.insert_element(vector, half, lane)
        address = context.make_array(terms)(context, builder, arguments[1]).data
        loaded = builder.load(builder.bitcast(address, pair.as_pointer()), align=8)
        total = builder.add(vector, loaded)
        return context.make_tuple(builder, hand, [builder.extract_element(total, i) for i in lanes])

    return hand(hand, terms), generate


def _intrinsic(declare: Callable[..., Any], plain: Callable[..., Any]) -> Any:
    """Under NUMBA_DISABLE_JIT, Python itself runs the functions, and needs a plain twin."""
    return plain if _numba.config.DISABLE_JIT else _extending.intrinsic(declare)


_add_terms = _intrinsic(_declare_add_terms, lambda hand, terms: tuple((terms + hand).tolist()))
_integer = _intrinsic(_declare_integer, operator.index)
_stamp = _intrinsic(_declare_stamp, lambda: None)
_count_bits = _intrinsic(_declare_count_bits, int.bit_count)


def _linked(name: str, address: int) -> Any:
    """A C function of three integers. Cached code finds it by name, as its address changes."""
    if _numba.config.DISABLE_JIT:
        return ctypes.CFUNCTYPE(ctypes.c_double, *[ctypes.c_int64] * 3)(address)
    require("llvmlite.binding", "numba").add_symbol(name, address)
    return _numba.types.ExternalFunction(name, _numba.float64(*[_numba.int64] * 3))


_hand_equity_of_sets = _linked("fasteval_hand_equity_of_sets", exports.HAND_EQUITY_OF_SETS)
_omaha_score_of_sets = _linked("fasteval_omaha_score_of_sets", exports.OMAHA_SCORE_OF_SETS)


def _compiled(function: _Function) -> _Function:
    return cast(_Function, _numba.njit(function, nogil=True, forceinline=True, _nrt=False))


@_compiled
def empty_hand() -> _Hand:
    """A hand to add cards to. It is a small value: keep it to share the work on a board."""
    _stamp()
    return 0x3333 << 36, 0


@_compiled
def add_card_unchecked(hand: _Hand, card: int) -> _Hand:
    """The hand with one more card, which must be a card that it does not hold."""
    _stamp()
    total: _Hand = _add_terms(hand, _CARD_TERMS[_integer(card) & 255])
    return total


@_compiled
def _score_ranks(key: int) -> int:
    return int(_RANK_SCORE[(key + _integer(_RANK_SHIFT[key & 0x1FFF])) >> 15 & 0x1FFFF])


@_compiled
def score_unchecked(hand: _Hand) -> int:
    """The score of a hand that must be 5 to 7 different cards."""
    _stamp()
    key, cards = hand
    flush = key >> 39 & 0x1111
    if flush:
        suit = flush * 0x0123 >> 12 & 3
        return int(_FLUSH_SCORE[cards >> 16 * suit & 0x1FFF])
    return _score_ranks(key)


@_compiled
def add_card(hand: _Hand, card: int) -> _Hand:
    """The hand with one more card. After a repeat, an eighth or a non-card, it scores ERROR."""
    key, _ = hand
    if key >> 52 > 7:
        return hand
    number = _integer(card)
    return add_card_unchecked(hand, number if 0 <= number <= 255 else _NOT_A_CARD)


@_compiled
def score(hand: _Hand) -> int:
    """The score of a hand, or ERROR unless it is 5 to 7 different cards."""
    key, cards = hand
    size, different = key >> 52, _count_bits(cards)  # a repeat carries, and loses a bit
    if key & _SIZE_AND_FLUSHES == 7 << 52 and different == 7:
        return _score_ranks(key)  # seven cards and no flush: the usual case, in the fewest tests
    return score_unchecked(hand) if 5 <= size <= 7 and different == size else ERROR


@_compiled
def _score_first(cards: Array, count: int) -> int:
    hand, bits = empty_hand(), 0
    for at in range(count):
        hand, bits = add_card_unchecked(hand, cards[at]), bits | _integer(cards[at])
    return score(hand) if 0 <= bits <= 255 else ERROR


@_compiled
def evaluate(cards: Array) -> int:
    """The score of a 1-D integer array of 5 to 7 different cards and any NO_CARD, or ERROR."""
    if len(cards) == 7:  # on its own, for the compiler to unroll
        return _score_first(cards, 7)
    return _score_first(cards, len(cards)) if len(cards) <= 52 else ERROR


@_compiled
def _as_set(cards: Array) -> int:
    """A bit for each card's number. A repeat or a non-card sets every bit, which no call takes."""
    numbers = 0
    for at in range(len(cards)):
        card = _integer(cards[at])
        if card != _NO_CARD:
            if not 0 <= card < _NOT_A_CARD or numbers >> card & 1:
                return -1
            numbers |= 1 << card
    return numbers


@_compiled
def evaluate_omaha(hole: Array, board: Array) -> int:
    """The Omaha score of 4, 5 or 6 hole cards on a board of 3 to 5, or ERROR.

    Each argument is a 1-D integer array of cards and any NO_CARD.
    """
    return int(_omaha_score_of_sets(_as_set(hole), _as_set(board), 0))


@_compiled
def evaluate_omaha_low(hole: Array, board: Array) -> int:
    """The same for the low: 0 for none, else 1 to 56, and higher wins."""
    return int(_omaha_score_of_sets(_as_set(hole), _as_set(board), 1))


@_compiled
def hand_equity(hole: Array, board: Array, dead: Array | None = None) -> float:
    """The exact equity of a hole against one random hand, or ERROR.

    Each argument is a 1-D integer array of cards and any NO_CARD. The board has 0 to 5.
    """
    gone = 0 if dead is None else _as_set(dead)
    return float(_hand_equity_of_sets(_as_set(hole), _as_set(board), gone))
