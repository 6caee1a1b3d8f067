// The NEON back end: 16 hands to a vector. Wider back ends act on each group of 16 bytes alike.
#include "backend.h"

#ifdef ON_ARM
#include <arm_neon.h>

#define LANES 16
typedef uint8x16_t Bytes;

INLINE Bytes load(const uint8_t *first) { return vld1q_u8(first); }
// The same 16 bytes in every group; and groups that lie `stride` apart in memory.
INLINE Bytes load_table(const uint8_t *table) { return vld1q_u8(table); }
INLINE Bytes load_groups(const uint8_t *first, size_t stride) {
    return (void)stride, vld1q_u8(first);
}
INLINE Bytes splat(uint8_t value) { return vdupq_n_u8(value); }
INLINE void store(void *target, Bytes a) { vst1q_u8((uint8_t *)target, a); }

INLINE Bytes add(Bytes a, Bytes b) { return vaddq_u8(a, b); }
INLINE Bytes subtract(Bytes a, Bytes b) { return vsubq_u8(a, b); }
INLINE Bytes add_saturating(Bytes a, Bytes b) { return vqaddq_u8(a, b); }
INLINE Bytes least(Bytes a, Bytes b) { return vminq_u8(a, b); }
INLINE Bytes most(Bytes a, Bytes b) { return vmaxq_u8(a, b); }
INLINE Bytes either(Bytes a, Bytes b) { return vorrq_u8(a, b); }
INLINE Bytes both(Bytes a, Bytes b) { return vandq_u8(a, b); }
INLINE Bytes equal(Bytes a, Bytes b) { return vceqq_u8(a, b); }  // 255 or 0

// The table's entry at the low four bits of the index, or 0 where its top bit is set.
INLINE Bytes lookup(Bytes table, Bytes index) {
    return vqtbl1q_u8(table, both(index, splat(0x8f)));
}

// One bit for each lane.
INLINE uint64_t where_set(Bytes lanes) {
    static const uint8_t BIT[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    Bytes bits = both(lanes, load_table(BIT));
    return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
INLINE uint64_t top_bits(Bytes a) { return where_set(vtstq_u8(a, splat(0x80))); }
INLINE uint64_t where_equal(Bytes a, Bytes b) { return where_set(equal(a, b)); }

// One word in a vector register, where a maximum is one step. A load may read the next word too.
typedef int16x4_t Lone;
INLINE Lone load_lone(const int16_t *first) { return vld1_dup_s16(first); }
INLINE Lone most_lone(Lone a, Lone b) { return vmax_s16(a, b); }
INLINE int16_t lone_value(Lone a) { return vget_lane_s16(a, 0); }

// The same register as 16-bit words.
#define as_words(a) vreinterpretq_u16_u8(a)
#define add_words(a, b) vreinterpretq_u8_u16(vaddq_u16(as_words(a), as_words(b)))
#define shift_words_left(a, bits) vreinterpretq_u8_u16(vshlq_n_u16(as_words(a), bits))
#define shift_words_right(a, bits) vreinterpretq_u8_u16(vshrq_n_u16(as_words(a), bits))

// Interleaves the low, or the high, halves of a and b in pieces of so many bits.
#define zip_low(bits, a, b) ZIP_##bits(vzip1q_u##bits, a, b)
#define zip_high(bits, a, b) ZIP_##bits(vzip2q_u##bits, a, b)
#define ZIP_8(zip, a, b) zip(a, b)
#define ZIP_16(zip, a, b) vreinterpretq_u8_u16(zip(as_words(a), as_words(b)))
#define ZIP_32(zip, a, b) \
    vreinterpretq_u8_u32(zip(vreinterpretq_u32_u8(a), vreinterpretq_u32_u8(b)))
#define ZIP_64(zip, a, b) \
    vreinterpretq_u8_u64(zip(vreinterpretq_u64_u8(a), vreinterpretq_u64_u8(b)))

typedef double Number;
#include "arch/groups_portable.h"
#include "arch/rows_portable.h"
#include "arch/suits_portable.h"
#include "kernels.h"

DEFINE_BACKEND(neon, portable);
#endif
