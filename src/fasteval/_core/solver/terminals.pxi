# Boards that are prepared once, and then give a solver's terminal values many times.

cdef enum:
    FLOP_SIZE = 3
    TWO_HOLES = 4
    AT_ONCE = 2048  # rows times rivers: a few milliseconds

cdef double PAYOFF_LIMIT = 1e15
LARGEST_PAYOFF = PAYOFF_LIMIT


cdef inline bint has_usable_payoffs(Ending ending) noexcept nogil:
    return (
        fabs(ending.win) <= PAYOFF_LIMIT
        and fabs(ending.tie) <= PAYOFF_LIMIT
        and fabs(ending.lose) <= PAYOFF_LIMIT
    )


cdef inline double weight_limit(Ending ending, size_t number_size) noexcept nogil:
    """Under this, no sum can overflow."""
    cdef double largest_payoff = max(1, fabs(ending.win), fabs(ending.tie), fabs(ending.lose))
    return (1e34 if number_size == sizeof(float) else 1e300) / largest_payoff


cdef bint find_values(
    const Boards* prepared, size_t board, Ending ending, const void* reach, void* values,
    size_t rows, size_t number_size
) noexcept nogil:
    """For rows of floats or doubles. Returns whether the board, payoffs and reach were good."""
    if board >= prepared.count or not has_usable_payoffs(ending):
        return False
    cdef const Board* chosen = &prepared.boards[board]
    cdef Terminal terminal = Terminal(&chosen.fold, 1, 1) if ending.is_fold else chosen.showdown
    cdef double bound = weight_limit(ending, number_size)
    cdef Reach asked = Reach(reach, values, rows, ending.win, ending.tie, ending.lose, bound)
    if number_size == sizeof(float):
        return kernels().find_float_values(&terminal, &asked)
    return kernels().find_double_values(&terminal, &asked)


cdef inline double as_payoff(object number) except? -1:
    """NaN, which no call takes, for all but plain numbers."""
    if type(number) is int:
        return number if -PAYOFF_LIMIT <= number <= PAYOFF_LIMIT else NAN
    return number if isinstance(number, (float, cnp.floating)) else NAN


cdef inline Ending ending_of(tuple payoffs) except *:
    if payoffs is None:
        return Ending(True, 1, 1, 1)
    return Ending(False, as_payoff(payoffs[0]), as_payoff(payoffs[1]), as_payoff(payoffs[2]))


def largest_weight(size_t number_size, tuple payoffs):
    return weight_limit(ending_of(payoffs), number_size)


cdef inline int ways_to_deal(int deck_size, int to_come) noexcept:
    return 1 if to_come == 0 else deck_size if to_come == 1 else deck_size * (deck_size - 1) // 2


cdef River* list_rivers(
    River* river, const Ranking* ranking, uint8_t* board, int size, uint64_t live, int lowest,
    dict built
) except NULL:
    """Complete the board in every way, and return the end of the list."""
    cdef uint64_t left
    cdef int card
    if size == BOARD_SIZE:
        river[0] = River(levels_on(ranking, board, built), live)
        return river + 1
    for card in range(lowest, CARDS):
        if live >> card & 1:
            board[size] = card
            left = live ^ 1ULL << card
            river = list_rivers(river, ranking, board, size + 1, left, card + 1, built)
    return river


cdef inline bint is_plain(object array) noexcept:
    """Whether it is rows of float32 or float64 that a kernel can use where they are."""
    return (
        cnp.PyArray_CheckExact(array)
        and cnp.PyArray_TYPE(array) in (cnp.NPY_FLOAT, cnp.NPY_DOUBLE)
        and cnp.PyArray_ISCARRAY_RO(array)
        and cnp.PyArray_NDIM(array) > 0
        and cnp.PyArray_DIM(array, cnp.PyArray_NDIM(array) - 1) == COMBOS
    )


cdef inline bint can_take_values(cnp.ndarray out, cnp.ndarray reach) noexcept:
    return (
        cnp.PyArray_ISWRITEABLE(out)
        and cnp.PyArray_TYPE(out) == cnp.PyArray_TYPE(reach)
        and cnp.PyArray_SAMESHAPE(out, reach)
        and not overlap(cnp.PyArray_DATA(out), cnp.PyArray_DATA(reach), cnp.PyArray_NBYTES(reach))
    )


