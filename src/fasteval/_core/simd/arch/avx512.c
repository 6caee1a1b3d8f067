// The AVX-512 back end: 64 hands to a vector, with masks and lookups across the whole of it.
#include "backend.h"

#ifdef ON_X86
#include <immintrin.h>
BEGIN_TARGET("avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512vbmi")

#define LANES 64
typedef __m512i Bytes;  // signed, so that NO_CARD sorts lowest
typedef __mmask64 Mask;

INLINE Bytes load(const uint8_t *first) { return _mm512_loadu_si512(first); }
INLINE Bytes splat(int value) { return _mm512_set1_epi8((char)value); }
INLINE Bytes add(Bytes a, Bytes b) { return _mm512_add_epi8(a, b); }
INLINE Bytes add_saturating(Bytes a, Bytes b) { return _mm512_adds_epu8(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return _mm512_sub_epi8(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return _mm512_min_epi8(a, b); }
INLINE Bytes most(Bytes a, Bytes b) { return _mm512_max_epi8(a, b); }
INLINE Bytes both(Bytes a, Bytes b) { return _mm512_and_si512(a, b); }

// Bit by bit, whether one or all three are set; whether two or more are; and a & (b | c).
INLINE Bytes parity(Bytes a, Bytes b, Bytes c) { return _mm512_ternarylogic_epi32(a, b, c, 0x96); }
INLINE Bytes majority(Bytes a, Bytes b, Bytes c) {
    return _mm512_ternarylogic_epi32(a, b, c, 0xe8);
}
INLINE Bytes with_either(Bytes a, Bytes b, Bytes c) {
    return _mm512_ternarylogic_epi32(a, b, c, 0xe0);
}

INLINE Mask equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask(a, b); }
INLINE Mask above(Bytes a, Bytes b) { return _mm512_cmpgt_epi8_mask(a, b); }
INLINE Mask share_bits(Bytes a, Bytes b) { return _mm512_test_epi8_mask(a, b); }
// Only among the lanes of a mask, which costs nothing more.
INLINE Mask differ_among(Mask mask, Bytes a, Bytes b) {
    return _mm512_mask_cmpneq_epi8_mask(mask, a, b);
}
INLINE Mask above_among(Mask mask, Bytes a, Bytes b) {
    return _mm512_mask_cmpgt_epi8_mask(mask, a, b);
}
INLINE Bytes add_where(Mask mask, Bytes a, Bytes b) { return _mm512_mask_add_epi8(a, mask, a, b); }
INLINE Bytes set_where(Mask mask, Bytes a, Bytes b) { return _mm512_mask_mov_epi8(a, mask, b); }

// The entry at the low six bits of the index.
INLINE Bytes lookup(const uint8_t table[64], Bytes index) {
    return _mm512_permutexvar_epi8(index, load(table));
}
// The same for an index below 16, which is quicker.
INLINE Bytes short_lookup(const uint8_t table[16], Bytes index) {
    return _mm512_shuffle_epi8(_mm512_broadcast_i32x4(_mm_loadu_si128((const void *)table)), index);
}
// A bit for each card's suit, and none for NO_CARD.
INLINE Bytes suit_bits(Bytes cards) {
    return _mm512_shuffle_epi8(_mm512_set1_epi32(0x08040201), cards);
}

#define SIXTEEN(f, at)                                                                             \
    f(at), f(at + 1), f(at + 2), f(at + 3), f(at + 4), f(at + 5), f(at + 6), f(at + 7), f(at + 8), \
        f(at + 9), f(at + 10), f(at + 11), f(at + 12), f(at + 13), f(at + 14), f(at + 15)
#define EACH_LANE(f) \
    { SIXTEEN(f, 0), SIXTEEN(f, 16), SIXTEEN(f, 32), SIXTEEN(f, 48) }

// Column j receives card j of each row: first for 16 rows in each quarter, then for all 64.
// Reads less than a vector past the last row.
INLINE void load_columns(const uint8_t *rows, int width, Bytes columns[8]) {
#define ROW_OF(lane) (lane) % 8
#define COLUMN_OF(lane) (lane) / 16
    static const uint8_t ROWS[64] = EACH_LANE(ROW_OF), COLUMNS[64] = EACH_LANE(COLUMN_OF);
    const Mask later_rows = 0xff00ff00ff00ff00;
    Bytes at = add(_mm512_mullo_epi16(load(ROWS), _mm512_set1_epi16((short)width)), load(COLUMNS));
    UNROLLED for (int j = 0; j < 8; j += 4, at = add(at, splat(4))) {
        Bytes quarters[4];
        UNROLLED for (int i = 0; i < 4; i++) {
            const uint8_t *first = rows + 16 * i * width;
            quarters[i] = _mm512_mask_permutexvar_epi8(lookup(first, at), later_rows, at,
                                                       load(first + 8 * width));
        }
        Bytes a = _mm512_shuffle_i64x2(quarters[0], quarters[1], 0x44);
        Bytes b = _mm512_shuffle_i64x2(quarters[2], quarters[3], 0x44);
        Bytes c = _mm512_shuffle_i64x2(quarters[0], quarters[1], 0xee);
        Bytes d = _mm512_shuffle_i64x2(quarters[2], quarters[3], 0xee);
        columns[j] = _mm512_shuffle_i64x2(a, b, 0x88);
        columns[j + 1] = _mm512_shuffle_i64x2(a, b, 0xdd);
        columns[j + 2] = _mm512_shuffle_i64x2(c, d, 0x88);
        columns[j + 3] = _mm512_shuffle_i64x2(c, d, 0xdd);
    }
}

// A score is ones + 32 * thirty_twos.
typedef struct {
    Bytes ones, thirty_twos;
} Scores;

// Stores them as 16 bits, or 0 outside the mask.
INLINE void store_scores(int16_t *scores, Mask mask, Scores found) {
    const Bytes order = _mm512_setr_epi64(0, 4, 1, 5, 2, 6, 3, 7);  // as unpacking is by quarters
    const Bytes values = _mm512_set1_epi16(0x2001), zero = splat(0);
    const Bytes ones = _mm512_permutexvar_epi64(order, set_where(mask, zero, found.ones));
    const Bytes thirty_twos =
        _mm512_permutexvar_epi64(order, set_where(mask, zero, found.thirty_twos));
    const Bytes low = _mm512_unpacklo_epi8(ones, thirty_twos);
    const Bytes high = _mm512_unpackhi_epi8(ones, thirty_twos);
    _mm512_storeu_si512(scores, _mm512_maddubs_epi16(low, values));
    _mm512_storeu_si512(scores + LANES / 2, _mm512_maddubs_epi16(high, values));
}

#include "score/by_pattern.h"
#include "score/batch.h"

END_TARGET

extern const Backend avx2_backend;

// The patterns are those of the usual ranking.
static size_t score_any_batch(const Batch *batch, int16_t *scores) {
    return (batch->ranking == &HIGH ? score_batch : avx2_backend.score_batch)(batch, scores);
}

static void rank_any_seats(const Ranking *ranking, const Column *board, const Column *holes,
                           int seats, int16_t (*strengths)[CHAINS]) {
    (ranking == &HIGH ? rank_seats : avx2_backend.rank_seats)(ranking, board, holes, seats,
                                                              strengths);
}

// The other kernels fill only 256 bits, so they are AVX2's.
const Backend *avx512_backend(void) {
    static Backend backend;
    backend = avx2_backend;
    backend.name = "avx512";
    backend.score_batch = score_any_batch;
    backend.rank_seats = rank_any_seats;
    return &backend;
}
#endif
