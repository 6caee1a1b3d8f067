# How three classes of holes finish before the flop, for push or fold.

BOARDS_IN_A_BLOCK = BLOCK_BOARDS


@cython.final
cdef class OrderCounter:
    """Takes the 1,326 holes in the order of their classes, and where each class ends."""

    cdef BoardBlock block
    cdef Combo combos[COMBOS]

    def __init__(self, cnp.ndarray holes, class_ends):
        cdef const uint8_t* cards = <uint8_t*>data(holes, cnp.NPY_UINT8, 2 * COMBOS)
        cdef int at
        for at in range(COMBOS):
            self.combos[at] = Combo(at, cards[2 * at], cards[2 * at + 1])
            self.block.cards[at] = bits_of_row(cards + 2 * at, 2)
        for at in range(CLASSES):
            self.block.class_ends[at] = class_ends[at]

    def count(self, cnp.ndarray boards, cnp.ndarray visits, cnp.ndarray table):
        """On one block of boards. A visit is two holes, and the row of the table to add to."""
        cdef const uint8_t* board = <uint8_t*>data(boards, cnp.NPY_UINT8, BLOCK_BOARDS * BOARD_SIZE)
        cdef Py_ssize_t count = len(visits), lane, at
        cdef const int64_t* visit = <int64_t*>data(visits, cnp.NPY_INT64, 3 * count)
        cdef float* counts = <float*>data(table, cnp.NPY_FLOAT, len(table) * ORDERS * CLASSES)
        cdef int16_t scores[COMBOS]
        cdef uint64_t gone
        cdef bint is_free
        with nogil:
            for lane in range(BLOCK_BOARDS):
                score_combos(holdem().ranking, board, self.combos, COMBOS, scores)
                gone = bits_of_row(board, BOARD_SIZE)
                for at in range(COMBOS):
                    is_free = self.block.cards[at] & gone == 0
                    self.block.scores[at][lane] = (scores[at] + 1) * is_free
                board += BOARD_SIZE
            for _ in range(count):
                kernels().count_orders(
                    &self.block, visit[0], visit[1], counts + visit[2] * ORDERS * CLASSES
                )
                visit += 3
