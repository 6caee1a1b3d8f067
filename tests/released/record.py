"""Saves what users can store, for every later release to open.

Run it from the root of a clone, with the release installed, on the oldest NumPy that it allows,
whose pickles all read:

    python tests/released/record.py FORMAT_VERSION
"""

import gzip
import json
import pickle
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np

import fasteval as fe
from fasteval import bulk, features, game, histories

HERE = Path(__file__).parent
EXAMPLES = HERE.parent.parent / "examples"
HOLES, BOARD = ["AhKh", "QsQd", "7c6c"], "2h7hJcTs3d"
RANGE_TEXTS = [
    "15%",
    "5%-10%",
    "AA 75",
    "AKs, 75, 52",
    "AA, 10%",
    "KK+\n75\n52",
    "99 88 77 66",
    "20.4%, 22+ Ax",
    "T9s-65s, 66-, K9s-K6s, A2+, Qxs+",
    "AKs:0.5, AQs:25%, AhKd:0.125, 75:0.75%",
    "AA,[50]AKs,AQs[/50]",
    "{100:QQ+,AKs,50:AKo,83:44}",
    "{83:44}",
    "{22:0.5}",
    "QQ+,0.4(AKs,AQs),40%(JJ)",
    "K♠A♠; 1010+",
    " ".join(str(combo % 5 / 4) for combo in range(1326)),
]
OTHER_RANGE_TEXTS = {
    "short_deck": ["15%", "99-,AxS,KQo:0.25"],
    "omaha": [
        "AA",
        "2%",
        "5%-6%",
        "JJ+!A",
        "KT,AJ",
        "JT98-8765",
        "AKQJ-$ds",
        "AA@33.3,KK!AA@0.0000001",
        "AxKxQy",
        "AsAhKs",
        "[A-Q][A-Q]RR",
        "QQ:xx@50",
    ],
    "omaha_hilo": ["1%", "A2[3-5]"],
}
HI_LO = ["Ac2dKsKd", "Ad2hQc9d"], "3c6d8hKhJs"
HOLE_SIZES = {"holdem": 2, "short_deck": 2, "short_deck_trips": 2} | {
    f"omaha{name}{half}": size for half in ("", "_hilo") for name, size in (("", 4), (5, 5), (6, 6))
}


def hand_in_play():
    hand = game.Hand([900, 2000, 1500], ante=5, big_blind_ante=20, rng=1)
    hand.raise_to(250)
    hand.fold()
    hand.call()
    hand.set_auto(2, "call_any")
    return hand


def table_and_hand():
    table = game.Table([500, 0, 700, 900], rng=2)
    hand = table.deal()
    hand.call()
    return table, hand


def play_out(hand):
    while not hand.is_over:
        hand.all_in()
    return hand


def call_down(hand):
    while not hand.is_over:
        hand.check() if hand.legal().can_check else hand.call()
    return hand


def raised_hand(variant, limit):
    hand = game.Hand([900, 2000, 1500, 700], (10, 20, 40), variant=variant, limit=limit, rng=3)
    hand.raise_pot(1)
    return hand


def pot_limit_hands():
    """Raised by the pot as it stood, over a short blind and over a dead one."""
    short = game.Hand([9000, 100, 9000], (100, 200), variant="omaha", limit="pot", rng=4)
    short.raise_to(600)
    table = game.Table([9000, 200, 9000, 9000], (100, 200), dead_button=True, limit="pot", rng=1)
    call_down(table.deal())
    assert table.stacks[1] == 0
    dead = table.deal()
    dead.raise_to(600)
    return short, dead


def batch_in_play():
    batch = game.HandBatch(3, [900, 2000, 1500], variant="omaha_hilo", limit="pot", rng=5)
    batch.step([-1, 0, 350])
    batch.step([-1, 200, 0])
    return batch


