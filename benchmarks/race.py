"""Races fasteval against its peers, and prints the rows of docs/performance.md.

It ends with the rows whose ratio is below the project's target for them.
"""

from importlib import import_module

import fasteval
from benchmarks.job import OMPEVAL
from benchmarks.program import chosen
from fasteval._bench.machine import cpu_name, own_versions, version_of
from fasteval._bench.timing import duration, race, times

# Named, so that a run imports only the peers that it needs.
JOBS = {
    "batch": "equity.batch",
    "unchecked": "native.against_unchecked",
    "single": "equity.single",
    "multiway": "equity.multiway",
    "flops": "equity.flops",
    "preflop": "equity.preflop",
    "ranges": "ranges.two_wide",
    "narrow-ranges": "ranges.two_narrow",
    "ranges-preflop": "ranges.two_preflop",
    "three-ranges": "ranges.three",
    "small-spots": "ranges.small",
    "sampled": "ranges.sampled",
    "hands": "hands.many",
    "hand": "hands.single",
    "two-ranges": "hands.two_ranges",
    "hands-multiway": "hands.multiway",
    "omaha-batch": "variants.batch",
    "omaha-preflop": "variants.preflop",
    "omaha-flops": "variants.flops",
    "omaha-range": "variants.against_aces",
    "omaha-sampled": "variants.sampled",
    "omaha-combos": "combos.omaha_combos",
    "six-cards": "variants.six_cards",
    "short-deck": "variants.short_deck",
    "terminals": "solver.terminal_values",
    "index": "solver.index",
    "solve": "postflop.solving",
    "histograms": "native.histograms",
    "c": "native.from_c",
    "numba": "native.from_numba",
    "polars": "frames.polars_text",
    "playing": "game.playing",
    "showdown": "pots.showdowns",
    "ev": "pots.all_in",
    "icm": "pots.icm_three_hands",
    "pokerstars": "histories.replaying_pokerstars",
    "phh": "histories.replaying",
}
PACKAGES = ("pokerfast", "pkrbot", "phevaluator", "poker-equity", "pokerkit")


def print_races(names: list[str]) -> None:
    versions = own_versions() | {name: version_of(name) or "absent" for name in PACKAGES}
    print(cpu_name(), fasteval.backend(), *map(" ".join, versions.items()), sep=", ")
    if OMPEVAL.is_installed() and (note := OMPEVAL.build_note()):
        print(f"OMPEval is understated: {note}.")
    print("\n| What was asked | fasteval | Peer | Ratio |\n|---|--:|--:|--:|")
    below_target = []
    for name in names:
        module, function = JOBS[name].split(".")
        for job in getattr(import_module(f"benchmarks.{module}"), function)():
            ours, peer = race(job)
            cells = job.name, duration(ours), duration(peer), times(peer / ours)
            print("|", " | ".join(cells), "|", flush=True)
            if peer / ours < job.target:
                below_target.append(f"Below its target of {times(job.target)}: {job.name}")
    print("", *below_target, sep="\n")


def race_module(module: str, description: str) -> None:
    """The program of a module that has only jobs."""
    names = [name for name, place in JOBS.items() if place.startswith(f"{module}.")]
    print_races(chosen(description, "job", names))


if __name__ == "__main__":
    print_races(chosen(__doc__, "job", JOBS))
