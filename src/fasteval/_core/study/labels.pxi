# Made hands and draws in Hold'em. Sets of ranks are 13 bits, from the two upwards.

cdef enum Made:  # as in _model/labels.py, like Draw
    NOTHING, ACE_HIGH, WEAK_PAIR, SECOND_PAIR, POCKET_BELOW_TOP, TOP_PAIR, OVERPAIR, TWO_PAIR
    TRIPS, SET, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH

cdef enum Draw:
    FLUSH_DRAW = 1
    NUT_FLUSH_DRAW = 2
    BACKDOOR_FLUSH = 4
    OPEN_ENDED = 8
    GUTSHOT = 16
    OVERCARDS = 32

cdef enum:
    ALL_RANKS = (1 << RANKS) - 1
    ACE = 1 << RANKS - 1
    EACH_SUIT = 0x1111
    FLOP_SIZE = 3
    STRAIGHT_CATEGORY = 4

ctypedef struct CardSet:
    const uint8_t* row
    int width
    unsigned suits  # how many cards each has, in a hexadecimal digit
    unsigned ranks, paired

cdef uint32_t SUIT_AND_RANK[256]  # by card: its CardSet.suits in the upper half, and its ranks
# By set of ranks.
cdef uint16_t HIGHEST[1 << RANKS]
cdef uint8_t BEST_STRAIGHT[1 << RANKS]  # from 1 for the wheel, or 0
cdef uint16_t STRAIGHT_OUTS[1 << RANKS]  # the ranks with which it would hold one


cdef void fill_tables() noexcept:
    cdef unsigned ranks, needed, lacking
    cdef int card, straight
    for card in range(CARDS):
        SUIT_AND_RANK[card] = 1 << 16 + 4 * (card % 4) | 1 << card // 4
    for ranks in range(1, 1 << RANKS):
        HIGHEST[ranks] = 1 << highest_bit(ranks)
        for straight in range(1, 11):
            needed = ACE | 0b1111 if straight == 1 else 0b11111 << straight - 2
            lacking = needed & ~ranks
            if not lacking:
                BEST_STRAIGHT[ranks] = straight
            elif not lacking & (lacking - 1):
                STRAIGHT_OUTS[ranks] |= lacking


fill_tables()


cdef inline CardSet set_of(const uint8_t* row, int width) noexcept nogil:
    cdef uint32_t card, total = 0, seen = 0, twice = 0
    cdef int i
    for i in range(width):
        card = SUIT_AND_RANK[row[i]]
        total += card  # five ranks add up to less than 16 bits
        twice |= seen & card
        seen |= card
    return CardSet(row, width, total >> 16, seen & ALL_RANKS, twice & ALL_RANKS)


cdef inline int size_of(const CardSet* cards) noexcept nogil:
    return cards.suits * EACH_SUIT >> 12 & 15


cdef inline unsigned ranks_in_suit(const CardSet* cards, int suit) noexcept nogil:
    return bits_of_row(cards.row, cards.width) >> 16 * suit & ALL_RANKS


cdef inline int pair_label(unsigned held, const CardSet* board) noexcept nogil:
    """Below a straight. Hands come at random, so this takes the best label without a branch."""
    cdef unsigned hit = held & board.ranks, lower = held & -held
    cdef unsigned top = HIGHEST[board.ranks], second = HIGHEST[board.ranks ^ top | 1]
    cdef bint is_pocket = held == lower, hits = hit != 0
    return highest_bit(
        1 << NOTHING
        | (held >= ACE) << ACE_HIGH
        | (is_pocket | hits) << WEAK_PAIR
        | (hit >= second) << SECOND_PAIR
        | (is_pocket & (held > second)) << POCKET_BELOW_TOP
        | (hit >= top) << TOP_PAIR
        | (is_pocket & (held > top)) << OVERPAIR
        | ((hit == held) & (board.paired < lower)) << TWO_PAIR
        | (hit & board.paired != 0) << TRIPS
        | (is_pocket & hits) << SET
    )


