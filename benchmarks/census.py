"""Asks random questions at the default settings, to find those that are slow.

Every range is read afresh. OMPEval gets each Hold'em question that it can answer, and the quicker
of its two ways to do so.
"""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

import fasteval as fe
from benchmarks.job import OMPEVAL, agree, duration
from benchmarks.program import parser
from fasteval._bench.jobs import forget_ranges
from fasteval._bench.timing import timed, times
from fasteval._core.score import hand_order
from fasteval._model.variant import VARIANTS, Variant

LIMIT = 2  # seconds
SHARES = (1, 2, 3, 5, 8, 12, 20, 30, 50, 75)  # of all hands
OMAHA_TEXTS = ("AA", "KK,QQ", "A", "30%!AA", "15%-40%", "AK,JT")
PEER_SHOWDOWNS = 1e9  # beyond which it is quicker for the peer to sample


class Asked(NamedTuple):
    call: str
    players: list[str]
    board: str
    dead: str
    variant: str

    def run(self, **settings: Any) -> Any:
        first, *others = self.players
        settings |= {"dead": self.dead, "variant": self.variant, "rng": 1}
        if self.call == "hand_equity":
            return fe.hand_equity(first, self.board, others, **settings)
        if self.call == "combo_equity":
            return fe.combo_equity(first, others, self.board, **settings)
        return getattr(fe, self.call)(self.players, self.board, **settings)

    def __str__(self) -> str:
        names = (f"{name[:12]}..." if len(name) > 15 else name for name in self.players)
        dead = f", dead {self.dead}" if self.dead else ""
        return (
            f"`{self.call}`, {self.variant}, {' v '.join(names)}, {self.board or 'preflop'}{dead}"
        )


def questions(count: int, seed: int) -> Iterator[Asked]:
    rng = np.random.default_rng(seed)
    for _ in range(count):
        variant = VARIANTS[0 if rng.random() < 0.5 else rng.integers(1, len(VARIANTS))]
        call = rng.choice(
            ["equity", "hand_equity", "next_card", "combo_equity"], p=[0.7, *[0.1] * 3]
        )
        if call == "combo_equity" and variant.hole_size > 4:
            call = "equity"
        streets = [3, 4] if call == "next_card" else [0, 3, 4, 5]
        street = rng.choice(streets[call == "combo_equity" and variant.is_omaha :])
        seats = rng.choice([2, 2, 2, 3, 3, 4, 5, 6, rng.integers(2, variant.most_seats + 1)])
        deck = rng.permutation(sorted(variant.deck)).tolist()
        known, weighted = rng.choice([0, 0.3, 0.7]), rng.choice([0, 0, 0.5])
        players = [
            fe.format_cards([deck.pop() for _ in range(variant.hole_size)])
            if rng.random() < known or (call, seat) == ("hand_equity", 0)
            else some_range(rng, variant, rng.random() < weighted)
            for seat in range(seats)
        ]
        spare = len(variant.deck) - seats * variant.hole_size - 5
        dead = deck[5 : 5 + min(rng.choice([0, 0, 0, 1, 2, 6]), spare)]
        yield Asked(str(call), players, *map(fe.format_cards, (deck[:street], dead)), variant.name)


def some_range(rng: np.random.Generator, variant: Variant, is_weighted: bool) -> str:
    """With two cards it lists its classes, which the peer can read too."""
    share, weight = rng.choice(SHARES), rng.choice([0.5, 0.1, 0.001])
    if rng.random() < 0.15:
        return "random"
    if variant.is_omaha:
        text = rng.choice(OMAHA_TEXTS) if rng.random() < 0.25 else f"{share}%"
        return f"{share}%,{share}%-90%@{100 * weight:g}" if is_weighted else str(text)
    order = hand_order(variant.order)
    skipped = rng.choice([0, 0, 4, 12])
    classes = order[skipped : skipped + math.ceil(len(order) * share / 100)]
    return ",".join(
        f"{name}:{weight}" if is_weighted and at % 2 else name for at, name in enumerate(classes)
    )


