# Equity after every next card, from one sample: a deal counts for each card that it leaves.
#
# On a flop those cards are paired off at random, and a run-out serves both of its cards.


@cython.final
cdef class CardTally:
    """One thread's sums: an Estimate for each card, and for each of a sampler's seats."""

    cdef object owned
    cdef Estimate* estimates
    cdef int seats
    cdef double shares[CARDS][MAX_SEATS]  # of the batch in hand
    cdef int trials[CARDS]

    def __init__(self, cnp.ndarray estimates):
        self.owned, self.seats = estimates, min(estimates.shape[1], MAX_SEATS)
        self.estimates = estimates_in(estimates, CARDS * self.seats)

    cdef void add_deal(
        self, const Spot* known, const uint64_t* holes, uint64_t* counter
    ) noexcept nogil:
        cdef Spot spot = known[0]
        cdef uint8_t rest[CARDS]
        cdef uint64_t deck = ALL_CARDS & ~spot.gone
        cdef int seat, at, left
        for seat in range(self.seats):
            seat_hole(&spot, seat, holes[seat])
            deck &= ~holes[seat]
        spot.seats, spot.board_size = self.seats, BOARD_SIZE
        left = shuffle(rest, deck, counter)
        if known.board_size == BOARD_SIZE - 1:
            for at in range(left):
                spot.board[4] = card_at(rest[at])
                self.add_showdown(&spot, 1)
        else:
            for at in range(left // 2):
                spot.board[3], spot.board[4] = card_at(rest[2 * at]), card_at(rest[2 * at + 1])
                self.add_showdown(&spot, 2)

    cdef inline void add_showdown(self, const Spot* spot, int new_cards) noexcept nogil:
        cdef int16_t highs[MAX_SEATS]
        cdef int16_t lows[MAX_SEATS]
        cdef double for_high, for_low = 0
        cdef int seat, card, at, best_high, best_low = 0
        score_holes(spot, highs, False)
        for_high = share_of_best(highs, self.seats, &best_high)
        if spot.rules.has_low:
            score_holes(spot, lows, True)
            for_low = share_of_best(lows, self.seats, &best_low) / 2
        for at in range(BOARD_SIZE - new_cards, BOARD_SIZE):
            card = spot.board[at]
            self.trials[card] += 1
            for seat in range(self.seats):
                self.shares[card][seat] += (highs[seat] == best_high) * for_high * (
                    0.5 if best_low else 1
                )
                if best_low:
                    self.shares[card][seat] += (lows[seat] == best_low) * for_low

    cdef void end_batch(self) noexcept nogil:
        cdef int card, seat
        for card in range(CARDS):
            for seat in range(self.seats):
                add_batch(
                    &self.estimates[card * self.seats + seat], self.shares[card][seat], 0, 0,
                    self.trials[card]
                )
                self.shares[card][seat] = 0
            self.trials[card] = 0


cdef inline double share_of_best(const int16_t* scores, int seats, int* best) noexcept nogil:
    cdef int seat, winners = 0, highest = 0
    for seat in range(seats):
        highest = max(highest, scores[seat])
    for seat in range(seats):
        winners += scores[seat] == highest
    best[0] = highest
    return 1.0 / winners


def card_results(cnp.ndarray estimates, double cluster):
    """By card: its trials, and each seat's equity and standard error, which are NaN with none."""
    cdef int card, seat, seats = estimates.shape[1]
    cdef const Estimate* own = estimates_in(estimates, CARDS * seats)
    trials, found = np.zeros(CARDS), np.full((2, CARDS, seats), np.nan)
    for card in range(CARDS):
        trials[card] = own.trials
        for seat in range(seats if own.trials else 0):
            found[0, card, seat] = own[seat].share / own.trials
            found[1, card, seat] = standard_error(variance_of_mean(own + seat), cluster, own.trials)
        own += seats
    return trials, found[0], found[1]
