# Canonical forms under the relabelling of suits, for Hold'em.


cdef inline void relabel(
    uint8_t* cards, int count, const int* labels, uint8_t* target, Py_ssize_t width
) noexcept nogil:
    """Write the cards with their new suits, high to low, and pad the row."""
    cdef int i, j, above
    memset(target, NO_CARD, width)
    for i in range(count):
        cards[i] = cards[i] & ~3 | labels[cards[i] & 3]
    for i in range(count):
        above = 0
        for j in range(count):
            above += cards[j] > cards[i]
        target[above] = cards[i]


cdef inline void label_suits(uint64_t on_board, uint64_t seen, int* labels) noexcept nogil:
    """The suit with the highest board cards, and then hole cards, gets the lowest label."""
    cdef uint32_t heights[SUITS]
    cdef int suit, other
    for suit in range(SUITS):
        heights[suit] = (
            (on_board >> 16 * suit & 0x1fff) << 15 | (seen >> 16 * suit & 0x1fff) << 2 | suit
        )
    for suit in range(SUITS):
        labels[suit] = 0
        for other in range(SUITS):
            labels[suit] += heights[other] > heights[suit]


def canonical_rows(
    cnp.ndarray boards, cnp.ndarray holes, cnp.ndarray new_boards, cnp.ndarray new_holes
):
    """Fill the new arrays, shaped like the old. Returns the first bad row, or -1."""
    cdef Py_ssize_t rows = boards.shape[0], width = boards.shape[1], held = holes.shape[1]
    cdef const uint8_t* board_rows = <uint8_t*>data(boards, cnp.NPY_UINT8, rows * width)
    cdef const uint8_t* hole_rows = <uint8_t*>data(holes, cnp.NPY_UINT8, rows * held)
    cdef uint8_t* board_target = <uint8_t*>data(new_boards, cnp.NPY_UINT8, rows * width)
    cdef uint8_t* hole_target = <uint8_t*>data(new_holes, cnp.NPY_UINT8, rows * held)
    cdef uint8_t board[CARDS]
    cdef uint8_t hole[CARDS]
    cdef int labels[SUITS]
    cdef uint64_t on_board, seen
    cdef int board_size, hole_size
    cdef Py_ssize_t row, bad = -1
    with nogil:
        for row in range(rows):
            seen = 0
            board_size = take_cards(board_rows + row * width, width, board, BOARD_SIZE, &seen)
            on_board = seen
            hole_size = take_cards(hole_rows + row * held, held, hole, 2, &seen)
            if board_size < 0 or hole_size not in (0, 2):
                bad = row
                break
            label_suits(on_board, seen, labels)
            relabel(board, board_size, labels, board_target + row * width, width)
            relabel(hole, hole_size, labels, hole_target + row * held, held)
    return bad
