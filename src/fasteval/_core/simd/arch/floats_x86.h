// Eight floats, with AVX2 and F16C. arch/floats_portable.h says what each operation does.
typedef __m256 Floats;

INLINE Floats floats_load(const float *source) { return _mm256_loadu_ps(source); }
INLINE void floats_store(float *target, Floats a) { _mm256_storeu_ps(target, a); }
INLINE Floats floats_splat(float value) { return _mm256_set1_ps(value); }
INLINE Floats plus(Floats a, Floats b) { return _mm256_add_ps(a, b); }
INLINE Floats minus(Floats a, Floats b) { return _mm256_sub_ps(a, b); }
INLINE Floats times(Floats a, Floats b) { return _mm256_mul_ps(a, b); }
INLINE Floats over(Floats a, Floats b) { return _mm256_div_ps(a, b); }
INLINE Floats larger(Floats a, Floats b) { return _mm256_max_ps(a, b); }
INLINE Floats smaller(Floats a, Floats b) { return _mm256_min_ps(a, b); }
INLINE Floats by_sign(Floats sign, Floats if_negative, Floats otherwise) {
    return _mm256_blendv_ps(otherwise, if_negative, sign);
}

INLINE Floats load_halves(const uint16_t *source) {
    return _mm256_cvtph_ps(_mm_loadu_si128((const __m128i *)source));
}
INLINE void store_halves(uint16_t *target, Floats a) {
    _mm_storeu_si128((__m128i *)target, _mm256_cvtps_ph(a, _MM_FROUND_TO_NEAREST_INT));
}

// Loading by halves does the step that would cross the middle of a register.
INLINE void load_transposed(const float *const sources[EIGHT], size_t at, Floats turned[EIGHT]) {
    UNROLLED for (int half = 0; half < EIGHT; half += 4) {
        Floats rows[4];
        UNROLLED for (int i = 0; i < 4; i++) rows[i] =
            _mm256_loadu2_m128(sources[i + 4] + at + half, sources[i] + at + half);
        const Floats a = _mm256_unpacklo_ps(rows[0], rows[1]);
        const Floats b = _mm256_unpacklo_ps(rows[2], rows[3]);
        const Floats c = _mm256_unpackhi_ps(rows[0], rows[1]);
        const Floats d = _mm256_unpackhi_ps(rows[2], rows[3]);
        turned[half] = _mm256_shuffle_ps(a, b, 0x44);
        turned[half + 1] = _mm256_shuffle_ps(a, b, 0xee);
        turned[half + 2] = _mm256_shuffle_ps(c, d, 0x44);
        turned[half + 3] = _mm256_shuffle_ps(c, d, 0xee);
    }
}
