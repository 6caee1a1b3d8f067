// How two holes and each third one finish, on a block of boards, with a board in each lane.
//
// The third hole's place follows from how many of five thresholds it passes: being possible,
// and tying and beating each of the other two.

enum { THRESHOLDS = 5, TIED_THRESHOLDS = 3, SECOND_AHEAD = 1 << 12 };

static void count_orders(const BoardBlock *block, int first, int second, float *counts) {
    enum { ROWS = BLOCK_BOARDS / ROW };
    Row thresholds[ROWS][THRESHOLDS], ahead[ROWS], tied[ROWS];
    for (int row = 0; row < ROWS; row++) {
        const Row a = row_load(block->scores[first] + ROW * row), one = row_splat(1);
        const Row b = row_load(block->scores[second] + ROW * row), zero = row_splat(0);
        const Row low = row_min(a, b), high = row_max(a, b), is_dealt = row_greater(low, zero);
        const Row listed[] = {zero, row_subtract(low, one), low, row_subtract(high, one), high};
        memcpy(thresholds[row], listed, sizeof listed);
        // One sum takes the boards of both winners, each in its own twelve bits.
        const Row second_ahead = row_and(row_greater(b, a), row_splat(SECOND_AHEAD));
        ahead[row] = row_and(is_dealt, row_add(row_and(row_greater(a, b), one), second_ahead));
        tied[row] = row_and(is_dealt, row_and(row_equal(a, b), one));
    }

    const uint64_t held = block->cards[first] | block->cards[second];
    for (int kind = 0, combo = 0; kind < CLASSES; kind++) {
        const int16_t *thirds[12];
        int count = 0;
        for (; combo < block->class_ends[kind]; combo++)
            if (!(block->cards[combo] & held)) thirds[count++] = block->scores[combo];
        Sums apart[THRESHOLDS], level[TIED_THRESHOLDS];
        UNROLLED for (int i = 0; i < THRESHOLDS; i++) apart[i] = sums_zero();
        UNROLLED for (int i = 0; i < TIED_THRESHOLDS; i++) level[i] = sums_zero();
        for (int row = 0; row < ROWS; row++) {
            Row passed[THRESHOLDS];
            UNROLLED for (int i = 0; i < THRESHOLDS; i++) passed[i] = row_splat(0);
            for (int third = 0; third < count; third++) {
                const Row score = row_load(thirds[third] + ROW * row);
                UNROLLED for (int i = 0; i < THRESHOLDS; i++) passed[i] =
                    row_subtract(passed[i], row_greater(score, thresholds[row][i]));
            }
            UNROLLED for (int i = 0; i < THRESHOLDS; i++)
                add_products(&apart[i], passed[i], ahead[row]);
            UNROLLED for (int i = 0; i < TIED_THRESHOLDS; i++)
                add_products(&level[i], passed[i], tied[row]);
        }

        float *of_class = counts + kind;
        uint32_t above = 0;
        UNROLLED for (int i = THRESHOLDS - 1; i >= 0; i--) {
            const uint32_t here = sums_total(apart[i]) - above;
            of_class[CLASSES * i] += (float)(int)(here % SECOND_AHEAD);
            of_class[CLASSES * (THRESHOLDS + i)] += (float)(int)(here / SECOND_AHEAD);
            above += here;
        }
        above = 0;
        UNROLLED for (int i = TIED_THRESHOLDS - 1; i >= 0; i--) {
            const uint32_t here = sums_total(level[i]) - above;
            of_class[CLASSES * (2 * THRESHOLDS + i)] += (float)(int)here;
            above += here;
        }
    }
}
