"""Players' statistics, against counts that are spelled out and against a plain count."""

import gzip
import json
import math
import random
import statistics
import tomllib
from collections import Counter, defaultdict
from functools import cache

import pytest

import fasteval as fe
from fasteval import histories
from fasteval.game import Hand
from tests.histories import plain_count
from tests.histories.plain_count import RATES
from tests.histories.samples import FOLDER, SAMPLES, changed
from tests.support import ROOT, outside

NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
HOLES, BOARD = ["AsAh", "KsKh", "QsQh", "JsJh"], "2c7d9h3s4d"  # so the earlier seat wins
MONEY = ["won", "allin_won", "rake"]
WIN_RATES = ["bb_per_100", "bb_per_100_stderr", "allin_bb_per_100", "allin_bb_per_100_stderr"]
PARTY = SAMPLES["partypoker"]
STARS = SAMPLES["pokerstars"]
QUIRKS = FOLDER.with_name("quirks")


def as_phh(hand, names):
    return f"{hand.to_phh()}players = {json.dumps(names)}\n"


def played(script, stacks=(1000, 1000, 1000), blinds=(5, 10), board=BOARD, **options):
    """Ann is on the button's left. A number bets or raises to it, and / parts the streets."""
    hand = Hand(stacks, blinds, holes=HOLES[: len(stacks)], board=board, **options)
    for name, action in map(str.split, filter(None, script.replace("/", ",").split(","))):
        assert NAMES[hand.actor] == name, script
        if action.isdigit():
            hand.raise_to(int(action))
        else:
            getattr(hand, action)()
    return as_phh(hand, NAMES[: len(stacks)])


