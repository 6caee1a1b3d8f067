# Rows of holes, boards and dead cards, as the counting and showdown loops read them.

cimport numpy as cnp
from libc.stdint cimport int32_t, uint8_t, uint64_t

from fasteval._core.combos cimport bits_of
from fasteval._core.native cimport (
    BOARD_SIZE, CARDS, MAX_SEATS, WHOLE_POT, Rules, Spot, Tally, card_at, combo_of, count_bits,
    data, lowest_bit, take_cards
)
from fasteval._core.score cimport HeadsUp, heads_up, kernels, rules_of

ctypedef struct SpotRows:
    Py_ssize_t rows, board_width, dead_width
    int seats
    const uint8_t* holes
    const uint8_t* boards
    const uint8_t* dead
    Rules rules

cdef enum:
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
    cdef int shown, hole_size = spots.rules.hole_size
    cdef uint64_t gone = spots.rules.ranking.missing
    cdef const uint8_t* holes = spots.holes + row * seats * hole_size
    if hole_size == 2:  # on its own, for the compiler to unroll
        shown = read_holes(holes, seats, 2, spot, &gone)
    else:
        shown = read_holes(holes, seats, hole_size, spot, &gone)
    if shown < 0:
        return -1
    cdef const uint8_t* board = spots.boards + row * spots.board_width
    spot.board_size = take_cards(board, spots.board_width, spot.board, BOARD_SIZE, &gone)
    cdef uint8_t unused[CARDS]
    cdef const uint8_t* dead = spots.dead + row * spots.dead_width
    cdef int dead_size = take_cards(dead, spots.dead_width, unused, CARDS, &gone)
    spot.rules, spot.gone = spots.rules, gone
    if spot.board_size < 0 or dead_size < 0:
        return -1
    if hole_size * spot.seats + BOARD_SIZE + dead_size > spots.rules.ranking.deck_size:
        return -1
    return shown


cdef inline Spot checked_spot(object holes, tuple board, tuple dead, object variant) except *:
    """From cards that the model has checked."""
    cdef Spot spot
    cdef int i, j
    spot.rules = rules_of(variant)
    spot.seats, spot.board_size = min(len(holes), MAX_SEATS), min(len(board), BOARD_SIZE)
    spot.gone = bits_of(board) | bits_of(dead) | spot.rules.ranking.missing
    for i in range(spot.board_size):
        spot.board[i] = board[i]
    for i in range(spot.seats):
        for j in range(spot.rules.hole_size):
            spot.holes[i][j] = holes[i][j]
        spot.gone |= bits_of(holes[i])
    return spot


cdef inline void list_cards(uint64_t cards, uint8_t* listed) noexcept nogil:
    while cards:
        listed[0] = card_at(lowest_bit(cards))
        listed += 1
        cards &= cards - 1


cdef inline void seat_hole(Spot* spot, int seat, uint64_t cards) noexcept nogil:
    list_cards(cards, spot.holes[seat])


cdef inline bint has_room(const Spot* spot, int opponents) noexcept nogil:
    """Whether the table and the deck allow so many more seats, and then the run-out."""
    cdef int needed = spot.rules.hole_size * opponents + BOARD_SIZE - spot.board_size
    return 0 < opponents <= MAX_SEATS - spot.seats and count_bits(spot.gone) + needed <= CARDS


cdef inline int count_spot(const Spot* spot, Tally* tally) noexcept nogil:
    """Tally all run-outs, and return roughly how much work that was."""
    if spot.board_size == 0 and spot.seats == 2 and not spot.rules.is_omaha:
        if count_bits(spot.gone ^ spot.rules.ranking.missing) == 4:
            look_up_spot(spot, tally)
            return 0
    kernels().count_boards(spot, tally)
    cdef int effort = spot.seats * (spot.rules.hole_size if spot.rules.is_omaha else 1)
    return effort if spot.board_size >= 3 else effort * (80 if spot.board_size == 1 else 40)


cdef inline void look_up_spot(const Spot* spot, Tally* tally) noexcept nogil:
    """Two holes of two cards, preflop and with no dead cards."""
    cdef int first = combo_of(spot.holes[0][0], spot.holes[0][1])
    cdef int second = combo_of(spot.holes[1][0], spot.holes[1][1]), seat
    cdef HeadsUp hero = heads_up(spot.rules.ranking, first)
    cdef const int32_t* counts = hero.counts + 2 * hero.relabel[second]
    tally.boards = spot.rules.ranking.heads_up_boards
    tally.wins[0] = counts[0]
    tally.wins[1] = tally.boards - counts[0] - counts[1]
    for seat in range(2):
        tally.ties[seat] = counts[1]
        tally.shares[0][seat] = (tally.wins[seat] + 0.5 * counts[1]) * WHOLE_POT
