# Classes of four-card holes that differ only in suits. A set of cards has 16 bits to a suit.

cdef enum:
    CLASS_SIZE = 4
    SUIT_ORDERS = 24

cdef int SUIT_PERMUTATIONS[SUIT_ORDERS][SUITS]
SUIT_PERMUTATIONS = list(permutations(range(SUITS)))


def hole_of_class(str name):
    """A hole of a class named like (KA)QJ, or 0 if there is no such class."""
    cdef uint64_t hole = 0
    cdef int suit = 0, count = 0, group_start = -1, rank
    cdef Py_UCS4 letter
    for letter in name:
        if letter == "(" and group_start < 0:
            group_start = count
        elif letter == ")" and 0 <= group_start < count:
            suit, group_start = suit + 1, -1
        elif letter in "23456789TJQKA" and count < CLASS_SIZE:
            rank = ASCII[<int>letter]
            hole |= CARD_BITS[SUITS * rank + suit]
            suit, count = suit + (group_start < 0), count + 1
        else:
            return 0
    return hole if group_start < 0 and count_bits(hole) == CLASS_SIZE else 0


def number_classes(cnp.ndarray holes):
    """Given a hole of each class: for every four cards, the place of their class in that list."""
    cdef Py_ssize_t count = len(holes), place
    cdef const uint64_t* given = <uint64_t*>data(holes, cnp.NPY_UINT64, count)
    cdef cnp.ndarray places = np.zeros(CHOOSE[CARDS][CLASS_SIZE], np.uint16)
    cdef uint16_t* places_at = <uint16_t*>places.data
    cdef uint64_t ranks[SUITS]  # of each suit, with bit 4 * rank
    cdef uint64_t cards, rest
    cdef int suit, order
    for place in range(count):
        rest = given[place] & ALL_CARDS
        if count_bits(rest) != CLASS_SIZE:
            raise SystemError("fasteval passed its core a hole of the wrong size")
        memset(ranks, 0, sizeof(ranks))
        while rest:
            ranks[lowest_bit(rest) // 16] |= 1ULL << SUITS * (lowest_bit(rest) % 16)
            rest &= rest - 1
        for order in range(SUIT_ORDERS):
            cards = 0
            for suit in range(SUITS):
                cards |= ranks[suit] << SUIT_PERMUTATIONS[order][suit]
            places_at[hole_index(cards)] = place
    return places