# After each hand come every seat's chances, with + for one that is taken and - for one that is not.
EDGES = {
    "walk": (played("Cy fold, Ann fold"), "-vpip -pfr -steal", "", "-vpip -pfr -steal"),
    "limp": (
        played("Cy call, Ann call, Bo check / Ann check, Bo check, Cy 10, Ann fold, Bo fold"),
        "+vpip -pfr -wtsd -aggression",
        "-vpip -pfr -wtsd -aggression",
        "+vpip -pfr -steal -wtsd +aggression",
    ),
    "limp-raise": (
        played("Cy call, Ann 40, Bo fold, Cy 120, Ann fold"),
        "+vpip +pfr +fold_to_three_bet",
        "-vpip -pfr -three_bet",
        "+vpip +pfr -steal +three_bet",
    ),
    "all-in below the bet": (
        played("Cy 30, Ann call, Bo fold", (20, 1000, 1000)),
        "+vpip -pfr +wtsd +wsd",
        "-vpip -pfr -three_bet",
        "+vpip +pfr +steal +wtsd -wsd",
    ),
    "all-in for less than a full raise": (
        played("Cy 30, Ann 35, Bo fold, Cy call", (35, 1000, 1000)),
        "+vpip +pfr +three_bet +wtsd +wsd",
        "-vpip -pfr",
        "+vpip +pfr +steal -fold_to_three_bet +wtsd -wsd",
    ),
    "short all-in that a limper cannot raise": (
        played("Cy call, Ann 15, Bo call, Cy call / Bo 10, Cy fold", (15, 1000, 1000)),
        "+vpip +pfr +wtsd +wsd",
        "+vpip -pfr -three_bet +wtsd -wsd +aggression",
        "+vpip -pfr -steal -wtsd -aggression",
    ),
    "shove that covers the table": (
        played("Cy 1000, Ann fold, Bo fold", (500, 1000, 1000)),
        "-vpip -pfr",
        "-vpip -pfr",
        "+vpip +pfr +steal",
    ),
    "shove that leaves nobody to raise": (
        played("Cy 100, Ann fold, Bo fold", (1000, 1000, 100)),
        "-vpip -pfr -three_bet",
        "-vpip -pfr",
        "+vpip +pfr +steal",
    ),
    "straddle": (
        played("Di 60, Ann fold, Bo fold, Cy 180, Di fold", [1000] * 4, (5, 10, 20)),
        "-vpip -pfr -three_bet",
        "-vpip -pfr -three_bet",
        "+vpip +pfr +three_bet",
        "+vpip +pfr +steal +fold_to_three_bet",
    ),
    "straddle that checks": (
        played(
            "Di fold, Ann call, Bo fold, Cy check / Ann check, Cy 20, Ann fold",
            *([1000] * 4, (5, 10, 20)),
        ),
        "+vpip -pfr -steal -wtsd -aggression",
        "-vpip -pfr",
        "-vpip -pfr -wtsd +aggression",
        "-vpip -pfr -steal",
    ),
    "heads-up": (
        played("Bo 30, Ann call / Ann check, Bo 40, Ann fold", (1000, 1000)),
        "+vpip -pfr -three_bet +fold_to_cbet -wtsd -aggression",
        "+vpip +pfr +steal +cbet -wtsd +aggression",
    ),
    "all-in blind": (
        played("Cy fold, Ann call", (1000, 8, 1000)),
        "+vpip -pfr -steal +wtsd +wsd",
        "+wtsd -wsd",
        "-vpip -pfr -steal",
    ),
    "all-in blind that leaves no action": (played("", (3, 1000)), "+wtsd +wsd", "+wtsd -wsd"),
    "four-bet": (
        played("Cy 30, Ann 90, Bo fold, Cy 250, Ann call / Ann check, Cy 99, Ann fold"),
        "+vpip +pfr +three_bet +fold_to_cbet -wtsd -aggression",
        "-vpip -pfr",
        "+vpip +pfr +steal -fold_to_three_bet +cbet -wtsd +aggression",
    ),
    "cold four-bet": (
        played("Cy 30, Ann 90, Bo 250, Cy fold, Ann fold"),
        "+vpip +pfr +three_bet",
        "+vpip +pfr",
        "+vpip +pfr +steal",
    ),
    "donk bet": (
        played("Cy 30, Ann fold, Bo call / Bo 20, Cy 80, Bo fold"),
        "-vpip -pfr -three_bet",
        "+vpip -pfr -three_bet -wtsd +aggression -aggression",
        "+vpip +pfr +steal -wtsd +aggression",
    ),
    "raised c-bet": (
        played("Cy 30, Ann call, Bo call / Ann check, Bo check, Cy 40, Ann 120, Bo fold, Cy fold"),
        "+vpip -pfr -three_bet -fold_to_cbet -wtsd +aggression",
        "+vpip -pfr -three_bet -wtsd -aggression",
        "+vpip +pfr +steal +cbet -wtsd +aggression -aggression",
    ),
    "bet put off until the turn": (
        played("Cy fold, Ann 30, Bo call / Ann check, Bo check / Ann 40, Bo fold"),
        "+vpip +pfr +steal -cbet -wtsd +aggression",
        "+vpip -pfr -three_bet -wtsd -aggression",
        "-vpip -pfr -steal",
    ),
    "all-in before the flop, with a loser's bet returned": (
        played("Cy 1000, Ann call, Bo fold", (200, 1000, 1000)),
        "+vpip -pfr +wtsd +wsd",
        "-vpip -pfr",
        "+vpip +pfr +steal +wtsd -wsd",
    ),
    "side pot that is less than the stake": (
        played("Cy 110, Ann call, Bo call", (100, 110, 1000)),
        "+vpip -pfr +wtsd +wsd",
        "+vpip -pfr +wtsd +wsd",
        "+vpip +pfr +steal +wtsd -wsd",
    ),
    "split pot": (
        played("Bo call, Ann check" + " / Ann 10, Bo call" * 3, (99, 99), board="9cTcJcQcKc"),
        "-vpip -pfr +wtsd +wsd +aggression +aggression +aggression",
        "+vpip -pfr -steal +wtsd +wsd -aggression -aggression -aggression",
    ),
    "dead small blind": (
        played("Bo 30, Cy fold, Ann fold", blinds=(10,)),
        "-vpip -pfr -three_bet",
        "+vpip +pfr +steal",
        "-vpip -pfr -three_bet",
    ),
}


@cache
def random_hands():
    rng, texts = random.Random(2003), []
    for seed in range(400):
        seats, depths = rng.randint(2, 9), rng.choice([[30, 100, 600], [100, 2000, 2000, 2000]])
        stacks = [rng.randint(1, rng.choice(depths)) for _ in range(seats)]
        blinds = rng.choice([(5, 10), (5, 10), (2, 4), (10,), (5, 10, 20)[:seats]])
        hand = Hand(stacks, blinds, ante=rng.choice([0, 0, 2]), rng=seed)
        folds, raises = rng.choice([0.2, 0.5, 0.7]), rng.choice([0.2, 0.5])
        while not hand.is_over:
            legal = hand.legal()
            if not legal.can_check and rng.random() < folds:
                hand.fold()
            elif legal.max_raise_to and rng.random() < raises:
                hand.raise_to(legal.max_raise_to if rng.random() < 0.1 else legal.min_raise_to)
            elif legal.can_check:
                hand.check()
            else:
                hand.call()
        texts.append(as_phh(hand, rng.sample(NAMES, seats)))
    return texts


