// Heads-up preflop results, stored once for each class of the hero's hole.
#ifndef FASTEVAL_PREFLOP_H
#define FASTEVAL_PREFLOP_H

#include "tables.h"

INLINE int combo_of(int a, int b) { return a > b ? a * (a - 1) / 2 + b : b * (b - 1) / 2 + a; }

// The boards that the hero wins and ties. Relabelling suits turns the hero into the stored combo.
INLINE const int32_t *heads_up_counts(int hero, int villain) {
    const uint8_t *seat = PREFLOP_SEAT[hero];
    return PREFLOP_COUNTS[seat[0]][PREFLOP_RELABEL[seat[1]][villain]];
}

#endif
