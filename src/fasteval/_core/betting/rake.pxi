# What the house takes from a hand.

ctypedef struct Rake:
    double share
    int64_t cap

ctypedef struct Raked:
    int64_t chips
    int64_t refund  # the uncalled bet, which was spared


cdef inline Raked take_rake(const Betting* betting, Rake rake, int64_t* paid) noexcept nogil:
    """Lower the payouts of a hand that is over, each in proportion to what it wins."""
    cdef Pots pots
    cdef int64_t totals[MAX_SEATS]
    cdef int64_t won = 0, so_far = 0, due
    cdef int seat, _, seats = max(2, betting.seat_count)
    for seat in range(seats):
        totals[seat] = betting.seats[seat].total
    build_pots(&pots, seats, betting.live, totals, betting.dead_money)
    cdef int64_t pot = betting.pot - pots.refund
    cdef int64_t taken = min(part_of(pot, rake.share), rake.cap) if pot else 0
    seat = betting.button
    for _ in range(count_bits(betting.live)):
        seat = next_of(betting.live, seat)
        won += paid[seat] - pots.refund * (seat == pots.by_bet[seats - 1])
        if taken:  # rounding the running total keeps each part within a chip
            due = part_of(taken, <double>won / pot)
            paid[seat] -= due - so_far
            so_far = due
    return Raked(taken, pots.refund)
