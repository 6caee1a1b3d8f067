"""Saves what users can store, for every later release to open.

Run it with the release installed, on the oldest NumPy that it allows, whose pickles all read:

    python tests/released/record.py FORMAT_VERSION
"""

import json
import pickle
import subprocess
import sys
from pathlib import Path

import fasteval as fe
from fasteval import features, game

HERE = Path(__file__).parent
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


def values():
    """One of everything that pickles."""
    bets, hand, (table, _) = [1000, 1500, 2200], hand_in_play(), table_and_hand()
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
    }


def contents(value):
    """All that a user can read from a value, in JSON types."""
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


def record(folder):
    folder.mkdir()
    saved = values()
    for name, value in saved.items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value))
    (folder / "table_and_hand.pickle").write_bytes(pickle.dumps(table_and_hand()))
    write_lines(folder / "pickles.jsonl", ([name, contents(v)] for name, v in saved.items()))
    ranges = [*RANGE_TEXTS, *(str(fe.Range(text)) for text in RANGE_TEXTS)]
    write_lines(folder / "ranges.jsonl", ([t, by_weight(t)] for t in dict.fromkeys(ranges)))
    (folder / "hand.phh").write_text(saved["finished_hand"].to_phh())
    for ending in ("csv", "jsonl", "parquet"):
        spots, output = HERE.parent.parent / "examples/spots.csv", folder / f"ev.{ending}"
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
