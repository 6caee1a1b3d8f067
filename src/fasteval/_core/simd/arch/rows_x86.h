// A Row is one AVX2 register. arch/rows_portable.h says what each operation does.
typedef __m256i Row;
typedef __m256i Sums;
#define ROW_STEP INLINE

INLINE Row row_load(const int16_t *source) { return _mm256_loadu_si256((const Row *)source); }
INLINE Row row_load_bytes(const uint8_t *source) {
    return _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)source));
}
INLINE int row_is_zero(Row a) { return _mm256_testz_si256(a, a); }
INLINE void row_store(int16_t *target, Row a) { _mm256_storeu_si256((Row *)target, a); }
INLINE Row row_splat(int value) { return _mm256_set1_epi16((short)value); }
INLINE Row row_add(Row a, Row b) { return _mm256_add_epi16(a, b); }
INLINE Row row_subtract(Row a, Row b) { return _mm256_sub_epi16(a, b); }
INLINE Row row_multiply(Row a, Row b) { return _mm256_mullo_epi16(a, b); }
INLINE Row row_max(Row a, Row b) { return _mm256_max_epi16(a, b); }
INLINE Row row_min(Row a, Row b) { return _mm256_min_epi16(a, b); }
INLINE Row row_shift_right(Row a, int bits) { return _mm256_srli_epi16(a, bits); }
INLINE Row row_and(Row a, Row b) { return _mm256_and_si256(a, b); }
INLINE Row row_equal(Row a, Row b) { return _mm256_cmpeq_epi16(a, b); }
INLINE Row row_greater(Row a, Row b) { return _mm256_cmpgt_epi16(a, b); }

INLINE Row row_lookup(const uint8_t *table, Row index) {
    __m128i entries = _mm_loadu_si128((const __m128i *)table);
    return _mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), index);
}
INLINE void gather_half(int16_t *target, const uint8_t *const *tables, const uint8_t *places,
                        int step) {
    __m128i half = _mm_cvtsi32_si128(tables[0][places[0]]);
#define INSERT(lane) half = _mm_insert_epi8(half, tables[lane][places[step * lane]], 2 * lane)
    INSERT(1), INSERT(2), INSERT(3), INSERT(4), INSERT(5), INSERT(6), INSERT(7);
    _mm_storeu_si128((__m128i *)target, half);
}
INLINE __m256i masked_bytes(const uint8_t *table, const uint8_t *mask) {
    __m256i most = _mm256_setzero_si256();
    UNROLLED for (int at = 0; at < PAIR_LANES; at += 32) {
        const __m256i kept = row_and(_mm256_loadu_si256((const __m256i *)(table + at)),
                                     _mm256_loadu_si256((const __m256i *)(mask + at)));
        most = at ? _mm256_max_epu8(most, kept) : kept;
    }
    return most;
}
// Each step halves the vectors, and the bytes in them that belong to one table.
INLINE Row row_masked_maxima(const uint8_t *const tables[ROW], const uint8_t *mask) {
    __m256i parts[ROW / 2];
    UNROLLED for (int i = 0; i < ROW / 2; i++) {
        const __m256i a = masked_bytes(tables[i], mask), b = masked_bytes(tables[i + 8], mask);
        parts[i] =
            _mm256_max_epu8(_mm256_blend_epi32(a, b, 0xf0), _mm256_permute2x128_si256(a, b, 0x21));
    }
#define HALVE(count, bits)                                                         \
    UNROLLED for (int i = 0; i < count; i++) parts[i] =                            \
        _mm256_max_epu8(_mm256_unpacklo_epi##bits(parts[2 * i], parts[2 * i + 1]), \
                        _mm256_unpackhi_epi##bits(parts[2 * i], parts[2 * i + 1]))
    HALVE(4, 16);
    HALVE(2, 32);
    HALVE(1, 64);
    return row_max(row_shift_right(parts[0], 8), row_and(parts[0], row_splat(255)));
}
INLINE Row row_widen(uint64_t first, uint64_t second) {
    return _mm256_cvtepu8_epi16(_mm_set_epi64x((int64_t)second, (int64_t)first));
}
INLINE unsigned row_bits(Row a) {
    return _mm_movemask_epi8(
        _mm_packs_epi16(_mm256_castsi256_si128(a), _mm256_extracti128_si256(a, 1)));
}

INLINE Row row_share(Row winners) {
#define SHARE(n, shift) (char)(WHOLE_POT / n >> shift & 255)
#define FIVE(n, shift)                                                                    \
    SHARE(n, shift), SHARE((n + 1), shift), SHARE((n + 2), shift), SHARE((n + 3), shift), \
        SHARE((n + 4), shift)
#define SHARES(shift) \
    _mm256_broadcastsi128_si256(_mm_setr_epi8(0, FIVE(1, shift), FIVE(6, shift), FIVE(11, shift)))
    Row high = _mm256_slli_epi16(_mm256_shuffle_epi8(SHARES(8), winners), 8);
    return _mm256_or_si256(high, _mm256_shuffle_epi8(SHARES(0), winners));
}

INLINE Sums sums_zero(void) { return _mm256_setzero_si256(); }
INLINE void add_number(Sums *sums, uint32_t number) {
    *sums = _mm256_add_epi32(*sums, _mm256_setr_epi32((int)number, 0, 0, 0, 0, 0, 0, 0));
}
INLINE void add_products(Sums *sums, Row a, Row b) {
    *sums = _mm256_add_epi32(*sums, _mm256_madd_epi16(a, b));
}
INLINE uint32_t sums_total(Sums sums) {
    __m128i half = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    half = _mm_add_epi32(half, _mm_shuffle_epi32(half, 0x4e));
    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(half, _mm_shuffle_epi32(half, 0xb1)));
}
