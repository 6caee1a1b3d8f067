"""Orders the combos of two or three ranges on each board, by sorting kinds rather than combos."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy, memset

from fasteval._core.evaluator cimport hole_levels, shared_tables
from fasteval._core.native cimport (
    CARD_BITS, Combo, count_bits, lowest_bit, rank_pair, score_of_level
)
from fasteval._core.seats cimport flush_key, list_seats

cnp.import_array()

cdef enum:
    SCORE_WORDS = 117  # of 64 bits, for a bit per score


cdef inline int suited_ranks(Combo combo, int suit, int needed) noexcept nogil:
    """Which of a combo's cards count towards a flush: 2 for the high one, 1 for the low."""
    cdef int high = combo.high % 4 == suit, low = combo.low % 4 == suit
    if high + low < needed:
        return 0
    return 1 if combo.high // 4 == combo.low // 4 else 2 * high + low


@cython.auto_pickle(False)
cdef class Ranges:
    """Two or three rows of weights, for run-outs after `known` board cards."""

    def __init__(self, cnp.ndarray weights, int known):
        cdef int at, i, suit, filled
        cdef uint16_t* holding
        cdef Combo combo
        self.count, self.known = list_seats(weights, self.seats, MOST_RANGES), known
        for at in range(self.count):
            for i in range(self.seats[at].size):
                combo = self.seats[at].combos[i]
                self.weights[at][combo.index] = self.seats[at].weights[i]
                for suit in range(2):
                    holding = self.holding[at][combo.low if suit else combo.high]
                    holding[0] += 1
                    holding[holding[0]] = combo.index
            # Neighbours that share no card can be added up without waiting for each other.
            filled = 0
            for suit in range(4):
                for i in range(self.seats[at].size):
                    combo = self.seats[at].combos[i]
                    self.staggered[at][filled] = i
                    filled += (combo.high - combo.low) % 4 == suit
        self.lay_out(&self.layouts[0], 0, 3)
        for suit in range(4):
            self.lay_out(&self.layouts[1 + suit], suit, 2)
            self.lay_out(&self.layouts[5 + suit], suit, 1)

    cdef void lay_out(self, Layout* layout, int suit, int needed) noexcept nogil:
        """Group the combos by kind, for boards where a flush needs so many cards of `suit`."""
        cdef Kind kinds[MOST_KINDS]
        cdef Kind* kind
        cdef uint16_t kind_of[COMBOS]
        cdef Combo combo
        cdef int at, i, suited, filled
        memset(kinds, 0, sizeof(kinds))
        for at in range(self.count):
            for i in range(self.seats[at].size):
                combo = self.seats[at].combos[i]
                suited = suited_ranks(combo, suit, needed)
                kind_of[i] = 4 * rank_pair(combo.high // 4, combo.low // 4) + suited
                kind = &kinds[kind_of[i]]
                kind.ranks = kind_of[i] // 4
                kind.suited = (suited >> 1) << combo.high // 4 | (suited & 1) << combo.low // 4
                kind.size[at] += 1
            filled = 0
            for i in range(MOST_KINDS):
                filled += kinds[i].size[at]
                kinds[i].first[at] = filled
            for i in self.staggered[at][:self.seats[at].size]:
                kind = &kinds[kind_of[i]]
                kind.first[at] -= 1
                layout.combos[at][kind.first[at]] = self.seats[at].combos[i]
        for i in range(MOST_KINDS):
            if kinds[i].size[0] or kinds[i].size[1] or kinds[i].size[2]:
                layout.kinds[layout.kind_count] = kinds[i]
                layout.kind_count += 1

    cdef void sort(self, const uint8_t* board, int flush, Order* order) noexcept nogil:
        """A counting sort. A score's level is the number of lower scores that occur."""
        cdef int suited = flush & 0xffff
        cdef const Layout* layout = &self.layouts[
            0 if not flush else (1 if count_bits(suited) == 3 else 5) + (flush >> 16)
        ]
        cdef const uint8_t* plain = hole_levels(board)
        cdef const int16_t* flushes = <const int16_t*>shared_tables().flush_score
        cdef const Kind* kind
        cdef int16_t scores[MOST_KINDS]
        cdef uint16_t level_of[7463]
        cdef uint16_t starts[MOST_KINDS + 1]
        cdef uint16_t in_order[MOST_KINDS]
        cdef uint64_t seen[SCORE_WORDS]
        cdef uint64_t words[2]
        cdef uint64_t bits
        cdef int i, at, word, score, filled, levels = 0
        memset(seen, 0, sizeof(seen))
        words[0] = words[1] = 0
        for i in range(layout.kind_count):
            kind = &layout.kinds[i]
            score = max(score_of_level(plain[kind.ranks]), flushes[suited | kind.suited])
            scores[i] = score
            seen[score >> 6] |= 1ULL << (score & 63)
            words[score >> 12] |= 1ULL << (score >> 6 & 63)
        for i in range(2):
            while words[i]:
                word = 64 * i + lowest_bit(words[i])
                bits, words[i] = seen[word], words[i] & (words[i] - 1)
                while bits:
                    level_of[64 * word + lowest_bit(bits)], starts[levels] = levels, 0
                    bits, levels = bits & (bits - 1), levels + 1

        for i in range(layout.kind_count):
            scores[i] = level_of[scores[i]]
            starts[scores[i]] += 1
        for i in range(1, levels):
            starts[i] += starts[i - 1]
        for i in range(layout.kind_count):
            starts[scores[i]] -= 1
            in_order[starts[scores[i]]] = i

        order.levels = levels
        for at in range(self.count):
            order.ends[0][at] = filled = 0
            for i in range(layout.kind_count):
                kind = &layout.kinds[in_order[i]]
                memcpy(
                    &order.combos[at][filled],
                    &layout.combos[at][kind.first[at]],
                    KIND_SIZE * sizeof(Combo),
                )
                filled += kind.size[at]
                order.ends[scores[in_order[i]] + 1][at] = filled

    cdef void block(self, Runouts* runouts, int lane, bint blocked) noexcept nogil:
        """Zero the weights of the combos that hold a card of a lane's run-out, or restore them."""
        cdef const uint16_t* holding
        cdef Py_ssize_t at, i, j, combo
        for at in range(self.count):
            for i in range(self.known, 5):
                holding = self.holding[at][runouts.boards[lane][i]]
                for j in range(1, holding[0] + 1):
                    combo = holding[j]
                    runouts.weights[at][combo][lane] = 0 if blocked else self.weights[at][combo]


cdef void start_runouts(Ranges ranges, Runouts* runouts) noexcept nogil:
    cdef int at, combo, lane
    runouts.signature = 0
    for lane in range(ABREAST):
        runouts.boards[lane] = NULL
        for at in range(ranges.count):
            for combo in range(COMBOS):
                runouts.weights[at][combo][lane] = ranges.weights[at][combo]


cdef inline uint64_t signature_of(const uint8_t* board) noexcept nogil:
    """Boards with the same ranks and the same flush cards order the combos alike."""
    cdef uint64_t cards = 0, ranks = 1
    cdef int i
    for i in range(5):
        cards, ranks = cards | CARD_BITS[board[i]], ranks << 4 | board[i] // 4
    return ranks << 20 | flush_key(cards)


cdef int move_to(Ranges ranges, Runouts* runouts, const uint8_t* rows, int most) noexcept nogil:
    """Take up to `most` rows from `list_runouts` that share an order, and return their number."""
    cdef uint64_t signature = signature_of(rows)
    cdef int lane, taken = 1
    if signature != runouts.signature:
        ranges.sort(rows, signature & 0xfffff, &runouts.order)
        runouts.signature = signature
    while taken < min(most, ABREAST) and signature_of(rows + 6 * taken) == signature:
        taken += 1
    for lane in range(taken):
        if runouts.boards[lane]:
            ranges.block(runouts, lane, False)
        runouts.boards[lane] = rows + 6 * lane
        ranges.block(runouts, lane, True)
    for lane in range(ABREAST):
        runouts.copies[lane] = rows[6 * lane + 5] if lane < taken else 0
    return taken
