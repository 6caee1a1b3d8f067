// The numbers of the sixteen combos of two ranks, and how they lie in a row of all combos.
typedef struct {
    Suits by_high[SUITS];  // each has the lower card's suits in its lanes
} Square;

// The rows that go through a kernel together. A lone row fills every place, with a gap of 0.
typedef struct {
    const Number *weights;
    Number *values;
    size_t gap;
} Rows;

#define SQUARE_OF(expression)                                                              \
    Square result;                                                                         \
    UNROLLED for (int suit = 0; suit < SUITS; suit++) result.by_high[suit] = (expression); \
    return result

INLINE Square square_sum(Square a, Square b) {
    SQUARE_OF(suits_add(a.by_high[suit], b.by_high[suit]));
}
INLINE Square scaled(Square a, Suits factor) { SQUARE_OF(suits_multiply(a.by_high[suit], factor)); }
INLINE Square only_cells(Square a, const uint8_t *cells) {
    SQUARE_OF(suits_only(a.by_high[suit], cells[suit]));
}

// The higher card's number less the lower card's.
INLINE Square differences(Suits by_high, Suits by_low) {
    Suits each[SUITS];
    suits_splat_each(by_high, each);
    SQUARE_OF(suits_subtract(each[suit], by_low));
}

INLINE Suits column_totals(Square a) {
    return suits_add(suits_add(a.by_high[0], a.by_high[1]), suits_add(a.by_high[2], a.by_high[3]));
}

INLINE Suits total_in_each(Suits a) { return suits_totals((Suits[]){a, a, a, a}); }

INLINE size_t first_combo(size_t high, size_t low_rank) {
    return high * (high - 1) / 2 + SUITS * low_rank;
}

// A pocket pair's square is a triangle, and its other cells belong to other combos. Reading them
// does no harm, but for the last square they lie beyond the row.
INLINE Square load_square(Rows rows, int high_rank, int low_rank) {
    Square square;
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        const Number *source = rows.weights + first_combo(SUITS * high_rank + suit, low_rank);
        if (suit == SUITS - 1 && low_rank == high_rank && low_rank == RANKS - 1) {
            Number padded[ROWS_AT_ONCE][SUITS] = {{0}};
            for (int row = 0; row < ROWS_AT_ONCE; row++)
                memcpy(padded[row], source + row * rows.gap, suit * sizeof(Number));
            square.by_high[suit] = suits_load_rows(padded[0], SUITS);
        } else {
            square.by_high[suit] = suits_load_rows(source, rows.gap);
        }
    }
    return square;
}

INLINE void store_square(Rows rows, int high_rank, int low_rank, Square square) {
    UNROLLED for (int suit = 0; suit < SUITS; suit++) {
        Number *target = rows.values + first_combo(SUITS * high_rank + suit, low_rank);
        if (low_rank == high_rank) {
            Number padded[ROWS_AT_ONCE][SUITS];
            suits_store_rows(padded[0], SUITS, square.by_high[suit]);
            for (int row = 0; row < ROWS_AT_ONCE; row++)
                memcpy(target + row * rows.gap, padded[row], suit * sizeof(Number));
        } else {
            suits_store_rows(target, rows.gap, square.by_high[suit]);
        }
    }
}

// Asks for as much memory as a square takes up, so that it arrives while the kernel is busy.
INLINE void prefetch_square(uintptr_t *address) {
    for (size_t done = 0; done < sizeof(Square); done += 64, *address += 64)
        prefetch((const void *)*address);
}
