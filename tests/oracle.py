"""Hold'em by the rules, plainly and slowly. It shares nothing with fasteval.

A card is 4 * rank + suit. A strength is a tuple, and the greater tuple wins.
"""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import prod

ACE, FIVE = 12, 3
SHAPES = {
    (1, 1, 1, 1, 1): 0,
    (2, 1, 1, 1): 1,
    (2, 2, 1): 2,
    (3, 1, 1): 3,
    (3, 2): 6,
    (4, 1): 7,
}
STRAIGHT, FLUSH, STRAIGHT_FLUSH, ROYAL_FLUSH = 4, 5, 8, 9


@cache
def strength_of_ranks(ranks, flush):
    counts = Counter(ranks)
    telling = sorted(counts, key=lambda rank: (counts[rank], rank), reverse=True)
    if telling == [ACE, 3, 2, 1, 0]:
        return (STRAIGHT_FLUSH if flush else STRAIGHT, FIVE)
    if len(telling) == 5 and telling[0] - telling[4] == 4:
        if flush:
            return (ROYAL_FLUSH if telling[0] == ACE else STRAIGHT_FLUSH, telling[0])
        return (STRAIGHT, telling[0])
    return (FLUSH if flush else SHAPES[tuple(counts[rank] for rank in telling)], *telling)


def strength_of_five(five):
    a, b, c, d, e = sorted(five)
    flush = a % 4 == b % 4 == c % 4 == d % 4 == e % 4
    return strength_of_ranks((a // 4, b // 4, c // 4, d // 4, e // 4), flush)


def strength(cards):
    """The best five of five or more cards."""
    return max(map(strength_of_five, combinations(cards, 5)))


def full_boards(board, gone):
    deck = [card for card in range(52) if card not in gone and card not in board]
    return [(*board, *runout) for runout in combinations(deck, 5 - len(board))]


def equity(holes, board=(), dead=()):
    """Each seat's (equity, win, tie), by dealing every board."""
    boards = full_boards(board, {*dead, *(card for hole in holes for card in hole)})
    shares, wins, ties = ([Fraction(0)] * len(holes) for _ in range(3))
    for full in boards:
        strengths = [strength((*hole, *full)) for hole in holes]
        winners = [seat for seat, mine in enumerate(strengths) if mine == max(strengths)]
        for seat in winners:
            shares[seat] += Fraction(1, len(winners))
            (wins if len(winners) == 1 else ties)[seat] += 1
    return [[float(total / len(boards)) for total in totals] for totals in (shares, wins, ties)]


def settle(holes, board, contributions, folded=(), button=None, dead_money=0):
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
        winners = contenders
        if amount and len(contenders) > 1:
            shown = {s: strength((*holes[s], *board)) for s in contenders if holes[s] is not None}
            if not shown:
                raise ValueError("no hand is shown")
            winners = [seat for seat in shown if shown[seat] == max(shown.values())]
        clockwise = sorted(winners, key=lambda seat: (seat - button - 1) % len(holes))
        for chip in range(amount):
            payouts[clockwise[chip % len(clockwise)]] += 1
    return payouts


def range_equity(ranges, board, dead=()):
    """Each seat's (equity, win, tie), by dealing every hand. A range maps holes to weights."""
    totals, whole = [[0.0] * len(ranges) for _ in range(3)], 0.0
    for holes in product(*ranges):
        cards = [*board, *dead, *(card for hole in holes for card in hole)]
        if len(set(cards)) == len(cards):
            weight = prod(combos[hole] for combos, hole in zip(ranges, holes, strict=True))
            whole += weight
            for total, shares in zip(totals, equity(holes, board, dead), strict=True):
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
