"""Fuzzes the readers with atheris: python tests/fuzz.py TARGET [libFuzzer flags]

Any input must give a result or an InputError.
"""

import io
import json
import sys
import tempfile
import warnings
import zipfile
from contextlib import suppress
from functools import cache
from pathlib import Path

import atheris
import numpy as np

with atheris.instrument_imports(include=["fasteval"]):
    import fasteval as fe
    from fasteval import bulk, solver
    from fasteval.features import Abstraction
    from fasteval.game import Hand
    from fasteval.histories import actions, read, replay, stats

FOLDER = tempfile.TemporaryDirectory()
SOURCE, TARGET = Path(FOLDER.name, "in"), Path(FOLDER.name, "out")


def cards(data):
    with suppress(fe.InputError):
        found = fe.parse_cards(data.decode(errors="surrogateescape"))
        assert fe.parse_cards(fe.format_cards(found)) == found


def ranges(data):
    try:
        found = fe.Range(data.decode(errors="surrogateescape"))
    except fe.InputError:
        return
    assert fe.Range(str(found)) == found


def omaha(data):
    try:
        found = fe.Range(data.decode(errors="surrogateescape"), variant="omaha")
    except fe.InputError:
        return
    assert len(found) > 2000 or fe.Range(str(found), variant="omaha") == found


def tables(data):
    SOURCE.write_bytes(data)
    job, kind = ("eval", "showdown", "ev")[len(data) % 3], "csv" if len(data) % 5 else "jsonl"
    with suppress(fe.InputError), warnings.catch_warnings(action="ignore"):
        bulk.run_file(
            job, SOURCE, TARGET, output_format=kind, chip="0.01", keep_going=len(data) % 2
        )


def histories(data):
    SOURCE.write_bytes(data)
    list(replay(SOURCE))
    with suppress(fe.InputError):
        str(stats(SOURCE, by="position")), actions(SOURCE)


def sites(data):
    """Whatever settles must settle in the same way from the PHH that it writes."""
    histories(data)
    for hand, record in zip(replay(SOURCE), read(SOURCE), strict=False):
        if hand.status == "matched" and hand.hand == record.hand and not record.cause:
            TARGET.write_text(record.to_phh(), "utf-8")
            assert [again.won for again in replay(TARGET)] == [hand.won], record.to_phh()


def write_damaged(saved, data):
    """Changed bytes only ever fail a checksum, so most inputs change a part and save it again."""
    choices = atheris.FuzzedDataProvider(data)
    header, arrays = json.loads(saved["header"].tobytes()), dict(saved)
    del arrays["header"]
    for _ in range(choices.ConsumeIntInRange(0, 3)):
        if choices.ConsumeBool():
            change_header(header, choices)
        else:
            name = choices.PickValueInList(list(arrays))
            arrays[name] = changed_array(arrays[name], choices)
    with SOURCE.open("wb") as file:
        np.savez(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
    with SOURCE.open("r+b") as file:
        file.seek(choices.ConsumeIntInRange(0, SOURCE.stat().st_size))
        file.write(choices.ConsumeBytes(8))


def change_header(part, choices):
    key = choices.PickValueInList(list(part if isinstance(part, dict) else range(len(part))))
    if isinstance(part[key], dict | list) and part[key] and choices.ConsumeIntInRange(0, 3):
        return change_header(part[key], choices)
    others = [None, [], {}, "", "river", 0.5, float("nan"), 1 << 70, choices.ConsumeInt(1)]
    part[key] = choices.PickValueInList(others)
    return None


def changed_array(array, choices):
    array = array.copy()
    if not array.size or not choices.ConsumeIntInRange(0, 3):
        return choices.PickValueInList([array[1:], array[None], array.T, array.view(np.int8)])
    raw = array.reshape(-1).view(np.uint8)
    raw[choices.ConsumeIntInRange(0, raw.size - 1)] = choices.ConsumeIntInRange(0, 255)
    return array


@cache
def saved(target):
    if target is buckets:
        Abstraction.build((1, 1, 1)).save(TARGET)
    else:
        game = {"pot": 100, "stack": 150, "bets": [0.5], "locks": {"check": {"check": "KK"}}}
        solver.solve(["AA,76s", "KK"], "Qs9s4s3s", **game).save(TARGET)
    with np.load(TARGET) as arrays:
        return dict(arrays)


def solutions(data):
    write_damaged(saved(solutions), data)
    with suppress(fe.InputError), np.errstate(all="ignore"):
        solution = solver.load(SOURCE)
        str(solution), solution.to_dict()
        for line in ("", "check", "bet 50, call", "check, check, 2h", "bet 50, call, 7s, check"):
            node = solution.node(line)
            str(node), node.action_ev


def buckets(data):
    write_damaged(saved(buckets), data)
    with suppress(fe.InputError):
        loaded = Abstraction.load(SOURCE, mmap=len(data) % 2)
        loaded.bucket(["AhKh", "AhKh 2h7hJc", "AhKh 2h7hJc3s", "AhKh 2h7hJc3s4d"])


def zipped(text):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("hands.txt", text)
    return packed.getvalue()


def all_in_history():
    hand = Hand([300, 500, 900], ante=5, rng=1)
    while not hand.is_over:
        hand.call() if hand.history else hand.all_in()
    return hand.to_phh().replace("300", "300.25")


SEEDS = {
    cards: ["[Ah 10c, ♠K]"],
    ranges: ["{100:QQ+,50:AKs-ATs}", "[50]AKs[/50],0.4(Qx+),5%-10%", "20.4%, 22+ Ax", "AhKd:.5"],
    omaha: ["(AA,KK-TT):$ds!Qs@50", "[A-T]xRRx+,JT98ds,5%-9%", "(KA)KA\n0.5;12\n2222\n1;0"],
    tables: [
        'Title\nhand1;hand2;board;bet1;bet2;folded;button\nAhKh;"QsQd";2c3c4c5c6c;1.250,5;$3;2;1\n',
        '{"hand1": [50, 46], "hand2": "QsQd", "board": "2c3c4c5c6c", "bet1": 1.5, "bet2": 2e1}\n',
    ],
    histories: [all_in_history(), "[1]\n" + all_in_history(), zipped(all_in_history())],
    sites: [path.read_bytes() for path in Path(__file__).parent.glob("histories/hands/*")],
    solutions: [np.random.default_rng(seed).bytes(seed % 16) for seed in range(200)],
    buckets: [np.random.default_rng(seed).bytes(seed % 8) for seed in range(16)],
}

if __name__ == "__main__":
    target = next(reader for reader in SEEDS if reader.__name__ == sys.argv[1])
    corpus = Path(FOLDER.name, "corpus")
    corpus.mkdir()
    for number, seed in enumerate(SEEDS[target]):
        (corpus / str(number)).write_bytes(seed if isinstance(seed, bytes) else seed.encode())
    atheris.Setup([sys.argv[0], str(corpus), *sys.argv[2:]], target)
    atheris.Fuzz()
