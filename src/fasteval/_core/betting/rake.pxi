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
    cdef int64_t won, part
    cdef int seat, _, seats = max(2, betting.seat_count)
    for seat in range(seats):
        totals[seat] = betting.seats[seat].total
    build_pots(&pots, seats, betting.live, totals, betting.dead_money)
    cdef int64_t pot = betting.pot - pots.refund
    cdef int64_t taken = min(part_of(pot, rake.share), rake.cap) if pot else 0, owed = taken
    seat = betting.button
    for _ in range(count_bits(betting.live)):
        seat = next_of(betting.live, seat)
        won = paid[seat] - pots.refund * (seat == pots.by_bet[seats - 1])
        if won > 0 and owed:
            part = part_of(owed, <double>won / pot)
            paid[seat] -= part
            owed, pot = owed - part, pot - won
    return Raked(taken, pots.refund)
