# Showdowns, a row at a time.

MAX_CHIPS = most_chips
NO_CHIPS = INT64_MIN  # NaN or None: allowed only at a seat without cards

ctypedef struct Settling:  # a call's arrays, how far it has come, and the last row's working
    ContestRows rows
    const int64_t* buttons
    int16_t* scores
    int16_t* low_scores  # NULL where the high takes all
    int8_t* places
    int64_t* payouts
    Py_ssize_t row
    Fault fault
    Contest contest
    Standings standings


cdef inline void settle_rows(Settling* call, int seats) noexcept nogil:
    cdef Contest* contest = &call.contest
    cdef Standings* standings = &call.standings
    cdef int64_t button
    cdef Py_ssize_t row
    cdef int seat
    for row in range(call.rows.spots.rows):
        call.row = row
        button = call.buttons[row]
        call.fault = read_contest(&call.rows, seats, row, contest)
        if not call.fault:
            call.fault = rank_hands(contest, seats, standings) if 0 <= button < seats else BAD_VALUE
        if call.fault:
            return
        if call.low_scores:
            for seat in range(seats):
                call.low_scores[row * seats + seat] = standings.low_scores[seat]
        for seat in range(seats):
            call.scores[row * seats + seat] = standings.scores[seat]
        for seat in range(seats):
            call.places[row * seats + seat] = standings.places[seat]
        pay_pots(contest, standings, seats, button, call.payouts + row * seats)


cdef unrolled_void settle(Settling* call) noexcept nogil:
    cdef int seats = call.rows.spots.seats
    if seats == 2:
        settle_rows(call, 2)
    elif seats == 6:
        settle_rows(call, 6)
    else:
        settle_rows(call, max(seats, 3))


def showdown_rows(
    cards, bets, cnp.ndarray buttons, cnp.ndarray scores, cnp.ndarray places, cnp.ndarray payouts,
    cnp.ndarray low_scores=None, list pots=None
):
    """Fill the last arrays. Returns the last row read, and the code of its fault, if any.

    `pots` receives the fields of a Pot for each pot of the last row.
    """
    cdef Settling call
    call.rows = contest_rows(spot_rows(cards), bets)
    cdef Py_ssize_t cells = call.rows.spots.rows * call.rows.spots.seats
    call.buttons = <int64_t*>data(buttons, cnp.NPY_INT64, call.rows.spots.rows)
    call.scores = <int16_t*>data(scores, cnp.NPY_INT16, cells)
    call.low_scores = NULL
    if call.rows.spots.rules.has_low:
        call.low_scores = <int16_t*>data(low_scores, cnp.NPY_INT16, cells)
    call.places = <int8_t*>data(places, cnp.NPY_INT8, cells)
    call.payouts = <int64_t*>data(payouts, cnp.NPY_INT64, cells)
    call.row, call.fault = 0, NO_FAULT
    with nogil:
        settle(&call)
    if pots is not None and not call.fault:
        for pot in filled_pots(&call.contest.pots, call.rows.spots.seats):
            pots.append(describe_pot(&call, pot))
    return call.row, code_of(call.fault)


cdef tuple describe_pot(const Settling* call, int pot):
    cdef int64_t shares[MAX_SEATS]
    cdef int seats = call.rows.spots.seats, high = call.standings.winners[pot]
    cdef int low = call.standings.low_winners[pot] if call.low_scores else 0
    memset(shares, 0, sizeof(shares))
    pay_pot(&call.contest, &call.standings, pot, call.buttons[call.row], shares)
    return (
        call.contest.pots.amounts[pot],
        contenders_for(&call.contest.pots, seats, pot),
        seats_in(high | low),
        tuple([share for share in shares[:seats]]),
        (seats_in(high), seats_in(low)) if call.low_scores else None,
    )
