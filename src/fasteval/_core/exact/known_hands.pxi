# Exact equity of known hands, row by row. simd/count/boards.h has the method.

ctypedef struct Columns:
    double* equity
    double* win
    double* tie
    double* low  # or NULL


cdef inline void write_seats(
    const Columns* columns, Py_ssize_t first, const Tally* tally, int seats, int shown
) noexcept nogil:
    cdef double runouts = tally.boards
    cdef Py_ssize_t cell
    cdef int player = 0
    for cell in range(first, first + seats):
        if shown >> (cell - first) & 1:
            columns.equity[cell] = tally.shares[0][player] / (runouts * WHOLE_POT)
            columns.win[cell] = tally.wins[player] / runouts
            columns.tie[cell] = tally.ties[player] / runouts
            if columns.low:
                columns.low[cell] = tally.low_shares[player] / (runouts * WHOLE_POT)
            player += 1
        else:
            columns.equity[cell] = columns.win[cell] = columns.tie[cell] = 0


cdef Columns columns_in(list arrays, Py_ssize_t cells) except *:
    cdef Columns columns
    columns.equity = <double*>data(arrays[0], cnp.NPY_DOUBLE, cells)
    columns.win = <double*>data(arrays[1], cnp.NPY_DOUBLE, cells)
    columns.tie = <double*>data(arrays[2], cnp.NPY_DOUBLE, cells)
    columns.low = NULL
    if len(arrays) > 3:
        columns.low = <double*>data(arrays[3], cnp.NPY_DOUBLE, cells)
    return columns


cdef inline bint count_rows(
    const SpotRows* spots, int seats, const Columns* columns, Py_ssize_t* row
) noexcept nogil:
    """Returns whether it stopped at a bad row."""
    cdef Spot spot
    cdef Tally tally
    cdef int shown, effort = 0
    while row[0] < spots.rows and effort < EFFORT_PER_CALL:
        shown = read_spot(spots, seats, row[0], &spot)
        if shown < 0 or spot.seats < 2:
            return True
        spot.pots, spot.contenders[0] = 1, spot.seats
        effort += count_spot(&spot, &tally)
        write_seats(columns, row[0] * seats, &tally, seats, shown)
        row[0] += 1
    return False


cdef unrolled_void count_table(
    const SpotRows* spots, const Columns* columns, Py_ssize_t* row, bint* bad
) noexcept nogil:
    if spots.seats == 2:
        bad[0] = count_rows(spots, 2, columns, row)
    else:
        bad[0] = count_rows(spots, spots.seats, columns, row)


def equity_rows(cards, list results, Py_ssize_t row):
    """Work from `row` for a few milliseconds. Returns the row reached, and whether it is bad.

    `results` are the equity, win and tie; and for hi/lo the low, which starts as zeros.
    """
    cdef SpotRows spots = spot_rows(cards)
    cdef Columns columns = columns_in(results, spots.rows * spots.seats)
    cdef bint bad
    with nogil:
        count_table(&spots, &columns, &row, &bad)
    return row, bad


def count_heads_up(list holes, variant):
    """The first hole's wins and ties preflop, without the table: this is what fills it."""
    cdef Spot spot = checked_spot(holes, (), (), variant)
    cdef Tally tally
    spot.pots, spot.contenders[0] = 1, spot.seats
    kernels().count_boards(&spot, &tally)
    return tally.wins[0], tally.ties[0]
