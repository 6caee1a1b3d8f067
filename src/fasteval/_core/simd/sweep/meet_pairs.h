// The heart of the three-range sweep: the weight of the pairs of opponents' combos that a hero
// can meet, without visiting pairs.
//
// Take the combos of x and of y that avoid the hero's cards a and b. All pairs weigh the product
// of their totals. From that go the pairs that share a card, card by card. A combo that x and y
// both hold shares two cards with itself, and so is added back once.

// The weight on each card of one rank, without the combos that pair it with a or b.
INLINE Suits degrees(const Graph *graph, int a, int b, int first) {
    Suits lost =
        suits_add(suits_load(graph->edges[a] + first), suits_load(graph->edges[b] + first));
    return suits_subtract(suits_load(graph->margins.by_card + first), lost);
}

// The weight that holds a but not b, that holds b but not a, and that holds neither.
typedef struct {
    double on_a, on_b, avoiding;
} Split;

// `itself` is the weight of the combo (a, b) in the set.
INLINE Split split(const Margins *margins, int a, int b, double itself) {
    double on_a = margins->by_card[a] - itself, on_b = margins->by_card[b] - itself;
    return (Split){on_a, on_b, margins->total - on_a - on_b - itself};
}

// The sum over cards is about to take away a and b too, which are not clashes: offset them.
INLINE double all_pairs(Split x, Split y) {
    return x.avoiding * y.avoiding + x.on_a * y.on_a + x.on_b * y.on_b;
}

INLINE Suits add_product(Suits sum, Suits a, Suits b) {
    return suits_add(sum, suits_multiply(a, b));
}

// For one seat's combos in the tied layer, adds the weight of the deals in which it beats both
// opponents, ties only the next, ties only the last, and ties both.
static void meet_pairs(const Layer *below, const Layer *tied, int seat, const Combo *combos,
                       int count, double outcomes[4]) {
    const int next = (seat + 1) % 3, last = (seat + 2) % 3;
    const Graph *x = &below->ranges[next], *y = &below->ranges[last];
    const Graph *tied_x = &tied->ranges[next], *tied_y = &tied->ranges[last];
    const unsigned tied_ranks =
        (tied_x->ranks & (y->ranks | tied_y->ranks)) | (tied_y->ranks & x->ranks);
    const unsigned other_ranks = x->ranks & y->ranks & ~tied_ranks;
    const Suits zero = suits_splat(0);
    Suits clashes[4] = {zero, zero, zero, zero};
    double pairs[4] = {0, 0, 0, 0};

    for (const Combo *combo = combos; combo < combos + count; combo++) {
        const int a = combo->high, b = combo->low;
        const double weight = tied->ranges[seat].edges[a][b];
        if (weight == 0) continue;  // blocked by the board
        Suits neither = zero, only_x = zero, only_y = zero, both = zero;
        for (unsigned ranks = other_ranks; ranks; ranks &= ranks - 1) {
            int first = SUITS * lowest_bit(ranks);
            neither = add_product(neither, degrees(x, a, b, first), degrees(y, a, b, first));
        }
        for (unsigned ranks = tied_ranks; ranks; ranks &= ranks - 1) {
            int first = SUITS * lowest_bit(ranks);
            Suits dx = degrees(x, a, b, first), tx = degrees(tied_x, a, b, first);
            Suits dy = degrees(y, a, b, first), ty = degrees(tied_y, a, b, first);
            neither = add_product(neither, dx, dy);
            only_x = add_product(only_x, tx, dy);
            only_y = add_product(only_y, dx, ty);
            both = add_product(both, tx, ty);
        }
        clashes[0] = add_product(clashes[0], neither, suits_splat(weight));
        clashes[1] = add_product(clashes[1], only_x, suits_splat(weight));
        clashes[2] = add_product(clashes[2], only_y, suits_splat(weight));
        clashes[3] = add_product(clashes[3], both, suits_splat(weight));

        double in_x = tied_x->edges[a][b], in_y = tied_y->edges[a][b];
        Split sx = split(&x->margins, a, b, 0), tx = split(&tied_x->margins, a, b, in_x);
        Split sy = split(&y->margins, a, b, 0), ty = split(&tied_y->margins, a, b, in_y);
        pairs[0] += weight * (all_pairs(sx, sy) + split(&below->both[next], a, b, 0).avoiding);
        pairs[1] += weight * all_pairs(tx, sy);
        pairs[2] += weight * all_pairs(sx, ty);
        pairs[3] +=
            weight * (all_pairs(tx, ty) + split(&tied->both[next], a, b, in_x * in_y).avoiding);
    }
    for (int ties = 0; ties < 4; ties++) outcomes[ties] += pairs[ties] - suits_total(clashes[ties]);
}
