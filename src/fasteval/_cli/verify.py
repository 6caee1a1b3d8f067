"""fasteval verify"""

import zlib
from argparse import Namespace
from collections.abc import Iterator
from math import comb
from typing import Any, NamedTuple

import numpy as np

import fasteval
from fasteval._base.tables import Table
from fasteval._base.types import CardArray
from fasteval._cli.arguments import Parser
from fasteval._cli.output import print_json, print_table, progress_bar
from fasteval._cli.verify_omaha import check_omaha
from fasteval._model.dealing import all_combinations
from fasteval._model.variant import Variant, variant_named

SUMMARY = "check the score of every hand, in every variant or in one"
EXAMPLES = ["", "--variant short_deck"]


class Expected(NamedTuple):
    frequencies: tuple[int, ...]  # the well-known ones, from high card to royal flush
    distinct_scores: int
    checksum: str  # CRC-32 of every score, as little-endian int16, in the order of _all_hands


EXPECTED = {
    "holdem": Expected(
        (23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324),
        4824,
        "15a98922",
    ),
    "short_deck": Expected(
        (233100, 2316600, 3157056, 607200, 1169940, 175560, 633024, 44640, 8700, 1860),
        752,
        "ca14fce2",
    ),
    "short_deck_trips": Expected(
        (233100, 2316600, 3157056, 637560, 1139580, 175560, 633024, 44640, 8700, 1860),
        762,
        "f075df03",
    ),
}
_CATEGORIES = [category.name.lower() for category in fasteval.Category]


def register(parser: Parser) -> None:
    parser.add_variant(default=None)
    parser.add_workers()
    parser.add_json()


def run(arguments: Namespace) -> int:
    names = [*EXPECTED, "omaha_hilo"] if arguments.variant is None else [arguments.variant]
    reports = {
        variant.name: (check_omaha if variant.is_omaha else _check_all)(variant, arguments.workers)
        for variant in map(variant_named, names)
    }
    ok = all(report["ok"] for report in reports.values())
    if arguments.json:
        first = next(iter(reports.values()))
        print_json(first | {"ok": ok, "backend": fasteval.backend(), "variants": reports})
    else:
        for name, report in reports.items():
            print_table(_table(name, report))
            print()
        print(f"{'Correct' if ok else 'WRONG'} on the {fasteval.backend()} back end.")
    return 0 if ok else 1


def _table(name: str, report: dict[str, Any]) -> Table:
    rows = [("Hands with the right score", report.get("right"), report["hands"])]
    if expected := EXPECTED.get(name):
        labels = [category.replace("_", " ").capitalize() for category in _CATEGORIES]
        rows = [
            *zip(labels, report["categories"].values(), expected.frequencies, strict=True),
            ("All hands", report["hands"], sum(expected.frequencies)),
            ("Distinct scores", report["distinct_scores"], expected.distinct_scores),
            ("Checksum", report["checksum"], expected.checksum),
        ]
    columns = dict(zip((name, "found", "expected"), zip(*rows, strict=True), strict=True))
    return Table(columns, exceptions={"found": ",", "expected": ","})


def _check_all(variant: Variant, workers: int) -> dict[str, Any]:
    by_score, crc = np.zeros(variant.ranking.best_score + 1, np.int64), 0
    with progress_bar("Scoring") as progress:
        for hands in _all_hands(variant):
            scores = fasteval.evaluate_many(hands, workers=workers, variant=variant.name)
            by_score += np.bincount(scores, minlength=len(by_score))
            crc = zlib.crc32(scores.astype("<i2", copy=False).data, crc)
            progress(by_score.sum() / comb(len(variant.deck), 7))
    seen = np.flatnonzero(by_score)
    categories = fasteval.category(seen, variant=variant.name)
    counts = np.bincount(categories, by_score[seen], 10).astype(np.int64).tolist()
    checksum = f"{crc:08x}"
    return {
        "ok": (tuple(counts), len(seen), checksum) == EXPECTED[variant.name],
        "hands": sum(counts),
        "distinct_scores": len(seen),
        "checksum": checksum,
        "categories": dict(zip(_CATEGORIES, counts, strict=True)),
    }


def _all_hands(variant: Variant) -> Iterator[CardArray]:
    """Every hand, in batches that share their top two cards. Each batch overwrites the last."""
    lowest, size = min(variant.deck), len(variant.deck)
    hands = np.empty((comb(size - 2, 5), 7), np.uint8)
    hands[:, :5] = lowest + all_combinations(size - 2, 5)
    for sixth in range(5, size - 1):
        batch = hands[: comb(sixth, 5)]
        batch[:, 5] = lowest + sixth
        for seventh in range(sixth + 1, size):
            batch[:, 6] = lowest + seventh
            yield batch