def best_afresh(work: Callable[[], Any]) -> tuple[float, Any]:
    """The best of several tries, if it is quick."""
    found: list[float] = []
    while len(found) < 7 and sum(found) < 0.1:
        forget_ranges()
        seconds, result = timed(work)
        found.append(seconds)
    return min(found), result


def peer_seconds(asked: Asked, ours: fe.Equity) -> float:
    # Its goal is for the first seat only, so that is the least certain one.
    doubts = ours.equity * (1 - ours.equity) if ours.exact else ours.stderr
    order = np.argsort(-doubts)
    spot = [asked.players[seat] for seat in order], asked.board, asked.dead
    deals = math.prod(len(fe.Range(player).without(asked.board)) for player in asked.players)
    runouts = math.comb(45, 5 - len(asked.board) // 2)
    seconds = math.inf
    if deals * (runouts + 10) < PEER_SHOWDOWNS:
        seconds, theirs = best_afresh(lambda: OMPEVAL.equity(*spot))
        agree(ours.equity[order], theirs, 1e-9 + 5 * ours.stderr.max())
    if seconds > 0.05:
        goal = max(ours.stderr.max(), 1e-4)
        sampling, _ = best_afresh(
            lambda: OMPEVAL.equity(*spot, exact=False, stdev=goal, time_limit=5)
        )
        seconds = min(seconds, sampling)
    return seconds


def delays(asked: Asked, timeout: float) -> tuple[float, float]:
    """The longest wait for `progress`, and how late the call returns."""
    forget_ranges()
    moments = [time.perf_counter()]
    with suppress(TimeoutError, fe.InputError):
        asked.run(timeout=timeout, progress=lambda _: moments.append(time.perf_counter()))
    moments.append(time.perf_counter())
    return np.diff(moments).max(), moments[-1] - moments[0] - timeout


def has_peer(asked: Asked) -> bool:
    is_plain = len(asked.players) <= 6 and ":" not in "".join(asked.players)
    return (asked.call, asked.variant) == ("equity", "holdem") and is_plain


def main(count: int, seed: int) -> None:
    slowest, ratios, errors, waits, refused = [], [], [0.0], [], 0
    for asked in questions(count, seed):

        def attempt(asked: Asked = asked) -> Any:
            try:
                return asked.run()
            except fe.InputError as error:  # random ranges may well have no deal
                return error

        seconds, result = best_afresh(attempt)
        slowest.append((seconds, str(asked)))
        if seconds > 0.1:
            waits.append(delays(asked, min(seconds / 2, 0.3)))
        if isinstance(result, fe.InputError):
            refused += 1
            continue
        errors.append(float(np.nanmax(result.stderr)))
        if has_peer(asked):
            ratios.append((peer_seconds(asked, result) / seconds, seconds, str(asked)))

    print("| Slowest | Time |\n|---|--:|")
    for seconds, name in sorted(slowest, reverse=True)[:10]:
        print(f"| {name} | {duration(seconds)} |")
    print("\n| Least ahead of OMPEval | Time | Ratio |\n|---|--:|--:|")
    for ratio, seconds, name in sorted(ratios)[:10]:
        print(f"| {name} | {duration(seconds)} | {times(ratio)} |")
    over, behind = sum(seconds > LIMIT for seconds, _ in slowest), sum(r[0] < 1 for r in ratios)
    print(
        f"\nOf {count:,} questions, {refused} were refused and {over} took over {LIMIT} s. The "
        f"largest standard error was {max(errors):.4f}. OMPEval was ahead on {behind} of "
        f"{len(ratios)}, and the median ratio was {times(np.median([r[0] for r in ratios]))}."
    )
    gaps, late = np.transpose(waits)
    print(
        f"Of {len(waits)} that were run again with a timeout, {(late > 0.02).sum()} were over 20 "
        f"ms late, by up to {duration(late.max())}, and {(gaps > 0.05).sum()} left over 50 ms "
        f"between two calls of `progress`, up to {duration(gaps.max())}."
    )


if __name__ == "__main__":
    reader = parser(__doc__)
    reader.add_argument("count", nargs="?", type=int, default=1000, help="(default: 1000)")
    reader.add_argument("seed", nargs="?", type=int, default=1, help="(default: 1)")
    main(**vars(reader.parse_args()))
