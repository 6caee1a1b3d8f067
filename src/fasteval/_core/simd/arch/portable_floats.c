// The one kernel that also runs on floats, for the NEON and scalar back ends.
#include "backend.h"

typedef float Number;
#include "arch/suits_portable.h"
#include "sweep/values.h"

int portable_float_values(const Terminal *terminal, const Reach *reach) {
    return find_values(terminal, reach);
}
