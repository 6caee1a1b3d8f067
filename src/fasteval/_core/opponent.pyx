"""A range, prepared once to be met by any known cards."""

cimport cython
cimport numpy as cnp
from libc.stdint cimport uint16_t, uint32_t

from fasteval._core.combos cimport ComboList, list_combos
from fasteval._core.native cimport (
    COMBOS, PAIR_LANES, SUITS, Combo, PairWeights, holding_of, hole_of, rank_pair
)

cnp.import_array()


@cython.final
@cython.auto_pickle(False)
cdef class Opponent:
    """From 1,326 weights. It never changes, so threads can share it."""

    def __init__(self, cnp.ndarray weights, int combos_in_deck=COMBOS):
        cdef int i
        list_combos(weights.reshape(1, -1), &self.held, 1)
        self.is_random = self.held.size == combos_in_deck
        for i in range(self.held.size):
            self.is_random &= self.held.weights[i] == self.held.weights[0]
        weigh_pairs(&self.by_pairs, &self.held)
        fill_urn(&self.urn, &self.held)


cdef inline void add_rows(double* total, const double* one, const double* other) noexcept nogil:
    cdef int pair
    for pair in range(PAIR_LANES):
        total[pair] = one[pair] + other[pair]


cdef void weigh_pairs(PairWeights* pairs, const ComboList* held) noexcept nogil:
    """`pairs` starts as zeros. Each set of suits is the sum of its lowest suit and the rest."""
    cdef int i, suit, high, low, rest
    cdef Combo combo
    for i in range(held.size):
        combo = held.combos[i]
        high, low = 1 << combo.high % 4, 1 << combo.low % 4
        pairs.by_suits[high][low][rank_pair(combo.high // 4, combo.low // 4)] = held.weights[i]
        for suit in range(SUITS):
            pairs.has_holding[suit][holding_of(combo.high, combo.low, suit)] = True
    for high in range(1, 1 << SUITS):
        for low in range(1, 1 << SUITS):
            if rest := high & (high - 1):
                add_rows(
                    pairs.by_suits[high][low], pairs.by_suits[high ^ rest][low],
                    pairs.by_suits[rest][low]
                )
            elif rest := low & (low - 1):
                add_rows(
                    pairs.by_suits[high][low], pairs.by_suits[high][low ^ rest],
                    pairs.by_suits[high][rest]
                )


cdef void fill_urn(Urn* urn, const ComboList* held) noexcept nogil:
    """Each slot has room for the mean weight. Heavy combos fill what the light ones leave."""
    cdef double loads[COMBOS]
    cdef uint16_t lighter[COMBOS]
    cdef uint16_t heavier[COMBOS]
    cdef int slot, donor, light_count = 0, heavy_count = 0
    cdef double total = 0
    urn.size = held.size
    for slot in range(held.size):
        total += held.weights[slot]
    for slot in range(held.size):
        urn.holes[slot] = hole_of(held.combos[slot].high, held.combos[slot].low)
        urn.aliases[slot] = slot
        loads[slot] = held.weights[slot] / total * held.size
        lighter[light_count] = heavier[heavy_count] = slot
        light_count += loads[slot] < 1
        heavy_count += loads[slot] >= 1
    while light_count and heavy_count:
        light_count -= 1
        slot, donor = lighter[light_count], heavier[heavy_count - 1]
        urn.chances[slot] = <uint32_t>(loads[slot] * 2.0 ** 32)
        urn.aliases[slot] = donor
        loads[donor] -= 1 - loads[slot]
        if loads[donor] < 1:
            heavy_count -= 1
            lighter[light_count] = donor
            light_count += 1
