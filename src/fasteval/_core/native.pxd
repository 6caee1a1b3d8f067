# What the C in simd/ declares, and the helpers that every module here shares.

cimport numpy as cnp
from libc.stdint cimport int16_t, int32_t, uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "backend.h" nogil:
    enum:
        RANKS
        SUITS
        CARDS
        COMBOS
        NO_CARD
        MAX_SEATS
        MAX_HOLE_SIZE
        BOARD_SIZE
        WHOLE_POT
        MAX_DEALS
        MAX_RUNOUTS
        GRID_COLUMNS
        GRID_SIZE
        CHAINS
        GROUP
        MOST_SLOTS
        HOLDINGS
        PAIR_LANES
        BITSET_WORDS
        AHEAD
        NOT_BEHIND
        ANYHOW
        COMPARISONS
        NO_LOWS
        OVERALL
        SERIES
        MOST_TIERS
        COMMON_TRIALS
        CLASSES
        BLOCK_BOARDS
        ORDERS

    ctypedef struct HandTables "fasteval_tables_":
        const void* card_terms
        const void* rank_shift
        const void* rank_score
        const void* flush_score

    ctypedef struct Ranking:
        int16_t flush_score[8192]
        uint8_t hole_level[6188][PAIR_LANES]
        int32_t preflop_counts[169][COMBOS][2]
        int16_t deck_size
        uint32_t heads_up_boards
        uint64_t missing

    ctypedef struct Rules:
        const Ranking* ranking
        int hole_size
        bint is_omaha, has_low

    ctypedef struct Batch:
        const Ranking* ranking
        const uint8_t* cards
        size_t rows
        int width
        uint8_t board[7]
        int board_size

    ctypedef struct OmahaBatch:
        const uint8_t* holes
        const uint8_t* boards
        size_t rows
        int hole_size, hole_width, board_width
        bint wants_low

    ctypedef struct Spot:
        Rules rules
        int seats, board_size, pots
        uint8_t holes[MAX_SEATS][MAX_HOLE_SIZE]
        uint8_t board[BOARD_SIZE]
        uint64_t gone
        int contenders[MAX_SEATS]

    ctypedef struct Tally:
        uint32_t boards
        uint32_t wins[MAX_SEATS]
        uint32_t ties[MAX_SEATS]
        uint32_t low_shares[MAX_SEATS]
        double shares[MAX_SEATS][MAX_SEATS]

    ctypedef struct Hero:
        const Ranking* ranking
        uint8_t hole[2]
        uint64_t board, deck, live

    ctypedef struct PairWeights:
        double by_suits[16][16][PAIR_LANES]
        uint8_t has_holding[SUITS][HOLDINGS]

    ctypedef struct PairCounts:
        int32_t wins[PAIR_LANES]
        int32_t ties[PAIR_LANES]

    ctypedef struct Memo:
        pass

    void forget(Memo* memo)

    ctypedef struct Matchup:
        double won, tied, met

    ctypedef struct HoleList:
        const uint64_t* cards
        const double* weights
        size_t size

    ctypedef struct Outcomes:
        double weights[COMPARISONS][COMPARISONS + 1]

    ctypedef struct Hole:
        uint64_t cards
        uint8_t positions[2]

    ctypedef struct Deal:
        const Hole* holes[MAX_SEATS]
        uint8_t deck[GRID_SIZE]
        int deck_size, runouts
        uint32_t turns

    ctypedef struct Proposals:
        uint8_t cards[2][MOST_SLOTS + GROUP]
        uint32_t chances[MOST_SLOTS + GROUP]
        int size
        bint is_weighted

    ctypedef struct Chains:
        Rules rules
        int seats, board_size
        uint8_t board[BOARD_SIZE]
        uint64_t gone
        double first_offers, offers
        Proposals proposals[MAX_SEATS]

    ctypedef struct RoundRobin:
        const Ranking* ranking
        Hole hero
        uint64_t board
        uint8_t deck[CARDS]
        int size

    ctypedef struct RoundResults:
        int16_t beaten[CARDS]
        int16_t tied[CARDS]

    ctypedef struct Combo:
        uint16_t index
        uint8_t high, low

    ctypedef struct Margins:
        double by_card[CARDS]
        double total

    ctypedef struct Graph:
        double edges[CARDS][CARDS]
        Margins margins
        unsigned ranks

    ctypedef struct Layer:
        Graph ranges[3]
        Margins both[3]

    ctypedef struct Tier:
        uint8_t cells[SUITS]
        uint16_t high_sum, low_sum, overall_sum, ends_square

    ctypedef struct Levels:
        uint16_t first_sum[SERIES + 1]
        Tier tiers[MOST_TIERS]

    ctypedef struct River:
        const Levels* levels
        uint64_t live

    ctypedef struct Terminal:
        const River* rivers
        int count, per_deal

    ctypedef struct Reach:
        const void* weights
        void* values
        size_t rows
        double win, tie, lose, bound

    ctypedef struct CommonTrials:
        Rules rules
        int opponents
        const uint64_t* holes
        const uint64_t* boards
        uint64_t counter

    ctypedef struct TrialCounts:
        uint32_t played, won_either, won_both

    ctypedef struct TrialSets:
        pass

    ctypedef struct BoardBlock:
        int16_t scores[COMBOS][BLOCK_BOARDS]
        uint64_t cards[COMBOS]
        int class_ends[CLASSES]

    ctypedef struct Backend:
        const void* walker  # which postflop.pxd declares
        const char* name
        size_t (*score_batch)(const Batch*, int16_t*) noexcept nogil
        size_t (*score_omaha)(const OmahaBatch*, int16_t*) noexcept nogil
        void (*count_boards)(const Spot*, Tally*) noexcept nogil
        void (*count_against_range)(const Hero*, const PairWeights*, Memo*, Matchup*) noexcept nogil
        void (*count_combos)(const Hero*, Memo*, PairCounts (*)[SUITS]) noexcept nogil
        void (*count_against_holes)(
            const Spot*, const HoleList*, uint64_t*, Outcomes*
        ) noexcept nogil
        void (*play_deals)(const Rules*, const Deal*, int, int, uint64_t, Tally*) noexcept nogil
        void (*play_chains)(
            const Backend*, const Chains*, const size_t*, uint64_t, int, Tally*
        ) noexcept nogil
        void (*play_rounds)(const RoundRobin*, int, RoundResults*) noexcept nogil
        void (*meet_pairs)(
            const Layer*, const Layer*, int, const Combo*, int, double*
        ) noexcept nogil
        void (*count_orders)(const BoardBlock*, int, int, float*) noexcept nogil
        int (*find_double_values)(const Terminal*, const Reach*) noexcept nogil
        int (*find_float_values)(const Terminal*, const Reach*) noexcept nogil
        void (*play_common_trials)(
            const CommonTrials*, const uint64_t*, size_t, TrialSets*, TrialCounts*
        ) noexcept nogil

    Hole hole_of(int a, int b)
    int card_at(int position)
    int holding_of(int high, int low, int suit)
    int cards_in(int holding)
    int score_of_level(const Ranking* ranking, int level)
    int rank_pair(int a, int b)
    int combo_of(int a, int b)
    int count_bits(uint64_t bits)
    int lowest_bit(uint64_t bits)
    int highest_bit(uint64_t bits)


