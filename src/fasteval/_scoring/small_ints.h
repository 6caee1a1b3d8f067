// The fastest way into a list of ints: a call to evaluate() is little more than this.
#include <Python.h>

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

static inline int copy_items(PyObject *sequence, uint8_t *target, int room) {
    Py_ssize_t count = Py_SIZE(sequence);
    PyObject **items = PySequence_Fast_ITEMS(sequence);
    if (count > room) return -1;
    for (int i = 0; i < count; i++) {
        size_t value = (size_t)small_int(items[i]);
        if (value > 255) return -1;
        target[i] = (uint8_t)value;
    }
    return (int)count;
}

// Copies a list or tuple of at most `room` ints that fit a byte. Returns their number, or -1.
static inline int copy_small_ints(PyObject *sequence, uint8_t *target, int room) {
    if (!PyList_CheckExact(sequence) && !PyTuple_CheckExact(sequence)) return -1;
#ifdef Py_GIL_DISABLED
    int count;
    Py_BEGIN_CRITICAL_SECTION(sequence);
    count = copy_items(sequence, target, room);
    Py_END_CRITICAL_SECTION();
    return count;
#else
    return copy_items(sequence, target, room);
#endif
}
