# The pot rules, which know nothing of cards. Sets of seats are bits.

from libc.stdint cimport int64_t

from fasteval._core.native cimport MAX_SEATS, count_bits, lowest_bit

ctypedef struct Pots:
    int live  # the seats that may win
    int by_bet[MAX_SEATS]  # seats from the smallest contribution to the largest
    int64_t refund  # the largest contribution's uncalled part
    # The pot that by_bet[i] closes, or 0. Its contenders are the live seats from i on.
    int64_t amounts[MAX_SEATS]


cdef inline bint is_several(int seats) noexcept nogil:
    return seats & (seats - 1)


cdef inline void build_pots(
    Pots* pots, int seats, int live, const int64_t* bets, int64_t dead_money
) noexcept nogil:
    # Bets are random, so a branch on them would be guessed wrong: sort and select without any.
    cdef int64_t keys[MAX_SEATS]  # the bet, then four bits for the seat
    cdef int64_t key, level, closes, last_level = 0, gathered = dead_money
    cdef int seat, i, last_pot = 0
    for seat in range(seats):
        key = bets[seat] << 4 | seat
        for i in range(seat):
            keys[i], key = min(keys[i], key), max(keys[i], key)
        keys[seat] = key

    cdef int64_t most_called = keys[seats - 2] >> 4
    pots.live = live
    pots.refund = (keys[seats - 1] >> 4) - most_called
    for i in range(seats):
        seat = keys[i] & 15
        level = keys[i] >> 4 if i < seats - 1 else most_called
        gathered += (level - last_level) * (seats - i)
        closes = -(live >> seat & 1)  # all ones, unless the seat has folded
        pots.by_bet[i] = seat
        pots.amounts[i] = gathered & closes
        gathered &= ~closes
        last_level = level
    if gathered:  # folded chips above the last level
        for i in range(seats):
            last_pot = i if pots.amounts[i] else last_pot
        pots.amounts[last_pot] += gathered


cdef inline void find_winners(
    const Pots* pots, int seats, const int* strengths, int* winners
) noexcept nogil:
    """Each pot's strongest contenders under one ranking. Folded seats must be the weakest."""
    cdef int pot, seat, stays_ahead, best = -1, leaders = 0
    for pot in range(seats - 1, -1, -1):
        seat = pots.by_bet[pot]
        stays_ahead = -(strengths[seat] <= best)
        leaders = (leaders & stays_ahead) | (strengths[seat] >= best) << seat
        best = max(best, strengths[seat])
        winners[pot] = leaders


cdef inline void pay(int64_t amount, int winners, int button, int64_t* paid) noexcept nogil:
    """Split an amount. Odd chips go one each, clockwise from the button's left."""
    if not is_several(winners):
        paid[lowest_bit(winners)] += amount
        return
    cdef int up_to_button = winners & ((2 << button) - 1)
    cdef int clockwise = (winners ^ up_to_button) | up_to_button << 16
    cdef int count = count_bits(winners)
    cdef int64_t share = amount // count, odd = amount % count
    while clockwise:
        paid[lowest_bit(clockwise) % 16] += share + (odd > 0)
        clockwise &= clockwise - 1
        odd -= 1


cdef inline tuple seats_in(int bits):
    return tuple([seat for seat in range(MAX_SEATS) if bits >> seat & 1])


cdef inline list filled_pots(const Pots* pots, int seats):
    """Where the pots are in `amounts`, the main pot first."""
    return [pot for pot in range(seats) if pots.amounts[pot]]


cdef inline tuple contenders_for(const Pots* pots, int seats, int pot):
    cdef int i, reached = 0
    for i in range(pot, seats):
        reached |= 1 << pots.by_bet[i]
    return seats_in(reached & pots.live)
