// The AVX2 back end: 32 hands to a vector. arch/neon.c says what each operation does.
#include "backend.h"

#ifdef ON_X86
#include <immintrin.h>
BEGIN_TARGET("avx2,bmi,bmi2,popcnt")

#define LANES 32
typedef __m256i Bytes;

INLINE Bytes load(const uint8_t *first) { return _mm256_loadu_si256((const Bytes *)first); }
INLINE Bytes load_table(const uint8_t *table) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}
INLINE Bytes load_groups(const uint8_t *first, size_t stride) {
    return _mm256_loadu2_m128i((const __m128i *)(first + stride), (const __m128i *)first);
}
INLINE uint64_t top_bits(Bytes a) { return (uint32_t)_mm256_movemask_epi8(a); }
INLINE Bytes equal(Bytes a, Bytes b) { return _mm256_cmpeq_epi8(a, b); }
INLINE uint64_t where_equal(Bytes a, Bytes b) { return top_bits(equal(a, b)); }
INLINE Bytes splat(uint8_t value) { return _mm256_set1_epi8((char)value); }
INLINE void store(void *target, Bytes a) { _mm256_storeu_si256((Bytes *)target, a); }

INLINE Bytes add(Bytes a, Bytes b) { return _mm256_add_epi8(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return _mm256_sub_epi8(a, b); }
INLINE Bytes add_saturating(Bytes a, Bytes b) { return _mm256_adds_epu8(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return _mm256_min_epu8(a, b); }
INLINE Bytes most(Bytes a, Bytes b) { return _mm256_max_epu8(a, b); }
INLINE Bytes either(Bytes a, Bytes b) { return _mm256_or_si256(a, b); }
INLINE Bytes both(Bytes a, Bytes b) { return _mm256_and_si256(a, b); }
INLINE Bytes lookup(Bytes table, Bytes index) { return _mm256_shuffle_epi8(table, index); }

INLINE Bytes add_words(Bytes a, Bytes b) { return _mm256_add_epi16(a, b); }
#define shift_words_left(a, bits) _mm256_slli_epi16(a, bits)
#define shift_words_right(a, bits) _mm256_srli_epi16(a, bits)

typedef __m128i Lone;
INLINE Lone load_lone(const int16_t *first) {
    int32_t two;  // one instruction loads these, and none loads a word alone
    memcpy(&two, first, sizeof two);
    return _mm_cvtsi32_si128(two);
}
INLINE Lone most_lone(Lone a, Lone b) { return _mm_max_epi16(a, b); }
INLINE int16_t lone_value(Lone a) { return (int16_t)_mm_extract_epi16(a, 0); }

#define zip_low(bits, a, b) _mm256_unpacklo_epi##bits(a, b)
#define zip_high(bits, a, b) _mm256_unpackhi_epi##bits(a, b)

typedef double Number;
#include "arch/groups_x86.h"
#include "arch/rows_x86.h"
#include "arch/suits_x86.h"
#include "kernels.h"

END_TARGET
DEFINE_BACKEND(avx2, avx2);
#endif
