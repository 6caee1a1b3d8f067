// Compiles every kernel over the vector operations that the including file has supplied.

#include "list_bits.h"
#ifdef LANES
#include "score_by_lookup.h"
#endif
#include "score_batch.h"
#include "award.h"
#include "count_boards.h"
#include "play_deals.h"
#include "meet_pairs.h"

#define DEFINE_BACKEND(name) \
    const Backend name##_backend = {#name, score_batch, count_boards, play_deals, meet_pairs}
