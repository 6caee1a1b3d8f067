// Each byte's bit in a set of cards, laid out as in fasteval_hand.h. Other bytes than cards have
// none.
#include "compiler.h"

#define ALL_CARDS 0x1fff1fff1fff1fffull
#define RANK_BITS(rank) \
    1ull << (rank), 1ull << ((rank) + 16), 1ull << ((rank) + 32), 1ull << ((rank) + 48)
static const uint64_t CARD_BITS[256] = {
    RANK_BITS(0),  RANK_BITS(1),  RANK_BITS(2),  RANK_BITS(3), RANK_BITS(4),
    RANK_BITS(5),  RANK_BITS(6),  RANK_BITS(7),  RANK_BITS(8), RANK_BITS(9),
    RANK_BITS(10), RANK_BITS(11), RANK_BITS(12),
};
