# How a hand begins and ends: with forced bets, and with the pots paid.

from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memset

from fasteval._core.betting.rules cimport *
from fasteval._core.native cimport BOARD_SIZE, MAX_SEATS, Rules, count_bits, lowest_bit
from fasteval._core.pots.contests cimport Contest
from fasteval._core.pots.rules cimport build_pots, is_several
from fasteval._core.pots.standings cimport Standings, pay_pots, rank_hands

ctypedef struct Structure:  # as game._stakes describes it
    Sizes sizes
    bint has_two_blinds
    int64_t antes[MAX_SEATS]
    int64_t dead_antes[MAX_SEATS]
    int64_t blinds[MAX_SEATS]
    int64_t late_antes[MAX_SEATS]
    int64_t dead_blind


cdef inline int read_amounts(object amounts, int64_t* by_seat) except -1:
    """Returns their number."""
    cdef int count = 0
    for amount in amounts[:MAX_SEATS]:
        by_seat[count] = amount
        count += 1
    return count


cdef inline int read_structure(object given, Structure* structure) except -1:
    memset(structure, 0, sizeof(Structure))
    cdef int limit = ("no", "pot", "fixed").index(given.limit)
    structure.sizes = Sizes(
        <Limit>limit, given.min_bet, given.big_bet, given.house_money, given.is_recorded
    )
    read_amounts(given.antes, structure.antes)
    read_amounts(given.dead_antes, structure.dead_antes)
    structure.has_two_blinds = read_amounts(given.blinds, structure.blinds) >= 2
    read_amounts(given.late_antes, structure.late_antes)
    structure.dead_blind = given.dead_blind
    return 0


cdef inline void begin(
    Betting* betting, const Structure* structure, const int64_t* stacks, int seat_count, int button
) noexcept nogil:
    """Deal in the seats with chips, which are two or more, and post the forced bets."""
    cdef int seat, dealt = 0
    for seat in range(seat_count):
        betting.seats[seat].stack, betting.seats[seat].total = stacks[seat], 0
        dealt |= (stacks[seat] > 0) << seat
    betting.sizes, betting.seat_count, betting.button = structure.sizes, seat_count, button
    betting.dealt = betting.live = betting.able = dealt
    betting.pot = betting.dead_money = betting.dead_money_seat = 0
    clear_round(betting, 0)
    open_round(betting, post_forced_bets(betting, structure))


cdef inline int post_forced_bets(Betting* betting, const Structure* structure) noexcept nogil:
    """Returns the seat that acts last: that of the last of the largest blinds, or the button."""
    cdef int players = count_bits(betting.dealt), last = betting.button, seat = last, entry
    cdef int64_t blind, largest = 1, unposted = structure.dead_blind
    if players == 2 and structure.has_two_blinds:
        seat = next_of(betting.dealt, seat)  # so that the button comes first
    for entry in range(players):
        seat, blind = next_of(betting.dealt, seat), structure.blinds[entry]
        betting.seats[seat].total = take(betting, seat, structure.antes[entry])
        betting.dead_money += take(betting, seat, structure.dead_antes[entry])
        add_to_bet(betting, seat, max(blind, -blind))
        unposted += max(blind, -blind) - betting.seats[seat].bet
        betting.dead_money += take(betting, seat, structure.late_antes[entry])
        if structure.late_antes[entry]:
            betting.dead_money_seat = seat
        betting.price = max(betting.price, blind, -blind)  # a short blind does not lower it
        if blind >= largest:
            largest, last = blind, seat
    betting.full_price, betting.full_bets = betting.price, betting.price > 0
    if betting.sizes.limit == POT_LIMIT:
        betting.unposted = unposted
    if betting.sizes.limit != FIXED_LIMIT and not betting.sizes.is_recorded:
        betting.full_raise = max(betting.full_raise, largest)  # a straddle is a new big blind
    return last


cdef inline int cards_on(int street) noexcept nogil:
    return street + 2 if street else 0


cdef inline const uint8_t* hole_in(
    const uint8_t* cards, const Betting* betting, int seat, int hole_size
) noexcept nogil:
    """A hand's cards are the whole board, and then the hole of each seat that is dealt in."""
    return cards + BOARD_SIZE + hole_size * count_bits(betting.dealt & ((1 << seat) - 1))


cdef inline void find_payouts(
    const Betting* betting, Rules rules, const uint8_t* cards, int64_t* paid
) noexcept nogil:
    """For a hand that is over."""
    cdef Contest contest
    cdef Standings standings
    cdef int64_t totals[MAX_SEATS]
    cdef int seat, seats = max(2, betting.seat_count)
    if not is_several(betting.live):
        memset(paid, 0, seats * sizeof(int64_t))
        paid[lowest_bit(betting.live)] = betting.pot
        return
    contest.shown = betting.live
    contest.spot.rules, contest.spot.seats, contest.spot.board_size = rules, 0, BOARD_SIZE
    memcpy(contest.spot.board, cards, BOARD_SIZE)
    for seat in range(seats):
        totals[seat] = betting.seats[seat].total
        if betting.live >> seat & 1:
            memcpy(
                contest.spot.holes[contest.spot.seats],
                hole_in(cards, betting, seat, rules.hole_size),
                rules.hole_size,
            )
            contest.spot.seats += 1
    build_pots(&contest.pots, seats, betting.live, totals, betting.dead_money)
    rank_hands(&contest, seats, &standings)
    pay_pots(&contest, &standings, seats, betting.button, paid)
