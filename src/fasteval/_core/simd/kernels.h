// Compiles every kernel over the vector operations that the including file has supplied.

#include "list_bits.h"
#ifdef LANES
#include "score/by_lookup.h"
#include "score/by_pairs.h"
#endif
#include "score/batch.h"
#include "score/omaha_batch.h"
#include "count/award.h"
#include "count/boards.h"
#include "count/one_hole.h"
#include "count/omaha_range.h"
#include "count/orders.h"
#include "sample/play_deals.h"
#ifdef LANES
#include "score/by_board.h"  // which reads levels as play_deals.h does
#endif
#include "sample/metropolis.h"
#include "sample/round_robin.h"
#include "sweep/meet_pairs.h"
#include "sweep/values.h"
#include "sample/common_trials.h"

// The kernels on floats are compiled apart, and `floats` says for which instruction set.
#define DEFINE_BACKEND(name, floats)                                                          \
    const Backend name##_backend = {#name,        score_batch,           rank_seats,          \
                                    score_omaha,  count_boards,          count_against_range, \
                                    count_combos, count_against_holes,   play_deals,          \
                                    play_chains,  play_rounds,           meet_pairs,          \
                                    find_values,  floats##_float_values, play_common_trials,  \
                                    count_orders, &floats##_walker}
