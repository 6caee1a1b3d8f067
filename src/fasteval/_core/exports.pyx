"""What fasteval.h and the Numba functions bind to."""

import numpy as np

cimport numpy as cnp
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int16_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fasteval._core.exact cimport EQUITY, Counter, Totals, as_chances
from fasteval._core.native cimport (
    CARDS, COMBOS, MAX_HOLE_SIZE, WHOLE_POT, Batch, HandTables, OmahaBatch, Spot, Tally,
    lowest_bit
)
from fasteval._core.score cimport checked_omaha, holdem, kernels, shared_tables
from fasteval._core.solver cimport (
    Boards, Ending, Index, PreparedBoards, PreparedIndex, deal_at, deals_at, find_values, index_of,
    overlap
)
from fasteval._core.spots cimport SpotRows, count_spot, has_room, read_spot

from fasteval._core.exact import RangeByPairs

cnp.import_array()

cdef extern from "fasteval.h":
    const int LAYOUT_VERSION "FASTEVAL_LAYOUT_"

    ctypedef struct Api "fasteval_api_":  # C converts each void* to its kind of call
        int layout
        HandTables tables
        void* evaluate_many
        void* evaluate_omaha
        void* equity
        void* hand_equity
        void* terminals_of
        void* values
        void* indexer_of
        void* index_size
        void* index
        void* unindex
        void* multiplicity

cdef extern from "tables.h":
    const Py_ssize_t HASH_BUCKETS, HASH_SLOTS, ALL_RANKS

cdef enum:
    HOLDEM_SEATS = 10


cdef int evaluate_many(
    const uint8_t* cards, size_t rows, int width, int16_t* scores
) noexcept nogil:
    cdef Batch batch
    if not 5 <= width <= CARDS:
        return -1
    batch.ranking = holdem().ranking
    batch.cards, batch.rows, batch.width, batch.board_size = cards, rows, width, 0
    return -1 if kernels().score_batch(&batch, scores) else 0


cdef int equity(
    const uint8_t* holes, int seats, const uint8_t* board, int board_size,
    const uint8_t* dead, int dead_size, double* equities
) noexcept nogil:
    cdef SpotRows rows = SpotRows(1, board_size, dead_size, seats, holes, board, dead, holdem())
    cdef Spot spot
    cdef Tally tally
    cdef int seat
    if not 2 <= seats <= HOLDEM_SEATS or board_size < 0 or dead_size < 0:
        return -1
    if read_spot(&rows, seats, 0, &spot) != (1 << seats) - 1:
        return -1
    spot.pots, spot.contenders[0] = 1, seats
    count_spot(&spot, &tally)
    for seat in range(seats):
        equities[seat] = tally.shares[0][seat] / (<double>tally.boards * WHOLE_POT)
    return 0


cdef Counter RANDOM = RangeByPairs(np.ones(COMBOS))


cdef int hand_equity(
    const uint8_t* hole, const uint8_t* board, int board_size, const uint8_t* dead, int dead_size,
    double* equity
) noexcept nogil:
    cdef SpotRows rows = SpotRows(1, board_size, dead_size, 1, hole, board, dead, holdem())
    cdef Spot spot
    cdef Totals totals
    if board_size < 0 or dead_size < 0:
        return -1
    if read_spot(&rows, 1, 0, &spot) != 1 or not has_room(&spot, 1):
        return -1
    memset(&totals, 0, sizeof(totals))
    RANDOM.count(&spot, &totals)
    as_chances(&totals, 1)
    equity[0] = totals.sums[<int>EQUITY][0]
    return 0


cdef inline int list_cards(uint64_t numbers, uint8_t* cards) noexcept nogil:
    cdef int count = 0
    while numbers:
        cards[count] = lowest_bit(numbers)
        numbers &= numbers - 1
        count += 1
    return count


cdef double hand_equity_of_sets(uint64_t hole, uint64_t board, uint64_t dead) noexcept nogil:
    """For Numba, which passes numbers more easily than memory: bit i stands for card i."""
    cdef uint8_t cards[3][64]
    cdef double found = -1
    cdef int board_size = list_cards(board, cards[1]), dead_size = list_cards(dead, cards[2])
    if list_cards(hole, cards[0]) == 2:
        hand_equity(cards[0], cards[1], board_size, cards[2], dead_size, &found)
    return found


