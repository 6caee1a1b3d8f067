# Rows of holes, boards and dead cards, as the counting and showdown loops read them.

cimport numpy as cnp
from libc.stdint cimport int32_t, uint8_t, uint64_t

from fasteval._core.evaluator cimport HeadsUp, heads_up, kernels
from fasteval._core.native cimport (
    CARDS, MAX_SEATS, WHOLE_POT, Spot, Tally, combo_of, count_bits, data, take_cards
)

ctypedef struct SpotRows:
    Py_ssize_t rows, board_width, dead_width
    int seats
    const uint8_t* holes
    const uint8_t* boards
    const uint8_t* dead

cdef enum:
    PREFLOP_BOARDS = 1712304
    EFFORT_PER_CALL = 20000  # a few milliseconds, in the units that count_spot returns


cdef inline SpotRows spot_rows(cnp.ndarray holes, cnp.ndarray boards, cnp.ndarray dead) except *:
    cdef SpotRows spots
    spots.rows, spots.seats = holes.shape[0], max(2, min(holes.shape[1], MAX_SEATS))
    spots.board_width, spots.dead_width = boards.shape[1], dead.shape[1]
    spots.holes = <uint8_t*>data(holes, cnp.NPY_UINT8, spots.rows * spots.seats * 2)
    spots.boards = <uint8_t*>data(boards, cnp.NPY_UINT8, spots.rows * spots.board_width)
    spots.dead = <uint8_t*>data(dead, cnp.NPY_UINT8, spots.rows * spots.dead_width)
    return spots


cdef inline int read_spot(
    const SpotRows* spots, int seats, Py_ssize_t row, Spot* spot
) noexcept nogil:
    """Fill in the board and the shown holes. Returns a bit for each such seat, or -1 if bad."""
    cdef uint8_t dead[CARDS]
    cdef const uint8_t* holes = spots.holes + row * seats * 2
    cdef int seat, held, shown = 0, players = 0
    cdef uint64_t gone = 0
    for seat in range(seats):
        held = take_cards(holes + 2 * seat, 2, spot.holes[players], 2, &gone)
        if held == 2:
            players += 1
            shown |= 1 << seat
        elif held:
            return -1
    spot.board_size = take_cards(
        spots.boards + row * spots.board_width, spots.board_width, spot.board, 5, &gone
    )
    held = take_cards(spots.dead + row * spots.dead_width, spots.dead_width, dead, CARDS, &gone)
    spot.seats, spot.gone = players, gone
    if spot.board_size < 0 or held < 0 or 2 * spot.seats + 5 + held > CARDS:
        return -1
    return shown


cdef inline int count_spot(const Spot* spot, Tally* tally) noexcept nogil:
    """Tally all run-outs, and return roughly how much work that was."""
    cdef const int32_t* counts
    cdef int seat
    if spot.board_size or spot.seats > 2 or count_bits(spot.gone) > 4:
        kernels().count_boards(spot, tally)
        return spot.seats * (1 if spot.board_size >= 3 else 1000 if spot.board_size == 1 else 40)
    cdef HeadsUp hero = heads_up(combo_of(spot.holes[0][0], spot.holes[0][1]))
    counts = hero.counts + 2 * hero.relabel[combo_of(spot.holes[1][0], spot.holes[1][1])]
    tally.boards = PREFLOP_BOARDS
    tally.wins[0], tally.wins[1] = counts[0], PREFLOP_BOARDS - counts[0] - counts[1]
    for seat in range(2):
        tally.ties[seat] = counts[1]
        tally.shares[0][seat] = tally.wins[seat] * WHOLE_POT + tally.ties[seat] * (WHOLE_POT // 2)
    return 0
