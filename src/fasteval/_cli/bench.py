"""fasteval bench"""

import sys
import time
from argparse import Namespace
from contextlib import suppress

import numpy as np

import fasteval
from fasteval._base.types import CardArray, Scores
from fasteval._cli.arguments import Commands, Parser, add_command, add_json
from fasteval._cli.output import complain, print_json, print_table
from fasteval._core.evaluator import backends, use_backend

_HANDS = 10_000_000
_SECONDS_EACH = 0.6


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands, "bench", "measure hands a second on each back end of this CPU", "", "--json"
    )
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="threads (default: 1)")
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    hands, chosen = fasteval.deal(_HANDS, rng=0), fasteval.backend()
    expected, scores = fasteval.evaluate_many(hands), np.empty(_HANDS, np.int16)
    rates = {}
    try:
        for name in backends():
            use_backend(name)
            rates[name] = _hands_per_second(hands, scores, arguments.workers)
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
    print(f"{cpu_name()}: {_HANDS:,} random seven-card hands, {threads}")
    rows = [[name + " (in use)" * (name == chosen), f"{rate:,.0f}"] for name, rate in rates.items()]
    print_table(["Back end", ">Hands a second"], rows)
    return 0


def _hands_per_second(hands: CardArray, scores: Scores, workers: int) -> float:
    """The best of several runs."""
    times: list[float] = []
    while len(times) < 3 or sum(times) < _SECONDS_EACH:
        scores[:] = 0
        start = time.perf_counter()
        fasteval.evaluate_many(hands, out=scores, workers=workers)
        times.append(time.perf_counter() - start)
    return len(hands) / min(times)


def cpu_name() -> str:
    # Imported here, because every other command would wait for them.
    import platform
    import subprocess
    from pathlib import Path

    with suppress(OSError, subprocess.CalledProcessError):
        if sys.platform == "darwin":
            command = ["sysctl", "-n", "machdep.cpu.brand_string"]
            return subprocess.check_output(command, text=True).strip()
        for line in Path("/proc/cpuinfo").read_text().splitlines():
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()
