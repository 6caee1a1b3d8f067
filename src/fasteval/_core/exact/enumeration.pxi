# Exact equity of ranges with few deals: each is counted as known hands.


@cython.final
cdef class Deals(Counter):
    """Every way to give each seat a hole of its HoleList, in the order of an odometer."""

    cdef list ranges
    cdef HoleList lists[MAX_SEATS]
    cdef int size

    def __init__(self, list ranges):
        self.ranges, self.size = ranges, min(len(ranges), MAX_SEATS)
        for at in range(self.size):
            self.lists[at] = hole_list(ranges[at])

    def advance(self, players, cnp.ndarray odometer, int stop, cnp.ndarray totals):
        """Add to the Totals for a few milliseconds.

        `odometer` holds each range's place in its list. All is done when the first reaches `stop`.
        """
        cdef Spot spot = spot_of(players)
        cdef int32_t* picks = <int32_t*>data(odometer, cnp.NPY_INT32, self.size)
        cdef Totals* sums = totals_in(totals)
        with nogil:
            self.turn(spot, picks, stop, EFFORT_PER_CALL, sums)

    cdef int count(self, const Spot* spot, Totals* totals) noexcept nogil:
        cdef int32_t picks[MAX_SEATS]
        memset(picks, 0, sizeof(picks))
        return self.turn(spot[0], picks, self.lists[0].size, INT_MAX, totals)

    cdef int turn(
        self, Spot spot, int32_t* picks, int stop, int most_effort, Totals* totals
    ) noexcept nogil:
        cdef Tally tally
        cdef uint64_t gone[MAX_SEATS + 1]
        cdef double weights[MAX_SEATS + 1]
        cdef const HoleList* holes
        cdef int at = 0, effort = 0, steps = 0, known = spot.seats
        gone[0], weights[0] = spot.gone, 1
        spot.seats += self.size
        spot.pots, spot.contenders[0] = 1, spot.seats
        while picks[0] < stop and effort + steps // 64 < most_effort:
            holes = &self.lists[at]
            steps += 1
            if <size_t>picks[at] == holes.size:
                picks[at] = 0
                at -= 1
            elif not holes.cards[picks[at]] & gone[at]:
                seat_hole(&spot, known + at, holes.cards[picks[at]])
                gone[at + 1] = gone[at] | holes.cards[picks[at]]
                weights[at + 1] = weights[at] * holes.weights[picks[at]]
                if at < self.size - 1:
                    at += 1
                    continue
                spot.gone = gone[at + 1]
                effort += count_spot(&spot, &tally)
                add_deal(&spot, &tally, weights[at + 1], totals)
            picks[at] += 1
        return effort + steps // 64
