// The peer for terminal values: the scalar sweep that open solvers use. One pass adds the reach
// that each combo beats, and another takes away the reach that beats it.
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { COMBOS = 1326, LIVE = 1081 };
typedef struct {
    uint16_t score, combo;
    uint8_t high, low;
} Holding;

// `order` runs from worst to best.
static void one_row(const Holding *order, const float *reach, float *values) {
    float passed = 0, with_card[52] = {0};
    const Holding *villain = order;
    for (const Holding *hero = order; hero < order + LIVE; hero++) {
        for (; villain->score < hero->score; villain++) {
            float weight = reach[villain->combo];
            passed += weight, with_card[villain->high] += weight, with_card[villain->low] += weight;
        }
        values[hero->combo] = passed - with_card[hero->high] - with_card[hero->low];
    }
    passed = 0, villain = order + LIVE - 1;
    memset(with_card, 0, sizeof with_card);
    for (const Holding *hero = villain; hero >= order; hero--) {
        for (; villain->score > hero->score; villain--) {
            float weight = reach[villain->combo];
            passed += weight, with_card[villain->high] += weight, with_card[villain->low] += weight;
        }
        values[hero->combo] -= passed - with_card[hero->high] - with_card[hero->low];
    }
}

// It repeats in C, so that the peer pays nothing for being called from Python.
void sweep(const Holding *order, const float *reach, float *values, size_t rows, size_t repeats) {
    while (repeats--)
        for (size_t row = 0; row < rows; row++)
            one_row(order, reach + row * COMBOS, values + row * COMBOS);
}
