"""The pot rules, and the showdowns and all-in EV that rest on them. Sets of seats are bits."""

cimport numpy as cnp
from libc.stdint cimport INT64_MIN, int8_t, int16_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from fasteval._core.evaluator cimport score_holes
from fasteval._core.native cimport MAX_SEATS, WHOLE_POT, Spot, Tally, count_bits, data, lowest_bit
from fasteval._core.spots cimport EFFORT_PER_CALL, SpotRows, count_spot, read_spot, spot_rows

cnp.import_array()

cdef extern from *:
    """
    // Every inline function below is compiled afresh for each number of seats, and so unrolled.
    #if defined(__GNUC__)
    #define UNROLLED_VOID __attribute__((flatten)) void
    #else
    #define UNROLLED_VOID void
    #endif
    """
    ctypedef void unrolled_void "UNROLLED_VOID"
    const int64_t most_chips "1000000000000000"

MAX_CHIPS = most_chips
NO_CHIPS = INT64_MIN  # NaN or None: allowed only at a seat without cards

cdef enum Fault:  # why a row cannot be settled; the names in FAULTS, in order
    NO_FAULT, BAD_VALUE, NOBODY_LEFT, SHORT_BOARD, NOTHING_SHOWN, UNSEEN_CONTENDER

FAULTS = ("", "bad value", "nobody left", "short board", "nothing shown", "unseen contender")

ctypedef struct StakeRows:
    const int64_t* contributions
    const uint8_t* folded  # or NULL
    const int64_t* dead_money
    bint has_gaps  # whether NO_CHIPS is a mark, rather than a number that the caller gave

ctypedef struct Table:
    Spot spot  # the shown holes, in order of seat
    int seats, shown, live
    int by_bet[MAX_SEATS]  # seats from the smallest contribution to the largest
    int64_t refund  # the largest contribution's uncalled part
    # The pot that by_bet[i] closes, or 0. Its contenders are the live seats from i on.
    int64_t amounts[MAX_SEATS]

ctypedef struct Outcome:
    int scores[MAX_SEATS]
    int places[MAX_SEATS]
    int winners[MAX_SEATS]  # the best of the live seats from by_bet[i] on

ctypedef struct Shares:
    Tally tally
    int seat_of[MAX_SEATS]  # by player of the tally
    int contenders[MAX_SEATS]  # by pot: how many of the first players
    int counted_as[MAX_SEATS]  # by pot: its number in the tally


