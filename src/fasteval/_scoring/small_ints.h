// The fastest way into a list of ints: a call to evaluate() is little more than this.
#include <Python.h>

#include "hand.h"

// The value of an exact int, or -1 for anything else that is not in 0..255.
static inline Py_ssize_t small_int(PyObject *item) {
    if (!PyLong_CheckExact(item)) return -1;
    PyLongObject *number = (PyLongObject *)item;
#if PY_VERSION_HEX >= 0x030C0000
    return PyUnstable_Long_IsCompact(number) ? PyUnstable_Long_CompactValue(number) : -1;
#else
    return (size_t)Py_SIZE(item) <= 1 ? Py_SIZE(item) * number->ob_digit[0] : -1;
#endif
}

// On a free-threaded Python, no other thread changes the list between these two.
#ifdef Py_GIL_DISABLED
#define LOCK(sequence) Py_BEGIN_CRITICAL_SECTION(sequence)
#define UNLOCK() Py_END_CRITICAL_SECTION()
#else
#define LOCK(sequence)
#define UNLOCK()
#endif

// Copies a list or tuple of at most CARDS ints that fit a byte. Returns their number, or -1.
static inline int copy_small_ints(PyObject *sequence, uint8_t target[CARDS]) {
    if (!PyList_CheckExact(sequence) && !PyTuple_CheckExact(sequence)) return -1;
    int count;
    LOCK(sequence);
    count = Py_SIZE(sequence) <= CARDS ? (int)Py_SIZE(sequence) : -1;
    for (int i = 0; i < count; i++) {
        const size_t value = (size_t)small_int(PySequence_Fast_ITEMS(sequence)[i]);
        target[i] = (uint8_t)value;
        if (value > 255) count = -1;
    }
    UNLOCK();
    return count;
}

// A hand of unchecked bytes, and the union of its cards, which differs if one is repeated.
typedef struct {
    Hand hand;
    uint64_t seen;
} HandSoFar;

INLINE int add_items(const fasteval_tables_ *tables, HandSoFar *so_far, PyObject **items,
                     Py_ssize_t count) {
    for (Py_ssize_t i = 0; i < count; i++) {
        const size_t value = (size_t)small_int(items[i]);
        if (FASTEVAL_RARELY_(value > 255)) return 0;
        so_far->hand = fasteval_add_(tables, so_far->hand, value);
        so_far->seen |= tables->card_terms[value][1];
    }
    return 1;
}

INLINE int add_small_ints(const fasteval_tables_ *tables, HandSoFar *so_far, PyObject *sequence) {
    if (!PyList_CheckExact(sequence) && !PyTuple_CheckExact(sequence)) return 0;
    int is_read;
    LOCK(sequence);
    PyObject **items = PySequence_Fast_ITEMS(sequence);
    const Py_ssize_t count = Py_SIZE(sequence);
    is_read = count == 7 ? add_items(tables, so_far, items, 7)  // which the compiler unrolls
                         : count < 7 && add_items(tables, so_far, items, count);
    UNLOCK();
    return is_read;
}

// The score of ints that make a hand, each added as it is read; or 0. The board may be None.
INLINE int score_small_ints(const fasteval_tables_ *tables, PyObject *cards, PyObject *board) {
    HandSoFar so_far = {empty_hand(), 0};
    if (!add_small_ints(tables, &so_far, cards)) return 0;
    if (board != Py_None && !add_small_ints(tables, &so_far, board)) return 0;
    return fasteval_unless_repeated_(tables, so_far.hand, so_far.seen);
}
