"""Cash games of random play, written as PokerStars writes them."""

import random
from collections.abc import Iterator
from datetime import datetime, timedelta

import numpy as np

import fasteval as fe
from fasteval.game import Hand

SEATS, BLINDS = 6, (25, 50)  # in cents
_NAMES = [f"{word}{n}" for word in ("river rat", "Nit_", "xX.ace", "fish") for n in range(150)]
_STREETS = {"flop": 3, "turn": 4, "river": 5}


def cash_game(count: int, seed: int = 1) -> Iterator[tuple[str, dict[str, int]]]:
    """Each hand's text, and what each player won in cents.

    About half of the hands see a flop, a sixth a showdown, and one in twenty an early all-in.
    """
    rng, dealer = random.Random(seed), np.random.default_rng(seed)
    for number in range(count):
        names = rng.sample(_NAMES, SEATS - 1)
        names.insert(rng.randrange(SEATS), "Hero")
        stacks = [rng.randrange(1500, 12000) for _ in names]
        yield _write(number, names, stacks, Hand(stacks, blinds=BLINDS, rng=dealer), rng)


def _dollars(cents: int) -> str:
    return f"${cents / 100:.2f}".removesuffix(".00")


def _cards(cards: tuple[int, ...]) -> str:
    return f"[{' '.join(fe.format_cards([card]) for card in cards)}]"


def _act(hand: Hand, rng: random.Random) -> None:
    can_check, _, least, _ = hand.legal()
    chance = rng.random()
    if least and chance < 0.008:
        hand.all_in()
    elif least and chance < (0.38 if can_check else 0.12):
        hand.raise_pot(rng.choice([0.5, 0.66, 0.75, 1]))
    elif can_check:
        hand.check()
    elif chance < (0.29 if hand.street == "preflop" else 0.45):
        hand.call()
    else:
        hand.fold()


def _betting(hand: Hand, names: list[str], stacks: list[int]) -> tuple[list[str], list[int]]:
    """Its lines, and what each seat put in."""
    lines, paid = [], [*BLINDS, *[0] * (SEATS - 2)]
    bets = paid.copy()
    for street in ("preflop", *_STREETS):
        if size := _STREETS.get(street):
            if len(hand.board) < size:
                break
            old, new = hand.board[: max(3, size - 1)], hand.board[max(3, size - 1) : size]
            lines.append(
                f"*** {street.upper()} *** {_cards(old)} {_cards(new)}".removesuffix(" []")
            )
            bets = [0] * SEATS
        for _, seat, kind, amount in (action for action in hand.history if action.street == street):
            words = f"{kind}s {_dollars(amount)}" if amount else f"{kind}s "
            if kind == "raise":
                words = f"raises {_dollars(amount - max(bets))} to {_dollars(amount)}"
            added = amount - bets[seat] if kind in ("bet", "raise") else amount
            bets[seat], paid[seat] = bets[seat] + added, paid[seat] + added
            lines.append(f"{names[seat]}: {words}{' and is all-in' * (paid[seat] == stacks[seat])}")
    return lines, paid


def _write(
    number: int, names: list[str], stacks: list[int], hand: Hand, rng: random.Random
) -> tuple[str, dict[str, int]]:
    while not hand.is_over:
        _act(hand, rng)
    time = datetime(2024, 5, 1) + timedelta(seconds=40 * number)
    betting, paid = _betting(hand, names, stacks)
    lines = [
        f"PokerStars Hand #{250_000_000_000 + number}:  Hold'em No Limit ($0.25/$0.50 USD)"
        f" - {time:%Y/%m/%d %H:%M:%S} ET",
        f"Table 'Vega' 6-max Seat #{SEATS} is the button",
        *(f"Seat {s + 1}: {names[s]} ({_dollars(stacks[s])} in chips) " for s in range(SEATS)),
        f"{names[0]}: posts small blind $0.25",
        f"{names[1]}: posts big blind $0.50",
        "*** HOLE CARDS ***",
        f"Dealt to Hero {_cards(hand.holes[names.index('Hero')])}",
        *betting,
    ]
    won = [end - start + cost for end, start, cost in zip(hand.stacks, stacks, paid, strict=True)]
    if uncalled := max(paid) - sorted(paid)[-2]:
        won[seat := paid.index(max(paid))] -= uncalled
        paid[seat] -= uncalled
        lines.append(f"Uncalled bet ({_dollars(uncalled)}) returned to {names[seat]}")
    fees = [chips // 20 if hand.board else 0 for chips in won]
    won = [chips - fee for chips, fee in zip(won, fees, strict=True)]
    shown = [seat for seat in range(SEATS) if seat not in hand.folded]
    if shown[1:]:
        lines.append("*** SHOW DOWN ***")
        lines += (f"{names[s]}: shows {_cards(hand.holes[s])} ({_name(hand, s)})" for s in shown)
    lines += (f"{names[s]} collected {_dollars(won[s])} from pot" for s in shown if won[s])
    lines += ["*** SUMMARY ***", f"Total pot {_dollars(sum(paid))} | Rake {_dollars(sum(fees))} "]
    if hand.board:
        lines.append(f"Board {_cards(hand.board)}")
    for seat, name in enumerate(names):
        end = f"collected ({_dollars(won[seat])})" if seat in shown else "folded before Flop"
        if seat in shown and shown[1:]:
            result = f"won ({_dollars(won[seat])})" if won[seat] else "lost"
            end = f"showed {_cards(hand.holes[seat])} and {result} with {_name(hand, seat)}"
        role = {0: " (small blind)", 1: " (big blind)", SEATS - 1: " (button)"}.get(seat, "")
        lines.append(f"Seat {seat + 1}: {name}{role} {end}")
    results = {name: won[seat] - paid[seat] for seat, name in enumerate(names)}
    return "\n".join(lines) + "\n\n\n\n", results


def _name(hand: Hand, seat: int) -> str:
    return str(fe.describe(hand.holes[seat], hand.board))
