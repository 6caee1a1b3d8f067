# What the methods share that can count a whole spot in one call, be it alone or one of many rows.

ROUNDING = 1e-14  # what a subtraction may leave of a chance of 0
LEAST_SWEEPABLE = 1e-4  # of all deals: if the clashing ones leave less, digits are lost
LEAST_WEIGHT = 1e-290  # of all deals; below it, doubles begin to lose digits

cdef double LEAST_CHANCE = ROUNDING, LEAST_PART_LEFT = LEAST_SWEEPABLE, LEAST_WHOLE = LEAST_WEIGHT

TOTALS_SIZE = sizeof(Totals) // sizeof(double)


cdef inline Totals* totals_in(cnp.ndarray array) except NULL:
    return <Totals*>data(array, cnp.NPY_DOUBLE, sizeof(Totals) // sizeof(double))


cdef inline double chance(double weight, double whole) noexcept nogil:
    cdef double share = weight / whole if weight and whole else 0
    return 0 if share < LEAST_CHANCE else 1 if share > 1 - LEAST_CHANCE else share


cdef bint as_chances(Totals* totals, int seats) noexcept nogil:
    """Returns whether there were deals, and enough of them to be sure of the digits."""
    cdef int seat, kind
    cdef double whole
    if not totals.whole > max(LEAST_WHOLE, LEAST_PART_LEFT * totals.with_clashes):
        return False
    for kind in range(SHARE_KINDS):
        whole = totals.whole * (WHOLE_POT if kind == EQUITY or kind == LOW else 1)
        for seat in range(seats):
            totals.sums[kind][seat] = chance(totals.sums[kind][seat], whole)
    return True


cdef object by_seat(Totals* totals, object order):
    cdef cnp.npy_intp[2] shape = [SHARE_KINDS, min(len(order), MAX_SEATS)]
    if not as_chances(totals, shape[1]):
        return None
    shares = cnp.PyArray_EMPTY(2, shape, cnp.NPY_DOUBLE, False)
    cdef double* cells = <double*>cnp.PyArray_DATA(shares)
    cdef int at, kind, seat
    for at in range(shape[1]):
        seat = order[at]
        for kind in range(SHARE_KINDS):
            cells[kind * shape[1] + seat] = totals.sums[kind][at]
    return shares, totals.whole


def shares_in(cnp.ndarray totals, order):
    """What `Counter.shares` gives, from Totals that were added up in parts."""
    return by_seat(totals_in(totals), order)


cdef class Counter:
    """Its seats are the spot's known holes, and then its own ranges. Threads can share it."""

    cdef int count(self, const Spot* spot, Totals* totals) noexcept nogil:
        """Add to `totals`, and return roughly the work done. This one has no ranges."""
        cdef Tally tally
        cdef Spot known = spot[0]
        known.pots, known.contenders[0] = 1, known.seats
        cdef int effort = count_spot(&known, &tally)
        add_deal(&known, &tally, 1, totals)
        return effort

    def shares(self, players, order):
        """Rows of equity, win, tie and low, and the weight of all deals and run-outs; or None.

        `order` has the players' seats, as the counter has them.
        """
        cdef Spot spot = spot_of(players)
        cdef Totals totals
        memset(&totals, 0, sizeof(totals))
        with nogil:
            self.count(&spot, &totals)
        return by_seat(&totals, order)


cdef inline Spot spot_of(object players) except *:
    return checked_spot(players.holes, players.board, players.dead, players.variant)


cdef inline void credit(
    Totals* totals, int seat, double equity, double win, double tie
) noexcept nogil:
    totals.sums[<int>EQUITY][seat] += equity * WHOLE_POT
    totals.sums[<int>WIN][seat] += win
    totals.sums[<int>TIE][seat] += tie


cdef inline void add_deal(
    const Spot* spot, const Tally* tally, double weight, Totals* totals
) noexcept nogil:
    cdef int seat
    totals.whole += weight * tally.boards
    for seat in range(spot.seats):
        totals.sums[<int>EQUITY][seat] += weight * tally.shares[0][seat]
        totals.sums[<int>WIN][seat] += weight * tally.wins[seat]
        totals.sums[<int>TIE][seat] += weight * tally.ties[seat]
        if spot.rules.has_low:
            totals.sums[<int>LOW][seat] += weight * tally.low_shares[seat]
