/* A C extension that scores every seven-card hand, card by card. setup.py here builds it. */
#include <fasteval.h>

static int score_with(fasteval_hand six, int card) {
    return fasteval_score_unchecked(fasteval_add_card_unchecked(six, card));
}

/* Adds two more cards, below `top`, in every way. The work on the five is done only once. */
static long long sum_over_holes(fasteval_hand five, int top) {
    long long total = 0;
    for (int high = 1; high < top; high++) {
        fasteval_hand six = fasteval_add_card_unchecked(five, high);
        int low = 0;
        for (; low + 4 <= high; low += 4) /* a whole rank at a time, which the compiler unrolls */
            for (int suit = 0; suit < 4; suit++) total += score_with(six, low + suit);
        for (; low < high; low++) total += score_with(six, low);
    }
    return total;
}

static long long sum_over_hands(fasteval_hand hand, int size, int top) {
    if (size == 5) return sum_over_holes(hand, top);
    long long total = 0;
    for (int card = 6 - size; card < top; card++)
        total += sum_over_hands(fasteval_add_card_unchecked(hand, card), size + 1, card);
    return total;
}

static PyObject *sum_of_scores(PyObject *Py_UNUSED(module), PyObject *Py_UNUSED(nothing)) {
    long long total;
    Py_BEGIN_ALLOW_THREADS
    total = sum_over_hands(fasteval_empty_hand(), 0, 52);
    Py_END_ALLOW_THREADS
    return PyLong_FromLongLong(total);
}

static PyMethodDef methods[] = {{"sum_of_scores", sum_of_scores, METH_NOARGS, NULL},
                                {NULL, NULL, 0, NULL}};
static PyModuleDef module = {
    PyModuleDef_HEAD_INIT, "all_hands", NULL, 0, methods, NULL, NULL, NULL, NULL};

PyMODINIT_FUNC PyInit_all_hands(void) {
    return fasteval_import() < 0 ? NULL : PyModule_Create(&module);
}
