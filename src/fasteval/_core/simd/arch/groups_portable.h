// A Group is 32 signed bytes, in plain C that compilers turn into vector code.
typedef struct {
    int8_t lane[GROUP];
} Group;

#define EACH_BYTE(value)                                                         \
    Group result;                                                                \
    VECTORISED for (int i = 0; i < GROUP; i++) result.lane[i] = (int8_t)(value); \
    return result

INLINE Group group_load(const void *source) { EACH_BYTE(((const int8_t *)source)[i]); }
INLINE void group_store(void *target, Group a) { memcpy(target, a.lane, GROUP); }
INLINE Group group_splat(int value) { EACH_BYTE(value); }
INLINE Group group_add(Group a, Group b) { EACH_BYTE(a.lane[i] + b.lane[i]); }
INLINE Group group_subtract(Group a, Group b) { EACH_BYTE(a.lane[i] - b.lane[i]); }
INLINE Group group_and(Group a, Group b) { EACH_BYTE(a.lane[i] & b.lane[i]); }
INLINE Group group_or(Group a, Group b) { EACH_BYTE(a.lane[i] | b.lane[i]); }

// A comparison gives a mask: -1 where it holds, and else 0.
INLINE Group group_equal(Group a, Group b) { EACH_BYTE(-(a.lane[i] == b.lane[i])); }
INLINE Group group_greater(Group a, Group b) { EACH_BYTE(-(a.lane[i] > b.lane[i])); }
INLINE Group group_choose(Group mask, Group a, Group b) {  // a in the mask, and b outside it
    EACH_BYTE((a.lane[i] & mask.lane[i]) | (b.lane[i] & ~mask.lane[i]));
}