cdef extern from "card_bits.h" nogil:
    const uint64_t CARD_BITS[256]
    const uint64_t ALL_CARDS


cdef enum:
    BAD_CARD = 254  # stands for any value that is no card, until the kernel refuses its row


cdef inline int take_cards(
    const uint8_t* source, Py_ssize_t width, uint8_t* cards, int most, uint64_t* gone
) noexcept nogil:
    """Copy a padded row's cards and add them to `gone`.

    Returns their number, or -1 for a non-card, a card already gone, or more than `most`.
    Each byte is read once, so another thread cannot change it after the check.
    """
    cdef int count = 0
    cdef Py_ssize_t i
    cdef uint8_t card
    cdef uint64_t seen = gone[0]
    for i in range(width):
        card = (<const volatile uint8_t*>source)[i]
        if CARD_BITS[card] & ~seen and (width <= most or count < most):
            seen |= CARD_BITS[card]
            cards[count] = card
            count += 1
        elif card != NO_CARD:
            return -1
    gone[0] = seen
    return count


cdef inline void* data(cnp.ndarray array, int kind, Py_ssize_t size) except NULL:
    """An array's memory, once it is known to be `size` contiguous items of that kind."""
    if not (
        array is not None
        and cnp.PyArray_EquivTypenums(cnp.PyArray_TYPE(array), kind)
        and cnp.PyArray_ISCARRAY_RO(array)
        and cnp.PyArray_SIZE(array) == size
    ):
        raise SystemError("fasteval passed its core an array of the wrong layout")
    return cnp.PyArray_DATA(array)


cdef inline void* allocate(list memory, size_t size) except NULL:
    """Room that lasts as long as the list."""
    cdef cnp.npy_intp length = size
    room = cnp.PyArray_EMPTY(1, &length, cnp.NPY_UINT8, False)
    memory.append(room)
    return cnp.PyArray_DATA(room)


cdef inline HoleList hole_list(object holes) except *:
    """From a HoleList of Python, which must outlive it."""
    cdef Py_ssize_t size = len(holes.cards)
    return HoleList(
        <uint64_t*>data(holes.cards, cnp.NPY_UINT64, size),
        <double*>data(holes.weights, cnp.NPY_DOUBLE, size),
        size,
    )
