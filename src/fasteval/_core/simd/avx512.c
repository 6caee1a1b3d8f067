// The AVX-512 back end: 64 hands to a vector.
#include "backend.h"

#ifdef ON_X86
#include <immintrin.h>
BEGIN_TARGET("avx2,bmi,bmi2,popcnt,avx512f,avx512bw")

#define LANES 64
#define X86(operation) _mm512_##operation
#define X86_WHOLE(operation) _mm512_##operation##_si512
typedef __m512i Bytes;

INLINE __m128i load_group(const uint8_t *first) { return _mm_loadu_si128((const __m128i *)first); }
INLINE Bytes load_table(const uint8_t *table) { return _mm512_broadcast_i32x4(load_group(table)); }
INLINE Bytes load_groups(const uint8_t *first, size_t stride) {
    Bytes groups = _mm512_castsi128_si512(load_group(first));
    groups = _mm512_inserti32x4(groups, load_group(first + stride), 1);
    groups = _mm512_inserti32x4(groups, load_group(first + 2 * stride), 2);
    return _mm512_inserti32x4(groups, load_group(first + 3 * stride), 3);
}
INLINE uint64_t top_bits(Bytes a) { return _mm512_movepi8_mask(a); }
INLINE uint64_t where_equal(Bytes a, Bytes b) { return _mm512_cmpeq_epi8_mask(a, b); }

#include "bytes_x86.h"
#include "list_bits.h"
#include "score_batch.h"

END_TARGET

// The other kernels fill only 256 bits, so they are AVX2's.
const Backend *avx512_backend(void) {
    extern const Backend avx2_backend;
    static Backend backend;
    backend = avx2_backend;
    backend.name = "avx512", backend.score_batch = score_batch;
    return &backend;
}
#endif
