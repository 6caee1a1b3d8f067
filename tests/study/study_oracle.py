"""Labels and ICM, straight from their definitions. It shares nothing with fasteval."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, zip_longest

from tests.oracle import full_boards, settle, strength


def straight_high(ranks):
    """The top rank of the best straight among these ranks, or -1."""
    present = {*ranks, *([-1] if 12 in ranks else [])}
    return max((top for top in range(3, 13) if present >= set(range(top - 4, top + 1))), default=-1)


def labels(hole, board):
    """The name of the made hand, and the names of the draws, straight from their definitions."""
    best = strength([*hole, *board])
    return made_hand(hole, board, best), draws(hole, board, best[0]) if len(board) < 5 else set()


def made_hand(hole, board, best):
    higher, lower = sorted((card // 4 for card in hole), reverse=True)
    shown = Counter(card // 4 for card in board)
    top, second = [*sorted(shown, reverse=True), None][:2]
    if best[0] >= 4:
        if 4 in shown.values() or (len(board) == 5 and strength(board) == best):
            return "NOTHING"
        return ["STRAIGHT", "FLUSH", "FULL_HOUSE", "QUADS", "STRAIGHT_FLUSH"][min(best[0], 8) - 4]
    is_pocket, pairs = higher == lower, [rank for rank in shown if shown[rank] > 1]
    tests = {
        "SET": is_pocket and higher in shown,
        "TRIPS": higher in pairs or lower in pairs,
        "TWO_PAIR": higher in shown and lower in shown and all(rank < lower for rank in pairs),
        "OVERPAIR": is_pocket and higher > top,
        "TOP_PAIR": top in (higher, lower),
        "POCKET_BELOW_TOP": is_pocket and second is not None and top > higher > second,
        "SECOND_PAIR": second in (higher, lower),
        "WEAK_PAIR": is_pocket or higher in shown or lower in shown,
        "ACE_HIGH": higher == 12,
    }
    return next((name for name, holds in tests.items() if holds), "NOTHING")


def draws(hole, board, category):
    found = set()
    for suit in {card % 4 for card in hole} if category < 5 else ():
        held, shown = ([card for card in cards if card % 4 == suit] for cards in (hole, board))
        if len(held + shown) == 4:
            found.add("FLUSH_DRAW")
            if max(set(range(suit, 52, 4)) - set(board)) in hole:
                found.add("NUT_FLUSH_DRAW")
        if (len(board), len(held), len(shown)) == (3, 2, 1):
            found.add("BACKDOOR_FLUSH")
    if category < 4:
        held, shown = ({card // 4 for card in cards} for cards in (hole, board))
        outs = [
            r for r in range(13) if straight_high(held | shown | {r}) > straight_high(shown | {r})
        ]
        if outs:
            found.add("OPEN_ENDED" if len(outs) > 1 else "GUTSHOT")
        if len(held) == 2 and min(held) > max(shown):
            found.add("OVERCARDS")
    return found


def icm(stacks, prizes):
    """Over every order in which the prizes can be taken, in fractions. All stacks are above 0."""
    equities = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks)), len(prizes)):
        chance, left = Fraction(1), sum(map(Fraction, stacks))
        for player in order:
            chance *= Fraction(stacks[player]) / left
            left -= Fraction(stacks[player])
        for player, prize in zip(order, prizes, strict=True):
            equities[player] += chance * Fraction(prize)
    return [float(equity) for equity in equities]


def icm_of_groups(stacks, sizes, prizes):
    """One player's equity in each of two groups of equal stacks, place by place."""
    chances, won = {sizes: 1.0}, [0.0, 0.0]
    for prize in prizes:
        after = Counter()
        for (first, second), chance in chances.items():
            chips = first * stacks[0], second * stacks[1]
            for group, left in enumerate([(first - 1, second), (first, second - 1)]):
                if share := chance * chips[group] / sum(chips):
                    won[group] += share * prize
                    after[left] += share
        chances = after
    return [won[0] / sizes[0], won[1] / sizes[1]]


def allin_icm(holes, board, bets, behind, prizes, dead, folded=(), variant="holdem"):
    """Bets must split without an odd chip."""
    gone = [*dead, *(card for hole in holes for card in hole)]
    starting = [stack + bet for stack, bet in zip_longest(behind, bets, fillvalue=0)]
    by_place, totals = [*prizes, *[0] * len(behind)], [0.0] * len(behind)
    boards = list(full_boards(board, gone, variant))
    for full in boards:
        payouts = settle(holes, full, bets, folded, variant=variant)
        stacks = [stack + won for stack, won in zip_longest(behind, payouts, fillvalue=0)]
        live = [seat for seat, stack in enumerate(stacks) if stack]
        equities = dict(zip(live, icm([stacks[s] for s in live], prizes[: len(live)]), strict=True))
        out = [starting[seat] for seat in range(len(stacks)) if seat not in live]
        for seat, start in enumerate(starting):
            if seat not in live:
                place, level = len(live) + sum(other > start for other in out), out.count(start)
                equities[seat] = sum(by_place[place : place + level]) / level
            totals[seat] += equities[seat] / len(boards)
    return totals
