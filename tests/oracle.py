"""Hold'em and its relatives by the rules, plainly and slowly. It shares nothing with fasteval.

A card is 4 * rank + suit. A strength is a tuple, and the greater tuple wins.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import prod

ACE, SIX, EIGHT = 12, 4, 6
SHAPES = {
    (1, 1, 1, 1, 1): 0,
    (2, 1, 1, 1): 1,
    (2, 2, 1): 2,
    (3, 1, 1): 3,
    (3, 2): 6,
    (4, 1): 7,
}
TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, STRAIGHT_FLUSH, ROYAL_FLUSH = 3, 4, 5, 6, 8, 9
# The categories that change places with each other.
SWAPS = {
    "short_deck": {FLUSH: FULL_HOUSE, FULL_HOUSE: FLUSH},
    "short_deck_trips": {FLUSH: FULL_HOUSE, FULL_HOUSE: FLUSH, TRIPS: STRAIGHT, STRAIGHT: TRIPS},
}


def lowest_rank(variant):
    return SIX if variant.startswith("short_deck") else 0


@cache
def strength_of_ranks(ranks, flush, variant="holdem"):
    counts, lowest = Counter(ranks), lowest_rank(variant)
    telling = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if telling == [ACE, lowest + 3, lowest + 2, lowest + 1, lowest]:
        kind, telling = STRAIGHT_FLUSH if flush else STRAIGHT, [lowest + 3]
    elif len(telling) == 5 and telling[0] - telling[4] == 4:
        suited_kind = ROYAL_FLUSH if telling[0] == ACE else STRAIGHT_FLUSH
        kind, telling = suited_kind if flush else STRAIGHT, telling[:1]
    else:
        kind = FLUSH if flush else SHAPES[tuple(counts[rank] for rank in telling)]
    return (SWAPS.get(variant, {}).get(kind, kind), *telling)


def strength_of_five(five, variant="holdem"):
    a, b, c, d, e = sorted(five)
    flush = a % 4 == b % 4 == c % 4 == d % 4 == e % 4
    return strength_of_ranks((a // 4, b // 4, c // 4, d // 4, e // 4), flush, variant)


def strength(cards):
    """The best five of five or more cards."""
    return max(map(strength_of_five, combinations(cards, 5)))


def playable(hole, board, variant):
    if variant.startswith("omaha"):
        return [two + three for two in combinations(hole, 2) for three in combinations(board, 3)]
    return combinations((*hole, *board), 5)


def high(hole, board, variant):
    return max(strength_of_five(five, variant) for five in playable(hole, board, variant))


def low(hole, board):
    """An Omaha low, with its ranks negated so that the greater tuple wins; or () for none."""
    lows = [()]
    for five in playable(hole, board, "omaha"):
        ranks = {-1 if card // 4 == ACE else card // 4 for card in five}
        if len(ranks) == 5 and max(ranks) <= EIGHT:
            lows.append(tuple(-rank for rank in sorted(ranks, reverse=True)))
    return max(lows)


def halves(holes, board, variant):
    """The seats with the best high, and then those with the best low if there is one."""
    rankings = [{seat: high(hole, board, variant) for seat, hole in holes.items()}]
    if variant.endswith("hilo"):
        rankings.append({seat: low(hole, board) for seat, hole in holes.items()})
    bests = [(hands, max(hands.values())) for hands in rankings]
    return [[seat for seat in hands if hands[seat] == best] for hands, best in bests if best]


def full_boards(board, gone, variant="holdem"):
    cards = range(4 * lowest_rank(variant), 52)
    deck = [card for card in cards if card not in gone and card not in board]
    return [(*board, *runout) for runout in combinations(deck, 5 - len(board))]


def equity(holes, board=(), dead=(), variant="holdem"):
    """Each seat's (equity, win, tie), and in hi/lo its low, by dealing every board."""
    boards = full_boards(board, {*dead, *(card for hole in holes for card in hole)}, variant)
    shares, wins, ties, lows = ([Fraction(0)] * len(holes) for _ in range(4))
    for full in boards:
        parts, won = halves(dict(enumerate(holes)), full, variant), Counter()
        for is_low, winners in enumerate(parts):
            for seat in winners:
                won[seat] += Fraction(1, len(parts) * len(winners))
                lows[seat] += Fraction(is_low, len(parts) * len(winners))
        for seat, share in won.items():
            shares[seat] += share
            (wins if share == 1 else ties)[seat] += 1
    columns = (shares, wins, ties, lows)[: 3 + variant.endswith("hilo")]
    return [[float(total / len(boards)) for total in totals] for totals in columns]


