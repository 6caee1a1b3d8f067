// Finds out which back ends the CPU and the operating system support.
#include "backend.h"

extern const Backend avx2_backend, neon_backend, scalar_backend;
const Backend *avx512_backend(void);

#ifdef ON_X86
enum { EAX, EBX, ECX, EDX };
enum { POPCNT = 1 << 23, OSXSAVE = 1 << 27, AVX = 1 << 28, F16C = 1 << 29 };  // leaf 1, ECX
enum { BMI1 = 1 << 3, AVX2 = 1 << 5, BMI2 = 1 << 8, AVX512F = 1 << 16, AVX512BW = 1 << 30 };
enum { AVX512VBMI = 1 << 1 };  // leaf 7, ECX; the line above is its EBX
enum { YMM_STATE = 0x06, ZMM_STATE = 0xe6 };

static int has_all(uint64_t bits, uint64_t wanted) { return (bits & wanted) == wanted; }

// An instruction set is no use unless the operating system saves its registers.
static int supports(unsigned in_ebx, unsigned in_ecx, unsigned state) {
    unsigned registers[4];
    cpuid(0, registers);
    if (registers[EAX] < 7) return 0;
    cpuid(1, registers);
    if (!has_all(registers[ECX], POPCNT | OSXSAVE | AVX | F16C)) return 0;
    cpuid(7, registers);
    return has_all(registers[EBX], in_ebx) && has_all(registers[ECX], in_ecx) &&
           has_all(saved_registers(), state);
}
#endif

int usable_backends(const Backend *backends[4]) {
    int count = 0;
#if defined(ON_X86)
    unsigned common = AVX2 | BMI1 | BMI2;
    if (supports(common | AVX512F | AVX512BW, AVX512VBMI, ZMM_STATE))
        backends[count++] = avx512_backend();
    if (supports(common, 0, YMM_STATE)) backends[count++] = &avx2_backend;
#elif defined(ON_ARM)
    backends[count++] = &neon_backend;
#endif
    backends[count++] = &scalar_backend;
    return count;
}
