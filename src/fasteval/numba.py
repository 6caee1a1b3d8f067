"""The evaluator inside Numba functions, `nogil`, `prange` and `cache` included. Extra: `numba`.

The calls mirror fasteval.h. Checked ones give ERROR rather than raise, which `prange` cannot.
They also work outside a compiled function, as in their examples.

>>> import numba
>>> @numba.njit(nogil=True)
... def count_flushes(hands):
...     return sum([5864 <= evaluate(hand) <= 7140 for hand in hands])
>>> count_flushes(parse_many(["Ah9h7h4h2h", "Ah9h7h4h2c"]))
1
"""

from typing import Any

from fasteval._base.types import Array
from fasteval._core import exports
from fasteval._core.solver import PreparedBoards, PreparedIndex
from fasteval._numba.handles import indexer_address, terminals_address
from fasteval._numba.intrinsics import (
    add_terms,
    check_floats,
    compiled,
    count_bits,
    integer,
    intrinsic,
    linked,
    numba,
    scratch,
)

__all__ = [
    "ERROR",
    "add_card",
    "add_card_unchecked",
    "empty_hand",
    "evaluate",
    "evaluate_omaha",
    "evaluate_omaha_low",
    "fold_values",
    "hand_equity",
    "index",
    "indexer_size",
    "multiplicity",
    "score",
    "score_unchecked",
    "showdown_values",
    "unindex",
]

ERROR = -1

# Numba compiles these in as constants, so cached code holds no address of this process.
_CARD_TERMS, _RANK_SHIFT, _RANK_SCORE, _FLUSH_SCORE = exports.hand_tables()
_NOT_A_CARD, _NO_CARD, _COMBOS = 52, 255, 1326
_SIZE_AND_FLUSHES = -1 << 52 | 0x8888 << 36  # of a key; include/fasteval_hand.h draws its bits
_Hand = tuple[int, int]  # key and cards; Numba cannot carry a named tuple into `prange`
_Ending = tuple[int, float, float, float]  # 1 for a fold, and the payoffs of a win, tie and loss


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

    return numba.void(), generate


_stamp = intrinsic(_declare_stamp, lambda: None)
_hand_equity_of_sets = linked("hand_equity_of_sets", "double", *["int64"] * 3)
_omaha_score_of_sets = linked("omaha_score_of_sets", "double", *["int64"] * 3)
_terminal_values = linked(
    "terminal_values", "int32", "int64", "int64", "int32", *["double"] * 3, *["int64"] * 3
)
_index_size = linked("index_size", "int64", "int64")
_index = linked("index", "int64", "int64", "int64", "int32")
_unindex = linked("unindex", "int32", "int64", "int64", "int64", "int32")
_multiplicity = linked("multiplicity", "int32", "int64", "int64")


@compiled
def empty_hand() -> _Hand:
    """A hand to add cards to. It is a small value: keep it to share the work on a board.

    >>> score(empty_hand()) == ERROR
    True
    """
    _stamp()
    return 0x3333 << 36 | (1 << 32) - (5 << 23), 0


@compiled
def add_card_unchecked(hand: _Hand, card: int) -> _Hand:
    """The hand with one more card, which must be a card that it does not hold.

    >>> add_card_unchecked(empty_hand(), 51) == add_card(empty_hand(), 51)
    True
    """
    _stamp()
    total: _Hand = add_terms(hand, _CARD_TERMS[integer(card) & 255])
    return total


@compiled
def _score_ranks(key: int) -> int:
    return int(_RANK_SCORE[key + integer(_RANK_SHIFT[key >> 9 & 0xFFFF]) & 0x1FFFF])


@compiled
def score_unchecked(hand: _Hand) -> int:
    """The score of a hand that must be 5 to 7 different cards.

    >>> from functools import reduce
    >>> score_unchecked(reduce(add_card_unchecked, parse_cards("AsKsQsJsTs"), empty_hand()))
    7462
    """
    _stamp()
    key, cards = hand
    flush = key >> 39 & 0x1111
    if flush:
        suit = flush * 0x0123 >> 12 & 3
        return int(_FLUSH_SCORE[cards >> 16 * suit & 0x1FFF])
    return _score_ranks(key)


@compiled
def add_card(hand: _Hand, card: int) -> _Hand:
    """The hand with one more card. After a repeat, an eighth or a non-card, it scores ERROR.

    >>> from functools import reduce
    >>> board = reduce(add_card, parse_cards("KsQsJsTs"), empty_hand())
    >>> score(add_card(board, 51)), score(add_card(board, 47))
    (7462, -1)
    """
    key, _ = hand
    if key >> 52 > 7:
        return hand
    number = integer(card)
    return add_card_unchecked(hand, number if 0 <= number <= 255 else _NOT_A_CARD)


@compiled
def score(hand: _Hand) -> int:
    """The score of a hand, or ERROR unless it is 5 to 7 different cards.

    >>> from functools import reduce
    >>> score(reduce(add_card, parse_cards("AsKsQsJsTs"), empty_hand()))
    7462
    """
    key, cards = hand
    size, different = key >> 52, count_bits(cards)  # a repeat carries, and loses a bit
    if key & _SIZE_AND_FLUSHES == 7 << 52 and different == 7:
        return _score_ranks(key)  # seven cards and no flush: the usual case, in the fewest tests
    return score_unchecked(hand) if 5 <= size <= 7 and different == size else ERROR


@compiled
def _score_first(cards: Array, count: int) -> int:
    hand, bits = empty_hand(), 0
    for at in range(count):
        hand, bits = add_card_unchecked(hand, cards[at]), bits | integer(cards[at])
    return score(hand) if 0 <= bits <= 255 else ERROR


