// A Row is sixteen 16-bit numbers. These loops are simple enough for compilers to vectorise.
typedef struct {
    int16_t at[ROW];
} Row;
typedef uint32_t Sums;  // wraps round

// Inlined, a step of many such loops would take minutes to compile, and gain little.
#define ROW_STEP static NOT_INLINE

#define ROW_OF(expression)                                                      \
    Row row;                                                                    \
    VECTORISED for (int i = 0; i < ROW; i++) row.at[i] = (int16_t)(expression); \
    return row

INLINE Row row_load(const int16_t *source) { ROW_OF(source[i]); }
INLINE Row row_load_bytes(const uint8_t *source) { ROW_OF(source[i]); }
INLINE int row_is_zero(Row a) {
    int16_t any = 0;
    VECTORISED for (int i = 0; i < ROW; i++) any |= a.at[i];
    return !any;
}
INLINE void row_store(int16_t *target, Row a) { memcpy(target, &a, sizeof a); }
INLINE Row row_splat(int value) { ROW_OF(value); }
INLINE Row row_add(Row a, Row b) { ROW_OF(a.at[i] + b.at[i]); }
INLINE Row row_subtract(Row a, Row b) { ROW_OF(a.at[i] - b.at[i]); }
INLINE Row row_multiply(Row a, Row b) { ROW_OF(a.at[i] * b.at[i]); }
INLINE Row row_max(Row a, Row b) { ROW_OF(a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }
INLINE Row row_min(Row a, Row b) { ROW_OF(a.at[i] < b.at[i] ? a.at[i] : b.at[i]); }
INLINE Row row_shift_right(Row a, int bits) { ROW_OF((uint16_t)a.at[i] >> bits); }
INLINE Row row_and(Row a, Row b) { ROW_OF(a.at[i] & b.at[i]); }

// Comparisons give -1 for true, to mask or to count with.
INLINE Row row_equal(Row a, Row b) { ROW_OF(-(a.at[i] == b.at[i])); }
INLINE Row row_greater(Row a, Row b) { ROW_OF(-(a.at[i] > b.at[i])); }

// From a table of 16 bytes, the first of which must be 0.
INLINE Row row_lookup(const uint8_t *table, Row index) {
#ifdef LANES
    for (uint8_t *at = (uint8_t *)index.at; at < (uint8_t *)(index.at + ROW); at += LANES)
        store(at, lookup(load_table(table), load_groups(at, 16)));
    return index;
#else
    ROW_OF(table[index.at[i]]);
#endif
}

// Half a row, from the same place in eight tables.
INLINE void gather_half(int16_t *target, const uint8_t *const *tables, size_t index) {
    UNROLLED for (int i = 0; i < ROW / 2; i++) target[i] = tables[i][index];
}

// The bytes of two numbers; and a comparison as one bit for each lane.
INLINE Row row_widen(uint64_t first, uint64_t second) {
    uint8_t bytes[ROW];
    memcpy(bytes, &first, ROW / 2);
    memcpy(bytes + ROW / 2, &second, ROW / 2);
    ROW_OF(bytes[i]);
}
INLINE unsigned row_bits(Row a) {
    static const uint16_t BIT[ROW] = {1,   2,   4,    8,    16,   32,   64,    128,
                                      256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t bits = 0;
    VECTORISED for (int i = 0; i < ROW; i++) bits |= a.at[i] & BIT[i];
    return bits;
}

// What each of 1 to 15 winners gets, rounded down. Floats have the division in vector form.
INLINE Row row_share(Row winners) { ROW_OF((float)WHOLE_POT / winners.at[i]); }

INLINE Sums sums_zero(void) { return 0; }
INLINE void add_number(Sums *sums, uint32_t number) { *sums += number; }
INLINE void add_products(Sums *sums, Row a, Row b) {
    int32_t products = 0;
    VECTORISED for (int i = 0; i < ROW; i++) products += a.at[i] * b.at[i];
    *sums += (uint32_t)products;
}
INLINE uint32_t sums_total(Sums sums) { return sums; }
