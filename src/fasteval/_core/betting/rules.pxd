# The betting rules, for live hands and recorded ones alike. Nothing here knows of cards.
# Sets of seats are bits. An action is FOLD, CALL, which may be a check, or the total to raise to.

from libc.stdint cimport int64_t

from fasteval._core.native cimport MAX_SEATS, lowest_bit
from fasteval._core.pots.rules cimport is_several

cdef enum:
    FOLD = -1
    CALL = 0
    NOBODY = -1
    TURN = 2
    RIVER = 3
    MOST_FIXED_BETS = 4  # in a round: a bet and three raises

cdef enum Limit:
    NO_LIMIT, POT_LIMIT, FIXED_LIMIT

ctypedef struct Sizes:
    Limit limit
    int64_t min_bet
    int64_t big_bet  # from the turn on, in fixed limit
    int64_t house_money  # which only pot limit needs to know of
    bint is_recorded  # then what any card room allows is allowed

ctypedef struct Seat:
    int64_t stack
    int64_t bet  # in this round
    int64_t total  # in the whole hand, without dead money
    int64_t acted_at  # the price when it last acted in this round, or -1

ctypedef struct Raises:  # both 0 if there can be none
    int64_t least, most

ctypedef struct Turn:  # all that it takes to offer an action, or to check one
    int actor
    int64_t owed
    Raises raises
    int64_t price, pot_after_call

ctypedef struct Betting:
    Sizes sizes
    int seat_count, button, street
    int actor  # NOBODY between rounds
    int64_t owed  # what a call costs the actor, or 0
    Raises raises  # that are open to the actor
    int dealt, live
    int able  # live, and with chips behind
    int waiting  # able, and yet to answer the price
    int full_bets  # in this round
    int dead_money_seat  # the last to pay a late ante
    int64_t pot  # every chip put in, the dead money included
    int64_t dead_money
    int64_t unposted  # what short and dead blinds lack, which pot limit counts before the flop
    int64_t price  # the bet to match
    int64_t full_price  # the same, but for all-ins too short to count as bets
    int64_t full_raise  # the least that a raise adds
    Seat seats[MAX_SEATS]  # last, since a batch keeps only as many as it has


cdef inline int next_of(int seats, int after) noexcept nogil:
    """The first of some seats, clockwise from the left of another."""
    cdef int later = seats & -(2 << after)
    return lowest_bit(later if later else seats)


cdef inline bint is_run_out(const Betting* betting) noexcept nogil:
    """Whether no more betting can follow this round."""
    return not is_several(betting.able)


cdef inline bint is_over(const Betting* betting) noexcept nogil:
    return betting.actor == NOBODY and (betting.street == RIVER or not is_several(betting.live))


cdef inline int64_t to_call(const Betting* betting, int seat) noexcept nogil:
    cdef int64_t price = betting.price
    cdef int other
    if betting.street == 0 and is_run_out(betting):  # only a blind can set a price that nobody paid
        price = 0
        for other in range(betting.seat_count):
            if other != seat:
                price = max(price, betting.seats[other].bet)
    return max(0, min(price - betting.seats[seat].bet, betting.seats[seat].stack))


cdef inline int64_t most_matched(const Betting* betting) noexcept nogil:
    """The largest bet that an opponent of the actor could make."""
    cdef int others = betting.live & ~(1 << betting.actor), seat
    cdef int64_t most = 0, is_other
    for seat in range(betting.seat_count):
        is_other = others >> seat & 1
        most = max(most, (betting.seats[seat].bet + betting.seats[seat].stack) * is_other)
    return most


cdef inline bint is_full_raise(const Betting* betting, int64_t rise) noexcept nogil:
    """In fixed limit, half a bet counts as a whole one."""
    return (2 * rise if betting.sizes.limit == FIXED_LIMIT else rise) >= betting.full_raise


cdef inline int64_t pot_after_call(const Betting* betting) noexcept nogil:
    return betting.pot + betting.unposted + betting.price - betting.seats[betting.actor].bet


cdef inline Raises raises_of_limit(const Betting* betting) noexcept nogil:
    """What the limit allows an actor with chips enough."""
    cdef int64_t least = betting.price + betting.full_raise, most, completed
    if betting.sizes.is_recorded and betting.sizes.limit != FIXED_LIMIT:
        # Some rooms let a raise be as short as the all-ins that opened the round.
        if 0 < betting.price - betting.full_price < betting.full_raise:
            least = 2 * betting.price - betting.full_price
    if betting.sizes.limit == NO_LIMIT:
        return Raises(least, 1LL << 62)
    if betting.sizes.limit == POT_LIMIT:
        most = betting.price + pot_after_call(betting) + betting.sizes.house_money
        if betting.sizes.is_recorded and betting.street == 0:
            most += 2 * betting.sizes.min_bet  # some rooms count both blinds as whole big blinds
        return Raises(least, max(least, most))
    completed = betting.full_price + betting.full_raise
    if betting.sizes.is_recorded:
        return Raises(completed, least)
    return Raises(completed, completed) if betting.full_bets < MOST_FIXED_BETS else Raises(0, 0)


cdef inline Raises legal_raises(const Betting* betting) noexcept nogil:
    cdef const Seat* seat = &betting.seats[betting.actor]
    cdef int64_t all_in = seat.bet + seat.stack
    cdef bint is_open = seat.acted_at < 0 or is_full_raise(betting, betting.price - seat.acted_at)
    if all_in <= betting.price or not is_open:
        return Raises(0, 0)
    cdef int64_t matched = most_matched(betting)
    cdef bint can_be_called = matched > betting.price
    if not (can_be_called or betting.sizes.is_recorded):
        return Raises(0, 0)
    cdef Raises raises = raises_of_limit(betting)
    if betting.sizes.is_recorded and can_be_called:
        raises.least = min(raises.least, matched)
    return Raises(min(raises.least, all_in), min(raises.most, all_in))