cdef inline void build_pots(
    Table* table, int seats, const int64_t* bets, int64_t dead_money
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
    table.refund = (keys[seats - 1] >> 4) - most_called
    for i in range(seats):
        table.by_bet[i] = seat = keys[i] & 15
        level = keys[i] >> 4 if i < seats - 1 else most_called
        gathered += (level - last_level) * (seats - i)
        closes = -(table.live >> seat & 1)
        table.amounts[i], gathered, last_level = gathered & closes, gathered & ~closes, level
    if gathered:  # folded chips above the last level
        for i in range(seats):
            last_pot = i if table.amounts[i] else last_pot
        table.amounts[last_pot] += gathered


cdef inline Fault read_table(
    const SpotRows* spots, const StakeRows* stakes, int seats, Py_ssize_t row, Table* table
) noexcept nogil:
    cdef int64_t bets[MAX_SEATS]
    cdef int64_t dead_money = stakes.dead_money[row]
    cdef int seat
    table.seats, table.shown = seats, read_spot(spots, seats, row, &table.spot)
    if table.shown < 0 or <uint64_t>dead_money > <uint64_t>most_chips:
        return BAD_VALUE
    for seat in range(seats):
        bets[seat] = stakes.contributions[row * seats + seat]
        if <uint64_t>bets[seat] > <uint64_t>most_chips:
            if bets[seat] != INT64_MIN or not stakes.has_gaps or table.shown >> seat & 1:
                return BAD_VALUE
            bets[seat] = 0
    table.live = table.shown
    if table.shown != (1 << seats) - 1:
        for seat in range(seats):
            table.live |= (bets[seat] > 0) << seat
    if stakes.folded:
        for seat in range(seats):
            table.live &= ~((stakes.folded[row * seats + seat] != 0) << seat)
    if not table.live:
        return NOBODY_LEFT
    build_pots(table, seats, bets, dead_money)
    return NO_FAULT


cdef inline bint is_several(int seats) noexcept nogil:
    return seats & (seats - 1)


cdef inline Fault rank_hands(const Table* table, int seats, Outcome* outcome) noexcept nogil:
    cdef int16_t shown_scores[MAX_SEATS]
    cdef int standing[MAX_SEATS]  # the score, but an unseen hand beats a folded one
    cdef int seat, i = 0, score, ahead, best = -1, winners = 0, ranked = table.shown & table.live
    if is_several(table.live) and table.spot.board_size < 5:
        return SHORT_BOARD
    if is_several(table.live) and not ranked:
        return NOTHING_SHOWN
    if table.spot.board_size >= 3:
        score_holes(&table.spot, shown_scores)
    else:
        ranked = 0
    for seat in range(seats):
        if ranked == (1 << seats) - 1:
            outcome.scores[seat] = standing[seat] = shown_scores[seat]
            continue
        outcome.scores[seat] = shown_scores[i] if ranked >> seat & 1 else 0
        standing[seat] = outcome.scores[seat] if table.live >> seat & 1 else -1
        i += table.shown >> seat & 1
    for seat in range(seats):
        ahead = 0
        for i in range(seats):
            ahead += <uint32_t>(outcome.scores[seat] - outcome.scores[i]) >> 31
        outcome.places[seat] = ahead + 1 if outcome.scores[seat] else 0
    if not is_several(table.live):
        outcome.places[lowest_bit(table.live)] = 1

    for i in range(seats - 1, -1, -1):
        seat = table.by_bet[i]
        score = standing[seat]
        winners = (winners & -(score <= best)) | (score >= best) << seat
        best = max(best, score)
        outcome.winners[i] = winners
    if table.live & ~table.shown:
        for i in range(seats):
            if table.amounts[i] and is_several(outcome.winners[i] & ~table.shown):
                return NOTHING_SHOWN
    return NO_FAULT


cdef inline void pay(int64_t amount, int winners, int button, int64_t* paid) noexcept nogil:
    """Split one pot. Odd chips go one each, clockwise from the button's left."""
    if not is_several(winners):
        paid[lowest_bit(winners)] += amount
        return
    cdef int up_to_button = winners & ((2 << button) - 1)
    cdef int clockwise = (winners ^ up_to_button) | up_to_button << 16
    cdef int count = count_bits(winners)
    cdef int64_t share = amount // count, odd = amount % count
    while clockwise:
        paid[lowest_bit(clockwise) % 16] += share + (odd > 0)
        clockwise, odd = clockwise & (clockwise - 1), odd - 1


cdef inline Fault share_pots(
    const Table* table, int seats, Shares* shares, int* effort
) noexcept nogil:
    """Count the boards once for all pots. From the largest bet down, each pot adds contenders."""
    cdef Spot spot
    cdef int hole_of[MAX_SEATS]
    cdef int i, seat, player, players = 0, pots = 0, holes = 0
    for seat in range(seats):
        hole_of[seat] = holes
        holes += table.shown >> seat & 1
    for i in range(seats - 1, -1, -1):
        shares.seat_of[players] = table.by_bet[i]
        players += table.live >> table.by_bet[i] & 1
        shares.contenders[i], shares.counted_as[i] = players, pots
        if players > 1 and table.amounts[i]:
            spot.contenders[pots] = spot.seats = players
            pots += 1
    if pots:
        for player in range(spot.seats):
            seat = shares.seat_of[player]
            if not table.shown >> seat & 1:
                return UNSEEN_CONTENDER
            memcpy(spot.holes[player], table.spot.holes[hole_of[seat]], 2)
        spot.pots, spot.gone, spot.board_size = pots, table.spot.gone, table.spot.board_size
        memcpy(spot.board, table.spot.board, 5)
        effort[0] += pots * count_spot(&spot, &shares.tally)
    return NO_FAULT


cdef inline void expect(const Shares* shares, int pot, double amount, double* paid) noexcept nogil:
    """Split `amount` by the contenders' equities in one pot."""
    if shares.contenders[pot] == 1:
        paid[shares.seat_of[0]] += amount
        return
    cdef const uint32_t* won = shares.tally.shares[shares.counted_as[pot]]
    cdef double whole = <double>shares.tally.boards * WHOLE_POT
    cdef int player
    for player in range(shares.contenders[pot]):
        paid[shares.seat_of[player]] += amount * (won[player] / whole)


ctypedef struct Run:  # a call's arrays, how far it has come, and the last row's working
    SpotRows spots
    StakeRows stakes
    const int64_t* buttons
    int16_t* scores
    int8_t* places
    int64_t* payouts
    double* expected
    double* net
    Py_ssize_t row
    Fault fault
    Table table
    Outcome outcome
    Shares shares


cdef inline void settle_rows(Run* run, int seats) noexcept nogil:
    cdef Table* table = &run.table
    cdef Outcome* outcome = &run.outcome
    cdef int64_t* paid
    cdef int64_t button
    cdef Py_ssize_t row
    cdef int seat, pot
    for row in range(run.spots.rows):
        run.row, button, paid = row, run.buttons[row], run.payouts + row * seats
        run.fault = read_table(&run.spots, &run.stakes, seats, row, table)
        run.fault = run.fault or (BAD_VALUE if not 0 <= button < seats else NO_FAULT)
        run.fault = run.fault or rank_hands(table, seats, outcome)
        if run.fault:
            return
        for seat in range(seats):
            run.scores[row * seats + seat], paid[seat] = outcome.scores[seat], 0
        for seat in range(seats):
            run.places[row * seats + seat] = outcome.places[seat]
        paid[table.by_bet[seats - 1]] = table.refund
        for pot in range(seats):
            pay(table.amounts[pot], outcome.winners[pot], button, paid)


cdef inline void value_rows(Run* run, int seats) noexcept nogil:
    cdef Table* table = &run.table
    cdef double* paid
    cdef Py_ssize_t cell
    cdef int seat, pot, effort = 0
    while run.row < run.spots.rows and effort < EFFORT_PER_CALL:
        run.fault = read_table(&run.spots, &run.stakes, seats, run.row, table)
        run.fault = run.fault or share_pots(table, seats, &run.shares, &effort)
        if run.fault:
            return
        cell = run.row * seats
        paid = run.expected + cell
        for seat in range(seats):
            paid[seat] = table.refund & -(seat == table.by_bet[seats - 1])
        for pot in range(seats):
            if table.amounts[pot]:
                expect(&run.shares, pot, table.amounts[pot], paid)
        for seat in range(seats):
            run.net[cell + seat] = paid[seat] - max(run.stakes.contributions[cell + seat], 0)
        run.row += 1


cdef unrolled_void settle(Run* run) noexcept nogil:
    if run.spots.seats == 2:
        settle_rows(run, 2)
    elif run.spots.seats == 6:
        settle_rows(run, 6)
    else:
        settle_rows(run, max(run.spots.seats, 3))


cdef unrolled_void value(Run* run) noexcept nogil:
    if run.spots.seats == 2:
        value_rows(run, 2)
    else:
        value_rows(run, max(run.spots.seats, 3))


cdef Py_ssize_t start_run(Run* run, tuple cards, object stakes, Py_ssize_t row) except -1:
    """Returns the number of cells in an array of rows by seats."""
    run.spots = spot_rows(cards[0], cards[1], cards[2])
    cdef Py_ssize_t cells = run.spots.rows * run.spots.seats
    run.stakes.contributions = <int64_t*>data(stakes[0], cnp.NPY_INT64, cells)
    run.stakes.folded = NULL
    if stakes[1] is not None:
        run.stakes.folded = <uint8_t*>data(stakes[1], cnp.NPY_BOOL, cells)
    run.stakes.dead_money = <int64_t*>data(stakes[2], cnp.NPY_INT64, run.spots.rows)
    run.stakes.has_gaps = stakes[3]
    run.row, run.fault = row, NO_FAULT
    return cells


cdef tuple seats_in(int bits):
    return tuple([seat for seat in range(MAX_SEATS) if bits >> seat & 1])


def showdown_rows(tuple cards, object stakes, cnp.ndarray buttons, tuple results, list pots=None):
    """Fill (scores, places, payouts). Returns the last row read, and its fault if it has one.

    `pots` receives (amount, contenders, winners, shares) for each pot of the last row.
    """
    cdef Run run
    cdef Py_ssize_t cells = start_run(&run, cards, stakes, 0)
    cdef int64_t shares[MAX_SEATS]
    cdef int pot, winners, seats = run.spots.seats
    run.buttons = <int64_t*>data(buttons, cnp.NPY_INT64, run.spots.rows)
    run.scores = <int16_t*>data(results[0], cnp.NPY_INT16, cells)
    run.places = <int8_t*>data(results[1], cnp.NPY_INT8, cells)
    run.payouts = <int64_t*>data(results[2], cnp.NPY_INT64, cells)
    with nogil:
        settle(&run)
    if pots is not None and not run.fault:
        for pot in pots_of(&run.table):
            winners = run.outcome.winners[pot]
            memset(shares, 0, sizeof(shares))
            pay(run.table.amounts[pot], winners, run.buttons[run.row], shares)
            paid = tuple([share for share in shares[:seats]])
            pots.append((*pot_heading(&run.table, pot), seats_in(winners), paid))
    return run.row, FAULTS[run.fault]


def allin_rows(tuple cards, object stakes, tuple results, Py_ssize_t row, list pots=None):
    """Fill (payouts, net) from `row` for a few milliseconds. Returns the row reached and its fault.

    `pots` receives (amount, contenders, equities) for each pot of the last row.
    """
    cdef Run run
    cdef Py_ssize_t cells = start_run(&run, cards, stakes, row)
    cdef double equities[MAX_SEATS]
    cdef int pot
    run.expected = <double*>data(results[0], cnp.NPY_DOUBLE, cells)
    run.net = <double*>data(results[1], cnp.NPY_DOUBLE, cells)
    with nogil:
        value(&run)
    if pots is not None and not run.fault:
        for pot in pots_of(&run.table):
            memset(equities, 0, sizeof(equities))
            expect(&run.shares, pot, 1, equities)
            shares = tuple([equity for equity in equities[:run.spots.seats]])
            pots.append((*pot_heading(&run.table, pot), shares))
    return run.row, FAULTS[run.fault]


cdef list pots_of(const Table* table):
    """Where the pots are in `amounts`, the main pot first."""
    return [i for i in range(table.seats) if table.amounts[i]]


cdef tuple pot_heading(const Table* table, int pot):
    """A pot's amount and contenders."""
    cdef int i, seats = 0
    for i in range(pot, table.seats):
        seats |= 1 << table.by_bet[i]
    return table.amounts[pot], seats_in(seats & table.live)
