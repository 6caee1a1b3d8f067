# All that is known of a recorded hand. Amounts are in chips, and seats run from the button's left.
# Those that a record may have split are doubles, which hold any whole number of chips exactly.

cdef enum:
    MOST_RUNS = 8

ctypedef struct Player:
    int64_t stack  # as recorded, whatever the cap
    Cards hole  # those that are known

    # What the record says
    double stated  # to have come from the pots, after fees
    double finishing_stack  # or NaN
    int64_t returned  # uncalled
    int64_t side_bet  # won or lost outside the pots
    int64_t cash_out

    # What the rules give
    int64_t overpaid  # chips that it did not owe, and that nobody could match
    int64_t refund
    int64_t cost  # what it put in and did not get back uncalled
    int64_t due  # from the pots, before fees
    int splits  # how often it shared a pot, and so may have met an odd chip

    # What follows from the two
    int64_t uncalled  # the refund, where the record says nothing of it
    double collected  # from the pots, after fees
    double side_payment  # the part of `won` that came from no pot
    double won, allin_won

ctypedef struct Payments:  # what the record says, beside each player's part
    bint has_winnings, has_finishing_stacks, has_returns, has_side_bets
    bint collects_refunds  # whether chips that no line returns are usually in the winnings
    bint may_omit_fees
    bint pot_is_net  # of the fees
    bint are_cut_off
    int cashed_out  # the seats
    int64_t fees, pot  # or UNSTATED
    int64_t rounding  # the most that the site may be out by
    int split_places  # the decimals of the finest part of a chip

ctypedef struct Hand:
    int seats, hole_size
    int places  # a chip is 10 ** -places of the file's unit
    int64_t big_blind
    int64_t cap  # on what a seat puts in, or 0
    Structure structure
    Payments payments

    Betting betting
    uint64_t seen, missing  # cards
    int runs
    Cards boards[MOST_RUNS]
    int holes_told, hidden, mucked  # seats
    int last_to_muck
    int last_betting  # the street
    int last_bettors  # the seats that acted on it

    int64_t pot  # with house money, and without a refund
    bint is_awarded, has_side_pots  # whether the players have their `due`
    bint is_settled  # whether they have `won`
    double rake  # or NaN
    Player players[MAX_SEATS]


class BrokenRule(Exception):
    """Its arguments are a code, a seat, a line, and a number if the code needs one."""


cdef int broken(str code, const Event* step, int64_t number=0) except -1:
    raise BrokenRule(code, step.seat, step.line, number)


cdef inline int64_t stack_in_play(const Hand* hand, int seat) noexcept:
    return min(hand.players[seat].stack, hand.cap) if hand.cap else hand.players[seat].stack


cdef inline bint is_stack_known(const Hand* hand, int seat) noexcept:
    return hand.players[seat].stack != most_chips


cdef inline int whole_holes(const Hand* hand) noexcept:
    """The seats whose cards are all known."""
    cdef int seats = 0, seat
    for seat in range(hand.seats):
        seats |= (hand.players[seat].hole.size == hand.hole_size) << seat
    return seats


cdef inline int contenders(const Hand* hand) noexcept:
    """The live seats that did not muck. The last to muck has nobody left to lose to."""
    cdef int live = hand.betting.live
    return live & ~hand.mucked or live & 1 << hand.last_to_muck or live


cdef inline bint is_complete(const Hand* hand) noexcept:
    cdef bint is_conceded = hand.betting.actor == NOBODY and not is_several(contenders(hand))
    return is_over(&hand.betting) or is_conceded


cdef inline int at_showdown(const Hand* hand) noexcept:
    """The seats."""
    return hand.betting.live if is_several(hand.betting.live) and is_complete(hand) else 0
