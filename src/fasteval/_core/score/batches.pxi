# Scores rows of bytes with the batch kernels.


cdef inline bint lacks_any(const Batch* batch, const uint8_t* cards, size_t size) noexcept nogil:
    """Whether any of the bytes is a card that the deck lacks. Those are its lowest numbers."""
    cdef uint8_t lowest = 255
    cdef size_t i
    for i in range(size if batch.ranking.missing else 0):
        lowest = min(lowest, cards[i])
    return lowest < count_bits(batch.ranking.missing)


def score_rows(variant, cnp.ndarray rows, tuple board, cnp.ndarray scores):
    """Score rows of bytes with a checked board. Returns whether any was no hand, and scored 0."""
    cdef Batch batch
    cdef bint has_invalid
    cdef size_t i
    batch.ranking = rules_of(variant).ranking
    batch.rows, batch.width = rows.shape[0], rows.shape[1]
    batch.board_size = min(len(board), 7)
    batch.cards = <uint8_t*>data(rows, cnp.NPY_UINT8, batch.rows * batch.width)
    for i in range(<size_t>batch.board_size):
        batch.board[i] = board[i]
    cdef int16_t* target = <int16_t*>data(scores, cnp.NPY_INT16, batch.rows)
    with nogil:
        has_invalid = kernels().score_batch(&batch, target) > 0
        if lacks_any(&batch, batch.cards, batch.rows * batch.width):
            has_invalid = True
            for i in range(batch.rows):
                target[i] *= not lacks_any(&batch, batch.cards + i * batch.width, batch.width)
    return has_invalid


def score_holes_on_boards(
    variant, cnp.ndarray holes, cnp.ndarray boards, size_t first_run, size_t run,
    cnp.ndarray scores
):
    """Score `first_run` holes on the first board, and `run` on each of the others.

    Returns how many share a card with their board, and scored 0; or -1 for any other fault.
    """
    cdef size_t rows = holes.shape[0], row = 0, blocked = 0, board = 0
    cdef size_t board_count = boards.shape[0], width = boards.shape[1]
    cdef const uint8_t* cards = <uint8_t*>data(holes, cnp.NPY_UINT8, 2 * rows)
    cdef const uint8_t* board_rows = <uint8_t*>data(boards, cnp.NPY_UINT8, board_count * width)
    cdef int16_t* target = <int16_t*>data(scores, cnp.NPY_INT16, rows)
    cdef uint64_t seen
    cdef Batch batch
    batch.ranking, batch.width = rules_of(variant).ranking, 2
    if lacks_any(&batch, cards, 2 * rows):
        return -1
    with nogil:
        while row < rows and board < board_count:
            seen = batch.ranking.missing
            batch.board_size = take_cards(board_rows + board * width, width, batch.board, 5, &seen)
            batch.cards, batch.rows = cards + 2 * row, min(run if board else first_run, rows - row)
            if batch.board_size < 3 or not are_holes(batch.cards, batch.rows):
                break
            blocked += kernels().score_batch(&batch, target + row)
            row += batch.rows
            board += 1
    return <Py_ssize_t>blocked if row == rows else -1


cdef inline bint are_holes(const uint8_t* cards, size_t rows) noexcept nogil:
    cdef uint8_t first, second, wrong = 0
    cdef size_t row
    for row in range(rows):
        first, second = cards[2 * row], cards[2 * row + 1]
        wrong |= (first == second) | (first >= CARDS) | (second >= CARDS)
    return not wrong


def score_omaha_rows(
    variant, cnp.ndarray holes, cnp.ndarray boards, bint wants_low, cnp.ndarray scores
):
    """Returns whether any row was no hand, and scored -1."""
    cdef OmahaBatch batch
    cdef size_t invalid
    batch.rows, batch.hole_width, batch.board_width = len(holes), holes.shape[1], boards.shape[1]
    batch.hole_size, batch.wants_low = rules_of(variant).hole_size, wants_low
    batch.holes = <uint8_t*>data(holes, cnp.NPY_UINT8, batch.rows * batch.hole_width)
    batch.boards = <uint8_t*>data(boards, cnp.NPY_UINT8, batch.rows * batch.board_width)
    cdef int16_t* target = <int16_t*>data(scores, cnp.NPY_INT16, batch.rows)
    with nogil:
        invalid = kernels().score_omaha(&batch, target)
    return invalid > 0


def first_not_blocked(variant, cnp.ndarray hands, cnp.ndarray boards, cnp.ndarray is_refused):
    """The first refused row with any fault but a card shared with its board, or -1."""
    cdef Rules rules = rules_of(variant)
    cdef Py_ssize_t rows = len(hands), width = hands.shape[1], board_width = boards.shape[1], row
    cdef const uint8_t* hand = <uint8_t*>data(hands, cnp.NPY_UINT8, rows * width)
    cdef const uint8_t* board = <uint8_t*>data(boards, cnp.NPY_UINT8, rows * board_width)
    cdef const uint8_t* refused = <uint8_t*>data(is_refused, cnp.NPY_BOOL, rows)
    cdef uint8_t found[7]
    cdef uint64_t in_hand, on_board
    cdef int held, shown
    for row in range(rows):
        if not refused[row]:
            continue
        in_hand = on_board = rules.ranking.missing
        held = take_cards(hand + row * width, width, found, 7, &in_hand)
        shown = take_cards(board + row * board_width, board_width, found, 7, &on_board)
        if rules.is_omaha:
            if held != rules.hole_size or not 3 <= shown <= BOARD_SIZE:
                return row
        elif held < 0 or shown < 0 or not 5 <= held + shown <= 7:
            return row
    return -1
