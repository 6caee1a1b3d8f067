// Builds the AVX-512 back end on SIMDe's portable intrinsics, because qemu cannot run the real
// ones. It stands in for arch/avx512.c and backend.c, and needs a CPU with AVX2.
#define SIMDE_ENABLE_NATIVE_ALIASES
#include <simde/x86/avx512.h>

#include "backend.h"

// SIMDe 0.7 lacks these three.
#undef _mm512_mask_cmpgt_epi8_mask
#define _mm512_mask_cmpgt_epi8_mask(mask, a, b) ((mask) & _mm512_cmpgt_epi8_mask(a, b))

#undef _mm512_mask_cmpneq_epi8_mask
#define _mm512_mask_cmpneq_epi8_mask(mask, a, b) ((mask) & ~_mm512_cmpeq_epi8_mask(a, b))

#undef _mm512_shuffle_i64x2
#define _mm512_shuffle_i64x2 pick_quarters
static __m512i pick_quarters(__m512i a, __m512i b, int choices) {
    uint8_t quarters[4][16];
    for (int i = 0; i < 4; i++)
        memcpy(quarters[i], (uint8_t *)(i < 2 ? &a : &b) + 16 * (choices >> 2 * i & 3), 16);
    return _mm512_loadu_si512(quarters);
}

#undef BEGIN_TARGET
#undef END_TARGET
#define BEGIN_TARGET(features)
#define END_TARGET
#include "arch/avx512.c"

int usable_backends(const Backend *backends[4]) {
    extern const Backend scalar_backend;
    backends[0] = avx512_backend(), backends[1] = &scalar_backend;
    return 2;
}
