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


def values(terminals, size_t board, const double[::1] reach, double[:, ::1] out):
    cdef const capi.Terminals* prepared = capi.terminals_of(terminals)
    cdef int showdown, fold
    with nogil:
        showdown = capi.showdown_values(prepared, board, &reach[0], &out[0, 0], 3, 1, -2)
        fold = capi.fold_values(prepared, board, &reach[0], &out[1, 0])
    return showdown, fold


def float_values(terminals, size_t board, const float[::1] reach, float[:, ::1] out):
    cdef const capi.Terminals* prepared = capi.terminals_of(terminals)
    return (
        capi.showdown_values_f32(prepared, board, &reach[0], &out[0, 0], 3, 1, -2),
        capi.fold_values_f32(prepared, board, &reach[0], &out[1, 0]),
    )


def index(indexer, bytes cards):
    return capi.index(capi.indexer_of(indexer), cards, len(cards))


def unindex(indexer, number, uint8_t[::1] cards):
    cdef const capi.Indexer* prepared = capi.indexer_of(indexer)
    status = capi.unindex(prepared, number, &cards[0], len(cards))
    return status, capi.multiplicity(prepared, number), capi.indexer_size(prepared)