cdef int evaluate_omaha(
    const uint8_t* holes, int hole_size, const uint8_t* boards, int board_width, size_t rows,
    int wants_low, int16_t* scores
) noexcept nogil:
    if not (4 <= hole_size <= MAX_HOLE_SIZE and 3 <= board_width <= CARDS):
        return -1
    cdef OmahaBatch batch = OmahaBatch(
        holes, boards, rows, hole_size, hole_size, board_width, wants_low
    )
    return -1 if kernels().score_omaha(&batch, scores) else 0


cdef double omaha_score_of_sets(uint64_t hole, uint64_t board, uint64_t wants_low) noexcept nogil:
    cdef uint8_t cards[2][64]
    cdef int held = list_cards(hole, cards[0]), shown = list_cards(board, cards[1])
    if not 4 <= held <= MAX_HOLE_SIZE:
        return -1
    return checked_omaha(cards[0], held, held, cards[1], shown, wants_low != 0)


cdef const Boards* terminals_of(object terminals) except NULL:
    if not isinstance(terminals, PreparedBoards):
        raise TypeError(f"this needs a features.Terminals, not {type(terminals).__name__}")
    return &(<PreparedBoards>terminals).prepared


cdef int terminal_values(
    const Boards* prepared, size_t board, int is_fold, double win, double tie, double lose,
    const void* reach, void* values, size_t number_size
) noexcept nogil:
    cdef Ending ending = Ending(is_fold, win, tie, lose)
    if reach != values and overlap(reach, values, COMBOS * number_size):
        return -1
    return 0 if find_values(prepared, board, ending, reach, values, 1, number_size) else -1


cdef const Index* indexer_of(object indexer) except NULL:
    if not isinstance(indexer, PreparedIndex):
        raise TypeError(f"this needs a features.Indexer, not {type(indexer).__name__}")
    return &(<PreparedIndex>indexer).tables


cdef int64_t index_size(const Index* indexer) noexcept nogil:
    return indexer.size


cdef int64_t index(const Index* indexer, const uint8_t* cards, int count) noexcept nogil:
    return index_of(indexer, cards, count)


cdef int unindex(const Index* indexer, int64_t number, uint8_t* cards, int count) noexcept nogil:
    return 0 if count == indexer.cards and deal_at(indexer, number, cards) else -1


cdef Api exported = Api(
    LAYOUT_VERSION, shared_tables(), <void*>evaluate_many, <void*>evaluate_omaha, <void*>equity,
    <void*>hand_equity, <void*>terminals_of, <void*>terminal_values, <void*>indexer_of,
    <void*>index_size, <void*>index, <void*>unindex, <void*>deals_at,
)
api = PyCapsule_New(&exported, "fasteval._core.exports.api", NULL)
LAYOUT = LAYOUT_VERSION

# For Numba, whose cached code calls these by name.
ADDRESSES = {
    "hand_equity_of_sets": <size_t><void*>hand_equity_of_sets,
    "omaha_score_of_sets": <size_t><void*>omaha_score_of_sets,
    "terminal_values": <size_t><void*>terminal_values,
    "index_size": <size_t><void*>index_size,
    "index": <size_t><void*>index,
    "unindex": <size_t><void*>unindex,
    "multiplicity": <size_t><void*>deals_at,
}


def address_of(prepared):
    """Where a Terminals or an Indexer keeps what it has prepared."""
    if isinstance(prepared, PreparedBoards):
        return <size_t>terminals_of(prepared)
    return <size_t>indexer_of(prepared)


def hand_tables():
    """Copies of CARD_TERMS, RANK_SHIFT, RANK_SCORE and FLUSH_SCORE."""
    cdef HandTables* tables = &exported.tables
    return (
        np.frombuffer((<char*>tables.card_terms)[:256 * 16], np.int64).reshape(256, 2),
        np.frombuffer((<char*>tables.rank_shift)[:4 * HASH_BUCKETS], np.uint32),
        np.frombuffer((<char*>tables.rank_score)[:2 * HASH_SLOTS], np.int16),
        np.frombuffer((<char*>tables.flush_score)[:2 * (ALL_RANKS + 1)], np.int16),
    )
