# Orders the combos of two or three ranges on a board, by sorting groups rather than combos.

cdef enum:
    SCORES = 7463
    MOST_RANGES = 3
    MOST_GROUPS = 364  # 91 pairs of ranks, and which of the two cards are in the flush suit
    GROUP_SIZE = 16  # combos, at most
    PADDED_COMBOS = 1342  # room to copy a whole GROUP_SIZE at the end
    LAYOUTS = 9  # no flush; and for each suit, three on the board or more

# Combos that score the same on every board of a layout.
ctypedef struct Group:
    uint16_t ranks, suited
    uint16_t first[MOST_RANGES]
    uint8_t size[MOST_RANGES]

ctypedef struct Layout:
    int group_count
    Group groups[MOST_GROUPS]
    Combo combos[MOST_RANGES][PADDED_COMBOS]

# Some ranges' combos, ready to be ordered on any board. It holds no weights.
ctypedef struct Sorter:
    const Ranking* ranking
    int ranges
    Layout layouts[LAYOUTS]

# Each range's combos from worst to best. Level i ties, and runs from ends[i] to ends[i + 1].
ctypedef struct Order:
    int levels
    uint16_t ends[MOST_GROUPS + 1][MOST_RANGES]
    Combo combos[MOST_RANGES][PADDED_COMBOS]

cdef enum:
    SCORE_WORDS = 117  # of 64 bits, for a bit per score
    # Where the layouts are: the first is for boards that make no flush, and then come four suits.
    THREE_SUITED = 1
    MORE_SUITED = 5


cdef inline int suited_ranks(Combo combo, int suit, int needed) noexcept nogil:
    """The holding that counts towards a flush. A pocket pair's is always that of its low card."""
    cdef int holding = holding_of(combo.high, combo.low, suit)
    if cards_in(holding) < needed:
        return 0
    return 1 if combo.high // 4 == combo.low // 4 else holding


cdef void stagger(const ComboList* combos, uint16_t* positions) noexcept nogil:
    """Neighbours that share no card can be added up without waiting for each other."""
    cdef int suit_gap, i, filled = 0
    for suit_gap in range(SUITS):
        for i in range(combos.size):
            positions[filled] = i
            filled += (combos.combos[i].high - combos.combos[i].low) % 4 == suit_gap


cdef void start_sorter(
    Sorter* sorter, const Ranking* ranking, const ComboList* lists, int ranges
) noexcept nogil:
    cdef uint16_t staggered[MOST_RANGES][PADDED_COMBOS]
    cdef int at, suit
    sorter.ranking, sorter.ranges = ranking, ranges
    for at in range(ranges):
        stagger(&lists[at], staggered[at])
    lay_out(&sorter.layouts[0], lists, ranges, staggered, 0, 3)
    for suit in range(SUITS):
        lay_out(&sorter.layouts[THREE_SUITED + suit], lists, ranges, staggered, suit, 2)
        lay_out(&sorter.layouts[MORE_SUITED + suit], lists, ranges, staggered, suit, 1)


