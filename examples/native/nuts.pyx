"""A Cython module that finds the best possible hole on a board. setup.py here builds it."""

from fasteval.capi cimport ERROR, Hand, add_card, empty_hand, import_fasteval, score

import_fasteval()


def nuts(board):
    """The best score that any hole makes, and one such hole."""
    cdef Hand shared = empty_hand()
    cdef int high, low, found, best = ERROR, best_high = 0, best_low = 0
    for card in board:
        shared = add_card(shared, card)
    with nogil:
        for high in range(52):
            for low in range(high):
                found = score(add_card(add_card(shared, high), low))  # ERROR if it is blocked
                if found > best:
                    best, best_high, best_low = found, high, low
    if best == ERROR:
        raise ValueError("a board is 3 to 5 different cards")
    return best, (best_high, best_low)
