# This module holds the tables and the back ends, and lends them to the others.

cdef extern from "backend.h" nogil:
    ctypedef struct Hand:
        pass

    HandTables hand_tables(const Ranking* ranking)
    Hand empty_hand()
    Hand hand_of(const uint8_t* cards, int count)
    Hand with_card(Hand hand, uint8_t card)
    int hand_score(const Ranking* ranking, Hand hand)
    int checked_score(const Ranking* ranking, Hand hand, const uint8_t* cards, int width)
    uint64_t bits_of_cards(const uint8_t* cards, int count)
    int state_of(uint64_t cards)
    int omaha_high(uint64_t hole, int hole_size, uint64_t board)
    int omaha_low(uint64_t hole, uint64_t board)
    int score_omaha_row(const OmahaBatch* batch, size_t row)
    int usable_backends(const Backend** backends)

cdef extern from "tables.h" nogil:
    const Ranking HIGH, SHORT_DECK, SHORT_DECK_TRIPS
    const int FIRST_STATE[]
    const uint8_t PREFLOP_SEAT[][2]
    const uint16_t PREFLOP_RELABEL[][COMBOS]
    const char HOLDEM_ORDER[]
    const char SHORT_DECK_ORDER[]
    const char OMAHA_ORDER[]
    const char OMAHA_HILO_ORDER[]

cdef const Backend* usable[4]
cdef int usable_count = usable_backends(usable)
cdef const Backend* active = usable[0]


@cython.final
cdef class CoreRules:
    """A variant, as the kernels take it."""

    def __init__(self, str ranking, int hole_size, bint is_omaha, bint has_low):
        cdef const Ranking* rankings[3]
        rankings[:] = [&HIGH, &SHORT_DECK, &SHORT_DECK_TRIPS]
        cdef int number = ["high", "short_deck", "short_deck_trips"].index(ranking)
        cdef bint fits_omaha = 4 <= hole_size <= 6 and ranking == "high"
        if not (fits_omaha if is_omaha else hole_size == 2 and not has_low):
            raise NotImplementedError("no kernel scores this variant")
        self.rules = Rules(rankings[number], hole_size, is_omaha, has_low)


cdef Rules holdem() noexcept nogil:
    return Rules(&HIGH, 2, False, False)


def backends():
    """The back ends that this CPU can run, fastest first."""
    return [usable[i].name.decode() for i in range(usable_count)]


def backend():
    """The instruction set in use: "avx512", "avx2", "neon" or "scalar".

    It is the fastest that the CPU has, unless the variable FASTEVAL_BACKEND names another. All give
    the same results. Naming one that the CPU lacks is an error at import.

    >>> backend() in ("avx512", "avx2", "neon", "scalar")
    True
    """
    return active.name.decode()


def use_backend(str name):
    """Switch the whole process to another back end."""
    global active
    if name not in backends():
        raise bad_argument(
            "FASTEVAL_BACKEND",
            f"FASTEVAL_BACKEND is {quote(name)}, but this CPU runs only {', '.join(backends())}",
        )
    active = usable[<int>backends().index(name)]


cdef const Backend* kernels() noexcept nogil:
    return active


cdef int score_cards(const Ranking* ranking, const uint8_t* cards, int count) noexcept nogil:
    """The best five of 5 to 7 different cards of the deck, or 0 for any other bytes."""
    if ranking.missing and bits_of_cards(cards, count) & ranking.missing:
        return 0
    return checked_score(ranking, empty_hand(), cards, count)


cdef int score_omaha(uint64_t hole, int hole_size, uint64_t board, bint wants_low) noexcept nogil:
    """For checked cards."""
    return omaha_low(hole, board) if wants_low else omaha_high(hole, hole_size, board)


cdef int checked_omaha(
    const uint8_t* hole, int width, int hole_size, const uint8_t* board, int board_width,
    bint wants_low
) noexcept nogil:
    """For padded rows of unchecked bytes. Gives -1 if they are no hand."""
    cdef OmahaBatch row = OmahaBatch(hole, board, 1, hole_size, width, board_width, wants_low)
    return score_omaha_row(&row, 0)


cdef void score_holes(const Spot* spot, int16_t* scores, bint wants_low) noexcept nogil:
    """Score each hole of a spot with three board cards or more."""
    cdef Hand hand, board
    cdef uint64_t shared
    cdef int i, size = spot.rules.hole_size
    if spot.rules.is_omaha:
        shared = bits_of_cards(spot.board, spot.board_size)
        for i in range(spot.seats):
            scores[i] = score_omaha(bits_of_cards(spot.holes[i], size), size, shared, wants_low)
        return
    board = hand_of(spot.board, spot.board_size)
    for i in range(spot.seats):
        hand = with_card(with_card(board, spot.holes[i][0]), spot.holes[i][1])
        scores[i] = hand_score(spot.rules.ranking, hand)


cdef const uint8_t* hole_levels(const Ranking* ranking, const uint8_t* board) noexcept nogil:
    """The level without a flush of each pair of ranks on a full board."""
    return ranking.hole_level[state_of(bits_of_cards(board, BOARD_SIZE)) - FIRST_STATE[5]]


cdef HandTables shared_tables() noexcept nogil:
    return hand_tables(&HIGH)


cdef HeadsUp heads_up(const Ranking* ranking, int combo) noexcept nogil:
    cdef const uint8_t* seat = PREFLOP_SEAT[combo]
    return HeadsUp(&ranking.preflop_counts[seat[0]][0][0], &PREFLOP_RELABEL[seat[1]][0])


def hand_order(str name):
    """The classes of holes in the order of that name, best first."""
    if name == "holdem":
        return HOLDEM_ORDER.decode().split()
    if name == "short_deck":
        return SHORT_DECK_ORDER.decode().split()
    return (OMAHA_ORDER.decode() if name == "omaha" else OMAHA_HILO_ORDER.decode()).split()