cdef inline int straight_draw(unsigned held, const CardSet* board) noexcept nogil:
    cdef unsigned rank, ranks = held | board.ranks, outs = STRAIGHT_OUTS[ranks]
    cdef unsigned shared = outs & STRAIGHT_OUTS[board.ranks]
    while shared:
        rank = shared & -shared
        shared ^= rank
        if BEST_STRAIGHT[ranks | rank] == BEST_STRAIGHT[board.ranks | rank]:
            outs ^= rank
    return (outs != 0) * (OPEN_ENDED if outs & (outs - 1) else GUTSHOT)


cdef inline int flush_draws(const CardSet* hole, const CardSet* board) noexcept nogil:
    cdef unsigned fours = hole.suits + board.suits & 4 * EACH_SUIT, held, unseen
    if fours:
        held = ranks_in_suit(hole, lowest_bit(fours) // 4)
        unseen = ALL_RANKS ^ held ^ ranks_in_suit(board, lowest_bit(fours) // 4)
        return (held != 0) * FLUSH_DRAW | (held > unseen) * NUT_FLUSH_DRAW
    cdef unsigned suited = hole.suits >> 1 & EACH_SUIT
    return BACKDOOR_FLUSH * ((size_of(board) == FLOP_SIZE) & (board.suits & suited != 0))


cdef inline int draws_of(const CardSet* hole, const CardSet* board, int made) noexcept nogil:
    cdef int draws = flush_draws(hole, board) if made < FLUSH else 0
    cdef bint are_above = hole.ranks & -hole.ranks > board.ranks
    if made < STRAIGHT:
        draws |= straight_draw(hole.ranks, board) | OVERCARDS * (are_above & (hole.paired == 0))
    return draws


cdef inline bint board_plays(const CardSet* board, int score) noexcept nogil:
    cdef uint64_t cards = bits_of_row(board.row, board.width)
    cdef bint has_quads = cards & cards >> 16 & cards >> 32 & cards >> 48 != 0
    return has_quads or score == score_cards(holdem().ranking, board.row, board.width)


def label_rows(
    cnp.ndarray cards, cnp.ndarray scores, cnp.ndarray categories, cnp.ndarray made,
    cnp.ndarray draws
):
    """Fill the last two arrays. Returns the first bad row, or -1.

    A row of `cards` is a hole and then a board, and has the score 0 if they are no hand.
    `categories` is by score.
    """
    cdef Py_ssize_t row, rows = cards.shape[0], width = cards.shape[1], bad = -1
    cdef const uint8_t* hand = <uint8_t*>data(cards, cnp.NPY_UINT8, rows * width)
    cdef const int16_t* score = <int16_t*>data(scores, cnp.NPY_INT16, rows)
    cdef const int8_t* category_of = <int8_t*>data(categories, cnp.NPY_INT8, categories.shape[0])
    cdef uint8_t* made_out = <uint8_t*>data(made, cnp.NPY_UINT8, rows)
    cdef uint8_t* draws_out = <uint8_t*>data(draws, cnp.NPY_UINT8, rows)
    cdef CardSet hole, board
    cdef int label
    with nogil:
        for row in range(rows):
            hole, board = set_of(hand, 2), set_of(hand + 2, width - 2)
            if not score[row] or size_of(&hole) != 2:
                bad = row
                break
            label = min(STRAIGHT + category_of[score[row]] - STRAIGHT_CATEGORY, STRAIGHT_FLUSH)
            if label < STRAIGHT:
                label = pair_label(hole.ranks, &board)
            draws_out[row] = draws_of(&hole, &board, label) if size_of(&board) < BOARD_SIZE else 0
            if label >= STRAIGHT and board_plays(&board, score[row]):
                label = NOTHING
            made_out[row] = label
            hand += width
    return bad
