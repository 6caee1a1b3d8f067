// The kernels on floats, for the NEON and scalar back ends.
#include "backend.h"

typedef float Number;
#include "arch/suits_portable.h"
#include "arch/floats_portable.h"
#include "sweep/values.h"
#include "solve/walk.h"

int portable_float_values(const Terminal *terminal, const Reach *reach) {
    return find_values(terminal, reach);
}

const Walker portable_walker = {descend, walk_boards, ascend};
