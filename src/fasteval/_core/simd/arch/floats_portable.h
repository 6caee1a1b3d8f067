// Eight floats in plain C, which compilers turn into the vectors that the CPU has.
typedef struct {
    float lanes[EIGHT];
} Floats;

#define FLOATS_OF(expression)                                               \
    Floats result;                                                          \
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
// The sign is never that of -0.
INLINE Floats by_sign(Floats sign, Floats if_negative, Floats otherwise) {
    FLOATS_OF(sign.lanes[i] < 0 ? if_negative.lanes[i] : otherwise.lanes[i]);
}

// Lane j of vector i becomes lane i of vector j.
INLINE void load_transposed(const float *const sources[EIGHT], size_t at, Floats turned[EIGHT]) {
    for (int i = 0; i < EIGHT; i++)
        for (int j = 0; j < EIGHT; j++) turned[j].lanes[i] = sources[i][at + j];
}

// IEEE half floats, for numbers that are not negative. They round down, and so never overflow.
typedef union {
    float value;
    uint32_t bits;
} FloatBits;

INLINE float from_half(uint16_t half) {
    const FloatBits rebiased = {.bits = ((uint32_t)half << 13) + ((127 - 15) << 23)};
    return half < 0x400 ? half * 0x1p-24f : rebiased.value;
}

INLINE uint16_t to_half(float value) {
    const FloatBits held = {value < 65504 ? value : 65504};
    const uint32_t normal = (held.bits >> 13) - ((127 - 15) << 10);
    return (uint16_t)(value < 0x1p-14f ? (uint32_t)(int32_t)(value * 0x1p24f) : normal);
}

INLINE Floats load_halves(const uint16_t *source) { FLOATS_OF(from_half(source[i])); }
INLINE void store_halves(uint16_t *target, Floats a) {
    for (int i = 0; i < EIGHT; i++) target[i] = to_half(a.lanes[i]);
}
