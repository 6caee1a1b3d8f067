# The two loops over every line of a file, by which it is cut into hands.


def count_lines(str text not None, Py_ssize_t start, Py_ssize_t end):
    """As `text.count("\\n", start, end)`, which looks at a letter at a time."""
    cdef Py_ssize_t count = 0
    while (start := PyUnicode_FindChar(text, "\n", start, end, 1) + 1) > 0:
        count += 1
    return count


def find_lines(str text not None, Py_ssize_t start, bytes openings not None):
    """The line ends that come before one of some `openings`, or before spaces and then one.

    Each opening is four letters in lower case, and they are joined.
    """
    cdef Py_ssize_t size = len(text), end = max(start, 0) - 1, at
    cdef char letters[4]
    cdef list found = []
    while (end := PyUnicode_FindChar(text, "\n", end + 1, size, 1)) >= 0:
        at = end + 1
        while at < size and text[at] in " \t":
            at += 1
        if at + 4 > size:
            continue
        for column in range(4):
            letters[column] = <char>(<int><Py_UCS4>text[at + column] | 32)
        for at in range(0, len(openings) - 3, 4):
            if not memcmp(<char*>openings + at, letters, 4):
                found.append(end)
    return found
