# cython: freethreading_compatible=True
"""Every call of the C interface, for the tests to reach."""

from libc.stdint cimport int16_t, uint8_t

from fasteval cimport capi

capi.import_fasteval()


def evaluate(bytes cards):
    return capi.evaluate(cards, len(cards))


def card_by_card(cards):
    cdef capi.Hand hand = capi.empty_hand()
    for card in cards:
        hand = capi.add_card(hand, card)
    return capi.score(hand)


def evaluate_many(const uint8_t[:, ::1] cards, int16_t[::1] scores):
    return capi.evaluate_many(&cards[0, 0], cards.shape[0], cards.shape[1], &scores[0])


def equity(bytes holes, bytes board, bytes dead):
    cdef double shares[11]
    cdef int seats = len(holes) // 2
    if capi.equity(holes, seats, board, len(board), dead, len(dead), shares) == capi.ERROR:
        return None
    return [share for share in shares[:seats]]


def hand_equity(bytes hole, bytes board, bytes dead):
    cdef double share
    if capi.hand_equity(hole, board, len(board), dead, len(dead), &share) == capi.ERROR:
        return None
    return share


def evaluate_omaha(bytes hole, bytes board):
    return (
        capi.evaluate_omaha(hole, len(hole), board, len(board)),
        capi.evaluate_omaha_low(hole, len(hole), board, len(board)),
    )


def omaha_many(const uint8_t[:, ::1] holes, const uint8_t[:, ::1] boards, int16_t[::1] out):
    return capi.evaluate_omaha_many(
        &holes[0, 0], holes.shape[1], &boards[0, 0], boards.shape[1], len(holes), &out[0]
    )
