// Two doubles, which fit in one register on every 64-bit CPU.
#include "compiler.h"

#ifdef __GNUC__
typedef double Pair __attribute__((vector_size(16), aligned(8)));
INLINE double first_of(Pair a) { return a[0]; }
INLINE double second_of(Pair a) { return a[1]; }
#define PAIR_STEP(a, sign, b) a sign b
#else
typedef struct {
    double first, second;
} Pair;
INLINE double first_of(Pair a) { return a.first; }
INLINE double second_of(Pair a) { return a.second; }
#define PAIR_STEP(a, sign, b) pair_of(a.first sign b.first, a.second sign b.second)
#endif

INLINE Pair pair_of(double first, double second) { return (Pair){first, second}; }
INLINE Pair pair_load(const double *source) { return pair_of(source[0], source[1]); }
INLINE Pair pair_add(Pair a, Pair b) { return PAIR_STEP(a, +, b); }
INLINE Pair pair_subtract(Pair a, Pair b) { return PAIR_STEP(a, -, b); }
INLINE Pair pair_multiply(Pair a, Pair b) { return PAIR_STEP(a, *, b); }
INLINE void add_pair_to(double *target, Pair a) {
    Pair sum = pair_add(pair_load(target), a);
    target[0] = first_of(sum);
    target[1] = second_of(sum);
}
