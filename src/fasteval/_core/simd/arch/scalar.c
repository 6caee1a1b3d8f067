// The portable back end. With no LANES defined, batches are scored one hand at a time.
#include "backend.h"

typedef double Number;
#include "arch/groups_portable.h"
#include "arch/rows_portable.h"
#include "arch/suits_portable.h"
#include "kernels.h"

DEFINE_BACKEND(scalar, portable);
