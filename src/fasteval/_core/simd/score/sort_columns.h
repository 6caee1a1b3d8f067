// Sorts the seven cards in each lane, lowest first.
INLINE void sort_columns(Bytes cards[7]) {
    static const int NETWORK[16][2] = {{0, 6}, {2, 3}, {4, 5}, {0, 2}, {1, 4}, {3, 6},
                                       {0, 1}, {2, 5}, {3, 4}, {1, 2}, {4, 6}, {2, 3},
                                       {4, 5}, {1, 2}, {3, 4}, {5, 6}};
    UNROLLED for (int step = 0; step < 16; step++) {
        Bytes a = cards[NETWORK[step][0]], b = cards[NETWORK[step][1]];
        cards[NETWORK[step][0]] = least(a, b);
        cards[NETWORK[step][1]] = most(a, b);
    }
}
