// Suits is one AVX2 register of doubles. arch/suits_portable.h says what each operation does.
typedef __m256d Suits;
enum { ROWS_AT_ONCE = 1 };

INLINE Suits suits_load(const double *source) { return _mm256_loadu_pd(source); }
INLINE Suits suits_load_rows(const double *source, size_t gap) {
    return (void)gap, suits_load(source);
}
INLINE void suits_store_rows(double *target, size_t gap, Suits a) {
    (void)gap, _mm256_storeu_pd(target, a);
}

INLINE Suits suits_splat(double value) { return _mm256_set1_pd(value); }
INLINE Suits suits_add(Suits a, Suits b) { return _mm256_add_pd(a, b); }
INLINE Suits suits_subtract(Suits a, Suits b) { return _mm256_sub_pd(a, b); }
INLINE Suits suits_multiply(Suits a, Suits b) { return _mm256_mul_pd(a, b); }

INLINE Suits suits_only(Suits a, size_t kept) {
    ALIGNED static const int64_t KEPT[1 << SUITS][SUITS] = {EACH_SET_OF_SUITS(FOUR_MASKS)};
    return _mm256_and_pd(a, _mm256_castsi256_pd(_mm256_load_si256((const __m256i *)KEPT[kept])));
}

INLINE void suits_splat_each(Suits a, Suits each[SUITS]) {
    each[0] = _mm256_permute4x64_pd(a, 0x00), each[1] = _mm256_permute4x64_pd(a, 0x55);
    each[2] = _mm256_permute4x64_pd(a, 0xaa), each[3] = _mm256_permute4x64_pd(a, 0xff);
}

INLINE double suits_total(Suits a) {
    __m128d half = _mm_add_pd(_mm256_castpd256_pd128(a), _mm256_extractf128_pd(a, 1));
    return _mm_cvtsd_f64(_mm_add_sd(half, _mm_unpackhi_pd(half, half)));
}
INLINE Suits suits_totals(const Suits each[SUITS]) {
    Suits a = _mm256_hadd_pd(each[0], each[1]), b = _mm256_hadd_pd(each[2], each[3]);
    return suits_add(_mm256_blend_pd(a, b, 0xc), _mm256_permute2f128_pd(a, b, 0x21));
}
