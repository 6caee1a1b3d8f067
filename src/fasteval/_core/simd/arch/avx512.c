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
INLINE Bytes majority(Bytes a, Bytes b, Bytes c) {  // bit by bit
    return _mm512_ternarylogic_epi32(a, b, c, 0xe8);
}

INLINE Mask equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask(a, b); }
INLINE Mask above(Bytes a, int value) { return _mm512_cmpgt_epi8_mask(a, splat(value)); }
INLINE Bytes add_where(Mask mask, Bytes a, Bytes b) { return _mm512_mask_add_epi8(a, mask, a, b); }
INLINE Bytes set_where(Mask mask, Bytes a, Bytes b) { return _mm512_mask_mov_epi8(a, mask, b); }

// The entry at the low six bits of the index; and at its low seven bits, in two vectors.
INLINE Bytes lookup(const uint8_t table[64], Bytes index) {
    return _mm512_permutexvar_epi8(index, load(table));
}
INLINE Bytes pick(Bytes first, Bytes second, Bytes index) {
    return _mm512_permutex2var_epi8(first, index, second);
}

#define SIXTEEN(f, at)                                                                             \
    f(at), f(at + 1), f(at + 2), f(at + 3), f(at + 4), f(at + 5), f(at + 6), f(at + 7), f(at + 8), \
        f(at + 9), f(at + 10), f(at + 11), f(at + 12), f(at + 13), f(at + 14), f(at + 15)
#define EACH_LANE(f) {SIXTEEN(f, 0), SIXTEEN(f, 16), SIXTEEN(f, 32), SIXTEEN(f, 48)}

// Column j receives card j of each row: first for 16 rows in each quarter, then for all 64.
INLINE void load_columns(const uint8_t *rows, int width, Bytes columns[8]) {
#define ROW_OF(lane) (lane) % 16
#define COLUMN_OF(lane) (lane) / 16
    static const uint8_t ROWS[64] = EACH_LANE(ROW_OF), COLUMNS[64] = EACH_LANE(COLUMN_OF);
    Bytes at = add(_mm512_mullo_epi16(load(ROWS), _mm512_set1_epi16((short)width)), load(COLUMNS));
    Mask in_first = width < 4 ? (1ull << 16 * width) - 1 : ~0ull;
    Mask in_second = width > 4 ? (1ull << 16 * (width - 4)) - 1 : 0;
    UNROLLED for (int j = 0; j < 8; j += 4, at = add(at, splat(4))) {
        Bytes quarters[4];
        UNROLLED for (int i = 0; i < 4; i++) {
            const uint8_t *first = rows + 16 * i * width;
            quarters[i] = pick(_mm512_maskz_loadu_epi8(in_first, first),
                               _mm512_maskz_loadu_epi8(in_second, first + 64), at);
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

// Stores ones + 32 * thirty_twos as 16 bits, or 0 outside the mask.
INLINE void store_scores(int16_t *scores, Mask mask, Bytes ones, Bytes thirty_twos) {
#define SOURCE_OF(lane) (lane) / 2 + (lane) % 2 * 64
    static const uint8_t SOURCES[64] = EACH_LANE(SOURCE_OF);
    ones = _mm512_maskz_mov_epi8(mask, ones),
    thirty_twos = _mm512_maskz_mov_epi8(mask, thirty_twos);
    UNROLLED for (int first = 0; first < LANES; first += 32) {
        Bytes digits = pick(ones, thirty_twos, add(load(SOURCES), splat(first)));
        _mm512_storeu_si512(scores + first,
                            _mm512_maddubs_epi16(digits, _mm512_set1_epi16(0x2001)));
    }
}

#include "score/by_pattern.h"
#include "score/batch.h"

END_TARGET

extern const Backend avx2_backend;

// The patterns are those of the usual ranking.
static size_t score_any_batch(const Batch *batch, int16_t *scores) {
    return (batch->ranking == &HIGH ? score_batch : avx2_backend.score_batch)(batch, scores);
}

// The other kernels fill only 256 bits, so they are AVX2's.
const Backend *avx512_backend(void) {
    static Backend backend;
    backend = avx2_backend;
    backend.name = "avx512";
    backend.score_batch = score_any_batch;
    return &backend;
}
#endif
