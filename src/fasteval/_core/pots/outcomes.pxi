# The outcomes of an all-in, each with its weight. An outcome says who wins every contested pot.
#
# A pot has the players of the last and some more, so its winners are new players, or the last pot's
# winners, or both. A key therefore needs only a bit for each player who wins anything, and one for
# each pot that the last winners win too. In hi/lo, the low has the same again.

cdef enum:
    FIRST_POT_BIT = 16
    FIRST_LOW_BIT = 32

cdef uint64_t IS_OUTCOME = 1ULL << 63  # so that no key is 0


cdef void find_top_sets(
    const double* wins, const double* ties, double whole, double* tops
) noexcept nogil:
    """From the wins and ties of three players: the weight with which each set of them is best."""
    cdef double split = whole - wins[0] - wins[1] - wins[2]
    cdef int player
    for player in range(3):
        tops[1 << player] = wins[player]
        tops[7 ^ 1 << player] = split - ties[player]
    tops[7] = ties[0] + ties[1] + ties[2] - 2 * split


@cython.final
cdef class OutcomeCounts(MeanShares):
    """`expected` gives the mean of the outcomes that `settle` last listed."""

    cdef Counter counts
    cdef RunoutGroups groups
    cdef Pots lineup  # the players from the smallest bet to the largest

    def __init__(self, spot, bets):
        MeanShares.__init__(self, spot, bets)
        self.counts = Counter()
        for player in range(self.spot.seats):
            self.lineup.by_bet[player] = self.spot.seats - 1 - player

    def add_chances(self, cnp.ndarray win_by_seat, cnp.ndarray tie_by_seat):
        """By seat, where two or three contest a single pot and there is no low."""
        cdef const double* win = <double*>data(win_by_seat, cnp.NPY_DOUBLE, self.seats)
        cdef const double* tie = <double*>data(tie_by_seat, cnp.NPY_DOUBLE, self.seats)
        cdef double[3] wins = [0, 0, 0], ties = [0, 0, 0]
        cdef double tops[8]
        for player in range(min(self.spot.seats, 3)):
            seat = self.shares.seat_of[player]
            wins[player], ties[player] = win[seat], tie[seat]
        find_top_sets(wins, ties, 1, tops)
        self.add_top_sets(tops, NULL, 1)

    def add_showdowns(self, cnp.ndarray holes, cnp.ndarray boards):
        """Deals with full boards, as sets of cards. Each weighs 1."""
        cdef Py_ssize_t row, rows = boards.shape[0], width = self.contest.spot.seats
        cdef const uint64_t* deals = <uint64_t*>data(holes, cnp.NPY_UINT64, rows * width)
        cdef const uint64_t* board = <uint64_t*>data(boards, cnp.NPY_UINT64, rows)
        cdef Spot spot = self.spot
        spot.board_size = BOARD_SIZE
        with nogil:
            for row in range(rows):
                self.seat_holes(deals + row * width, &spot)
                list_cards(board[row], spot.board)
                self.add_showdown(&spot, 1)

    def list_scoops(self):
        """With no weight, the outcomes in which one player beats all the others."""
        cdef int16_t scores[MAX_SEATS]
        for winner in range(self.spot.seats):
            for player in range(self.spot.seats):
                scores[player] = 1 + (player == winner)
            self.add(self.key_of(scores), 0)

    def settle(self):
        """The payouts by outcome and seat, in fractions of a chip, and the outcomes' chances."""
        payouts, chances = np.empty((self.counts.size, self.seats)), np.empty(self.counts.size)
        cdef double* paid = <double*>cnp.PyArray_DATA(payouts)
        cdef double* chance = <double*>cnp.PyArray_DATA(chances)
        cdef size_t at, listed = 0
        cdef Count count
        memset(self.sums, 0, sizeof(self.sums))
        for at in range(self.counts.capacity):
            count = self.counts.slots[at]
            if count.key:
                self.tally_outcome(count.key)
                self.add_shares(count.weight)
                expect_payouts(&self.contest.pots, &self.shares, self.seats, paid)
                chance[listed] = count.weight / self.weight
                paid, listed = paid + self.seats, listed + 1
        return payouts, chances

    cdef int add_runouts(self, double weight) except -1 nogil:
        if not self.spot.pots:
            return self.add(0, weight)
        if self.spot.board_size == BOARD_SIZE:
            return self.add_showdown(&self.spot, weight)
        if self.spot.seats <= 3 and not self.spot.rules.has_low:
            return self.add_by_counting(weight)
        if self.groups is None:
            with gil:
                self.groups = RunoutGroups()
        return self.groups.add_all(self, weight)

    cdef int add_by_counting(self, double weight) except -1 nogil:
        """The wins and ties of up to three players, and those in their side pot, say it all."""
        cdef double tops[8]
        cdef double side_tops[8]
        self.count_top_sets(self.spot.seats, tops)
        if self.spot.pots == 1:
            return self.add_top_sets(tops, NULL, weight)
        self.count_top_sets(2, side_tops)
        return self.add_top_sets(tops, side_tops, weight)

    cdef void count_top_sets(self, int players, double* tops) noexcept nogil:
        cdef Spot spot = self.spot
        cdef Tally* tally = &self.shares.tally
        cdef double[3] wins = [0, 0, 0], ties = [0, 0, 0]
        cdef int player
        spot.pots, spot.seats, spot.contenders[0] = 1, players, players
        self.effort += count_spot(&spot, tally)
        for player in range(players):
            wins[player], ties[player] = tally.wins[player], tally.ties[player]
        find_top_sets(wins, ties, tally.boards, tops)

    cdef int add_top_sets(
        self, const double* tops, const double* side_tops, double weight
    ) except -1 nogil:
        """By the better of the first two, and whether the third is behind, level or ahead."""
        cdef int16_t scores[MAX_SEATS]
        cdef double ways[3]
        cdef int better, third
        memset(scores, 0, sizeof(scores))
        for better in range(1, 4):
            ways[0], ways[1] = tops[better], tops[better | 4]
            if side_tops:
                ways[2] = side_tops[better] - ways[0] - ways[1]
            else:  # the order of the beaten does not matter
                ways[2] = tops[4] if better == 1 else 0
            for third in range(3):
                scores[0], scores[1], scores[2] = 1 + (better & 1), 1 + (better >> 1), 1 + third
                if ways[third] > 0:
                    self.add(self.key_of(scores), weight * ways[third])
        return 0

    cdef inline int add_showdown(self, const Spot* spot, double weight) except -1 nogil:
        cdef int16_t scores[MAX_SEATS]
        score_holes(spot, scores, False)
        return self.add(self.key_of(scores) | self.low_key(spot), weight)

    cdef inline int add(self, uint64_t key, double weight) except -1 nogil:
        self.effort += 1
        self.weight += weight
        return self.counts.add(key | IS_OUTCOME, weight)

    cdef inline uint64_t low_key(self, const Spot* spot) noexcept nogil:
        cdef int16_t scores[MAX_SEATS]
        if not spot.rules.has_low:
            return 0
        score_holes(spot, scores, True)
        return self.key_of(scores) << FIRST_LOW_BIT

    cdef inline uint64_t key_of(self, const int16_t* scores) noexcept nogil:
        """Under one ranking. A score of 0, which is no low, wins nothing."""
        cdef int strengths[MAX_SEATS]
        cdef int winners[MAX_SEATS]
        cdef int player, pot, won, players = self.spot.seats, scoring = 0, last = 0, key = 0
        for player in range(players):
            strengths[player] = scores[player]
            scoring |= (scores[player] > 0) << player
        find_winners(&self.lineup, players, strengths, winners)
        for pot in range(self.spot.pots):
            won = winners[players - self.spot.contenders[pot]] & scoring
            key |= won | (won & last != 0) << FIRST_POT_BIT + pot
            last = won
        return key

    cdef void tally_outcome(self, uint64_t key) noexcept nogil:
        """As the tally of a single board."""
        cdef Tally* tally = &self.shares.tally
        cdef int pot, player, new, earlier = 0, high = 0, low = 0
        cdef double for_high, for_low
        tally.boards = 1
        for pot in range(self.spot.pots):
            new = (1 << self.spot.contenders[pot]) - 1 - earlier
            earlier |= new
            high = winners_in(key, pot, new, high)
            low = winners_in(key >> FIRST_LOW_BIT, pot, new, low)
            for_low = WHOLE_POT / 2.0 / count_bits(low) if low else 0
            for_high = WHOLE_POT / (2.0 if low else 1.0) / count_bits(high)
            for player in range(self.spot.contenders[pot]):
                tally.shares[pot][player] = (
                    for_high * (high >> player & 1) + for_low * (low >> player & 1)
                )


cdef inline int winners_in(uint64_t key, int pot, int new_players, int last) noexcept nogil:
    return key & new_players | (last if key >> FIRST_POT_BIT + pot & 1 else 0)
