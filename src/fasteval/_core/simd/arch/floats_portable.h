// Eight floats in plain C, which compilers turn into the vectors that the CPU has.
typedef struct {
    float lanes[EIGHT];
} Floats;

#define FLOATS_OF(expression)                                                \
    Floats result;                                                           \
    UNROLLED for (int i = 0; i < EIGHT; i++) result.lanes[i] = (expression); \
    return result

INLINE Floats floats_load(const float *source) { FLOATS_OF(source[i]); }
INLINE void floats_store(float *target, Floats a) {
    UNROLLED for (int i = 0; i < EIGHT; i++) target[i] = a.lanes[i];
}
INLINE Floats floats_splat(float value) { FLOATS_OF(value); }
INLINE Floats plus(Floats a, Floats b) { FLOATS_OF(a.lanes[i] + b.lanes[i]); }
INLINE Floats minus(Floats a, Floats b) { FLOATS_OF(a.lanes[i] - b.lanes[i]); }
INLINE Floats times(Floats a, Floats b) { FLOATS_OF(a.lanes[i] * b.lanes[i]); }
INLINE Floats over(Floats a, Floats b) { FLOATS_OF(a.lanes[i] / b.lanes[i]); }
INLINE Floats larger(Floats a, Floats b) {
    FLOATS_OF(a.lanes[i] > b.lanes[i] ? a.lanes[i] : b.lanes[i]);
}
INLINE Floats smaller(Floats a, Floats b) {
    FLOATS_OF(a.lanes[i] < b.lanes[i] ? a.lanes[i] : b.lanes[i]);
}
// The sign is never that of -0.
INLINE Floats by_sign(Floats sign, Floats if_negative, Floats otherwise) {
    FLOATS_OF(sign.lanes[i] < 0 ? if_negative.lanes[i] : otherwise.lanes[i]);
}

// Lane j of vector i becomes lane i of vector j.
INLINE void load_transposed(const float *const sources[EIGHT], size_t at, Floats turned[EIGHT]) {
    for (int i = 0; i < EIGHT; i++)
        for (int j = 0; j < EIGHT; j++) turned[j].lanes[i] = sources[i][at + j];
}

// IEEE half floats. The numbers must fit, and ties round to even.
typedef union {
    float value;
    uint32_t bits;
} FloatBits;

INLINE float from_half(uint32_t half) {
    const int32_t size = half & 0x7fff;
    const FloatBits normal = {.bits = ((uint32_t)size << 13) + ((127 - 15) << 23)};
    const FloatBits small = {(float)size * 0x1p-24f};
    return (FloatBits){.bits = (size < 0x400 ? small.bits : normal.bits) | half >> 15 << 31}.value;
}

// Adding a power of two that is 2^13 times as large rounds away the bits that a half lacks.
INLINE uint16_t to_half(float value) {
    const uint32_t bits = (FloatBits){value}.bits;
    const FloatBits size = {.bits = bits & 0x7fffffff};
    const FloatBits normal = {size.value > 0x1p-14f ? size.value : 0x1p-14f};
    const FloatBits large = {.bits = (normal.bits & 0x7f800000) + (13 << 23)};
    const FloatBits sum = {size.value + large.value};
    return (uint16_t)(((sum.bits & 0xfff) + (large.bits >> 13) - (126 << 10)) | bits >> 31 << 15);
}

INLINE Floats load_halves(const uint16_t *source) { FLOATS_OF(from_half(source[i])); }
INLINE void store_halves(uint16_t *target, Floats a) {
    for (int i = 0; i < EIGHT; i++) target[i] = to_half(a.lanes[i]);
}
