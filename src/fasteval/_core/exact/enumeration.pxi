# Exact equity of ranges with few deals: each is counted as known hands.


@cython.final
cdef class Deals:
    """Every way to give each seat a combo of its range, in the order of an odometer."""

    cdef list ranges
    cdef HoleList seats[MAX_SEATS]
    cdef Spot spot

    def __init__(self, list ranges, tuple board, tuple dead, variant):
        self.ranges, self.spot = ranges[:MAX_SEATS], checked_spot((), board, dead, variant)
        self.spot.seats = len(self.ranges)
        for seat, holes in enumerate(self.ranges):
            self.seats[seat] = hole_list(holes)
        self.spot.pots, self.spot.contenders[0] = 1, self.spot.seats

    def count(self, cnp.ndarray odometer, int stop, cnp.ndarray totals):
        """Add to each seat's (share, win, tie, low) for a few milliseconds.

        `odometer` holds each seat's place in its range. All is done when the first reaches `stop`.
        """
        cdef int32_t* picks = <int32_t*>data(odometer, cnp.NPY_INT32, self.spot.seats)
        cdef double* sums = <double*>data(totals, cnp.NPY_DOUBLE, 4 * self.spot.seats)
        with nogil:
            self.advance(picks, stop, sums)

    cdef void advance(self, int32_t* picks, int stop, double* sums) noexcept nogil:
        cdef Spot spot = self.spot
        cdef Tally tally
        cdef uint64_t gone[MAX_SEATS + 1]
        cdef double weights[MAX_SEATS + 1]
        cdef const HoleList* seat
        cdef int at = 0, effort = 0, steps = 0, last = spot.seats - 1
        gone[0], weights[0] = spot.gone, 1
        while picks[0] < stop and effort + steps // 64 < EFFORT_PER_CALL:
            seat = &self.seats[at]
            steps += 1
            if <size_t>picks[at] == seat.size:
                picks[at] = 0
                at -= 1
            elif not seat.cards[picks[at]] & gone[at]:
                seat_hole(&spot, at, seat.cards[picks[at]])
                gone[at + 1] = gone[at] | seat.cards[picks[at]]
                weights[at + 1] = weights[at] * seat.weights[picks[at]]
                if at < last:
                    at += 1
                    continue
                spot.gone = gone[at + 1]
                effort += count_spot(&spot, &tally)
                add_deal(&spot, &tally, weights[at + 1], sums)
            picks[at] += 1


cdef inline void seat_hole(Spot* spot, int seat, uint64_t cards) noexcept nogil:
    cdef int i
    for i in range(spot.rules.hole_size):
        spot.holes[seat][i] = card_at(lowest_bit(cards))
        cards &= cards - 1


cdef inline void add_deal(
    const Spot* spot, const Tally* tally, double weight, double* sums
) noexcept nogil:
    cdef int seat, seats = spot.seats
    for seat in range(seats):
        sums[seat] += weight / WHOLE_POT * tally.shares[0][seat]
        sums[seats + seat] += weight * tally.wins[seat]
        sums[2 * seats + seat] += weight * tally.ties[seat]
        if spot.rules.has_low:
            sums[3 * seats + seat] += weight / WHOLE_POT * tally.low_shares[seat]
