# cython: binding=False, embedsignature=True, embedsignature.format=clinic
"""The score of one hand. A call is mostly the reading of its arguments, and so is compiled."""

from libc.stdint cimport uint8_t

from fasteval._core.cards cimport read_cards
from fasteval._core.native cimport CARDS, HandTables, Rules
from fasteval._core.score cimport checked_omaha, rules_of, score_cards, shared_tables

from fasteval._core.cards import parse_cards
from fasteval._model.spots import why_no_hand
from fasteval._model.variant import variant_named, variant_with_low

cdef extern from "small_ints.h":
    int score_small_ints(const HandTables* tables, object cards, object board)
    int copy_small_ints(object sequence, uint8_t* target)

cdef object DEFAULT = "holdem"
cdef object HOLDEM = variant_named(DEFAULT)
cdef Rules HOLDEM_RULES = rules_of(HOLDEM)
cdef HandTables TABLES = shared_tables()
cdef tuple SCORES = tuple(range(7463))  # ready-made, since making an int takes as long as scoring


def evaluate(cards, board=None, *, variant="holdem"):
    """The score of the best five of 5, 6 or 7 cards: 1 to 7462, and higher wins.

    In Omaha, `cards` is the hole and `board` has 3 to 5 cards. Short deck scores run to 1404.

    >>> evaluate("AsKs", board="QsJsTs"), evaluate([0, 5, 10, 15, 20])
    (7462, 1)
    """
    if variant is not DEFAULT:
        return SCORES[evaluate_any(cards, board, variant_named(variant), False)]
    cdef int score = score_small_ints(&TABLES, cards, board)
    return SCORES[score or evaluate_any(cards, board, HOLDEM, False)]


def evaluate_low(cards, board=None, *, variant="omaha_hilo"):
    """The low of a hole on a board: 0 for none, else from 1 for 8-7-6-5-4 to 56 for 5-4-3-2-A.

    >>> evaluate_low("As2sKdKh", "3c4c5d"), evaluate_low("As2sKdKh", "3c4c9d")
    (56, 0)
    """
    return evaluate_any(cards, board, variant_with_low(variant), True)


cdef inline int read_part(object source, uint8_t* cards) except -1:
    """Plain numbers are copied unchecked. Any other form of cards is checked as it is read."""
    cdef int count = copy_small_ints(source, cards)
    return count if count >= 0 else read_cards(source, cards)


cdef int evaluate_any(object cards, object board, object variant, bint wants_low) except -1:
    """Takes every form of cards, and says what is wrong with them."""
    cdef Rules rules = HOLDEM_RULES if variant is HOLDEM else rules_of(variant)
    cdef uint8_t found[2 * CARDS]
    cdef int held = read_part(cards, found), score
    cdef int shown = 0 if board is None else read_part(board, found + held)
    if rules.is_omaha:
        score = checked_omaha(found, held, rules.hole_size, found + held, shown, wants_low)
    else:
        score = score_cards(rules.ranking, found, held + shown) or -1
    if score >= 0:
        return score
    hole, shared = tuple(<bytes>found[:held]), tuple(<bytes>found[held:held + shown])
    raise why_no_hand(parse_cards(hole), parse_cards(shared), variant)
