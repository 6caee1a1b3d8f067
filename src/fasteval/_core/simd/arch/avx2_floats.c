// The kernels on floats: terminal values, with two rows in a register, and the solver.
// arch/suits_portable.h says what each operation does.
#include "backend.h"

#ifdef ON_X86
#include <immintrin.h>
BEGIN_TARGET("avx2,bmi,bmi2,popcnt,f16c")

typedef float Number;
typedef __m256 Suits;
enum { ROWS_AT_ONCE = 2 };

INLINE Suits suits_load_rows(const float *source, size_t gap) {
    return _mm256_loadu2_m128(source + gap, source);
}
INLINE void suits_store_rows(float *target, size_t gap, Suits a) {
    _mm256_storeu2_m128(target + gap, target, a);
}

INLINE Suits suits_splat(float value) { return _mm256_set1_ps(value); }
INLINE Suits suits_add(Suits a, Suits b) { return _mm256_add_ps(a, b); }
INLINE Suits suits_subtract(Suits a, Suits b) { return _mm256_sub_ps(a, b); }
INLINE Suits suits_multiply(Suits a, Suits b) { return _mm256_mul_ps(a, b); }

INLINE Suits suits_only(Suits a, size_t kept) {
#define EIGHT_MASKS(set) {MASKS_OF(set), MASKS_OF(set)}
    ALIGNED static const int32_t KEPT[1 << SUITS][8] = {EACH_SET_OF_SUITS(EIGHT_MASKS)};
    return _mm256_and_ps(a, _mm256_castsi256_ps(_mm256_load_si256((const __m256i *)KEPT[kept])));
}

INLINE void suits_splat_each(Suits a, Suits each[SUITS]) {
    each[0] = _mm256_permute_ps(a, 0x00), each[1] = _mm256_permute_ps(a, 0x55);
    each[2] = _mm256_permute_ps(a, 0xaa), each[3] = _mm256_permute_ps(a, 0xff);
}

INLINE Suits suits_totals(const Suits each[SUITS]) {
    return _mm256_hadd_ps(_mm256_hadd_ps(each[0], each[1]), _mm256_hadd_ps(each[2], each[3]));
}

#include "arch/floats_x86.h"
#include "sweep/values.h"
#include "solve/walk.h"

int avx2_float_values(const Terminal *terminal, const Reach *reach) {
    return find_values(terminal, reach);
}

END_TARGET
const Walker avx2_walker = {descend, walk_boards, ascend};
#endif