cdef class PreparedBoards:
    """The part of `features.Terminals` that other languages share. Payoffs of None mean a fold."""

    def _prepare(self, cnp.ndarray boards, cnp.ndarray dead, variant, bint is_batch):
        """Returns the first bad row, or -1."""
        cdef Py_ssize_t rows = boards.shape[0], width = boards.shape[1], row
        cdef Py_ssize_t dead_width = dead.shape[1]
        cdef const uint8_t* board_rows = <uint8_t*>data(boards, cnp.NPY_UINT8, rows * width)
        cdef const uint8_t* dead_rows = <uint8_t*>data(dead, cnp.NPY_UINT8, rows * dead_width)
        cdef const Ranking* ranking = rules_of(variant).ranking
        cdef uint8_t board[CARDS]
        cdef uint8_t unused[CARDS]
        cdef uint64_t gone, live
        cdef int size, dead_size, left, count, card
        cdef River* rivers
        cdef dict built = {}
        if self.memory is not None:  # which other threads may be reading
            raise TypeError("these boards are already prepared")
        self.memory = [built]
        self.prepared.boards = <Board*>allocate(self.memory, rows * sizeof(Board))
        for row in range(rows):
            PyErr_CheckSignals()
            gone = ranking.missing
            size = take_cards(board_rows + row * width, width, board, BOARD_SIZE, &gone)
            dead_size = take_cards(dead_rows + row * dead_width, dead_width, unused, CARDS, &gone)
            left = ranking.deck_size - size - dead_size
            if size < FLOP_SIZE or dead_size < 0 or left < TWO_HOLES + BOARD_SIZE - size:
                return row
            live = 0
            for card in range(CARDS):
                live |= <uint64_t>(CARD_BITS[card] & gone == 0) << card
            count = ways_to_deal(left, BOARD_SIZE - size)
            rivers = <River*>allocate(self.memory, count * sizeof(River))
            list_rivers(rivers, ranking, board, size, live, 0, built)
            self.prepared.boards[row] = Board(
                Terminal(rivers, count, ways_to_deal(left - TWO_HOLES, BOARD_SIZE - size)),
                River(<Levels*><char*>ALL_TIED, live),
            )
            self._most_rivers = max(self._most_rivers, count)
        self.prepared.count, self.is_batch = rows, is_batch
        return -1

    cdef bint write_rows(
        self, Ending ending, object reach, object out, size_t start, size_t stop
    ) except -1:
        if start == stop:
            return True
        cdef int kind = cnp.PyArray_TYPE(reach)
        cdef size_t size = cnp.PyArray_SIZE(reach), number_size = cnp.PyArray_ITEMSIZE(reach)
        cdef const char* weights = <char*>data(reach, kind, size)
        cdef char* values = <char*>data(out, kind, size)
        cdef size_t per_board = size // COMBOS // self.prepared.count, board, rows, offset
        cdef bint is_good = True
        with nogil:
            while start < stop and is_good:
                board, offset = start // per_board, start * COMBOS * number_size
                rows = min(stop, (board + 1) * per_board) - start
                is_good = find_values(
                    &self.prepared, board, ending, weights + offset, values + offset, rows,
                    number_size,
                )
                start += rows
        return is_good

    def _write_values(self, tuple payoffs, cnp.ndarray reach, cnp.ndarray out, start, stop):
        """For arrays that have been checked. Returns whether the reach was good in these rows."""
        return self.write_rows(ending_of(payoffs), reach, out, start, stop)

    def _values_at_once(self, tuple payoffs, reach, out, workers):
        """The values of a short, faultless call, whose time Python's checks would double."""
        if type(workers) is not int or workers != 1 or not is_plain(reach):
            return None
        cdef Ending ending = ending_of(payoffs)
        cdef size_t rows = cnp.PyArray_SIZE(reach) // COMBOS
        cdef int axes = cnp.PyArray_NDIM(reach)
        if not 0 < rows * (1 if ending.is_fold else self._most_rivers) <= AT_ONCE:
            return None
        if self.is_batch and (axes < 2 or <size_t>cnp.PyArray_DIM(reach, 0) != self.prepared.count):
            return None
        if out is None:
            out = cnp.PyArray_EMPTY(axes, cnp.PyArray_DIMS(reach), cnp.PyArray_TYPE(reach), False)
        elif not (is_plain(out) and can_take_values(out, reach)):
            return None
        return out if self.write_rows(ending, reach, out, 0, rows) else None
