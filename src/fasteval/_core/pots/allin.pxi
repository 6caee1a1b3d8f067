# All-in EV: counts the run-outs once, and shares every pot by its contenders' equities.

ctypedef struct Shares:
    Tally tally
    int seat_of[MAX_SEATS]  # by player of the tally
    int contenders[MAX_SEATS]  # by pot: how many of the first players
    int counted_as[MAX_SEATS]  # by pot: its number in the tally

ctypedef struct Valuing:  # a call's arrays, how far it has come, and the last row's working
    ContestRows rows
    double* payouts
    double* net
    Py_ssize_t row
    Fault fault
    Contest contest
    Shares shares


cdef inline Fault line_up(
    const Contest* contest, int seats, Shares* shares, Spot* spot
) noexcept nogil:
    """The spot to count: from the largest bet down, each pot adds players to those of the last."""
    cdef const Pots* pots = &contest.pots
    cdef int hole_of[MAX_SEATS]
    cdef int pot, seat, player, players = 0, contested = 0, holes = 0
    for seat in range(seats):
        hole_of[seat] = holes
        holes += contest.shown >> seat & 1
    for pot in range(seats - 1, -1, -1):
        shares.seat_of[players] = pots.by_bet[pot]
        players += pots.live >> pots.by_bet[pot] & 1
        shares.contenders[pot] = players
        shares.counted_as[pot] = contested
        if players > 1 and pots.amounts[pot]:
            spot.contenders[contested] = spot.seats = players
            contested += 1
    if not contested:
        spot.seats = spot.pots = 0
        return NO_FAULT

    for player in range(spot.seats):
        seat = shares.seat_of[player]
        if not contest.shown >> seat & 1:
            return UNSEEN_CONTENDER
        memcpy(spot.holes[player], contest.spot.holes[hole_of[seat]], sizeof(spot.holes[0]))
    memcpy(spot.board, contest.spot.board, sizeof(spot.board))
    spot.board_size = contest.spot.board_size
    spot.rules, spot.gone = contest.spot.rules, contest.spot.gone
    spot.pots = contested
    return NO_FAULT


cdef inline void expect(const Shares* shares, int pot, double amount, double* paid) noexcept nogil:
    """Split `amount` by the contenders' equities in one pot."""
    if shares.contenders[pot] == 1:
        paid[shares.seat_of[0]] += amount
        return
    cdef const double* won = shares.tally.shares[shares.counted_as[pot]]
    cdef double whole = <double>shares.tally.boards * WHOLE_POT
    cdef int player
    for player in range(shares.contenders[pot]):
        paid[shares.seat_of[player]] += amount * (won[player] / whole)


cdef inline void expect_payouts(
    const Pots* pots, const Shares* shares, int seats, double* paid
) noexcept nogil:
    cdef int seat, pot
    for seat in range(seats):  # by a mask, which needs no branch
        paid[seat] = pots.refund & -(seat == pots.by_bet[seats - 1])
    for pot in range(seats):
        if pots.amounts[pot]:
            expect(shares, pot, pots.amounts[pot], paid)


cdef Fault value_contest(const Contest* contest, int seats, double* paid) noexcept nogil:
    """Fills in each seat's expected payout, with its refund."""
    cdef Spot spot
    cdef Shares shares
    cdef Fault fault = line_up(contest, seats, &shares, &spot)
    if not fault:
        if spot.pots:
            count_spot(&spot, &shares.tally)
        expect_payouts(&contest.pots, &shares, seats, paid)
    return fault


cdef inline void value_rows(Valuing* call, int seats) noexcept nogil:
    cdef Spot spot
    cdef double* paid
    cdef Py_ssize_t cell
    cdef int seat, effort = 0
    while call.row < call.rows.spots.rows and effort < EFFORT_PER_CALL:
        call.fault = read_contest(&call.rows, seats, call.row, &call.contest)
        call.fault = call.fault or line_up(&call.contest, seats, &call.shares, &spot)
        if call.fault:
            return
        if spot.pots:
            effort += spot.pots * count_spot(&spot, &call.shares.tally)
        cell = call.row * seats
        paid = call.payouts + cell
        expect_payouts(&call.contest.pots, &call.shares, seats, paid)
        for seat in range(seats):
            call.net[cell + seat] = paid[seat] - max(call.rows.contributions[cell + seat], 0)
        call.row += 1


cdef unrolled_void value(Valuing* call) noexcept nogil:
    cdef int seats = call.rows.spots.seats
    if seats == 2:
        value_rows(call, 2)
    else:
        value_rows(call, max(seats, 3))


def allin_rows(cards, bets, cnp.ndarray payouts, cnp.ndarray net, Py_ssize_t row):
    """Work from `row` for a few milliseconds. Returns the row reached, and its fault's code."""
    cdef Valuing call
    call.rows = contest_rows(spot_rows(cards), bets)
    cdef Py_ssize_t cells = call.rows.spots.rows * call.rows.spots.seats
    call.payouts = <double*>data(payouts, cnp.NPY_DOUBLE, cells)
    call.net = <double*>data(net, cnp.NPY_DOUBLE, cells)
    call.row, call.fault = row, NO_FAULT
    with nogil:
        value(&call)
    return call.row, code_of(call.fault)
