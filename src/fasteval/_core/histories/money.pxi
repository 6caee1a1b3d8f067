# From chips to the file's own units, of which a chip is 10 ** -places.

cdef object multiply = Context(prec=80).multiply
cdef tuple CHIPS = tuple([Decimal(f"1e-{places}") for places in range(10)])
# Blinds and the like are most of a hand's amounts, and making a Decimal takes long.
cdef tuple FEW_CENTS = tuple([multiply(CHIPS[2], cents) for cents in range(1001)])
cdef tuple FEW_CENTS_LOST = tuple([multiply(CHIPS[2], -cents) for cents in range(1001)])


cdef object whole_money(const Hand* hand, int64_t chips):
    if hand.places == 2 and -1000 <= chips <= 1000:
        return FEW_CENTS[chips] if chips >= 0 else FEW_CENTS_LOST[-chips]
    return multiply(CHIPS[hand.places], chips) if hand.places else chips


cdef object money(const Hand* hand, double chips):
    """An int, or a Decimal with no more places than the record has."""
    if chips == floor(chips) and fabs(chips) < 1e18:
        return whole_money(hand, <int64_t>chips)
    whole, _, part = format(chips, f".{hand.payments.split_places}f").partition(".")
    exact = Decimal(f"{whole}.{part.rstrip('0')}") if part.strip("0") else int(whole)
    return multiply(CHIPS[hand.places], exact) if hand.places else exact
