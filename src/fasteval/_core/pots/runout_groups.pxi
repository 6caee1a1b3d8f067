# Every run-out of known hands, in groups that score alike.
#
# A hand's score is the better of two: on the board's ranks with no flush, and on the board's cards
# of one suit alone. So a group is a choice of ranks, and of those among them that are in a suit
# with enough cards for someone's flush. Each of the two scores is found once for many groups.

cdef enum:
    FLUSH_BOARDS = SUITS * 2288  # choices of three to five ranks in a suit

cdef int[5][6] CHOOSE = [
    [1, 0, 0, 0, 0, 0], [1, 1, 0, 0, 0, 0], [1, 2, 1, 0, 0, 0], [1, 3, 3, 1, 0, 0],
    [1, 4, 6, 4, 1, 0],
]

ctypedef struct Scores:
    int16_t of[MAX_SEATS + 1]  # by player, and padded to whole vectors

ctypedef struct Drawn:  # the cards of one rank in a run-out
    int rank, copies

ctypedef struct Suit:
    unsigned shown, left  # its ranks on the board, and in the deck
    int lacking  # cards that must still come for anyone to have a flush
    uint16_t flush_at[1 << 13]  # by its ranks on a full board; 0 until they are scored


@cython.final
@cython.internal
cdef class RunoutGroups:
    cdef Spot plain, suited  # the players on a board with no flush, and on one of a single suit
    cdef Suit suits[SUITS]
    cdef int left[RANKS]  # cards in the deck
    cdef Drawn drawn[BOARD_SIZE]
    cdef Scores plain_scores
    cdef uint64_t low_key
    cdef double weight
    cdef list memory
    cdef Scores* flushes
    cdef int flush_count

    def __init__(self):
        self.memory = []
        self.flushes = <Scores*>allocate(self.memory, (1 + FLUSH_BOARDS) * sizeof(Scores))

    cdef int add_all(self, OutcomeCounts outcomes, double weight) except -1 nogil:
        cdef const Spot* spot = &outcomes.spot
        cdef int rank, suit, at
        self.plain = self.suited = spot[0]
        self.plain.board_size, self.weight, self.flush_count = BOARD_SIZE, weight, 0
        for rank in range(RANKS):
            self.left[rank] = count_bits(~spot.gone >> rank & 0x0001000100010001ULL)
        for suit in range(SUITS):
            start_suit(&self.suits[suit], spot, suit)
        for at in range(spot.board_size):
            show_without_flush(self.plain.board, at, spot.board[at] // SUITS)
        return self.draw_ranks(outcomes, 0, spot.board_size, 0, 1)

    cdef int draw_ranks(
        self, OutcomeCounts outcomes, int lowest, int shown, int ranks, int ways
    ) except -1 nogil:
        """Complete a board of `shown` cards from the `lowest` rank up. `ranks` are drawn so far."""
        cdef int rank, copies
        if shown >= BOARD_SIZE:
            return self.add_ranks(outcomes, ranks, ways)
        for rank in range(lowest, RANKS):
            for copies in range(1, min(self.left[rank], BOARD_SIZE - shown) + 1):
                self.drawn[ranks] = Drawn(rank, copies)
                show_without_flush(self.plain.board, shown + copies - 1, rank)
                self.draw_ranks(
                    outcomes, rank + 1, shown + copies, ranks + 1,
                    ways * CHOOSE[self.left[rank]][copies],
                )
        return 0

    cdef int add_ranks(self, OutcomeCounts outcomes, int ranks, int ways) except -1 nogil:
        cdef int suit
        score_holes(&self.plain, self.plain_scores.of, False)
        self.low_key = outcomes.low_key(&self.plain)
        for suit in range(SUITS):
            if self.suits[suit].lacking <= ranks:
                ways -= self.add_flushes(outcomes, suit, ranks)
        if ways:
            outcomes.add(outcomes.key_of(self.plain_scores.of) | self.low_key, self.weight * ways)
        return 0

    cdef int add_flushes(self, OutcomeCounts outcomes, int number, int ranks) except -1 nogil:
        """The run-outs of the drawn ranks with a flush in this suit. Returns how many they are."""
        cdef const Suit* suit = &self.suits[number]
        cdef unsigned[1 << 5] boards  # the suit's ranks, for each choice among those so far
        cdef int[1 << 5] ways, spare  # and how many more of the ranks may be of other suits
        cdef int at, choice, has_card, others, kept, choices = 1, total = 0
        cdef Drawn drawn
        boards[0], ways[0], spare[0] = suit.shown, 1, 0
        for at in range(ranks):
            spare[0] += suit.left >> self.drawn[at].rank & 1
        spare[0] -= suit.lacking
        if spare[0] < 0:
            return 0
        for at in range(ranks):
            drawn = self.drawn[at]
            has_card = suit.left >> drawn.rank & 1
            others, kept = self.left[drawn.rank] - has_card, choices
            for choice in range(kept):
                if has_card and spare[choice] and others >= drawn.copies:
                    boards[choices], spare[choices] = boards[choice], spare[choice] - 1
                    ways[choices] = ways[choice] * CHOOSE[others][drawn.copies]
                    choices += 1
                boards[choice] |= has_card << drawn.rank
                ways[choice] *= CHOOSE[others][drawn.copies - has_card]

        cdef Scores scores
        for choice in range(choices):
            scores = self.flush_scores(number, boards[choice])[0]
            for at in range(MAX_SEATS + 1):
                scores.of[at] = max(scores.of[at], self.plain_scores.of[at])
            outcomes.add(outcomes.key_of(scores.of) | self.low_key, self.weight * ways[choice])
            total += ways[choice]
        return total

    cdef inline const Scores* flush_scores(self, int suit, unsigned ranks) noexcept nogil:
        cdef uint16_t* at = &self.suits[suit].flush_at[ranks]
        if not at[0]:
            self.flush_count += 1
            at[0] = self.flush_count
            self.suited.board_size = count_bits(ranks)
            list_cards(<uint64_t>ranks << 16 * suit, self.suited.board)
            self.flushes[at[0]] = self.plain_scores  # for its padding
            score_holes(&self.suited, self.flushes[at[0]].of, False)
        return &self.flushes[at[0]]


cdef void start_suit(Suit* suit, const Spot* spot, int number) noexcept nogil:
    cdef uint64_t cards = ALL_CARDS & 0xffffULL << 16 * number
    cdef int player, most_held = 0
    for player in range(spot.seats):
        most_held = max(
            most_held, count_bits(bits_of_row(spot.holes[player], spot.rules.hole_size) & cards)
        )
    if spot.rules.is_omaha:
        suit.lacking = 3 if most_held >= 2 else BOARD_SIZE + 1
    else:
        suit.lacking = BOARD_SIZE - most_held
    suit.shown = (board_bits(spot) & cards) >> 16 * number
    suit.left = (~spot.gone & cards) >> 16 * number
    suit.lacking -= count_bits(suit.shown)
    if suit.lacking <= BOARD_SIZE - spot.board_size:
        memset(suit.flush_at, 0, sizeof(suit.flush_at))


cdef inline void show_without_flush(uint8_t* board, int at, int rank) noexcept nogil:
    """The first four cards take a suit each, and the fifth one that its rank does not have yet."""
    cdef int suit = at % SUITS
    while at == SUITS and board[suit] // SUITS == rank:
        suit += 1
    board[at] = SUITS * rank + suit
