// Compiles every kernel over the vector operations that the including file has supplied.
#include "score_batch.h"
#include "count_boards.h"

#define DEFINE_BACKEND(name) const Backend name##_backend = {#name, score_batch, count_boards}
