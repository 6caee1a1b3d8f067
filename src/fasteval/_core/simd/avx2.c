// The AVX2 back end: 32 hands to a vector.
#include "backend.h"

#ifdef ON_X86
#include <immintrin.h>
BEGIN_TARGET("avx2,bmi,bmi2,popcnt")

#define LANES 32
#define X86(operation) _mm256_##operation
#define X86_WHOLE(operation) _mm256_##operation##_si256
typedef __m256i Bytes;

INLINE Bytes load_table(const uint8_t *table) {
    return _mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)table));
}
INLINE Bytes load_groups(const uint8_t *first, size_t stride) {
    return _mm256_loadu2_m128i((const __m128i *)(first + stride), (const __m128i *)first);
}
INLINE uint64_t top_bits(Bytes a) { return (uint32_t)_mm256_movemask_epi8(a); }
INLINE uint64_t where_equal(Bytes a, Bytes b) { return top_bits(_mm256_cmpeq_epi8(a, b)); }

#include "bytes_x86.h"
#include "rows_x86.h"
#include "kernels.h"

END_TARGET
DEFINE_BACKEND(avx2);
#endif
