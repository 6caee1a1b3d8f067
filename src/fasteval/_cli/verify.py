"""fasteval verify"""

import zlib
from argparse import Namespace
from collections.abc import Iterator
from math import comb

import numpy as np

import fasteval
from fasteval._base.types import CardArray
from fasteval._cli.arguments import Commands, Parser, add_command, add_json, add_workers
from fasteval._cli.output import print_json, print_table, progress_bar
from fasteval._model.dealing import all_combinations
from fasteval._model.rankings import HIGH_HAND

# The well-known frequencies of seven-card hands, from high card to royal flush.
PUBLISHED = (23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 37260, 4324)
DISTINCT_SCORES = 4824
CHECKSUM = "15a98922"  # CRC-32 of every score, as little-endian int16, in the order below


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands, "verify", "score all 133,784,560 seven-card hands and check the counts", ""
    )
    add_workers(parser)
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    by_score, crc = np.zeros(HIGH_HAND.best_score + 1, np.int64), 0
    with progress_bar("Scoring") as progress:
        for hands in _all_hands():
            scores = fasteval.evaluate_many(hands, workers=arguments.workers)
            by_score += np.bincount(scores, minlength=len(by_score))
            crc = zlib.crc32(scores.astype("<i2", copy=False).data, crc)
            progress(by_score.sum() / comb(52, 7))
    seen = np.flatnonzero(by_score)
    counts = np.bincount(fasteval.category(seen), by_score[seen], 10).astype(np.int64).tolist()
    checksum = f"{crc:08x}"
    ok = (tuple(counts), len(seen), checksum) == (PUBLISHED, DISTINCT_SCORES, CHECKSUM)

    names = [category.name.lower() for category in fasteval.Category]
    if arguments.json:
        found = {"hands": sum(counts), "distinct_scores": len(seen), "checksum": checksum}
        by_name = dict(zip(names, counts, strict=True))
        print_json({"ok": ok, "backend": fasteval.backend(), **found, "categories": by_name})
    else:
        labels = [name.replace("_", " ").capitalize() for name in names]
        rows = [
            *zip(labels, counts, PUBLISHED, strict=True),
            ("All hands", sum(counts), comb(52, 7)),
            ("Distinct scores", len(seen), DISTINCT_SCORES),
        ]
        cells = [(label, f"{found:,}", f"{expected:,}") for label, found, expected in rows]
        print_table(["", ">Found", ">Expected"], [*cells, ("Checksum", checksum, CHECKSUM)])
        print(f"{'Correct' if ok else 'WRONG'} on the {fasteval.backend()} back end.")
    return 0 if ok else 1


def _all_hands() -> Iterator[CardArray]:
    """Every hand, in batches that share their top two cards. Each batch overwrites the last."""
    hands = np.empty((comb(50, 5), 7), np.uint8)
    hands[:, :5] = all_combinations(50, 5)
    for sixth in range(5, 51):
        batch = hands[: comb(sixth, 5)]
        batch[:, 5] = sixth
        for seventh in range(sixth + 1, 52):
            batch[:, 6] = seventh
            yield batch
