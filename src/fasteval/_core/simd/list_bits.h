// Appends the set bits' positions. The usual few are written unasked, to spare a wrong guess.
INLINE uint16_t *list_bits(uint16_t *list, uint64_t bits, int first, int usual) {
    uint16_t *end = list + count_bits(bits);
    do {
        UNROLLED for (int i = 0; i < usual; i++) {
            *list++ = (uint16_t)(first + lowest_bit(bits | 1ull << 63));
            bits &= bits - 1;
        }
    } while (bits);
    return end;
}