def values():
    """One of everything that pickles."""
    bets, hand, (table, _) = [1000, 1500, 2200], hand_in_play(), table_and_hand()
    flops = fe.flop_report(["AKs", "QQ"])
    return {
        "description": fe.describe(HOLES[0], BOARD),
        "category": fe.Category.FLUSH,
        "equity": fe.equity(HOLES),
        "sampled_equity": fe.equity(["AhKh", "TT+", "random"], trials=1000, rng=1),
        "equities": fe.equity_many([HOLES], BOARD[:6]),
        "combo_equity": fe.combo_equity("TT+", "AK", BOARD),
        "next_card": fe.next_card(HOLES, BOARD[:8]),
        "showdown": fe.showdown(HOLES, BOARD, bets),
        "pot": fe.showdown(HOLES, BOARD, bets).pots[1],
        "showdowns": fe.showdown_many([HOLES], BOARD, [bets]),
        "allin_ev": fe.allin_ev(HOLES, BOARD[:6], bets),
        "pot_equity": fe.allin_ev(HOLES, BOARD[:6], bets).pots[1],
        "allin_evs": fe.allin_ev_many([HOLES], BOARD[:6], [bets]),
        "potential": features.hand_potential(HOLES[0], BOARD[:6]),
        "histograms": features.equity_histograms(BOARD, "AA", bins=2),
        "range": fe.Range("TT+,AQs+,A5s:0.5,KhQd:0.1"),
        "hand": hand,
        "finished_hand": play_out(hand.copy()),
        "view": hand.view(2),
        "legal": hand.legal(),
        "action": hand.history[0],
        "table": table,
        "error": fe.InputError("a cause", 3),
        "illegal_action": game.IllegalAction("a cause"),
        "coded_error": fe.InputError("a cause", code="bad_range", argument="players", seats=[1]),
        "hand_equity": fe.hand_equity(HOLES[0], BOARD[:6], "TT+,AK"),
        "hand_equities": fe.hand_equity_many(HOLES, BOARD[:6], opponents=2, trials=1000, rng=1),
        "hi_lo_equity": fe.equity(HI_LO[0], HI_LO[1][:6], variant="omaha_hilo"),
        "hi_lo_showdown": fe.showdown(*HI_LO, [101, 150], variant="omaha_hilo"),
        "hi_lo_showdowns": fe.showdown_many([HI_LO[0]], HI_LO[1], variant="omaha_hilo"),
        "short_deck_description": fe.describe("As6d", "7h8c9s", variant="short_deck"),
        "short_deck_range": fe.Range("TT+,A6s:0.5", variant="short_deck"),
        "omaha_range": fe.Range("50%:QQ@100,AJ-KT@25", variant="omaha"),
        "made": fe.Made.TOP_PAIR,
        "draw": fe.Draw.GUTSHOT | fe.Draw.OVERCARDS,
        "classification": fe.classify(HOLES[0], BOARD[:6]),
        "classifications": fe.classify_many(HOLES, BOARD[:6]),
        "hits": fe.combo_equity("TT+,AK", "30%", BOARD[:6]).hits(),
        "flop_report": flops,
        "flop_groups": flops.by("pairing"),
        "allin_icm": fe.allin_icm(HOLES[:2], BOARD[:6], [500, 500], [0, 700, 900], [65, 35]),
        "file_summary": bulk.FileSummary(8, 1),
        "indexer": features.Indexer((2, 3), variant="short_deck"),
        "terminals": features.Terminals(BOARD, dead="As"),
        "fixed_limit_hand": raised_hand("omaha_hilo", "fixed"),
        "dead_button_table": game.Table([500, 0, 700], dead_button=True, variant="plo", rng=2),
        "batch": batch_in_play(),
        "legals": batch_in_play().legal(),
        "record": next(histories.read("examples/hand.txt")),
        "replayed_hand": next(histories.replay("examples/hand.txt")),
        "winnings": histories.winnings(histories.replay("examples/hand.txt")),
    }