@compiled
def evaluate(cards: Array) -> int:
    """The score of a 1-D integer array of 5 to 7 different cards and any NO_CARD, or ERROR.

    >>> evaluate(np.array(parse_cards("AsKsQsJsTs")))
    7462
    """
    if len(cards) == 7:  # on its own, for the compiler to unroll
        return _score_first(cards, 7)
    return _score_first(cards, len(cards)) if len(cards) <= 52 else ERROR


@compiled
def _as_set(cards: Array) -> int:
    """A bit for each card's number. A repeat or a non-card sets every bit, which no call takes."""
    numbers = 0
    for at in range(len(cards)):
        card = integer(cards[at])
        if card != _NO_CARD:
            if not 0 <= card < _NOT_A_CARD or numbers >> card & 1:
                return -1
            numbers |= 1 << card
    return numbers


@compiled
def evaluate_omaha(hole: Array, board: Array) -> int:
    """The Omaha score of 4, 5 or 6 hole cards on a board of 3 to 5, or ERROR.

    Each argument is a 1-D integer array of cards and any NO_CARD.

    >>> evaluate_omaha(*parse_many(["AsKs2c2d", "QsJsTs3h"]))
    7462
    """
    return int(_omaha_score_of_sets(_as_set(hole), _as_set(board), 0))


@compiled
def evaluate_omaha_low(hole: Array, board: Array) -> int:
    """The same for the low: 0 for none, else 1 to 56, and higher wins.

    >>> evaluate_omaha_low(*parse_many(["As2sKdKh", "3c4c5dQh"]))
    56
    """
    return int(_omaha_score_of_sets(_as_set(hole), _as_set(board), 1))


@compiled
def hand_equity(hole: Array, board: Array, dead: Array | None = None) -> float:
    """The exact equity of a hole against one random hand, or ERROR.

    Each argument is a 1-D integer array of cards and any NO_CARD. The board has 0 to 5.

    >>> round(hand_equity(np.array(parse_cards("AhKh")), np.array(parse_cards("2h7hJc"))), 3)
    0.721
    """
    gone = 0 if dead is None else _as_set(dead)
    return float(_hand_equity_of_sets(_as_set(hole), _as_set(board), gone))


@compiled
def _values(
    terminals: PreparedBoards, board: int, reach: Array, out: Array, ending: _Ending
) -> int:
    check_floats(reach, out)
    if len(reach) != _COMBOS or len(out) != _COMBOS:
        return ERROR
    is_fold, win, tie, lose = ending
    prepared, source, target = terminals_address(terminals), reach.ctypes.data, out.ctypes.data
    number, size = integer(board), out.itemsize
    return int(_terminal_values(prepared, number, is_fold, win, tie, lose, source, target, size))


@compiled
def showdown_values(
    terminals: PreparedBoards,
    board: int,
    reach: Array,
    out: Array,
    win: float = 1.0,
    tie: float = 0.0,
    lose: float = -1.0,
) -> int:
    """Write `Terminals.showdown` of one row to `out`. Gives 0, or ERROR with nothing written.

    `board` is the board's number, or 0 if there is only one. `reach` and `out` are contiguous, and
    are both float32 or both float64.

    >>> from fasteval.features import Terminals
    >>> values = np.empty(1326)
    >>> showdown_values(Terminals("Ks9s4d2sJh"), 0, np.ones(1326), values), int(values.max())
    (0, 990)
    """
    return _values(terminals, board, reach, out, (0, win, tie, lose))


@compiled
def fold_values(terminals: PreparedBoards, board: int, reach: Array, out: Array) -> int:
    """The same for `Terminals.fold`.

    >>> from fasteval.features import Terminals
    >>> values = np.empty(1326)
    >>> fold_values(Terminals("Ks9s4d2sJh"), 0, np.ones(1326), values), int(values.max())
    (0, 990)
    """
    return _values(terminals, board, reach, out, (1, 1.0, 1.0, 1.0))


@compiled
def indexer_size(indexer: PreparedIndex) -> int:
    """How many indexes an `Indexer` has.

    >>> from fasteval.features import Indexer
    >>> indexer_size(Indexer((2,)))
    169
    """
    return int(_index_size(indexer_address(indexer)))


@compiled
def index(indexer: PreparedIndex, cards: Array) -> int:
    """The index of a 1-D integer array of a deal's cards and any NO_CARD, or ERROR.

    >>> from fasteval.features import Indexer
    >>> index(Indexer((2,)), np.array(parse_cards("AhKh")))
    77
    """
    row = scratch()
    if len(cards) > len(row):
        return ERROR
    for at in range(len(cards)):
        card = integer(cards[at])
        row[at] = card if 0 <= card <= _NO_CARD else _NOT_A_CARD
    return int(_index(indexer_address(indexer), row.ctypes.data, len(cards)))


@compiled
def unindex(indexer: PreparedIndex, index: int, out: Array) -> int:
    """Write a deal with that index to a 1-D integer array of its length. Gives 0, or ERROR.

    >>> from fasteval.features import Indexer
    >>> cards = np.empty(2, np.uint8)
    >>> unindex(Indexer((2,)), 168, cards), format_cards(cards)
    (0, 'AsAh')
    """
    row = scratch()
    if len(out) > len(row):
        return ERROR
    if _unindex(indexer_address(indexer), integer(index), row.ctypes.data, len(out)) == ERROR:
        return ERROR
    for at in range(len(out)):
        out[at] = row[at]
    return 0


@compiled
def multiplicity(indexer: PreparedIndex, index: int) -> int:
    """How many deals have that index, or ERROR.

    >>> from fasteval.features import Indexer
    >>> multiplicity(Indexer((2,)), 168)
    6
    """
    return int(_multiplicity(indexer_address(indexer), integer(index)))
