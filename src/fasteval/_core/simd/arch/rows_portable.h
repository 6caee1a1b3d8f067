// A Row is sixteen 16-bit numbers. Where the compiler has vector types it is two of those, which
// stay in registers and so compile far faster than an array does.
#ifdef __GNUC__
typedef int16_t Piece __attribute__((vector_size(16)));
typedef uint16_t Wrapping __attribute__((vector_size(16)));  // as signed lanes must not overflow
#define WHERE(comparison) (comparison)
#else
typedef int16_t Piece;
typedef int Wrapping;
#define WHERE(comparison) (-(comparison))
#endif
enum { PIECES = ROW * sizeof(int16_t) / sizeof(Piece) };

typedef struct {
    Piece pieces[PIECES];
} Row;
typedef uint32_t Sums;  // wraps round

// Inlined, a step of many operations would take minutes to compile, and gain little.
#define ROW_STEP static NOT_INLINE

#define EACH_PIECE(expression)                                                     \
    Row row;                                                                       \
    UNROLLED for (int i = 0; i < PIECES; i++) row.pieces[i] = (Piece)(expression); \
    return row
#define WRAPPING(a, sign, b) EACH_PIECE((Wrapping)a.pieces[i] sign(Wrapping) b.pieces[i])

// For what vector types cannot say. These loops are simple enough for compilers to vectorise.
#define EACH_LANE(expression)                                                  \
    int16_t lanes[ROW];                                                        \
    VECTORISED for (int i = 0; i < ROW; i++) lanes[i] = (int16_t)(expression); \
    return row_load(lanes)
#define SPILL(name, row) \
    int16_t name[ROW];   \
    row_store(name, row)

INLINE Piece piece_load(const int16_t *source, int at) {
    Piece piece;
    memcpy(&piece, source + at * ROW / PIECES, sizeof piece);
    return piece;
}
INLINE Row row_load(const int16_t *source) { EACH_PIECE(piece_load(source, i)); }
INLINE void row_store(int16_t *target, Row a) {
    UNROLLED for (int i = 0; i < PIECES; i++) {
        const Piece piece = a.pieces[i];
        memcpy(target + i * ROW / PIECES, &piece, sizeof piece);
    }
}
INLINE Row row_load_bytes(const uint8_t *source) { EACH_LANE(source[i]); }
INLINE Row row_splat(int value) { EACH_PIECE((Piece){0} + (int16_t)value); }
INLINE Row row_add(Row a, Row b) { WRAPPING(a, +, b); }
INLINE Row row_subtract(Row a, Row b) { WRAPPING(a, -, b); }
INLINE Row row_multiply(Row a, Row b) { WRAPPING(a, *, b); }
INLINE Row row_and(Row a, Row b) { EACH_PIECE(a.pieces[i] & b.pieces[i]); }
INLINE Row row_shift_right(Row a, int bits) {
    EACH_PIECE(a.pieces[i] >> bits & (int16_t)(0xffff >> bits));
}

// Comparisons give -1 for true, to mask or to count with.
INLINE Row row_equal(Row a, Row b) { EACH_PIECE(WHERE(a.pieces[i] == b.pieces[i])); }
INLINE Row row_greater(Row a, Row b) { EACH_PIECE(WHERE(a.pieces[i] > b.pieces[i])); }
INLINE Piece choose(Piece mask, Piece a, Piece b) { return (a & mask) | (b & ~mask); }
INLINE Row row_max(Row a, Row b) {
    EACH_PIECE(choose(WHERE(a.pieces[i] > b.pieces[i]), a.pieces[i], b.pieces[i]));
}
INLINE Row row_min(Row a, Row b) {
    EACH_PIECE(choose(WHERE(a.pieces[i] > b.pieces[i]), b.pieces[i], a.pieces[i]));
}
INLINE int row_is_zero(Row a) {
    uint64_t words[ROW / 4];
    memcpy(words, &a, sizeof words);
    return !(words[0] | words[1] | words[2] | words[3]);
}

// From a table of 16 bytes, the first of which must be 0.
INLINE Row row_lookup(const uint8_t *table, Row index) {
    SPILL(indices, index);
#ifdef LANES
    for (uint8_t *at = (uint8_t *)indices; at < (uint8_t *)(indices + ROW); at += LANES)
        store(at, lookup(load_table(table), load_groups(at, 16)));
    return row_load(indices);
#else
    EACH_LANE(table[indices[i]]);
#endif
}

// Half a row, from a place in each of eight tables. With a step of 0, all have the same place.
INLINE void gather_half(int16_t *target, const uint8_t *const *tables, const uint8_t *places,
                        int step) {
    UNROLLED for (int i = 0; i < ROW / 2; i++) target[i] = tables[i][places[step * i]];
}
// In each lane, the largest of its table's PAIR_LANES bytes, among those where the mask has 255.
INLINE Row row_masked_maxima(const uint8_t *const tables[ROW], const uint8_t *mask) {
    int16_t maxima[ROW];
    for (int lane = 0; lane < ROW; lane++) {
        uint8_t most = 0;
        for (int at = 0; at < PAIR_LANES; at++) {
            const uint8_t kept = tables[lane][at] & mask[at];
            most = kept > most ? kept : most;
        }
        maxima[lane] = most;
    }
    return row_load(maxima);
}

// The bytes of two numbers; and a comparison as one bit for each lane.
INLINE Row row_widen(uint64_t first, uint64_t second) {
    uint8_t bytes[ROW];
    memcpy(bytes, &first, ROW / 2);
    memcpy(bytes + ROW / 2, &second, ROW / 2);
    return row_load_bytes(bytes);
}
INLINE unsigned row_bits(Row a) {
    static const uint16_t BIT[ROW] = {1,   2,   4,    8,    16,   32,   64,    128,
                                      256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint16_t bits = 0;
    SPILL(lanes, a);
    VECTORISED for (int i = 0; i < ROW; i++) bits |= lanes[i] & BIT[i];
    return bits;
}

// What each of 1 to 15 winners gets, rounded down. Floats have the division in vector form.
INLINE Row row_share(Row winners) {
    SPILL(counts, winners);
    EACH_LANE((float)WHOLE_POT / counts[i]);
}

INLINE Sums sums_zero(void) { return 0; }
INLINE void add_number(Sums *sums, uint32_t number) { *sums += number; }
INLINE void add_products(Sums *sums, Row a, Row b) {
    int32_t products = 0;
    SPILL(first, a);
    SPILL(second, b);
    VECTORISED for (int i = 0; i < ROW; i++) products += first[i] * second[i];
    *sums += (uint32_t)products;
}
INLINE uint32_t sums_total(Sums sums) { return sums; }
