# Deals random hands, a column of a block at a time, in loops that compilers vectorise.

cdef extern from "numpy/random/bitgen.h":
    ctypedef struct bitgen_t:
        void* state
        uint64_t (*next_uint64)(void* state) noexcept nogil

cdef enum:
    BLOCK = 256
    DRAWS = 64  # of 64 bits, to fill a block with 16-bit words

cdef union RandomBits:
    uint64_t drawn[DRAWS]
    uint16_t words[BLOCK]


cdef void draw_below(bitgen_t* source, uint16_t limit, int8_t* picks) noexcept nogil:
    """A block of uniform numbers below `limit`, by Lemire's multiply-and-reject."""
    cdef RandomBits bits
    cdef uint16_t uneven = 65536 % limit, rejected = 0
    cdef int i
    for i in range(DRAWS):
        bits.drawn[i] = source.next_uint64(source.state)
    for i in range(BLOCK):
        rejected |= <uint16_t>(bits.words[i] * limit) < uneven
    if rejected:
        for i in range(BLOCK):
            while <uint16_t>(bits.words[i] * limit) < uneven:
                bits.words[i] = <uint16_t>source.next_uint64(source.state)
    for i in range(BLOCK):
        picks[i] = <uint16_t>((<uint32_t>bits.words[i] * limit) >> 16)


cdef inline void write_rows(
    int8_t (*picks)[BLOCK], const uint8_t* deck, uint8_t* hands, Py_ssize_t rows, Py_ssize_t width
) noexcept nogil:
    cdef Py_ssize_t row, column
    for row in range(rows):
        for column in range(width):
            hands[row * width + column] = deck[picks[column][row]]


cdef void deal_block(
    bitgen_t* source, int width, const uint8_t* deck, int deck_size, uint8_t* hands, int rows
) noexcept nogil:
    # Each pick counts among the cards that earlier picks left, so it steps over each of them.
    cdef int8_t picks[CARDS][BLOCK]
    cdef int column, later, row
    for column in range(width - 1, -1, -1):
        draw_below(source, deck_size - column, picks[column])
        for later in range(column + 1, width):
            for row in range(BLOCK):
                picks[later][row] += picks[later][row] >= picks[column][row]
    if width == 7:  # on its own, for the compiler to unroll
        write_rows(picks, deck, hands, rows, 7)
    else:
        write_rows(picks, deck, hands, rows, width)


def deal_rows(cnp.ndarray hands, bytes deck, bit_generator):
    """Fill rows, no wider than the deck, with different cards from it."""
    cdef Py_ssize_t rows = hands.shape[0], row = 0
    cdef int width = hands.shape[1], deck_size = len(deck)
    cdef uint8_t* target = <uint8_t*>data(hands, cnp.NPY_UINT8, rows * width)
    cdef const uint8_t* cards = deck
    cdef bitgen_t* source = <bitgen_t*>PyCapsule_GetPointer(bit_generator.capsule, "BitGenerator")
    with bit_generator.lock, nogil:
        while row < rows:
            deal_block(source, width, cards, deck_size, target, min(BLOCK, rows - row))
            row += BLOCK
            target += BLOCK * width


def skip_dead(cnp.ndarray dealt, cnp.ndarray dead, cnp.ndarray hands, variant):
    """Fill each hand with the first cards of its deal that are not dead in its row.

    Returns the first row whose dead cards are bad or leave too few, or -1.
    """
    cdef Py_ssize_t rows = hands.shape[0], width = hands.shape[1], row, i, filled, bad = -1
    cdef Py_ssize_t dealt_width = dealt.shape[1], dead_width = dead.shape[1]
    cdef const uint8_t* source = <uint8_t*>data(dealt, cnp.NPY_UINT8, rows * dealt_width)
    cdef const uint8_t* dead_rows = <uint8_t*>data(dead, cnp.NPY_UINT8, rows * dead_width)
    cdef uint8_t* target = <uint8_t*>data(hands, cnp.NPY_UINT8, rows * width)
    cdef uint64_t missing = rules_of(variant).ranking.missing, gone
    cdef uint8_t cards[CARDS]
    cdef int dead_size
    with nogil:
        for row in range(rows):
            gone, filled = missing, 0
            dead_size = take_cards(dead_rows + row * dead_width, dead_width, cards, CARDS, &gone)
            for i in range(dealt_width):
                cards[filled] = source[row * dealt_width + i]
                filled += CARD_BITS[cards[filled]] & gone == 0
            if dead_size < 0 or filled < width:
                bad = row
                break
            memcpy(target + row * width, cards, width)
    return bad
