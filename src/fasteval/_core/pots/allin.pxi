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


cdef inline Fault share_pots(
    const Contest* contest, int seats, Shares* shares, int* effort
) noexcept nogil:
    """From the largest bet down, each pot adds contenders to those of the last."""
    cdef const Pots* pots = &contest.pots
    cdef Spot spot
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
    effort[0] += contested * count_spot(&spot, &shares.tally)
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


cdef inline void value_rows(Valuing* call, int seats) noexcept nogil:
    cdef const Pots* pots = &call.contest.pots
    cdef double* paid
    cdef Py_ssize_t cell
    cdef int seat, pot, effort = 0
    while call.row < call.rows.spots.rows and effort < EFFORT_PER_CALL:
        call.fault = read_contest(&call.rows, seats, call.row, &call.contest)
        call.fault = call.fault or share_pots(&call.contest, seats, &call.shares, &effort)
        if call.fault:
            return
        cell = call.row * seats
        paid = call.payouts + cell
        for seat in range(seats):  # by a mask, which needs no branch
            paid[seat] = pots.refund & -(seat == pots.by_bet[seats - 1])
        for pot in range(seats):
            if pots.amounts[pot]:
                expect(&call.shares, pot, pots.amounts[pot], paid)
        for seat in range(seats):
            call.net[cell + seat] = paid[seat] - max(call.rows.contributions[cell + seat], 0)
        call.row += 1


cdef unrolled_void value(Valuing* call) noexcept nogil:
    cdef int seats = call.rows.spots.seats
    if seats == 2:
        value_rows(call, 2)
    else:
        value_rows(call, max(seats, 3))


def allin_rows(cards, bets, cnp.ndarray payouts, cnp.ndarray net, Py_ssize_t row, list pots=None):
    """Work from `row` for a few milliseconds. Returns the row reached, and its fault's code.

    `pots` receives (amount, contenders, equities) for each pot of the last row.
    """
    cdef Valuing call
    call.rows = contest_rows(cards, bets)
    cdef Py_ssize_t cells = call.rows.spots.rows * call.rows.spots.seats
    call.payouts = <double*>data(payouts, cnp.NPY_DOUBLE, cells)
    call.net = <double*>data(net, cnp.NPY_DOUBLE, cells)
    call.row, call.fault = row, NO_FAULT
    with nogil:
        value(&call)
    if pots is not None and not call.fault:
        for pot in filled_pots(&call.contest.pots, call.rows.spots.seats):
            pots.append(describe_equities(&call, pot))
    return call.row, code_of(call.fault)


cdef tuple describe_equities(const Valuing* call, int pot):
    cdef double equities[MAX_SEATS]
    cdef int seats = call.rows.spots.seats
    memset(equities, 0, sizeof(equities))
    expect(&call.shares, pot, 1, equities)
    contenders = contenders_for(&call.contest.pots, seats, pot)
    return call.contest.pots.amounts[pot], contenders, tuple([share for share in equities[:seats]])
