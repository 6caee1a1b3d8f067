"""What fasteval.h and the Numba functions bind to."""

import numpy as np

cimport numpy as cnp
from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int16_t, uint8_t

from fasteval._core.evaluator cimport kernels, shared_tables
from fasteval._core.native cimport CARDS, MAX_SEATS, WHOLE_POT, Batch, HandTables, Spot, Tally
from fasteval._core.rules cimport holdem
from fasteval._core.spots cimport SpotRows, count_spot, read_spot

cnp.import_array()

cdef extern from "hand.h":
    const int LAYOUT_VERSION "FASTEVAL_LAYOUT_"

    ctypedef struct Api "fasteval_api_":
        int layout
        HandTables tables
        int (*evaluate_many)(const uint8_t*, size_t, int, int16_t*) noexcept nogil
        int (*equity)(
            const uint8_t*, int, const uint8_t*, int, const uint8_t*, int, double*
        ) noexcept nogil

cdef extern from "tables.h":
    const Py_ssize_t HASH_BUCKETS, HASH_SLOTS, ALL_RANKS


cdef int evaluate_many(
    const uint8_t* cards, size_t rows, int width, int16_t* scores
) noexcept nogil:
    cdef Batch batch
    if not 5 <= width <= CARDS:
        return -1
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
    if not 2 <= seats <= MAX_SEATS or board_size < 0 or dead_size < 0:
        return -1
    if read_spot(&rows, seats, 0, &spot) != (1 << seats) - 1:
        return -1
    spot.pots, spot.contenders[0] = 1, seats
    count_spot(&spot, &tally)
    for seat in range(seats):
        equities[seat] = tally.shares[0][seat] / (<double>tally.boards * WHOLE_POT)
    return 0


cdef Api exported = Api(LAYOUT_VERSION, shared_tables()[0], evaluate_many, equity)
api = PyCapsule_New(&exported, "fasteval._core.exports.api", NULL)
LAYOUT = LAYOUT_VERSION


def hand_tables():
    """Copies of CARD_TERMS, RANK_SHIFT, RANK_SCORE and FLUSH_SCORE."""
    cdef HandTables* tables = &exported.tables
    return (
        np.frombuffer((<char*>tables.card_terms)[:256 * 16], np.int64).reshape(256, 2),
        np.frombuffer((<char*>tables.rank_shift)[:4 * HASH_BUCKETS], np.uint32),
        np.frombuffer((<char*>tables.rank_score)[:2 * HASH_SLOTS], np.int16),
        np.frombuffer((<char*>tables.flush_score)[:2 * (ALL_RANKS + 1)], np.int16),
    )
