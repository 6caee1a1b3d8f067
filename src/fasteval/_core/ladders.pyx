"""Puts a river's combos in the order that simd/terminal.h describes."""

cimport numpy as cnp
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memset

from fasteval._core.combos cimport FLUSH_KEY_BITS, bits_of_row, flush_key
from fasteval._core.evaluator cimport holdem, hole_levels
from fasteval._core.native cimport (
    BOARD_SIZE, HOLDINGS, LADDERS, MOST_TIERS, OVERALL, PAIR_LANES, RANKS, SUITS,
    Ladders, Ranking, Tier, rank_pair, score_of_level
)
from fasteval._core.ordering cimport sort_by_score

cnp.import_array()

cdef enum:
    EVERY_SUIT = 15

# Ladders that still lack their rungs, with what it takes to find those.
ctypedef struct Draft:
    Ladders ladders
    int count
    int16_t scores[MOST_TIERS]
    uint8_t high_ranks[MOST_TIERS]
    uint8_t low_ranks[MOST_TIERS]


cdef inline void add_cells(
    Draft* draft, int first, int high, int low, int score, int rows, int columns
) noexcept nogil:
    """Add these rows and columns to the square's tier of that score. Its tiers start at `first`."""
    cdef int at = first, suit, below
    while at < draft.count and draft.scores[at] != score:
        at += 1
    if at == draft.count:
        memset(&draft.ladders.tiers[at], 0, sizeof(Tier))
        draft.scores[at], draft.high_ranks[at], draft.low_ranks[at] = score, high, low
        draft.count += 1
    for suit in range(SUITS):
        below = (1 << suit) - 1 if high == low else EVERY_SUIT
        draft.ladders.tiers[at].cells[suit] |= (rows >> suit & 1) * columns & below


cdef void list_tiers(
    Draft* draft, const Ranking* ranking, const uint8_t* levels, int flush
) noexcept nogil:
    """`levels` are those of the pairs of ranks, and `flush` is the board's flush_key."""
    cdef int on_board = flush & 0xffff, in_suit = 1 << (flush >> 16) if flush else 0
    cdef int suits[2]  # of a card that is not in the flush suit, and of one that is
    suits[:] = [EVERY_SUIT & ~in_suit, in_suit]
    cdef int high, low, first, plain, holding, held, score, rows, columns
    draft.count = 0
    for high in range(RANKS):
        for low in range(high + 1):
            first, plain = draft.count, score_of_level(ranking, levels[rank_pair(high, low)])
            for holding in range(HOLDINGS if flush else 1):
                held = (holding >> 1) << high | (holding & 1) << low
                if held & on_board == 0:
                    score = max(plain, ranking.flush_score[on_board | held])
                    rows, columns = suits[holding >> 1], suits[holding & 1]
                    add_cells(draft, first, high, low, score, rows, columns)
            draft.ladders.tiers[draft.count - 1].ends_square = True


cdef void number_rungs(Draft* draft) noexcept nogil:
    cdef uint16_t in_order[MOST_TIERS]
    cdef int rungs[RANKS]
    cdef int top_level[RANKS]
    cdef int at, rank, side
    cdef int levels = sort_by_score(draft.scores, draft.count, in_order)
    cdef uint16_t* first_rung = draft.ladders.first_rung
    cdef Tier* tier
    for rank in range(RANKS):
        rungs[rank], top_level[rank] = 0, -1
    for at in in_order[:draft.count]:
        for side in range(2):
            rank = draft.low_ranks[at] if side else draft.high_ranks[at]
            rungs[rank] += top_level[rank] != draft.scores[at]
            top_level[rank] = draft.scores[at]
        tier = &draft.ladders.tiers[at]
        tier.high_rung = rungs[draft.high_ranks[at]] - 1
        tier.low_rung = rungs[draft.low_ranks[at]] - 1

    first_rung[0] = 0
    for rank in range(RANKS):
        first_rung[rank + 1] = first_rung[rank] + rungs[rank]
    first_rung[LADDERS] = first_rung[OVERALL] + levels
    for at in range(draft.count):
        tier = &draft.ladders.tiers[at]
        tier.high_rung += first_rung[draft.high_ranks[at]]
        tier.low_rung += first_rung[draft.low_ranks[at]]
        tier.overall_rung = first_rung[OVERALL] + draft.scores[at]


cdef bytes build(const Ranking* ranking, const uint8_t* levels, int flush):
    """Ladders, without the tiers that are not in use."""
    cdef Draft draft
    list_tiers(&draft, ranking, levels, flush)
    number_rungs(&draft)
    cdef const char* start = <char*>&draft.ladders
    return start[:<char*>(draft.ladders.tiers + draft.count) - start]


cdef const Ladders* ladders_on(
    const Ranking* ranking, const uint8_t* board, dict built
) except NULL:
    """Boards with the same ranks and flush cards share their ladders, which live in `built`."""
    cdef const uint8_t* levels = hole_levels(ranking, board)
    cdef int flush = flush_key(bits_of_row(board, BOARD_SIZE))
    key = <uint64_t>(levels - ranking.hole_level[0]) << FLUSH_KEY_BITS | flush
    if (ladders := built.get(key)) is None:
        ladders = built[key] = build(ranking, levels, flush)
    return <Ladders*><char*>ladders


cdef bytes ALL_TIED = build(holdem().ranking, bytes(PAIR_LANES), 0)
cdef const Ladders* all_tied_ladders = <Ladders*><char*>ALL_TIED


cdef const Ladders* all_tied() noexcept nogil:
    """The order when someone has folded, and cards no longer matter."""
    return all_tied_ladders
