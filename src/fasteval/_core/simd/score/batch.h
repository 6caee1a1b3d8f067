// Scores a batch: whole vectors of rows with the back end's score_tile, and the rest one by one.

static size_t score_batch(const Batch *batch, int16_t *scores) {
    const Ranking *ranking = batch->ranking;
    const int width = batch->width;
    size_t row = 0, invalid = 0;
    const Hand board = hand_of(batch->board, batch->board_size);

#ifdef LANES
    if (width && width + batch->board_size <= 7) {
        uint8_t shared[7];
        memset(shared, NO_CARD, 7);
        memcpy(shared + width, batch->board, batch->board_size);
        const size_t margin = LANES / width;  // rows left over, so that no load passes the end
        while (batch->rows - row >= LANES + margin) {
            size_t left = (batch->rows - row - margin) / LANES * LANES;
            int rows = left < TILE ? (int)left : TILE;
            const uint8_t *cards = batch->cards + row * width;
            invalid += width == 7
                           ? score_tile(ranking, cards, rows, 7, shared, board, scores + row)
                           : score_tile(ranking, cards, rows, width, shared, board, scores + row);
            row += rows;
        }
    }
#endif
    for (; row < batch->rows; row++) {
        const uint8_t *cards = batch->cards + row * width;
        int score = width == 7 ? checked_score(ranking, board, cards, 7)
                               : checked_score(ranking, board, cards, width);
        scores[row] = (int16_t)score;
        invalid += !score;
    }
    return invalid;
}

#ifndef LANES
static void rank_seats(const Ranking *ranking, const Column *board, const Column *holes, int seats,
                       int16_t (*strengths)[CHAINS]) {
    for (int lane = 0; lane < CHAINS; lane++) {
        Hand shared = empty_hand();
        UNROLLED for (int j = 0; j < BOARD_SIZE; j++) shared = with_card(shared, board[j][lane]);
        for (int seat = 0; seat < seats; seat++) {
            Hand hand =
                with_card(with_card(shared, holes[2 * seat][lane]), holes[2 * seat + 1][lane]);
            strengths[seat][lane] = (int16_t)hand_score(ranking, hand);
        }
    }
}
#endif
