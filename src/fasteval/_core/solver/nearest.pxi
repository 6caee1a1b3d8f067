# The assignment step of k-means, in integers, for the two kinds of point in deal_features.pxi.

cdef inline int distance(const uint8_t* a, const uint8_t* b, bint is_histogram) noexcept nogil:
    """Earth mover's distance, which is L1 between cumulative histograms; or squared Euclidean."""
    cdef int total = 0, i
    cdef int16_t gap
    if is_histogram:
        for i in range(HISTOGRAM_WIDTH):
            total += abs(<int>a[i] - <int>b[i])
    else:
        for i in range(CLUSTERS):
            gap = a[i] - b[i]
            total += gap * gap
    return total


cdef inline bint is_too_far(int gap, int least, bint is_histogram) noexcept nogil:
    """Whether points whose sums are `gap` apart must be further apart than `least`."""
    return gap > least if is_histogram else gap * gap > CLUSTERS * least


cdef inline void assign(
    const uint8_t* points, Py_ssize_t count, const uint8_t* centres, const int32_t* sums, int size,
    const int32_t* first_with_sum, int32_t* nearest, int32_t* distances, bint is_histogram
) noexcept nogil:
    """Search up and then down from the centre whose sum is like the point's."""
    cdef int width = HISTOGRAM_WIDTH if is_histogram else CLUSTERS, own, at, i
    cdef int64_t found
    cdef int64_t best  # the distance and then the centre, so that the first of equals wins
    cdef const uint8_t* point
    cdef Py_ssize_t row
    for row in range(count):
        point, own, best = points + row * width, 0, 1LL << 56
        for i in range(width):
            own += point[i]
        at = first_with_sum[own]
        while at < size and not is_too_far(sums[at] - own, best >> 32, is_histogram):
            found = distance(point, centres + at * width, is_histogram)
            best = min(best, found << 32 | at)
            at += 1
        at = first_with_sum[own] - 1
        while at >= 0 and not is_too_far(own - sums[at], best >> 32, is_histogram):
            found = distance(point, centres + at * width, is_histogram)
            best = min(best, found << 32 | at)
            at -= 1
        nearest[row], distances[row] = <int32_t>best, best >> 32


@cython.final
cdef class Centres:
    """Points, in order of their sums, among which to find the nearest."""

    cdef readonly cnp.ndarray points
    cdef cnp.ndarray sums, first_with_sum

    def __init__(self, cnp.ndarray points):
        if points.shape[1] not in (CLUSTERS, HISTOGRAM_WIDTH):
            raise SystemError("fasteval passed its core points of the wrong width")
        sums = points.sum(axis=1, dtype=np.int32)
        order = np.argsort(sums, kind="stable")
        self.points, self.sums = points[order], sums[order]
        every_sum = np.arange(FULL_BYTE * points.shape[1] + 1)
        self.first_with_sum = np.searchsorted(self.sums, every_sum).astype(np.int32)

    def nearest(self, cnp.ndarray points):
        """For each point, the position of its nearest centre, and the distance to it."""
        cdef Py_ssize_t count = len(points), size = len(self.points), width = self.points.shape[1]
        cdef const uint8_t* rows = <uint8_t*>data(points, cnp.NPY_UINT8, count * width)
        cdef const uint8_t* centres = <uint8_t*>data(self.points, cnp.NPY_UINT8, size * width)
        cdef const int32_t* sums = <int32_t*>self.sums.data
        cdef const int32_t* firsts = <int32_t*>self.first_with_sum.data
        cdef cnp.ndarray found = np.empty((2, count), np.int32)
        cdef int32_t* nearest = <int32_t*>found.data
        with nogil:
            if width == HISTOGRAM_WIDTH:  # a constant, so that each gets its own loops
                assign(rows, count, centres, sums, size, firsts, nearest, nearest + count, True)
            else:
                assign(rows, count, centres, sums, size, firsts, nearest, nearest + count, False)
        return found


def sum_by_centre(cnp.ndarray points, cnp.ndarray nearest, Py_ssize_t size):
    """The sum of each centre's points."""
    cdef Py_ssize_t count = points.shape[0], width = points.shape[1], row, i
    cdef const uint8_t* rows = <uint8_t*>data(points, cnp.NPY_UINT8, count * width)
    cdef const int32_t* centres = <int32_t*>data(nearest, cnp.NPY_INT32, count)
    cdef cnp.ndarray sums = np.zeros((size, width), np.int64)
    cdef int64_t* own
    with nogil:
        for row in range(count):
            own = <int64_t*>sums.data + centres[row] * width
            for i in range(width):
                own[i] += rows[row * width + i]
    return sums
