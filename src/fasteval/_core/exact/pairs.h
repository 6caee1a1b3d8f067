// Two doubles, which compilers keep in one register on every 64-bit CPU.
#include "compiler.h"

typedef struct {
    double first, second;
} Pair;

INLINE Pair pair_load(const double *source) { return (Pair){source[0], source[1]}; }
INLINE Pair pair_add(Pair a, Pair b) { return (Pair){a.first + b.first, a.second + b.second}; }
INLINE Pair pair_subtract(Pair a, Pair b) { return (Pair){a.first - b.first, a.second - b.second}; }
INLINE Pair pair_multiply(Pair a, Pair b) { return (Pair){a.first * b.first, a.second * b.second}; }
INLINE void add_pair_to(double *target, Pair a) {
    Pair sum = pair_add(pair_load(target), a);
    target[0] = sum.first;
    target[1] = sum.second;
}