def settle(holes, board, contributions, folded=(), button=None, dead_money=0, variant="holdem"):
    """Each seat's payout, moving one chip at a time. A hole of None was never seen."""
    seats = range(len(holes))
    button = seats[-1] if button is None else button
    live = [s for s in seats if s not in folded and (holes[s] is not None or contributions[s])]
    payouts = [0] * len(holes)

    # A chip can be won by the live seats that put in at least as many.
    pots = Counter({tuple(live): dead_money})
    highest_live = max(contributions[seat] for seat in live)
    for seat in seats:
        most_by_others = max(contributions[other] for other in seats if other != seat)
        for chip in range(1, contributions[seat] + 1):
            if chip > most_by_others:
                payouts[seat] += 1
            else:
                level = min(chip, highest_live)
                pots[tuple(other for other in live if contributions[other] >= level)] += 1

    for contenders, amount in pots.items():
        parts = [contenders]
        if amount and len(contenders) > 1:
            shown = {seat: holes[seat] for seat in contenders if holes[seat] is not None}
            if not shown:
                raise ValueError("no hand is shown")
            parts = halves(shown, board, variant)
        for chip in range(amount):
            turn, part = divmod(chip, len(parts))
            clockwise = sorted(parts[part], key=lambda seat: (seat - button - 1) % len(holes))
            payouts[clockwise[turn % len(clockwise)]] += 1
    return payouts


def range_equity(ranges, board, dead=(), variant="holdem"):
    """The same as `equity`, by dealing every hand. A range maps holes to weights."""
    totals, whole = [[0.0] * len(ranges) for _ in range(3 + variant.endswith("hilo"))], 0.0
    for holes in product(*ranges):
        cards = [*board, *dead, *(card for hole in holes for card in hole)]
        if len(set(cards)) == len(cards):
            weight = prod(combos[hole] for combos, hole in zip(ranges, holes, strict=True))
            whole += weight
            for total, shares in zip(totals, equity(holes, board, dead, variant), strict=True):
                for seat, share in enumerate(shares):
                    total[seat] += weight * share
    return [[share / whole for share in total] for total in totals]


def relation(hole, other, board):
    """0 if the hole is ahead, 1 if tied, 2 if behind."""
    mine, theirs = strength((*hole, *board)), strength((*other, *board))
    return (mine <= theirs) + (mine < theirs)


def hand_potential(hole, board, opponent):
    """(strength, positive, negative), by the table of Billings and Papp."""
    table = [[0.0] * 3 for _ in range(3)]  # by the relation now, and on the river
    for other, weight in opponent.items():
        if not set(other) & {*hole, *board}:
            for full in full_boards(board, {*hole, *other}):
                table[relation(hole, other, board)][relation(hole, other, full)] += weight
    ahead, tied, behind = table
    return (
        (sum(ahead) + sum(tied) / 2) / sum(map(sum, table)),
        (behind[0] + behind[1] / 2 + tied[0] / 2) / (sum(behind) + sum(tied) / 2 or 1),
        (ahead[2] + ahead[1] / 2 + tied[2] / 2) / (sum(ahead) + sum(tied) / 2 or 1),
    )


def river_equities(hole, board, opponent):
    """For each run-out that the opponent can meet: the equity, and the opponent's weight."""
    for full in full_boards(board, hole):
        met = {other: w for other, w in opponent.items() if not set(other) & {*hole, *full}}
        if met:
            won = sum(w * (1 - relation(hole, other, full) / 2) for other, w in met.items())
            yield won / sum(met.values()), sum(met.values())


def canonical(board, hole):
    def relabelled(cards, suits):
        return tuple(sorted((card - card % 4 + suits[card % 4] for card in cards), reverse=True))

    return min(
        (relabelled(board, suits), relabelled(hole, suits)) for suits in permutations(range(4))
    )
