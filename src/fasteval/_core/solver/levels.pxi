# Scores a river's combos, and puts them in the order that simd/terminal.h describes.

cdef enum:
    EVERY_SUIT = 15

# Levels that still lack their sums, with what it takes to find those.
ctypedef struct Draft:
    Levels levels
    int count
    int16_t scores[MOST_TIERS]
    uint8_t high_ranks[MOST_TIERS]
    uint8_t low_ranks[MOST_TIERS]


cdef void score_combos(
    const Ranking* ranking, const uint8_t* board, const Combo* combos, int count, int16_t* scores
) noexcept nogil:
    cdef const uint8_t* by_pair = hole_levels(ranking, board)
    cdef int flush = flush_key(bits_of_row(board, BOARD_SIZE)), at, high, low, suited
    for at in range(count):
        high, low = combos[at].high, combos[at].low
        scores[at] = score_of_level(ranking, by_pair[rank_pair(high // 4, low // 4)])
        if flush:
            suited = (CARD_BITS[high] | CARD_BITS[low]) >> 16 * (flush >> 16) & 0x1fff
            scores[at] = max(scores[at], ranking.flush_score[flush & 0xffff | suited])


cdef inline void add_cells(
    Draft* draft, int first, int high, int low, int score, int rows, int columns
) noexcept nogil:
    """Add these rows and columns to the square's tier of that score. Its tiers start at `first`."""
    cdef int at = first, suit, below
    while at < draft.count and draft.scores[at] != score:
        at += 1
    if at == draft.count:
        memset(&draft.levels.tiers[at], 0, sizeof(Tier))
        draft.scores[at], draft.high_ranks[at], draft.low_ranks[at] = score, high, low
        draft.count += 1
    for suit in range(SUITS):
        below = (1 << suit) - 1 if high == low else EVERY_SUIT
        draft.levels.tiers[at].cells[suit] |= (rows >> suit & 1) * columns & below


cdef void list_tiers(
    Draft* draft, const Ranking* ranking, const uint8_t* by_pair, int flush
) noexcept nogil:
    """`by_pair` has the level of each pair of ranks, and `flush` is the board's flush_key."""
    cdef int on_board = flush & 0xffff, in_suit = 1 << (flush >> 16) if flush else 0
    cdef int suits[2]  # of a card that is not in the flush suit, and of one that is
    suits[:] = [EVERY_SUIT & ~in_suit, in_suit]
    cdef int high, low, first, plain, holding, held, score, rows, columns
    draft.count = 0
    for high in range(RANKS):
        for low in range(high + 1):
            first, plain = draft.count, score_of_level(ranking, by_pair[rank_pair(high, low)])
            for holding in range(HOLDINGS if flush else 1):
                held = (holding >> 1) << high | (holding & 1) << low
                if held & on_board == 0:
                    score = max(plain, ranking.flush_score[on_board | held])
                    rows, columns = suits[holding >> 1], suits[holding & 1]
                    add_cells(draft, first, high, low, score, rows, columns)
            draft.levels.tiers[draft.count - 1].ends_square = True


cdef void number_sums(Draft* draft) noexcept nogil:
    cdef uint16_t in_order[MOST_TIERS]
    cdef int sums[RANKS]
    cdef int top_level[RANKS]
    cdef int at, rank, side
    cdef int levels = sort_by_score(draft.scores, draft.count, in_order)
    cdef uint16_t* first_sum = draft.levels.first_sum
    cdef Tier* tier
    for rank in range(RANKS):
        sums[rank], top_level[rank] = 0, -1
    for at in in_order[:draft.count]:
        for side in range(2):
            rank = draft.low_ranks[at] if side else draft.high_ranks[at]
            sums[rank] += top_level[rank] != draft.scores[at]
            top_level[rank] = draft.scores[at]
        tier = &draft.levels.tiers[at]
        tier.high_sum = sums[draft.high_ranks[at]] - 1
        tier.low_sum = sums[draft.low_ranks[at]] - 1

    first_sum[0] = 0
    for rank in range(RANKS):
        first_sum[rank + 1] = first_sum[rank] + sums[rank]
    first_sum[SERIES] = first_sum[OVERALL] + levels
    for at in range(draft.count):
        tier = &draft.levels.tiers[at]
        tier.high_sum += first_sum[draft.high_ranks[at]]
        tier.low_sum += first_sum[draft.low_ranks[at]]
        tier.overall_sum = first_sum[OVERALL] + draft.scores[at]


cdef bytes build(const Ranking* ranking, const uint8_t* by_pair, int flush):
    """Levels, without the tiers that are not in use."""
    cdef Draft draft
    list_tiers(&draft, ranking, by_pair, flush)
    number_sums(&draft)
    cdef const char* start = <char*>&draft.levels
    return start[:<char*>(draft.levels.tiers + draft.count) - start]


cdef const Levels* levels_on(
    const Ranking* ranking, const uint8_t* board, dict built
) except NULL:
    """Boards with the same ranks and flush cards share their levels, which live in `built`."""
    cdef const uint8_t* by_pair = hole_levels(ranking, board)
    cdef int flush = flush_key(bits_of_row(board, BOARD_SIZE))
    key = <uint64_t>(by_pair - ranking.hole_level[0]) << FLUSH_KEY_BITS | flush
    if (levels := built.get(key)) is None:
        levels = built[key] = build(ranking, by_pair, flush)
    return <Levels*><char*>levels


# The order when someone has folded, and cards no longer matter.
cdef bytes ALL_TIED = build(holdem().ranking, bytes(PAIR_LANES), 0)
