# One Omaha hole against a range, from the flop on. simd/count/omaha_range.h has the method.

cdef enum:
    HOLES_PER_EFFORT = 16  # roughly, with one word of run-outs


@cython.final
cdef class Bitsets(Counter):
    """From the opponent's HoleList."""

    cdef object owned
    cdef HoleList villain

    def __init__(self, villain):
        self.owned, self.villain = villain, hole_list(villain)

    def add_hero(self, players, tuple hole, double weight, cnp.ndarray totals):
        """Add to the Totals for a checked hole, on the players' board."""
        cdef Spot spot = checked_spot((hole,), players.board, players.dead, players.variant)
        cdef Totals* sums = totals_in(totals)
        cdef bint is_done
        with nogil:
            is_done = self.meet(&spot, weight, sums)
        if not is_done:
            raise MemoryError

    cdef int count(self, const Spot* spot, Totals* totals) noexcept nogil:
        self.meet(spot, 1, totals)
        return (100 + self.villain.size // HOLES_PER_EFFORT) * (8 if spot.board_size == 3 else 1)

    cdef bint meet(self, const Spot* spot, double weight, Totals* totals) noexcept nogil:
        cdef uint64_t* room = <uint64_t*>malloc(BITSET_WORDS * sizeof(uint64_t))
        cdef Outcomes outcomes
        if not room:
            return False
        kernels().count_against_holes(spot, &self.villain, room, &outcomes)
        free(room)
        add_outcomes(&outcomes, weight, totals)
        return True


cdef Outcomes* outcomes_in(cnp.ndarray array) except NULL:
    return <Outcomes*>data(array, cnp.NPY_DOUBLE, sizeof(Outcomes) // sizeof(double))


def totals_of(cnp.ndarray outcomes):
    totals = np.zeros(TOTALS_SIZE)
    add_outcomes(outcomes_in(outcomes), 1, totals_in(totals))
    return totals


cdef void add_outcomes(const Outcomes* outcomes, double weight, Totals* totals) noexcept nogil:
    """Each half is won, tied or lost, which is 0, 1 or 2 for the first seat."""
    cdef double by_low[COMPARISONS + 1]
    cdef double deals, of_high, of_low, share
    cdef int high, low, seat
    for high in range(COMPARISONS):
        for low in range(NO_LOWS + 1):
            by_low[low] = outcomes.weights[high][low]
            by_low[low] -= outcomes.weights[high - 1][low] if high else 0
        by_low[<int>ANYHOW] -= by_low[<int>NOT_BEHIND] + by_low[<int>NO_LOWS]
        by_low[<int>NOT_BEHIND] -= by_low[<int>AHEAD]
        for low in range(NO_LOWS + 1):
            deals = weight * by_low[low]
            totals.whole += deals
            for seat in range(2):
                of_high = (high if seat else 2 - high) / 2.0
                of_low = 0 if low == NO_LOWS else (low if seat else 2 - low) / 4.0
                share = of_high if low == NO_LOWS else of_high / 2 + of_low
                credit(totals, seat, deals * share, deals * (share == 1), deals * (0 < share < 1))
                totals.sums[<int>LOW][seat] += deals * of_low * WHOLE_POT
