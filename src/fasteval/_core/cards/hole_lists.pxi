# Lists of holes, as sets of cards with 16 bits to a suit, and their weights.
#
# A hole is a tail, its lowest one or two cards, and a head. The tails are listed once, in order,
# so those that fit under any head are the first so many.

cdef enum:
    HOLES_PER_CHECKPOINT = 1 << 17

ctypedef struct Part:
    uint64_t cards
    Py_ssize_t index  # what it adds to the index of a hole

# Heads and tails are choices among the live cards: bit i is live[i].
ctypedef struct Walk:
    const double* values
    const uint8_t* codes
    uint8_t live[CARDS]
    int live_count, tail_size
    Part tails[COMBOS]
    uint64_t head  # without the lowest places, which only a tail can have


cdef inline uint64_t next_choice(uint64_t choice) noexcept nogil:
    """The next number with as many bits, by Gosper's hack."""
    cdef uint64_t carried = choice + (choice & (~choice + 1))
    return carried | (choice ^ carried) >> 2 >> lowest_bit(choice)


cdef inline Part part_of(const Walk* walk, uint64_t choice, int cards_below) noexcept nogil:
    cdef Part part = Part(0, 0)
    cdef int card
    while choice:
        card = walk.live[lowest_bit(choice)]
        cards_below += 1
        part.cards |= CARD_BITS[card]
        part.index += CHOOSE[card][cards_below]
        choice &= choice - 1
    return part


cdef void start_walk(Walk* walk, int hole_size, uint64_t gone) noexcept nogil:
    cdef int card, i
    walk.live_count, walk.tail_size = 0, min(hole_size // 2, 2)
    for card in range(CARDS):
        walk.live[walk.live_count] = card
        walk.live_count += not gone & CARD_BITS[card]
    cdef uint64_t tail = (1ULL << walk.tail_size) - 1
    for i in range(CHOOSE[walk.live_count][walk.tail_size]):
        walk.tails[i] = part_of(walk, tail, 0)
        tail = next_choice(tail)
    walk.head = (1ULL << hole_size - walk.tail_size) - 1


cdef inline bint has_heads(const Walk* walk) noexcept nogil:
    return not walk.head << walk.tail_size >> walk.live_count


cdef Py_ssize_t walk_on(
    Walk* walk, uint64_t* cards, double* weights, Py_ssize_t size, Py_ssize_t most
) noexcept nogil:
    """Lengthen a list until a checkpoint is due or it passes `most`, by at most a head's tails."""
    cdef const double* values = walk.values
    cdef const uint8_t* codes = walk.codes
    cdef Py_ssize_t walked = 0, tails, i
    cdef Part head
    cdef double weight
    cdef uint8_t code
    while has_heads(walk) and size <= most and walked < HOLES_PER_CHECKPOINT:
        head = part_of(walk, walk.head << walk.tail_size, walk.tail_size)
        tails = CHOOSE[lowest_bit(walk.head) + walk.tail_size][walk.tail_size]
        # A hole without weight is written too, and then overwritten, which saves a branch.
        if codes:
            for i in range(tails):
                code = codes[head.index + walk.tails[i].index]
                cards[size], weights[size] = head.cards | walk.tails[i].cards, values[code]
                size += code > 0
        else:
            for i in range(tails):
                weight = values[head.index + walk.tails[i].index]
                cards[size], weights[size] = head.cards | walk.tails[i].cards, weight
                size += weight > 0
        walked += tails
        walk.head = next_choice(walk.head)
    return size


cdef cnp.ndarray empty(cnp.npy_intp length, int kind):
    return cnp.PyArray_EMPTY(1, &length, kind, False)


def list_holes(cnp.ndarray values, cnp.ndarray codes, int hole_size, without, Py_ssize_t most):
    """Yield the cards and weights of the holes that have weight and none of those cards.

    Each list but the last has just over `most` holes. The last may be empty.
    """
    cdef Walk walk
    cdef cnp.ndarray cards, weights
    cdef Py_ssize_t size, room
    cdef uint64_t* cards_at
    cdef double* weights_at
    hole_size = max(2, min(hole_size, MAX_HOLE_SIZE))
    cdef Py_ssize_t holes = CHOOSE[CARDS][hole_size]
    walk.values = <double*>data(values, cnp.NPY_DOUBLE, holes if codes is None else len(values))
    walk.codes = NULL if codes is None else <uint8_t*>data(codes, cnp.NPY_UINT8, holes)
    start_walk(&walk, hole_size, bits_of(without))
    most = min(most, CHOOSE[walk.live_count][hole_size])
    room = most + CHOOSE[walk.live_count][walk.tail_size]
    while True:
        cards, weights, size = empty(room, cnp.NPY_UINT64), empty(room, cnp.NPY_DOUBLE), 0
        cards_at, weights_at = <uint64_t*>cards.data, <double*>weights.data
        while has_heads(&walk) and size <= most:
            checkpoint()
            size = walk_on(&walk, cards_at, weights_at, size, most)
        yield cards[:size], weights[:size]
        if not has_heads(&walk):
            return


def holes_without(holes, without):
    """The cards of the holes that have none of those, their weights over the heaviest, and that."""
    cdef HoleList source = hole_list(holes)
    cdef uint64_t gone = bits_of(without)
    cdef Py_ssize_t size = 0, length = source.size, piece, i
    cdef cnp.ndarray cards = empty(length, cnp.NPY_UINT64), weights = empty(length, cnp.NPY_DOUBLE)
    cdef uint64_t* cards_at = <uint64_t*>cards.data
    cdef double* weights_at = <double*>weights.data
    cdef double heaviest = 0, weight
    cdef bint is_kept
    for piece in range(0, length, HOLES_PER_CHECKPOINT):
        checkpoint()
        for i in range(piece, min(piece + HOLES_PER_CHECKPOINT, length)):
            is_kept, weight = not source.cards[i] & gone, source.weights[i]
            cards_at[size], weights_at[size] = source.cards[i], weight
            size += is_kept
            if weight * is_kept > heaviest:
                heaviest = weight
    heaviest = heaviest or 1
    if heaviest != 1:
        for piece in range(0, size, HOLES_PER_CHECKPOINT):
            checkpoint()
            for i in range(piece, min(piece + HOLES_PER_CHECKPOINT, size)):
                weights_at[i] /= heaviest
    return cards[:size], weights[:size], heaviest
