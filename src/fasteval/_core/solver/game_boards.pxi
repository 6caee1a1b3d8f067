# Lists both players' hands on each board of a game, as simd/postflop.h describes them.

cdef enum:
    NO_HAND = 0xffff

# Each combo's hand on one board, and the number of hands with their padding.
ctypedef struct Numbering:
    uint16_t hand_of[2][COMBOS]
    int padded[2]


cdef inline int whole_vectors(int count) noexcept:
    return (count + EIGHT - 1) // EIGHT


cdef void list_range(const double* weights, ComboList* held) noexcept:
    """Neighbours share no card, so that a sweep need not wait for the sum that it just wrote."""
    cdef int high_rank, low_rank, shift, suit, high, low, combo
    held.size = 0
    for high_rank in range(RANKS):
        for low_rank in range(high_rank + 1):
            for shift in range(SUITS):
                for suit in range(SUITS):
                    high, low = 4 * high_rank + suit, 4 * low_rank + (suit + shift) % 4
                    combo = combo_of(high, low)
                    if high > low and weights[combo] > 0:
                        held.combos[held.size] = Combo(combo, high, low)
                        held.bits[held.size] = CARD_BITS[high] | CARD_BITS[low]
                        held.size += 1


@cython.final
cdef class GameBoards:
    """Takes the ranges, and the boards of each street as `solver._boards` lists them."""

    cdef ComboList ranges[2]
    cdef const Ranking* ranking
    cdef GameBoard* by_street[MOST_STREETS]
    cdef list memory, streets
    # By street. Widths are (boards, 2), and combos has one for each hand, or COMBOS for padding.
    cdef readonly list widths, combos
    cdef readonly int widest

    def __init__(self, cnp.ndarray weights, list streets, variant):
        cdef const double* given = <double*>data(weights, cnp.NPY_DOUBLE, 2 * COMBOS)
        list_range(given, &self.ranges[0])
        list_range(given + COMBOS, &self.ranges[1])
        self.ranking, self.streets, self.memory = rules_of(variant).ranking, streets, []
        self.widths = [self.find_widths(boards) for boards in streets]

    cdef cnp.ndarray find_widths(self, boards):
        cdef cnp.ndarray cards = boards.cards, leaders = boards.leaders
        cdef cnp.ndarray widths = np.empty((cards.shape[0], 2), np.int64)
        cdef int64_t* width = <int64_t*>cnp.PyArray_DATA(widths)
        cdef const ComboList* held
        cdef const uint16_t* leader
        cdef uint64_t gone
        cdef int board, player, at, combo, hands
        for board, group in enumerate(boards.groups):
            gone = bits_of_row(<uint8_t*>cnp.PyArray_GETPTR1(cards, board), cards.shape[1])
            leader = <uint16_t*>cnp.PyArray_GETPTR1(leaders, group)
            for player in range(2):
                held, hands = &self.ranges[player], 0
                for at in range(held.size):
                    combo = held.combos[at].index
                    hands += (held.bits[at] & gone == 0) & (leader[combo] == combo)
                width[2 * board + player] = EIGHT * whole_vectors(hands)
                self.widest = max(self.widest, EIGHT * whole_vectors(hands))
        return widths

    cdef int lay_out(self) except -1:
        cdef int depth
        self.combos = [np.full(widths.sum(), COMBOS, np.uint16) for widths in self.widths]
        for depth in range(len(self.streets)):
            size = len(self.widths[depth]) * sizeof(GameBoard)
            self.by_street[depth] = <GameBoard*>memset(allocate(self.memory, size), 0, size)
        cdef int boards_done[MOST_STREETS]
        cdef int64_t hands_done[MOST_STREETS]
        boards_done[:], hands_done[:] = [0, 0, 0], [0, 0, 0]
        return self.add_board(0, NULL, boards_done, hands_done)

    cdef int add_board(
        self, int depth, const Numbering* before, int* boards_done, int64_t* hands_done
    ) except -1:
        """The next board of that street, and all that follow it."""
        boards = self.streets[depth]
        cdef int number = boards_done[depth]
        cdef GameBoard* board = &self.by_street[depth][number]
        cdef Numbering numbering
        cdef cnp.ndarray cards = boards.cards, leaders = boards.leaders
        cdef uint16_t* combos = <uint16_t*>cnp.PyArray_DATA(self.combos[depth]) + hands_done[depth]
        board.copies, board.next_count = boards.copies[number], boards.next_counts[number]
        self.list_hands(
            board, <uint8_t*>cnp.PyArray_GETPTR1(cards, number), cards.shape[1],
            <uint16_t*>cnp.PyArray_GETPTR1(leaders, boards.groups[number]), &numbering,
        )
        link_hands(board, &numbering, before, combos)
        boards_done[depth] += 1
        hands_done[depth] += numbering.padded[0] + numbering.padded[1]
        if board.next_count:
            board.next = &self.by_street[depth + 1][boards_done[depth + 1]]
        for _ in range(board.next_count):
            self.add_board(depth + 1, &numbering, boards_done, hands_done)
        return 0

    cdef int list_hands(
        self, GameBoard* board, const uint8_t* cards, int size, const uint16_t* leader,
        Numbering* numbering
    ) except -1:
        cdef Combo live[2 * COMBOS]
        cdef int16_t levels[2 * COMBOS]
        cdef uint16_t in_order[2 * COMBOS]
        cdef int counts[2]
        cdef int player, at, count = 0
        cdef uint64_t gone = bits_of_row(cards, size)
        for player in range(2):
            for at in range(self.ranges[player].size):
                live[count] = self.ranges[player].combos[at]
                count += self.ranges[player].bits[at] & gone == 0
            counts[player] = count - (counts[0] if player else 0)
        memset(levels, 0, count * sizeof(int16_t))
        if size == BOARD_SIZE:
            score_combos(self.ranking, cards, live, count, levels)
        board.level_count = max(1, sort_by_score(levels, count, in_order))

        cdef size_t ends_size = board.level_count * sizeof(LevelEnd)
        cdef size_t members_at = ends_size + (count + 2 * EIGHT) * sizeof(Holding)
        cdef char* room = <char*>allocate(self.memory, members_at + count * sizeof(Member))
        cdef LevelEnd* ends = <LevelEnd*>memset(room, 0, members_at)
        cdef Holding* hands[2]
        cdef Member* members[2]
        hands[0], members[0] = <Holding*>(room + ends_size), <Member*>(room + members_at)
        hands[1], members[1] = hands[0] + counts[0] + EIGHT, members[0] + counts[0]

        cdef LevelEnd end = ends[0]
        cdef Combo combo
        memset(numbering.hand_of, 0xff, sizeof(numbering.hand_of))
        for at in in_order[:count]:
            player, combo = at >= counts[0], live[at]
            hand = &numbering.hand_of[player][leader[combo.index]]
            if hand[0] == NO_HAND:
                hand[0] = end.hands[player]
                hands[player][hand[0]] = Holding(0, 0, combo.high, combo.low, 0)
                end.hands[player] += 1
            numbering.hand_of[player][combo.index] = hand[0]
            hands[player][hand[0]].copies += board.copies
            members[player][end.members[player]] = Member(hand[0], combo.high, combo.low)
            end.members[player] += 1
            ends[levels[at]] = end
        board.levels, board.level_count = ends, join_levels(ends, board.level_count)
        for player in range(2):
            board.sides[player] = Side(
                hands[player], members[player], whole_vectors(end.hands[player]), 0, 0
            )
            numbering.padded[player] = EIGHT * board.sides[player].vectors
        return 0


cdef int join_levels(LevelEnd* ends, int count) noexcept:
    """Neighbours become one if the same player is absent from both. Returns how many are left."""
    cdef LevelEnd start
    cdef int level, kept = 0
    memset(&start, 0, sizeof(start))
    for level in range(1, count):
        if ends[level].hands[0] != start.hands[0] and ends[level].hands[1] != start.hands[1]:
            start = ends[kept]
            kept += 1
        ends[kept] = ends[level]
    return kept + 1


cdef void link_hands(
    GameBoard* board, const Numbering* numbering, const Numbering* before, uint16_t* combos
) noexcept:
    """Join each hand to its like, and list a combo of each. The first board comes before itself."""
    cdef Holding* hand
    cdef int player, at, combo
    if before == NULL:
        before = numbering
    for player in range(2):
        for at in range(numbering.padded[player]):
            hand = <Holding*>&board.sides[player].hands[at]
            hand.before = before.padded[player]
            board.is_merged |= hand.copies > 1
            if hand.copies:
                combo = combos[at] = combo_of(hand.high, hand.low)
                hand.before = before.hand_of[player][combo]
                hand.same = min(numbering.hand_of[not player][combo], numbering.padded[not player])
        combos += numbering.padded[player]
