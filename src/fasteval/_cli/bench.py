"""fasteval bench"""

import platform
import sys
import time
from argparse import Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

import fasteval
from fasteval._base.tables import Table
from fasteval._base.types import CardArray, Scores
from fasteval._cli.arguments import Parser
from fasteval._cli.output import complain, print_json, print_table
from fasteval._core.score import backends, use_backend
from fasteval._model.cards import BOARD_SIZE
from fasteval._model.variant import HOLDEM, Variant, variant_named

SUMMARY = "measure hands a second on each back end of this CPU"
EXAMPLES = ["", "--json"]
_HANDS = 10_000_000
_SECONDS_EACH = 0.6


def register(parser: Parser) -> None:
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="threads (default: 1)")
    parser.add_variant()
    parser.add_json()


def run(arguments: Namespace) -> int:
    variant, chosen = variant_named(arguments.variant), fasteval.backend()
    evaluate = partial(fasteval.evaluate_many, *_deal(variant), variant=variant.name)
    expected, scores = evaluate(), np.empty(_HANDS, np.int16)
    rates = {}
    try:
        for name in backends():
            use_backend(name)
            rates[name] = _hands_per_second(evaluate, scores, arguments.workers)
            if not np.array_equal(scores, expected):
                complain(f"the {name} and {chosen} back ends disagree")
                return 1
    finally:
        use_backend(chosen)

    if arguments.json:
        print_json({"cpu": cpu_name(), "backend": chosen, "hands_per_second": rates})
        return 0
    threads = {1: "one thread", -1: "every CPU"}.get(
        arguments.workers, f"{arguments.workers} threads"
    )
    kind = "seven-card" if variant is HOLDEM else variant.name
    print(f"{cpu_name()}: {_HANDS:,} random {kind} hands, {threads}")
    names = [name + " (in use)" * (name == chosen) for name in rates]
    print_table(Table({"back end": names, "hands a second": [*rates.values()]}, floats=",.0f"))
    return 0


def _deal(variant: Variant) -> list[CardArray]:
    """Hands, or for Omaha holes and their boards."""
    cards = fasteval.deal(_HANDS, variant.hole_size + BOARD_SIZE, rng=0, variant=variant.name)
    if not variant.is_omaha:
        return [cards]
    return [part.copy() for part in np.hsplit(cards, [variant.hole_size])]


def _hands_per_second(evaluate: Callable[..., Scores], scores: Scores, workers: int) -> float:
    """The best of several runs."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < _SECONDS_EACH:
        scores[:] = 0
        start = time.perf_counter()
        evaluate(out=scores, workers=workers)
        times.append(time.perf_counter() - start)
    return len(scores) / min(times)


def cpu_name() -> str:
    import subprocess  # here, because every other command would wait for it

    with suppress(OSError, subprocess.CalledProcessError):
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True).strip()
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
