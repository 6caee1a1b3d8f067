"""Lists full boards for the sweep, so that boards which order the combos alike are neighbours."""

from math import comb

import numpy as np

cimport numpy as cnp
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from fasteval._core.native cimport CARD_BITS, RANKS, SUITS, data
from fasteval._core.seats cimport bits_of, flush_key

cnp.import_array()

cdef enum:
    MOST_ALIKE = 1024  # boards with the same ranks

ctypedef struct Lister:
    uint8_t board[5]
    uint8_t ranks[5]
    uint64_t deck
    const uint8_t* symmetries
    int symmetry_count
    int found  # boards with the present ranks
    uint8_t boards[MOST_ALIKE][6]
    int keys[MOST_ALIKE]
    uint8_t* target


cdef int stands_for(const Lister* lister, uint64_t cards) noexcept nogil:
    """How many boards the symmetries make of this one, or 0 unless it is the least of them."""
    cdef uint64_t image
    cdef int i, suit, unchanged = 0
    for i in range(lister.symmetry_count):
        image = 0
        for suit in range(SUITS):
            image |= (cards >> 16 * suit & 0xffff) << 16 * lister.symmetries[SUITS * i + suit]
        if image < cards:
            return 0
        unchanged += image == cards
    return lister.symmetry_count // unchanged


cdef void choose_suits(Lister* lister, int size, uint64_t cards, int lowest) noexcept nogil:
    cdef int card, copies
    if size == 5:
        copies = stands_for(lister, cards)
        if copies:
            memcpy(lister.boards[lister.found], lister.board, 5)
            lister.boards[lister.found][5], lister.keys[lister.found] = copies, flush_key(cards)
            lister.found += 1
        return
    for card in range(max(4 * lister.ranks[size], lowest), 4 * lister.ranks[size] + SUITS):
        if CARD_BITS[card] & lister.deck:
            lister.board[size] = card
            choose_suits(lister, size + 1, cards | CARD_BITS[card], card + 1)


cdef void choose_ranks(Lister* lister, int known, int size, uint64_t cards) noexcept nogil:
    cdef int rank, i, j, key
    if size < 5:
        for rank in range(lister.ranks[size - 1], RANKS):
            lister.ranks[size] = rank
            choose_ranks(lister, known, size + 1, cards)
        return
    lister.found = 0
    choose_suits(lister, known, cards, 0)
    for i in range(lister.found):
        key = lister.keys[i]
        for j in range(i, lister.found if key >= 0 else i):
            if lister.keys[j] == key:
                memcpy(lister.target, lister.boards[j], 6)
                lister.target, lister.keys[j] = lister.target + 6, -1


def list_runouts(tuple board, tuple dead, cnp.ndarray symmetries):
    """Rows of five cards and the number of boards that the row stands for.

    `symmetries` holds a group of relabellings of suits that change nothing about the spot.
    """
    cdef Lister lister
    cdef int rank, known = len(board)
    cdef uint64_t cards = bits_of(board)
    if known == 5:
        return np.array([[*board, 1]], np.uint8)
    lister.symmetry_count = symmetries.shape[0]
    lister.symmetries = <uint8_t*>data(symmetries, cnp.NPY_UINT8, lister.symmetry_count * SUITS)
    lister.deck = ~bits_of(board + dead)
    for i, card in enumerate(board):
        lister.board[i] = card
    rows = np.empty((comb(52 - known - len(dead), 5 - known), 6), np.uint8)
    cdef uint8_t* first = <uint8_t*>data(rows, cnp.NPY_UINT8, rows.size)
    lister.target = first
    for rank in range(RANKS):
        PyErr_CheckSignals()
        lister.ranks[known] = rank
        with nogil:
            choose_ranks(&lister, known, known + 1, cards)
    return rows[:(lister.target - first) // 6]
