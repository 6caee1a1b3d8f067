"""Actions and statistics of one no-limit PHH hand, counted plainly and without fasteval.

A hand is its fields as tomllib gives them. It must be legal and have `finishing_stacks`, and its
stacks must cover any dead antes.
"""

from collections import Counter
from typing import NamedTuple

RATES = (
    *("vpip", "pfr", "three_bet", "fold_to_three_bet", "steal"),
    *("cbet", "fold_to_cbet", "wtsd", "wsd", "aggression"),
)
STREETS = {0: "preflop", 6: "flop", 8: "turn", 10: "river"}  # by the length of the board's text


class Move(NamedTuple):
    seat: int
    street: str
    action: str
    amount: float
    to: float
    pot: float
    all_in: bool
    board: str
    may_raise: bool


def positions(hand):
    blinds = hand["blinds_or_straddles"]
    if len(blinds) == 2:
        return ["BB", "BTN"]
    first = ["BB"] if blinds[0] and not blinds[1] else ["SB", "BB"]
    rest = len(blinds) - len(first)
    early = ["UTG", "UTG+1", "UTG+2", "UTG+3", "UTG+4"][: max(0, rest - 4)]
    return first + early + ["LJ", "HJ", "CO", "BTN"][-rest:]


def follow(hand):
    """The posts and the bets in order, and the final board."""
    stacks, blinds = list(hand["starting_stacks"]), hand["blinds_or_straddles"]
    seats = list(range(len(stacks)))
    posters = seats if len(seats) > 2 else [1, 0]  # heads-up, PHH lists the button's first
    moves, board, bets, live = [], "", [0] * len(seats), set(seats)

    def move(seat, action, amount, may_raise=False, is_ante=False):
        pot, amount = sum(move.amount for move in moves), min(amount, stacks[seat])
        stacks[seat] -= amount
        bets[seat] += 0 if is_ante else amount
        after = (amount, bets[seat], pot, stacks[seat] == 0, board, may_raise)
        moves.append(Move(seat, STREETS[len(board)], action, *after))

    for seat, ante in sorted(zip(posters, hand["antes"], strict=True)):
        if ante:
            move(seat, "post", ante, is_ante=True)
    for seat, blind in zip(posters, blinds, strict=True):
        if blind and stacks[seat]:
            move(seat, "post", blind)

    price, full_raise, acted_at = max(blinds), max(*blinds, hand["min_bet"]), {}
    for who, verb, *rest in map(str.split, hand["actions"]):
        if verb == "db":
            board += rest[0]
            bets[:] = [0] * len(seats)
            price, full_raise, acted_at = 0, hand["min_bet"], {}
        if verb not in ("f", "cc", "cbr"):
            continue
        seat = int(who[1:]) - 1
        others = live - {seat}
        may_raise = (
            bets[seat] + stacks[seat] > price
            and any(bets[other] + stacks[other] > price for other in others)
            and (seat not in acted_at or price - acted_at[seat] >= full_raise)
        )
        if verb == "f":
            live.remove(seat)
            move(seat, "fold", 0, may_raise)
        elif verb == "cc":
            is_last_with_chips = not any(stacks[other] for other in others)
            owed = (max(bets[o] for o in others) if is_last_with_chips else price) - bets[seat]
            move(seat, "call" if owed > 0 else "check", max(0, owed), may_raise)
        else:
            total = float(rest[0])
            move(seat, "raise" if price else "bet", total - bets[seat], may_raise)
            price, full_raise = total, max(full_raise, total - price)
        acted_at[seat] = price
    return moves, board


def showdown(hand):
    seats = range(len(hand["starting_stacks"]))
    live = [seat for seat in seats if f"p{seat + 1} f" not in hand["actions"]]
    return live if len(live) > 1 else []


def won(hand):
    ends = zip(hand["starting_stacks"], hand["finishing_stacks"], strict=True)
    return [end - start for start, end in ends]


def paid_from_pots(hand, moves):
    """What came back to each seat, less a bet that nobody matched."""
    seats = range(len(hand["starting_stacks"]))
    put_in = [sum(move.amount for move in moves if move.seat == seat) for seat in seats]
    dead = [0 for _ in seats] if hand.get("ante_trimming_status") else hand["antes"]
    dead = dead[::-1] if len(seats) == 2 else dead
    staked = [put_in[seat] - dead[seat] for seat in seats]
    unmatched = [max(0, stake - sorted(staked)[-2]) for stake in staked]
    return [net + put_in[seat] - unmatched[seat] for seat, net in enumerate(won(hand))]


def raisers(moves):
    return [move.seat for move in moves if move.action in ("bet", "raise")]


def count(hand):
    """For each seat, the times that each rate was taken, and under `<rate>_chances` its chances."""
    moves, board = follow(hand)
    acts = [move for move in moves if move.action != "post"]
    preflop = [move for move in acts if move.street == "preflop"]
    flop = [move for move in acts if move.street == "flop"]
    last_raiser = raisers(preflop)[-1:]
    places, shown, paid = positions(hand), showdown(hand), paid_from_pots(hand, moves)
    counts = [Counter() for _ in places]

    def chance(seat, rate, is_taken):
        if rate == "aggression" or not counts[seat][f"{rate}_chances"]:
            counts[seat][f"{rate}_chances"] += 1
            counts[seat][rate] += is_taken

    for at, move in enumerate(preflop):
        before, raises = preflop[:at], move.action in ("bet", "raise")
        raised = raisers(before)
        if len(raised) == 1 and move.may_raise:
            chance(move.seat, "three_bet", raises)
        if len(raised) == 2 and raised[0] == move.seat:
            chance(move.seat, "fold_to_three_bet", move.action == "fold")
        if places[move.seat] in ("CO", "BTN", "SB") and all(m.action == "fold" for m in before):
            chance(move.seat, "steal", raises)

    for at, move in enumerate(flop):
        bettors = raisers(flop[:at])
        if not bettors and [move.seat] == last_raiser:
            chance(move.seat, "cbet", move.action == "bet")
        if bettors and bettors == last_raiser:
            chance(move.seat, "fold_to_cbet", move.action == "fold")

    for move in acts[len(preflop) :]:
        if move.action != "check":
            chance(move.seat, "aggression", move.action in ("bet", "raise"))

    for seat in range(len(places)):
        did = {move.action for move in preflop if move.seat == seat}
        if did:
            chance(seat, "vpip", bool(did & {"call", "bet", "raise"}))
            chance(seat, "pfr", bool(did & {"bet", "raise"}))
        if board and "fold" not in did:
            chance(seat, "wtsd", seat in shown)
        if seat in shown:
            chance(seat, "wsd", paid[seat] > 0)
    return counts
