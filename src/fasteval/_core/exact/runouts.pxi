# Lists full boards for the sweep, so that boards which order the combos alike are neighbours.

# A full board. Python holds these in arrays of the type RUNOUT.
ctypedef struct Runout:
    uint8_t cards[BOARD_SIZE]
    uint8_t copies  # how many boards it stands for


cdef inline Runout* runouts_in(cnp.ndarray runouts) except NULL:
    if cnp.PyArray_ITEMSIZE(runouts) != sizeof(Runout):
        raise SystemError("fasteval passed its core something else for run-outs")
    return <Runout*>data(runouts, cnp.NPY_VOID, runouts.shape[0])

RUNOUT = np.dtype([("cards", np.uint8, BOARD_SIZE), ("copies", np.uint8)])
NO_SYMMETRY = np.arange(SUITS, dtype=np.uint8)[None]

cdef enum:
    MOST_ALIKE = 1024  # boards with the same ranks

ctypedef struct Lister:
    Runout runout  # as far as it is chosen
    uint8_t ranks[BOARD_SIZE]
    uint64_t deck
    const uint8_t* symmetries
    int symmetry_count
    int found  # boards with the present ranks
    Runout alike[MOST_ALIKE]
    int flush_keys[MOST_ALIKE]  # -1 once it is listed
    Runout* target


cdef int stands_for(const Lister* lister, uint64_t cards) noexcept nogil:
    """How many boards the symmetries make of this one, or 0 unless it is the least of them."""
    cdef uint64_t image
    cdef int i, suit, unchanged = 0
    for i in range(lister.symmetry_count):
        image = 0
        for suit in range(SUITS):
            image |= (cards >> 16 * suit & 0xffff) << 16 * lister.symmetries[SUITS * i + suit]
        if image < cards:
            return 0
        unchanged += image == cards
    return lister.symmetry_count // unchanged


cdef void choose_suits(Lister* lister, int size, uint64_t cards, int lowest) noexcept nogil:
    cdef int card
    if size == BOARD_SIZE:
        lister.runout.copies = stands_for(lister, cards)
        if lister.runout.copies:
            lister.alike[lister.found] = lister.runout
            lister.flush_keys[lister.found] = flush_key(cards)
            lister.found += 1
        return
    for card in range(max(4 * lister.ranks[size], lowest), 4 * lister.ranks[size] + SUITS):
        if CARD_BITS[card] & lister.deck:
            lister.runout.cards[size] = card
            choose_suits(lister, size + 1, cards | CARD_BITS[card], card + 1)


cdef void choose_ranks(Lister* lister, int known, int size, uint64_t cards) noexcept nogil:
    cdef int rank, i, j, key
    if size < BOARD_SIZE:
        for rank in range(lister.ranks[size - 1], RANKS):
            lister.ranks[size] = rank
            choose_ranks(lister, known, size + 1, cards)
        return
    lister.found = 0
    choose_suits(lister, known, cards, 0)
    for i in range(lister.found):
        key = lister.flush_keys[i]
        if key < 0:
            continue
        for j in range(i, lister.found):
            if lister.flush_keys[j] == key:
                lister.target[0] = lister.alike[j]
                lister.target += 1
                lister.flush_keys[j] = -1


cdef int fill_runouts(const Spot* spot, Runout* runouts) noexcept nogil:
    """From the flop on, and with no symmetry. Returns their number."""
    cdef Lister lister
    cdef uint8_t[SUITS] unchanged = [0, 1, 2, 3]
    cdef int rank, known = spot.board_size
    memcpy(lister.runout.cards, spot.board, BOARD_SIZE)
    if known == BOARD_SIZE:
        runouts[0] = lister.runout
        return 1
    lister.symmetries, lister.symmetry_count = unchanged, 1
    lister.deck, lister.target = ~spot.gone, runouts
    for rank in range(RANKS):
        lister.ranks[known] = rank
        choose_ranks(&lister, known, known + 1, board_bits(spot))
    return lister.target - runouts


def list_runouts(tuple board, tuple dead, cnp.ndarray symmetries):
    """The full boards that can follow, as an array of RUNOUT.

    `symmetries` holds a group of relabellings of suits that change nothing about the spot.
    """
    cdef Lister lister
    cdef int rank, known = len(board)
    cdef uint64_t cards = bits_of(board)
    if known == BOARD_SIZE:
        return np.array([(board, 1)], RUNOUT)
    lister.symmetry_count = symmetries.shape[0]
    lister.symmetries = <uint8_t*>data(symmetries, cnp.NPY_UINT8, lister.symmetry_count * SUITS)
    lister.deck = ~bits_of(board + dead)
    for i, card in enumerate(board):
        lister.runout.cards[i] = card
    runouts = np.empty(comb(CARDS - known - len(dead), BOARD_SIZE - known), RUNOUT)
    cdef Runout* first = runouts_in(runouts)
    lister.target = first
    for rank in range(RANKS):
        PyErr_CheckSignals()
        checkpoint()
        lister.ranks[known] = rank
        with nogil:
            choose_ranks(&lister, known, known + 1, cards)
    return runouts[:lister.target - first]