def saved(folder, *texts):
    """Each text is a file of its own."""
    paths = [folder / f"{number}.txt" for number in range(len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8", newline="")
    return paths


def rows_of(columns):
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def cells(result, *names):
    """Each row's values, in no order."""
    return Counter(zip(*(result.columns[name] for name in names), strict=True))


def counts_in(row):
    counts = Counter()
    for rate in RATES:
        chances = counts[f"{rate}_chances"] = row[f"{rate}_chances"]
        assert math.isnan(row[rate]) == (chances == 0), rate
        counts[rate] = round(row[rate] * chances, 6) if chances else 0
    return +counts


def spelled(text):
    words = text.split()
    taken = [word[1:] for word in words if word[0] == "+"]
    return Counter(taken + [f"{word[1:]}_chances" for word in words])


def assert_as_counted_plainly(paths, hands, by):
    counts, results = defaultdict(Counter), defaultdict(list)
    for hand in hands:
        places, won = plain_count.positions(hand), plain_count.won(hand)
        for seat, counted in enumerate(plain_count.count(hand)):
            facts = {"position": places[seat], "players": len(won), "stakes": hand["min_bet"]}
            key = (hand["players"][seat], *(facts[name] for name in by))
            counts[key].update(counted)
            results[key].append((won[seat], won[seat] / hand["min_bet"]))
    result = histories.stats(paths, by=by)
    assert (result.seen, result.left_out, result.anonymous) == (len(hands), 0, 0)
    assert cells(result, "player", *by) == Counter(list(counts))
    for row in rows_of(result.columns):
        key = tuple(row[name] for name in ("player", *by))
        won, in_blinds = zip(*results[key], strict=True)
        spread = statistics.stdev(in_blinds) if len(won) > 1 else math.nan
        expected = [sum(won), 100 * statistics.fmean(in_blinds), 100 * spread / len(won) ** 0.5]
        assert (row["hands"], counts_in(row)) == (len(won), +counts[key]), key
        found = [row["won"], row["bb_per_100"], row["bb_per_100_stderr"]]
        assert found == pytest.approx(expected, abs=1e-4, nan_ok=True), key


@pytest.mark.parametrize("edge", EDGES)
def test_the_plain_count_is_as_spelled_out(edge):
    text, *expected = EDGES[edge]
    counts = plain_count.count(tomllib.loads(text))
    assert [+seat for seat in counts] == list(map(spelled, expected))


@pytest.mark.parametrize("edge", EDGES)
def test_edges(tmp_path, edge):
    text, *expected = EDGES[edge]
    paths = saved(tmp_path, text)
    found = {row["player"]: counts_in(row) for row in rows_of(histories.stats(paths).columns)}
    assert found == dict(zip(NAMES, map(spelled, expected), strict=False))
    assert_as_counted_plainly(paths, [tomllib.loads(text)], ["position"])


def test_the_random_hands_both_take_and_pass_up_every_rate():
    hands = map(tomllib.loads, random_hands())
    total = sum((seat for hand in hands for seat in plain_count.count(hand)), Counter())
    assert [rate for rate in RATES if not 10 <= total[rate] <= total[f"{rate}_chances"] - 10] == []


@pytest.mark.parametrize("by", [[], ["position", "players", "stakes"]])
def test_random_hands(tmp_path, by):
    texts = random_hands()
    assert_as_counted_plainly(saved(tmp_path, *texts), list(map(tomllib.loads, texts)), by)


@pytest.mark.slow
def test_pluribus():
    path = outside("phh/pluribus.phhs.gz")
    hands = list(tomllib.loads(gzip.decompress(path.read_bytes()).decode()).values())
    assert len(hands) == 10_000
    assert_as_counted_plainly(path, hands, ["position"])


def test_without_blinds_the_first_bet_is_a_raise(tmp_path):
    script = "Ann check, Bo 10, Cy 30, Ann fold, Bo call / Bo check, Cy 40, Bo fold"
    result = histories.stats(saved(tmp_path, played(script, blinds=(), ante=10)))
    found = {row["player"]: counts_in(row) for row in rows_of(result.columns)}
    for counts in found.values():
        del counts["steal"], counts["steal_chances"]
    assert found == {
        "Ann": spelled("-vpip -pfr"),
        "Bo": spelled("+vpip +pfr -fold_to_three_bet +fold_to_cbet -wtsd -aggression"),
        "Cy": spelled("+vpip +pfr +three_bet +cbet -wtsd +aggression"),
    }


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_site_gives_the_same_statistics(sample):
    result = histories.stats(next(FOLDER.glob(f"{sample}.*")), by="position")
    expected = {
        "SB": ("+vpip -pfr -three_bet +wtsd +wsd +aggression -aggression", 38, 40),
        "BB": ("-vpip -pfr -three_bet", -1, 1),
        "BTN": ("+vpip +pfr +steal +wtsd -wsd +aggression", -40, 40),
    }
    assert sorted(result.columns["position"]) == (
        ["BTN"] if sample == "ignition" else sorted(expected)
    )
    for row in rows_of(result.columns):
        chances, won, put_in = expected[row["position"]]
        assert (row["site"], counts_in(row)) == (sample.removesuffix("-older"), spelled(chances))
        assert [row["won"], row["rake"]] == pytest.approx([won, 3 * put_in / 81])


def test_the_columns_and_the_frame():
    result = histories.stats(ROOT / "examples/hand.txt", by=["stakes", "position"])
    rates = [name for rate in RATES for name in (rate, f"{rate}_chances")]
    names = ["site", "currency", "stakes", "position", "hands", *rates, *MONEY, *WIN_RATES]
    frame = result.to_frame()
    assert list(result.columns) == ["player", *names]
    assert (frame.index.name, list(frame.columns)) == ("player", names)
    assert frame.loc["Bo", names[:5]].tolist() == ["pokerstars", "USD", 1.0, "SB", 1]
    expected = [38, -4.4667, 1.4815, 3800, math.nan, -446.67, math.nan]
    assert frame.loc["Bo", MONEY + WIN_RATES].tolist() == pytest.approx(expected, 1e-4, nan_ok=True)


def test_each_hand_counts_in_its_own_big_blind(tmp_path):
    shove = played("Bo 100, Ann call", (100, 100), (10, 20))
    paths = saved(tmp_path, shove, played("Cy fold, Ann fold"))
    (row,) = rows_of(histories.stats(paths, players="Ann").columns)
    ev = 200 * fe.equity(HOLES[:2]).equity[0] - 100
    # The standard error of two values is half the gap between them.
    expected = [95, ev - 5, 0, 225, 275, 50 * (ev / 20 - 0.5), 50 * (ev / 20 + 0.5)]
    assert [row[name] for name in MONEY + WIN_RATES] == pytest.approx(expected)


def test_a_tournament_counts_in_big_blinds():
    paths = [QUIRKS / f"ignition-{name}.txt" for name in ("all-in-blind", "folds-and-shows")]
    paths += [QUIRKS / "pokerstars-no-uncalled-line.txt"]
    result = histories.stats(paths, by="stakes")
    assert cells(result, "player", "currency", "stakes", "hands", "won", "bb_per_100") == {
        ("Hero", "bb", None, 2, 2.75, 137.5): 1,
        ("Benedek", "bb", None, 1, -0.5, -50): 1,
        ("Tamsin", "bb", None, 1, -1, -100): 1,
        ("Orla", "bb", None, 1, 1.5, 150): 1,
    }
    chips = 800 * fe.equity(["AcTd", "Jc4d"], dead="8h3s").equity[0] - 300 + 600
    hero = result.to_frame().loc["Hero"]
    assert [hero["allin_won"], hero["rake"]] == pytest.approx([chips / 400, 0])


@pytest.mark.parametrize(
    ("by", "expected"),
    [
        ("day", {("2024-03-05", 1), ("2024-03-06", 1), ("2024-04-05", 1)}),
        ("month", {("2024-03", 2), ("2024-04", 1)}),
        ("variant", {("holdem", 3)}),
        ("players", {(3, 3)}),
    ],
)
def test_groups(tmp_path, by, expected):
    days = {"#1002": "2024/03/06", "#1003": "2024/04/05"}
    later = [changed(STARS, ("#1001", hand), ("2024/03/05", day)) for hand, day in days.items()]
    result = histories.stats(saved(tmp_path, STARS, *later), by=by, players="Bo")
    assert cells(result, by, "hands") == Counter(expected)


def test_variants_stay_apart_only_if_asked():
    paths = [QUIRKS / "ipoker-five-card-omaha.xml", QUIRKS / "ipoker-root-element.xml"]
    assert cells(histories.stats(paths, players="Orla"), "hands") == {(2,): 1}
    result = histories.stats(paths, players="Orla", by="variant")
    assert cells(result, "variant", "hands") == {("omaha5", 1): 1, ("holdem", 1): 1}


@pytest.mark.parametrize("players", ["Bo", ["Bo"]])
def test_sites_and_currencies_stay_apart(tmp_path, players):
    in_euros = changed(STARS, ("#1001", "#1002"), ("$", "€"), ("USD", "EUR"))
    walk = EDGES["walk"][0]
    paths = saved(tmp_path, STARS, in_euros, SAMPLES["ggpoker"], walk, f'{walk}venue = "Home"\n')
    assert cells(histories.stats(paths, players=players), "player", "site", "currency", "won") == {
        ("Bo", "pokerstars", "USD", 38): 1,
        ("Bo", "pokerstars", "EUR", 38): 1,
        ("Bo", "ggpoker", "USD", 38): 1,
        ("Bo", "phh", None, 5): 1,
        ("Bo", "Home", None, 5): 1,
    }


def test_several_names_are_one_player_across_sites(tmp_path):
    only_ann = changed(STARS, ("Bo:", "Di:"), ("Bo ", "Di "))
    only_bo = [changed(site, ("Ann", "Di")) for site in ("ggpoker", "winamax")]
    result = histories.stats(saved(tmp_path, only_ann, *only_bo), players=["Ann", "Bo"])
    assert cells(result, "player", "currency", "hands", "won", "pfr", "aggression_chances") == {
        ("Ann + Bo", "USD", 2, -2, 0.5, 3): 1,
        ("Ann + Bo", "EUR", 1, 38, 0, 2): 1,
    }


UNNAMED = EDGES["walk"][0].partition("players =")[0]


@pytest.mark.parametrize(
    ("text", "listed", "anonymous", "hidden"),
    [
        (UNNAMED, [], 3, "p2"),
        (f'{UNNAMED}_hero = "p1"\n', ["p1"], 2, "p2"),
        (SAMPLES["ignition"], ["Hero"], 2, "Big Blind"),
        (changed(PARTY, ("Cy", "Player3")), ["Ann", "Bo"], 1, "Player3"),
        (changed(PARTY, ("Cy", "Player3"), ("Ann", "Player1")), ["Bo", "Player1"], 1, "Player3"),
        (changed(STARS, ("Cy", "Player3")), ["Ann", "Bo", "Player3"], 0, "Player3"),
    ],
    ids=["phh", "phh hero", "ignition", "numbered", "numbered hero", "a name like a number"],
)
def test_anonymous_seats_get_a_row_only_if_named(tmp_path, text, listed, anonymous, hidden):
    paths = saved(tmp_path, text)
    result = histories.stats(paths)
    assert (sorted(result.columns["player"]), result.anonymous) == (listed, anonymous)
    assert cells(histories.stats(paths, players=hidden), "player", "hands") == {(hidden, 1): 1}


def test_hands_without_a_result_count_nowhere_and_copies_once(tmp_path):
    broken = changed(STARS, ("#1001", "#1002"), ("bets $4", "tips $4"))
    cut_off = changed(STARS, ("#1001", "#1003"), ("Cy", "Zed")).partition("Bo: bets")[0]
    paths = saved(tmp_path, STARS, broken, cut_off, STARS)
    result = histories.stats(paths)
    assert (result.seen, result.left_out, result.anonymous) == (3, 2, 0)
    found = cells(result, "player", "hands", "vpip_chances")
    assert found == {(name, 1, 1): 1 for name in NAMES[:3]}
    for players in ("Zed", ["Ann", "Zed"]):
        with pytest.raises(fe.InputError, match="Zed"):
            histories.stats(paths, players=players)


@pytest.mark.parametrize("by", ["weekday", ["position", "weekday"]])
def test_an_unknown_group_is_refused(by):
    with pytest.raises(fe.InputError, match="weekday"):
        histories.stats(ROOT / "examples/hand.txt", by=by)


def test_an_encoding_is_passed_on(tmp_path):
    (tmp_path / "hand.txt").write_text(changed(STARS, ("Cy", "Юля")), "koi8-r")
    result = histories.stats(tmp_path / "hand.txt", encoding="koi8-r")
    assert sorted(result.columns["player"]) == ["Ann", "Bo", "Юля"]
