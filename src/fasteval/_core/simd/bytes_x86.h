// Operations on LANES bytes, which AVX2 and AVX-512 spell alike. neon.c says what each does.
INLINE Bytes splat(uint8_t value) { return X86(set1_epi8)((char)value); }
INLINE void store(void *target, Bytes a) { X86_WHOLE(storeu)((Bytes *)target, a); }

INLINE Bytes add(Bytes a, Bytes b) { return X86(add_epi8)(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return X86(sub_epi8)(a, b); }
INLINE Bytes add_saturating(Bytes a, Bytes b) { return X86(adds_epu8)(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return X86(min_epu8)(a, b); }
INLINE Bytes most(Bytes a, Bytes b) { return X86(max_epu8)(a, b); }
INLINE Bytes either(Bytes a, Bytes b) { return X86_WHOLE(or)(a, b); }
INLINE Bytes both(Bytes a, Bytes b) { return X86_WHOLE (and)(a, b); }
INLINE Bytes lookup(Bytes table, Bytes index) { return X86(shuffle_epi8)(table, index); }

INLINE Bytes add_words(Bytes a, Bytes b) { return X86(add_epi16)(a, b); }
#define shift_words_left(a, bits) X86(slli_epi16)(a, bits)
#define shift_words_right(a, bits) X86(srli_epi16)(a, bits)

#define zip_low(bits, a, b) X86(unpacklo_epi##bits)(a, b)
#define zip_high(bits, a, b) X86(unpackhi_epi##bits)(a, b)
