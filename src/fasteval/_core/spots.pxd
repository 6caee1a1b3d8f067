# Rows of holes, boards and dead cards, as the counting and showdown loops read them.

cimport numpy as cnp
from libc.stdint cimport int32_t, uint8_t, uint64_t

from fasteval._core.combos cimport bits_of
from fasteval._core.evaluator cimport HeadsUp, heads_up, kernels
from fasteval._core.native cimport (
    BOARD_SIZE, CARDS, MAX_HOLE_SIZE, MAX_SEATS, WHOLE_POT, Spot, Tally, combo_of, count_bits,
    data, take_cards
)
from fasteval._core.rules cimport Rules, rules_of

ctypedef struct SpotRows:
    Py_ssize_t rows, board_width, dead_width
    int seats
    const uint8_t* holes
    const uint8_t* boards
    const uint8_t* dead
    Rules rules

cdef enum:
    PREFLOP_BOARDS = 1712304
    EFFORT_PER_CALL = 20000  # a few milliseconds, in the units that count_spot returns


cdef inline SpotRows spot_rows(object cards) except *:
    """From the model's SpotArrays."""
    cdef cnp.ndarray holes = cards.holes, boards = cards.boards, dead = cards.dead
    cdef SpotRows spots
    spots.rules = rules_of(cards.variant)
    spots.rows = holes.shape[0]
    spots.seats = max(1, min(holes.shape[1], MAX_SEATS))
    spots.board_width = boards.shape[1]
    spots.dead_width = dead.shape[1]
    cdef Py_ssize_t hole_cards = spots.rows * spots.seats * spots.rules.hole_size
    spots.holes = <uint8_t*>data(holes, cnp.NPY_UINT8, hole_cards)
    spots.boards = <uint8_t*>data(boards, cnp.NPY_UINT8, spots.rows * spots.board_width)
    spots.dead = <uint8_t*>data(dead, cnp.NPY_UINT8, spots.rows * spots.dead_width)
    return spots


cdef inline int read_holes(
    const uint8_t* holes, int seats, int hole_size, Spot* spot, uint64_t* gone
) noexcept nogil:
    """Returns a bit for each seat that shows a hole, or -1."""
    cdef int seat, held, shown = 0, players = 0
    for seat in range(seats):
        held = take_cards(holes + hole_size * seat, hole_size, spot.holes[players], hole_size, gone)
        if held == hole_size:
            players += 1
            shown |= 1 << seat
        elif held:
            return -1
    spot.seats = players
    return shown


cdef inline int read_spot(
    const SpotRows* spots, int seats, Py_ssize_t row, Spot* spot
) noexcept nogil:
    """Fill in the board and the shown holes. Returns a bit for each such seat, or -1 if bad."""
    cdef int hole_size = MAX_HOLE_SIZE  # the only one that rules_of allows, and so a constant
    cdef uint64_t gone = spots.rules.missing
    cdef const uint8_t* holes = spots.holes + row * seats * hole_size
    cdef int shown = read_holes(holes, seats, hole_size, spot, &gone)
    if shown < 0:
        return -1
    cdef const uint8_t* board = spots.boards + row * spots.board_width
    spot.board_size = take_cards(board, spots.board_width, spot.board, BOARD_SIZE, &gone)
    cdef uint8_t unused[CARDS]
    cdef const uint8_t* dead = spots.dead + row * spots.dead_width
    cdef int dead_size = take_cards(dead, spots.dead_width, unused, CARDS, &gone)
    spot.gone = gone
    if spot.board_size < 0 or dead_size < 0:
        return -1
    if hole_size * spot.seats + BOARD_SIZE + dead_size > spots.rules.deck_size:
        return -1
    return shown


cdef inline Spot checked_spot(object holes, tuple board, tuple dead) except *:
    """From cards that the model has checked."""
    cdef Spot spot
    cdef int i
    spot.seats, spot.board_size = min(len(holes), MAX_SEATS), min(len(board), BOARD_SIZE)
    spot.gone = bits_of(board) | bits_of(dead)
    for i in range(spot.board_size):
        spot.board[i] = board[i]
    for i in range(spot.seats):
        spot.holes[i][0], spot.holes[i][1] = holes[i]
        spot.gone |= bits_of(holes[i])
    return spot


cdef inline bint has_room(const Spot* spot, int opponents) noexcept nogil:
    """Whether the table and the deck allow so many more seats, and then the run-out."""
    cdef int needed = MAX_HOLE_SIZE * opponents + BOARD_SIZE - spot.board_size
    return 0 < opponents <= MAX_SEATS - spot.seats and count_bits(spot.gone) + needed <= CARDS


cdef inline int count_spot(const Spot* spot, Tally* tally) noexcept nogil:
    """Tally all run-outs, and return roughly how much work that was."""
    cdef const int32_t* counts
    cdef int seat
    if spot.board_size or spot.seats > 2 or count_bits(spot.gone) > 4:
        kernels().count_boards(spot, tally)
        if spot.board_size >= 3:
            return spot.seats
        return spot.seats * (80 if spot.board_size == 1 else 40)
    cdef HeadsUp hero = heads_up(combo_of(spot.holes[0][0], spot.holes[0][1]))
    counts = hero.counts + 2 * hero.relabel[combo_of(spot.holes[1][0], spot.holes[1][1])]
    tally.boards = PREFLOP_BOARDS
    tally.wins[0] = counts[0]
    tally.wins[1] = PREFLOP_BOARDS - counts[0] - counts[1]
    for seat in range(2):
        tally.ties[seat] = counts[1]
        tally.shares[0][seat] = tally.wins[seat] * WHOLE_POT + tally.ties[seat] * (WHOLE_POT // 2)
    return 0
