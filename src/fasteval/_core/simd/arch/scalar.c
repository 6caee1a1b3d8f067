// The portable back end. With no LANES defined, batches are scored one hand at a time.
#include "backend.h"
#include "arch/rows_portable.h"
#include "kernels.h"

DEFINE_BACKEND(scalar);
