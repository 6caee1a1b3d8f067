// OMPEval as its own users write it: inlined into a loop, and with no check of the cards.
#include <cstddef>
#include <cstdint>

#include "omp/HandEvaluator.cpp"

using omp::Hand;

static const omp::HandEvaluator evaluator;

// The loops of examples/native/all_hands.c.
static long long sum_over_holes(const Hand &five, int top) {
    long long total = 0;
    for (int high = 1; high < top; high++) {
        const Hand six = five + Hand(high);
        int low = 0;
        for (; low + 4 <= high; low += 4)
            for (int suit = 0; suit < 4; suit++)
                total += evaluator.evaluate(six + Hand(low + suit));
        for (; low < high; low++) total += evaluator.evaluate(six + Hand(low));
    }
    return total;
}

static long long sum_over_hands(const Hand &hand, int size, int top) {
    if (size == 5) return sum_over_holes(hand, top);
    long long total = 0;
    for (int card = 6 - size; card < top; card++)
        total += sum_over_hands(hand + Hand(card), size + 1, card);
    return total;
}

extern "C" long long sum_of_scores() { return sum_over_hands(Hand::empty(), 0, 52); }

extern "C" void score_rows(const uint8_t (*hands)[7], size_t rows, uint16_t *scores) {
    for (size_t row = 0; row < rows; row++) {
        Hand hand = Hand::empty();
        for (const uint8_t card : hands[row]) hand += Hand(card);
        scores[row] = evaluator.evaluate(hand);
    }
}
