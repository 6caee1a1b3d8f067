# cython: binding=False, embedsignature=True, embedsignature.format=clinic
"""Scores hands. This module holds the tables and the back ends, and lends them to the others."""

cimport numpy as cnp
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint64_t

from fasteval._core.cards cimport read_cards
from fasteval._core.native cimport CARDS, COMBOS, Backend, Batch, HandTables, Spot, data, take_cards

from fasteval._core.cards import card_name
from fasteval._base.errors import quote
from fasteval._base.messages import bad_argument, fault

cnp.import_array()

cdef extern from "backend.h" nogil:
    ctypedef struct Hand:
        pass

    const HandTables* hand_tables()
    Hand empty_hand()
    Hand with_card(Hand hand, uint8_t card)
    int hand_score(Hand hand)
    int checked_score(Hand hand, const uint8_t* cards, int width)
    int usable_backends(const Backend** backends)

cdef extern from "tables.h" nogil:
    const int FIRST_STATE[]
    const int16_t RANK_STEP[][16]
    const uint8_t HOLE_LEVEL[][96]
    const uint8_t PREFLOP_SEAT[][2]
    const uint16_t PREFLOP_RELABEL[][COMBOS]
    const int32_t PREFLOP_COUNTS[][COMBOS][2]
    const char HAND_ORDER[]

cdef extern from "small_ints.h":
    int copy_small_ints(object sequence, uint8_t* target, int room)

cdef const Backend* usable[4]
cdef int usable_count = usable_backends(usable)
cdef const Backend* active = usable[0]
cdef tuple SCORES = tuple(range(7463))  # ready-made, since making an int takes as long as scoring


def backends():
    """The back ends that this CPU can run, fastest first."""
    return [usable[i].name.decode() for i in range(usable_count)]


def backend():
    """The back end in use: "avx512", "avx2", "neon" or "scalar"."""
    return active.name.decode()


def use_backend(str name):
    """Switch the whole process to another back end."""
    global active
    if name not in backends():
        raise bad_argument(
            "FASTEVAL_BACKEND",
            f"FASTEVAL_BACKEND is {quote(name)}, but this CPU runs only {', '.join(backends())}",
        )
    active = usable[<int>backends().index(name)]


cdef const Backend* kernels() noexcept nogil:
    return active


cdef void score_holes(const Spot* spot, int16_t* scores) noexcept nogil:
    """Score each hole of a spot with three board cards or more."""
    cdef Hand board = empty_hand()
    cdef int i
    for i in range(spot.board_size):
        board = with_card(board, spot.board[i])
    for i in range(spot.seats):
        scores[i] = hand_score(with_card(with_card(board, spot.holes[i][0]), spot.holes[i][1]))


cdef const uint8_t* hole_levels(const uint8_t* board) noexcept nogil:
    """The level without a flush of each pair of ranks on a full board."""
    cdef int i, state = 0
    for i in range(5):
        state = RANK_STEP[state][board[i] // 4]
    return HOLE_LEVEL[state - FIRST_STATE[5]]


cdef const HandTables* shared_tables() noexcept nogil:
    return hand_tables()


cdef HeadsUp heads_up(int combo) noexcept nogil:
    cdef const uint8_t* seat = PREFLOP_SEAT[combo]
    return HeadsUp(&PREFLOP_COUNTS[seat[0]][0][0], &PREFLOP_RELABEL[seat[1]][0])


def hand_order():
    """The 169 classes of holes, best first."""
    return HAND_ORDER.decode().split()


def evaluate(cards, board=None):
    """The score of the best five of 5, 6 or 7 cards: 1 to 7462, and higher wins."""
    cdef uint8_t found[7]
    cdef int score = 0, count = copy_small_ints(cards, found, 7), more
    if count >= 0 and board is not None:
        more = copy_small_ints(board, found + count, 7 - count)
        count = count + more if more >= 0 else -1
    if count == 7:
        score = checked_score(empty_hand(), found, 7)
    elif count > 0:
        score = checked_score(empty_hand(), found, count)
    return SCORES[score or evaluate_any(cards, board)]


cdef int evaluate_any(object cards, object board) except -1:
    """Takes every form of cards, and says what is wrong with them."""
    cdef uint8_t found[2 * CARDS]
    cdef int held = read_cards(cards, found), count = held, score
    if board is not None:
        count += read_cards(board, found + held)
    score = checked_score(empty_hand(), found, count)
    if score:
        return score
    names = [card_name(card) for card in found[:count]]
    for name in names[held:]:
        if name in names[:held]:
            raise fault("card_in_hand_and_board", card=name)
    raise fault("hand_size", count=count, cards=quote("".join(names)))


def score_rows(cnp.ndarray rows, tuple board, cnp.ndarray scores):
    """Score rows of bytes with a checked board. Returns how many were no hand, and scored 0."""
    cdef Batch batch
    cdef size_t invalid
    cdef int i
    batch.rows, batch.width = rows.shape[0], rows.shape[1]
    batch.board_size = min(len(board), 7)
    batch.cards = <uint8_t*>data(rows, cnp.NPY_UINT8, batch.rows * batch.width)
    for i in range(batch.board_size):
        batch.board[i] = board[i]
    cdef int16_t* target = <int16_t*>data(scores, cnp.NPY_INT16, batch.rows)
    with nogil:
        invalid = active.score_batch(&batch, target)
    return invalid


def score_holes_on_boards(
    cnp.ndarray holes, cnp.ndarray boards, size_t first_run, size_t run, cnp.ndarray scores
):
    """Score `first_run` holes on the first board, and `run` on each of the others.

    Returns how many share a card with their board, and scored 0; or -1 for any other fault.
    """
    cdef size_t rows = holes.shape[0], row = 0, blocked = 0, board = 0
    cdef size_t board_count = boards.shape[0], width = boards.shape[1]
    cdef const uint8_t* cards = <uint8_t*>data(holes, cnp.NPY_UINT8, 2 * rows)
    cdef const uint8_t* board_rows = <uint8_t*>data(boards, cnp.NPY_UINT8, board_count * width)
    cdef int16_t* target = <int16_t*>data(scores, cnp.NPY_INT16, rows)
    cdef uint64_t seen
    cdef Batch batch
    batch.width = 2
    with nogil:
        while row < rows and board < board_count:
            seen = 0
            batch.board_size = take_cards(board_rows + board * width, width, batch.board, 5, &seen)
            batch.cards, batch.rows = cards + 2 * row, min(run if board else first_run, rows - row)
            if batch.board_size < 3 or not are_holes(batch.cards, batch.rows):
                break
            blocked += active.score_batch(&batch, target + row)
            row += batch.rows
            board += 1
    return <Py_ssize_t>blocked if row == rows else -1


cdef inline bint are_holes(const uint8_t* cards, size_t rows) noexcept nogil:
    cdef uint8_t first, second, wrong = 0
    cdef size_t row
    for row in range(rows):
        first, second = cards[2 * row], cards[2 * row + 1]
        wrong |= (first == second) | (first >= CARDS) | (second >= CARDS)
    return not wrong
