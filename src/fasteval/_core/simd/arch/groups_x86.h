// A Group is one AVX2 register. arch/groups_portable.h says what each operation does.
typedef __m256i Group;

INLINE Group group_load(const void *source) { return _mm256_loadu_si256((const Group *)source); }
INLINE void group_store(void *target, Group a) { _mm256_storeu_si256((Group *)target, a); }
INLINE Group group_splat(int value) { return _mm256_set1_epi8((char)value); }
INLINE Group group_add(Group a, Group b) { return _mm256_add_epi8(a, b); }
INLINE Group group_subtract(Group a, Group b) { return _mm256_sub_epi8(a, b); }
INLINE Group group_and(Group a, Group b) { return _mm256_and_si256(a, b); }
INLINE Group group_or(Group a, Group b) { return _mm256_or_si256(a, b); }
INLINE Group group_equal(Group a, Group b) { return _mm256_cmpeq_epi8(a, b); }
INLINE Group group_greater(Group a, Group b) { return _mm256_cmpgt_epi8(a, b); }
INLINE Group group_choose(Group mask, Group a, Group b) { return _mm256_blendv_epi8(b, a, mask); }