def contents(value):
    """All that a user can read from a value, in JSON types."""
    if isinstance(value, fe.Range) and value.variant.startswith("omaha"):
        return [value.variant, len(value), checksum(value)]
    if isinstance(value, features.Indexer):
        return [repr(value), value.size]
    if isinstance(value, features.Terminals):
        return value.showdown(np.ones(1326)).tolist()
    if isinstance(value, game.Legals):
        return [field.tolist() for field in value]
    if isinstance(value, game.HandBatch):
        return [contents(value.hand(row)) for row in range(len(value))]
    if hasattr(value, "to_dict"):
        return value.to_dict()
    if isinstance(value, Exception):
        return [str(value), value.cause, value.row]
    if isinstance(value, game.Table):
        return [value.stacks, value.button, value.is_over]
    if hasattr(value, "history"):
        names = "actor button street board holes stacks bets pot folded history"
        state = {name: getattr(value, name) for name in names.split()}
        return state | {"result": value.result.to_dict() if value.is_over else value.legal()}
    return value


def checksum(held):
    return zlib.crc32(held.weights.astype("<f8").tobytes())


def numbers(variant, deals):
    """The scores and indexes of deals, each a hole and then a board."""
    size, deals = HOLE_SIZES[variant], np.array(deals)
    holes, boards = deals[:, :size], deals[:, size:]
    found = {
        "scores": fe.evaluate_many(holes, boards, variant=variant),
        "indexes": features.Indexer((size, 3, 1, 1), variant=variant).index(deals),
    }
    if variant.endswith("hilo"):
        found["lows"] = fe.evaluate_low_many(holes, boards, variant=variant)
    return {name: array.tolist() for name, array in found.items()}


def record(folder):
    folder.mkdir()
    shutil.copy(HERE.parent / "public_surface.txt", folder)
    saved = values()
    write_lines(folder / "pickles.jsonl", ([name, contents(v)] for name, v in saved.items()))
    others = {"table_and_hand": table_and_hand(), "pot_limit_hands": pot_limit_hands()}
    for name, value in (saved | others).items():
        if len(stored := pickle.dumps(value)) > 50_000:
            (folder / f"{name}.pickle.gz").write_bytes(gzip.compress(stored, mtime=0))
        else:
            (folder / f"{name}.pickle").write_bytes(stored)
    record_ranges(folder)
    record_numbers(folder)
    record_files(folder, saved)


def record_ranges(folder):
    ranges = [*RANGE_TEXTS, *(str(fe.Range(text)) for text in RANGE_TEXTS)]
    write_lines(folder / "ranges.jsonl", ([t, by_weight(t)] for t in dict.fromkeys(ranges)))
    others = []
    for variant, texts in OTHER_RANGE_TEXTS.items():
        for text in texts:
            held = fe.Range(text, variant=variant)
            others.append([variant, [text, str(held)], checksum(held)])
    write_lines(folder / "other_ranges.jsonl", others)


def record_numbers(folder):
    deals = {
        variant: fe.deal(20, size + 5, rng=6, variant=variant).tolist()
        for variant, size in HOLE_SIZES.items()
    }
    write_lines(folder / "numbers.jsonl", ([*each, numbers(*each)] for each in deals.items()))


def record_files(folder, saved):
    (folder / "hand.phh").write_text(saved["finished_hand"].to_phh())
    hands = [raised_hand(v, limit) for v in HOLE_SIZES for limit in ("no", "pot", "fixed")]
    texts = [call_down(hand).to_phh() for hand in (*hands, *pot_limit_hands())]
    texts.append(saved["record"].to_phh())
    (folder / "hands.phhs").write_text("".join(f"[{n}]\n{t}\n" for n, t in enumerate(texts, 1)))
    for ending in ("csv", "jsonl", "parquet", "xlsx"):
        spots, output = EXAMPLES / "spots.csv", folder / f"ev.{ending}"
        command = [sys.executable, "-m", "fasteval", "bulk", "ev", spots, "-o", output]
        subprocess.run(command, check=True)


def by_weight(text):
    """The range's combos of each weight, as a hexadecimal number with a bit for each."""
    bits = {}
    for combo, weight in enumerate(fe.Range(text).weights.tolist()):
        bits[weight] = bits.get(weight, 0) | 1 << combo
    return {repr(weight): f"{combos:x}" for weight, combos in bits.items() if weight}


def write_lines(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    record(HERE / f"format_{sys.argv[1]}")
