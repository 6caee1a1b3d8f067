// Suits is a Number for each suit of one rank. A wider back end holds several rows' side by side.
typedef struct {
    Number at[SUITS];
} Suits;
enum { ROWS_AT_ONCE = 1 };

#define SUITS_OF(expression)                                               \
    Suits suits;                                                           \
    VECTORISED for (int i = 0; i < SUITS; i++) suits.at[i] = (expression); \
    return suits

INLINE Suits suits_load(const Number *source) { SUITS_OF(source[i]); }
// From, or to, the same place in rows that lie `gap` apart.
INLINE Suits suits_load_rows(const Number *source, size_t gap) {
    return (void)gap, suits_load(source);
}
INLINE void suits_store_rows(Number *target, size_t gap, Suits a) {
    (void)gap, memcpy(target, &a, sizeof a);
}

INLINE Suits suits_splat(Number value) { SUITS_OF(value); }
INLINE Suits suits_add(Suits a, Suits b) { SUITS_OF(a.at[i] + b.at[i]); }
INLINE Suits suits_subtract(Suits a, Suits b) { SUITS_OF(a.at[i] - b.at[i]); }
INLINE Suits suits_multiply(Suits a, Suits b) { SUITS_OF(a.at[i] * b.at[i]); }

// Zero, but for the suits that have a bit in `kept`.
INLINE Suits suits_only(Suits a, size_t kept) {
    static const Number KEPT[1 << SUITS][SUITS] = {EACH_SET_OF_SUITS(FOUR_MASKS)};
    SUITS_OF(KEPT[kept][i] ? a.at[i] : 0);
}

// Each suit's number, in every suit.
INLINE void suits_splat_each(Suits a, Suits each[SUITS]) {
    UNROLLED for (int suit = 0; suit < SUITS; suit++) each[suit] = suits_splat(a.at[suit]);
}

// Sums are in these orders on every back end, so that all round alike.
INLINE Number suits_total(Suits a) { return (a.at[0] + a.at[2]) + (a.at[1] + a.at[3]); }
INLINE Suits suits_totals(const Suits each[SUITS]) {
    SUITS_OF((each[i].at[0] + each[i].at[1]) + (each[i].at[2] + each[i].at[3]));
}