cdef inline int64_t part_of(int64_t amount, double factor) noexcept nogil:
    """Rounded down, but so that 2.3 times 100 is 230, though the float is just under 2.3."""
    cdef int64_t part = <int64_t>min(factor * amount + 0.5, 1e18)
    return part - (<double>part / amount > factor)


cdef inline int64_t nearest(Raises raises, int64_t total) noexcept nogil:
    return max(raises.least, min(total, raises.most))


cdef inline Turn turn_of(const Betting* betting) noexcept nogil:
    cdef Turn turn
    turn.actor, turn.owed, turn.price = betting.actor, betting.owed, betting.price
    turn.raises.least, turn.raises.most = betting.raises.least, betting.raises.most
    turn.pot_after_call = 0 if betting.actor == NOBODY else pot_after_call(betting)
    return turn


cdef inline int64_t pot_raise(Turn turn, double fraction) noexcept nogil:
    """The legal total nearest to a call and a raise by that fraction of the pot, or else 0."""
    if turn.actor == NOBODY:
        return 0
    return nearest(turn.raises, turn.price + part_of(turn.pot_after_call, fraction))


cdef inline bint is_legal(Turn turn, int64_t action) noexcept nogil:
    """Without a branch, since a batch's actions cannot be guessed."""
    cdef bint is_raise = (turn.raises.least <= action) & (action <= turn.raises.most)
    return (turn.actor != NOBODY) & (is_raise | (action == FOLD) | (action == CALL))


cdef inline int64_t take(Betting* betting, int seat, int64_t chips) noexcept nogil:
    """Move chips to the pot, and return as many as the seat had."""
    chips = min(chips, betting.seats[seat].stack)
    betting.seats[seat].stack -= chips
    betting.pot += chips
    betting.able &= ~((betting.seats[seat].stack == 0) << seat)
    return chips


cdef inline void add_to_bet(Betting* betting, int seat, int64_t chips) noexcept nogil:
    chips = take(betting, seat, chips)
    betting.seats[seat].bet += chips
    betting.seats[seat].total += chips


cdef inline int next_actor(const Betting* betting, int after) noexcept nogil:
    if is_several(betting.able):
        return next_of(betting.waiting, after) if betting.waiting else NOBODY
    if betting.able and is_several(betting.live) and to_call(betting, lowest_bit(betting.able)):
        return lowest_bit(betting.able)
    return NOBODY


cdef inline void pass_turn(Betting* betting, int after) noexcept nogil:
    betting.actor = next_actor(betting, after)
    if betting.actor == NOBODY:
        betting.owed, betting.raises = 0, Raises(0, 0)
    else:
        betting.owed, betting.raises = to_call(betting, betting.actor), legal_raises(betting)


cdef inline void act(Betting* betting, int64_t action) noexcept nogil:
    """The action must be legal."""
    cdef int seat = betting.actor
    if action > CALL:
        add_to_bet(betting, seat, action - betting.seats[seat].bet)
        raise_price(betting, action)
    else:
        add_to_bet(betting, seat, betting.owed * (action == CALL))
        betting.live &= ~((action == FOLD) << seat)
        betting.able &= betting.live
    betting.seats[seat].acted_at = betting.price
    betting.waiting &= ~(1 << seat)
    pass_turn(betting, seat)


cdef inline void withdraw(Betting* betting, int seat) noexcept nogil:
    """A fold out of turn, as when a player leaves the table."""
    betting.live &= ~(1 << seat)
    betting.able &= betting.live
    betting.waiting &= betting.live
    if betting.actor != NOBODY:
        pass_turn(betting, (betting.actor + MAX_SEATS - 1) % MAX_SEATS)


cdef inline void raise_price(Betting* betting, int64_t total) noexcept nogil:
    if betting.sizes.limit != FIXED_LIMIT:
        betting.full_raise = max(betting.full_raise, total - betting.price)
    elif is_full_raise(betting, total - betting.full_price):
        betting.full_price = total
        betting.full_bets += 1
    betting.price, betting.waiting = total, betting.able


cdef inline void clear_round(Betting* betting, int street) noexcept nogil:
    cdef bint is_big = betting.sizes.limit == FIXED_LIMIT and street >= TURN
    cdef int seat
    betting.street = street
    betting.price = betting.full_price = betting.full_bets = betting.unposted = 0
    betting.full_raise = betting.sizes.big_bet if is_big else betting.sizes.min_bet
    for seat in range(betting.seat_count):
        betting.seats[seat].bet, betting.seats[seat].acted_at = 0, -1


cdef inline void open_round(Betting* betting, int after) noexcept nogil:
    betting.waiting = betting.able
    pass_turn(betting, after)


cdef inline void next_street(Betting* betting) noexcept nogil:
    clear_round(betting, betting.street + 1)
    open_round(betting, betting.button)


cdef inline void move_on(Betting* betting) noexcept nogil:
    """Go through streets until someone must act, or the hand is over."""
    if betting.actor == NOBODY and not is_over(betting) and is_run_out(betting):
        clear_round(betting, RIVER)  # quicker than opening rounds in which nobody acts
    while betting.actor == NOBODY and not is_over(betting):
        next_street(betting)
