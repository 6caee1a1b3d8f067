// Scores a batch of Omaha hands: whole vectors of good rows at once, and the rest one by one.

// Returns the number of rows that it has scored from `row` on, which may be none.
static size_t score_omaha_vectors(const OmahaBatch *batch, size_t row, int16_t *scores) {
#ifdef LANES
    enum { MARGIN = 16 / 3 };  // rows left over, so that no load passes the end
    const int size = batch->hole_size, shown = batch->board_width;
    if (batch->hole_width != size || shown < 3 || shown > BOARD_SIZE) return 0;
    const size_t left = batch->rows - row < MARGIN ? 0 : batch->rows - row - MARGIN;
    const int rows = left < TILE ? (int)left : TILE;
    if (size == 4) return score_omaha_tile(batch, row, rows, 4, scores);
    if (size == 5) return score_omaha_tile(batch, row, rows, 5, scores);
    return score_omaha_tile(batch, row, rows, 6, scores);
#else
    return (void)batch, (void)row, (void)scores, 0;
#endif
}

static size_t score_omaha(const OmahaBatch *batch, int16_t *scores) {
    enum { SINGLY = 32 };  // rows to take that way before vectors get another try
    size_t row = 0, invalid = 0;
    while (row < batch->rows) {
        const size_t scored = score_omaha_vectors(batch, row, scores + row);
        row += scored;
        for (int i = 0; !scored && i < SINGLY && row < batch->rows; i++, row++) {
            scores[row] = (int16_t)score_omaha_row(batch, row);
            invalid += scores[row] < 0;
        }
    }
    return invalid;
}