cdef void lay_out(
    Layout* layout, const ComboList* lists, int ranges, uint16_t (*staggered)[PADDED_COMBOS],
    int suit, int needed
) noexcept nogil:
    """Group the combos, for boards where a flush needs so many cards of `suit`."""
    cdef Group groups[MOST_GROUPS]
    cdef Group* group
    cdef uint16_t group_of[COMBOS]
    cdef Combo combo
    cdef int at, i, suited, filled
    memset(groups, 0, sizeof(groups))
    for at in range(ranges):
        for i in range(lists[at].size):
            combo = lists[at].combos[i]
            suited = suited_ranks(combo, suit, needed)
            group_of[i] = 4 * rank_pair(combo.high // 4, combo.low // 4) + suited
            group = &groups[group_of[i]]
            group.ranks = group_of[i] // 4
            group.suited = (suited >> 1) << combo.high // 4 | (suited & 1) << combo.low // 4
            group.size[at] += 1
        filled = 0
        for i in range(MOST_GROUPS):
            filled += groups[i].size[at]
            groups[i].first[at] = filled
        for i in staggered[at][:lists[at].size]:
            group = &groups[group_of[i]]
            group.first[at] -= 1
            layout.combos[at][group.first[at]] = lists[at].combos[i]
    layout.group_count = 0
    for i in range(MOST_GROUPS):
        if groups[i].size[0] or groups[i].size[1] or groups[i].size[2]:
            layout.groups[layout.group_count] = groups[i]
            layout.group_count += 1


cdef uint64_t signature_of(const uint8_t* board) noexcept nogil:
    """Boards with the same ranks and the same flush cards order the combos alike. It is never 0."""
    cdef uint64_t ranks = 1
    cdef int i
    for i in range(BOARD_SIZE):
        ranks = ranks << 4 | board[i] // 4
    return ranks << FLUSH_KEY_BITS | flush_key(bits_of_row(board, BOARD_SIZE))


cdef inline int number_levels(int16_t* scores, int count) noexcept nogil:
    """Replace each score by the number of lower scores that occur. Returns how many occur."""
    cdef uint16_t level_of[SCORES]
    cdef uint64_t seen[SCORE_WORDS]
    cdef uint64_t used_words[2]
    cdef uint64_t bits
    cdef int i, word, levels = 0
    memset(seen, 0, sizeof(seen))
    used_words[0] = used_words[1] = 0
    for i in range(count):
        word = scores[i] >> 6
        seen[word] |= 1ULL << (scores[i] & 63)
        used_words[word >> 6] |= 1ULL << (word & 63)
    for i in range(2):
        while used_words[i]:
            word = 64 * i + lowest_bit(used_words[i])
            used_words[i] &= used_words[i] - 1
            bits = seen[word]
            while bits:
                level_of[64 * word + lowest_bit(bits)] = levels
                levels += 1
                bits &= bits - 1
    for i in range(count):
        scores[i] = level_of[scores[i]]
    return levels


cdef inline void sort_by_level(
    const int16_t* levels, int count, int level_count, uint16_t* in_order
) noexcept nogil:
    """A counting sort."""
    cdef uint16_t ends[MOST_GROUPS + 1]
    cdef int i
    memset(ends, 0, level_count * sizeof(uint16_t))
    for i in range(count):
        ends[levels[i]] += 1
    for i in range(1, level_count):
        ends[i] += ends[i - 1]
    for i in range(count):
        ends[levels[i]] -= 1
        in_order[ends[levels[i]]] = i


cdef int sort_by_score(int16_t* scores, int count, uint16_t* in_order) noexcept nogil:
    """List positions from worst to best, and turn their scores into up to MOST_GROUPS levels.

    Returns the number of levels.
    """
    cdef int levels = number_levels(scores, count)
    sort_by_level(scores, count, levels, in_order)
    return levels


cdef void sort_combos(
    const Sorter* sorter, const uint8_t* board, uint64_t signature, Order* order
) noexcept nogil:
    cdef int suited = signature & 0xffff, suit = signature >> 16 & 3
    cdef const Layout* layout = sorter.layouts
    if suited:
        layout += suit + (THREE_SUITED if count_bits(suited) == 3 else MORE_SUITED)
    cdef const uint8_t* plain = hole_levels(sorter.ranking, board)
    cdef const int16_t* flushes = sorter.ranking.flush_score
    cdef const Group* group
    cdef int16_t levels[MOST_GROUPS]  # at first, the scores
    cdef uint16_t in_order[MOST_GROUPS]
    cdef int i, at, filled, score
    for i in range(layout.group_count):
        group = &layout.groups[i]
        score = score_of_level(sorter.ranking, plain[group.ranks])
        levels[i] = max(score, flushes[suited | group.suited])
    order.levels = sort_by_score(levels, layout.group_count, in_order)

    for at in range(sorter.ranges):
        order.ends[0][at] = filled = 0
        for i in range(layout.group_count):
            group = &layout.groups[in_order[i]]
            memcpy(
                &order.combos[at][filled],
                &layout.combos[at][group.first[at]],
                GROUP_SIZE * sizeof(Combo),
            )
            filled += group.size[at]
            order.ends[levels[in_order[i]] + 1][at] = filled
