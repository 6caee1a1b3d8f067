"""Omaha ranges, against plain conditions on every hole."""

import json
import pickle
import zlib
from collections import Counter
from functools import cache
from itertools import combinations, permutations
from math import comb

import numpy as np
import pytest

import fasteval as fe
from fasteval._core.score import hand_order
from fasteval._model.variant import variant_named
from fasteval._ranges.players import read_text
from tests.support import cases

A, K, Q, J, T = 12, 11, 10, 9, 8
SPADES = 3


def omaha(source, **options):
    return fe.Range(source, **options, variant="omaha")


def index(hole):
    return sum(comb(card, size) for size, card in enumerate(sorted(hole), 1))


@cache
def some_holes(size):
    """Random ones, and as many from a few high ranks, with their ranks and their suits' lengths."""
    decks = (fe.deal(1500, size, rng=1), fe.deal(1500, size, dead=range(32), rng=2))
    return [
        (hole, [c // 4 for c in hole], sorted(Counter(c % 4 for c in hole).values(), reverse=True))
        for hole in np.vstack(decks).tolist()
    ]


def has(ranks, *wanted):
    return not Counter(wanted) - Counter(ranks)


def suited(hole, one, other):
    return any(4 * one + suit in hole and 4 * other + suit in hole for suit in range(4))


@pytest.mark.parametrize("case", cases("omaha_ranges"), ids=lambda case: case["text"])
def test_verified_cases(case):
    if case.get("error"):
        with pytest.raises(fe.InputError):
            omaha(case["text"])
    else:
        assert len(omaha(case["text"])) == case["combos"]


CONDITIONS = {
    "AA": lambda hole, ranks, suits: has(ranks, A, A),
    "AxKx": lambda hole, ranks, suits: suited(hole, A, K),
    "KsA": lambda hole, ranks, suits: 4 * K + SPADES in hole and A in ranks,
    "Ass": lambda hole, ranks, suits: 51 in hole and sum(c % 4 == SPADES for c in hole) > 1,
    "$ds": lambda hole, ranks, suits: suits[1:2] >= [2],
    "$np:xxx": lambda hole, ranks, suits: len(set(ranks)) == len(ranks) and suits[0] > 2,
    "AA,KK!Q": lambda hole, ranks, suits: has(ranks, A, A) or (has(ranks, K, K) and Q not in ranks),
    "!(A,K)": lambda hole, ranks, suits: not {A, K} & set(ranks),
    "ARR": lambda hole, ranks, suits: A in ranks and any(has(ranks, r, r) for r in range(A)),
    "QJT+": lambda hole, ranks, suits: any(has(ranks, r, r - 1, r - 2) for r in (A, K, Q)),
    "KxQx-JxTx": lambda hole, ranks, suits: any(suited(hole, r, r - 1) for r in (K, Q, J)),
    "AK-AJ": lambda hole, ranks, suits: any(has(ranks, A, r) for r in (K, Q, J)),
    "[A-Q][K,T]": lambda hole, ranks, suits: any(
        has(ranks, a, b) for a in (A, K, Q) for b in (K, T)
    ),
    "[J+][J+][J+][J+]": lambda hole, ranks, suits: sum(rank >= J for rank in ranks) > 3,
    "RONP": lambda hole, ranks, suits: len(set(ranks)) > 3,
    "BBVV": lambda hole, ranks, suits: sum(ranks.count(rank) > 1 for rank in set(ranks)) > 1,
    "RxOxNy": lambda hole, ranks, suits: any(
        a % 4 == b % 4 != c % 4 and len({a // 4, b // 4, c // 4}) == 3
        for a, b, c in permutations(hole, 3)
    ),
    "$B$B$B": lambda hole, ranks, suits: sum(rank >= J for rank in ranks) > 2,
    "{$B$B$B}": lambda hole, ranks, suits: len({rank for rank in ranks if rank >= J}) > 2,
    "A{$F$F}": lambda hole, ranks, suits: A in ranks and len({K, Q, J} & set(ranks)) > 1,
    "{****}": lambda hole, ranks, suits: len(set(ranks)) > 3,
    "[AA-KK][QJ-JT]": lambda hole, ranks, suits: any(
        has(ranks, pair, pair, top, top - 1) for pair in (A, K) for top in (Q, J)
    ),
}


@pytest.mark.slow
@pytest.mark.parametrize("text", CONDITIONS)
@pytest.mark.parametrize(("variant", "size"), [("omaha", 4), ("omaha5", 5), ("omaha6", 6)])
def test_what_each_form_holds(text, variant, size):
    held = read_text(text, variant_named(variant))
    expected = [bool(CONDITIONS[text](*hole)) for hole in some_holes(size)]
    assert 0 < sum(expected) < len(expected)
    assert [hole in held for hole, *_ in some_holes(size)] == expected


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("aa:XX", "AA:xx"),
        (" AA ,\r\nKK;\n", "AA,KK"),
        ("\ufeffA♠ A♥ K♠ 10♥", "AsAhKsTh"),
        ("As Ah Ks Kh\nJdTd9c8c", "AsAhKsKh,JdTd9c8c"),
        ("KKxx–TTxx", "KK,QQ,JJ,TT"),
        ("JT98ds-8765ds", "(JT98,T987,9876,8765):xxyy"),
        ("AKQJr", "AKQJ:wxyz"),
        ("AAKKss", "AAKK:xxyz"),
        ("[9,8]", "9,8"),
        ("[As-Qs]", "As,Ks,Qs"),
        ("[A,K]s", "As,Ks"),
        ("[10,J]A", "AT,AJ"),
        ("[As,Ah,Ks,Kh]", "As,Ah,Ks,Kh"),
        ("AsKs-QsJs", "AsKs,KsQs,QsJs"),
        ("AAAA\n5.0E-4;-3.0", "AAAA@0.05"),
        ("random", "*"),
        ("top 15%", "15%"),
        ("AA @ 50%", "AA@50"),
        (["AA", "KK"], "AA,KK"),
        ({"AA,KK": 0.5, "2222": 1}, "(AA,KK)@50,2222"),
        ('{"AA": 0.25}', "AA@25"),
        ("", "AA!A"),
        ("$B$M$Z$L", "[A,K,Q,J][T,9,8,7][6,5,4,3,2][A,2,3,4,5,6,7,8]"),
        ("$N$f$R$W", "[K,Q,J,T,9][K,Q,J][A,K,Q,J,T][A,2,3,4,5]"),
        ("[$F,2]sA$ds", "(KsA,QsA,JsA,2sA):xxyy"),
        ("AK$s,QJ$o", "AK:xx,QJ:xy"),
        ("{A23}", "A23"),
        ("*s*s*h*h", "sshh"),
        ("[Ax,Kx]Qx", "AxQx,KxQx"),
        ("[AA-KK]**ds", "(AA,KK):xxyy"),
        ("KQ-KT,AJ-KT", "KQ,KJ,KT,AJ"),
        ("QJ+", "QJ,KQ,AK"),
        ("QQ:(50%)", "50%:QQ"),
        ("AA@10, KK@8", "AA@10,KK!AA@8"),
        ("A@50,2@50", "(A,2)@50"),
        ("1%-100%", "*"),
        ("1%-15%,16%-30%", "30%"),
        ("1%,1%-5%", "5%"),
        ("15%@10, 16%-50%@5, 51%-100%@1", "15%@10,50%!15%@5,!50%@1"),
        ({"15%": 1, "15.1%-20%": 0.5}, "15%,20%!15%@50"),
        ("5%,7%-10%", "5%,10%!7%"),
        ("My PLO range\n# pairs\nAA # the best\nKK", "AA,KK"),
    ],
)
def test_other_ways_to_write_it(typed, plain):
    assert omaha(typed) == omaha(plain)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AKs", "AxKx for suited, or KsA"),
        ("QQ,AKs**", "position 4.*AxKx"),
        ("AKo", "not offsuit"),
        ("AAds", r"AA\$ds"),
        ("AT+", "AK-AT"),
        ("A23+", "cannot rise"),
        ("AsAhxx", r"AsAh\*\* for any other cards, or AsAhyy"),
        ("AA:ds", r"\$ds for double-suited"),
        ("AA:75", "AA@25"),
        ("7,5%", "decimal with a point"),
        ({"AA": 50}, "AA@50%"),
        ("AA KK", "put a comma"),
        ("AA:0.5", "AA@50"),
        ("AA@22,5", "decimal with a point"),
        ("AA@150", "at most"),
        ("AA@", "a weight is a number"),
        ("(AA@50,KK)", "outside any parentheses"),
        ("AA@50,KK", "AsAhKsKh the weights 0.5 and 1"),
        ("AA:", "ends where"),
        ("AA)", "does not fit"),
        ("AA(KK)", "does not fit"),
        ("$qq", "macros are"),
        ("KK-T9", "same suits and gaps"),
        ("xx+", "needs ranks"),
        ("[AK]", "put commas between"),
        ("QQ:50%,JJ:25%", "QQ@50 for a weight, or 50%:QQ"),
        ("KT+", "KQ-KT to raise the kicker, or AJ-KT"),
        ("QxTx+", "QxJx-QxTx"),
        ("KKT+", "KKQ-KKT"),
        ("BB\nAA,KK", "could be a title"),
        ("UTG", "it is a word"),
        ("QQ,50%\nJJ,25%\n", "hands and their weights"),
        ("AA,75\nKK,25", "hands and their weights"),
        ("1%-5%", "5%!1%"),
        ("15%6h", "six-handed order"),
        ("*@100,AA@0", "the weights 1 and 0"),
        ("rr", "a capital"),
        ("FOLD", "it is a word"),
        ("{AA}", "no hole"),
        ("{A{2}}", "braces go round"),
        ("[KK-JJ]98-", "brackets of its own"),
        ("A[]", "brackets hold"),
        ("[A-T", "cannot read"),
        ("AsAs", "no hole"),
        ("101%", "at most 100%"),
        ("(" * 51 + "A" + ")" * 51, "50 deep"),
        ("A" + ":A" * 20_000, "too many terms"),
        ("AA," * 3_000_000, "too many terms"),
        ("RxOyNz," * 100, "too many terms"),
        ("A" * 20_000_001, "at most 20,000,000"),
        ("KKAA\n1;0\nKKA\n1;0", "four ranks"),
        ("KKAA\n1;0\nAAKK\n0.5;0", "comes again"),
        ("KKAA\n1;0\nQQAA", "a line with a weight"),
        (np.ones(1326), "270,725 weights"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_refused(text, cause):
    with pytest.raises(fe.InputError, match=cause):
        omaha(text)


@pytest.mark.parametrize(("overlap", "weight"), [("first", 0.5), ("last", 0.25), ("max", 0.75)])
def test_overlap(overlap, weight):
    held = omaha("AA@50,AK@75,KK@25", overlap=overlap)
    assert held.weights[index(fe.parse_cards("AsAhKsKh"))] == weight


@pytest.mark.parametrize(
    ("text", "variant", "outcome"),
    [
        ("As,Ah, Ks,10h", "omaha", tuple),
        ("[As Ah Ks Kh]\n", "omaha", tuple),
        ("AsKs,AhKh", "omaha", fe.Range),
        ("AsKs\r\nAhKh", "omaha", fe.Range),
        ("AsKs,AsKh", "omaha", fe.Range),
        ("As:As", "omaha", fe.Range),
        ("[A-5][A-5]", "omaha", fe.Range),
        ("As,Ah,Ks", "omaha", "four cards, not 3"),
        ("AsAhKs\n", "omaha", "four cards, not 3"),
        ("As,Ah,Ks,Ks", "omaha", "Ks appears twice"),
        ("AAxx", "omaha5", "any other cards"),
        ("[A-5][A-5]", "omaha_hilo", r"\[A,2-5\]"),
    ],
)
def test_a_player_is_a_hole_or_a_range_or_refused(text, variant, outcome):
    if isinstance(outcome, str):
        with pytest.raises(fe.InputError, match=outcome):
            read_text(text, variant_named(variant))
    else:
        assert type(read_text(text, variant_named(variant))) is outcome


def test_operators():
    aces, kings = omaha("AA"), omaha("KK")
    assert (aces | kings, aces & kings, aces - kings) == tuple(
        map(omaha, ("AA,KK", "AAKK", "AA!KK"))
    )
    assert aces.without("As") == omaha("AA!As")
    assert "AsAh2c3d" in aces
    assert "AsKh2c3d" not in aces
    assert (aces.variant, aces.weights.shape) == ("omaha", (270_725,))
    assert aces != fe.Range("AA", variant="plo8")


def test_text_and_pickles_read_back(rng):
    rough = omaha("AAK").weights * rng.choice([0, 1e-30, 1 / 3, 0.07, 1], 270_725)
    for source in ("", "*", "AA@33.3,2222", "AxKx", "$ds:QQ", "3%", "AsKs2c", rough):
        held = omaha(source)
        assert omaha(str(held)) == held
    assert pickle.loads(pickle.dumps(held)) == omaha(json.dumps(held.to_dict())) == held
    assert repr(omaha("KK, AA")) == "Range('AA,KK', variant='omaha')"
    assert len(repr(held)) < 200


def test_a_whole_monker_file():
    names = hand_order("omaha")
    weights = {name: at % 3 / 2 for at, name in enumerate(names)}
    text = "".join(f"{name}\r\n{weight};-1204.5\r\n" for name, weight in weights.items())
    assert set(omaha(text).weights) == {0, 0.5, 1}
    assert (len(names), len(omaha("\n".join(f"{name}\n1.0" for name in names)))) == (
        16_432,
        270_725,
    )
    for name, same in (("(KA)(KA)", "AAKKds"), ("KA(KA)", "AAKKss"), ("KKAA", "AAKKr")):
        assert omaha(f"{name}\n0.5;12\n2222\n0;0") == omaha(f"{same}@50")


@pytest.mark.parametrize(("variant", "best"), [("omaha", "AsAhKsKh"), ("omaha_hilo", "AsAh2s3h")])
def test_percentages(variant, best):
    shares = [fe.Range(text, variant=variant) for text in ("0.1%", "5%", "10%", "5%-10%", "100%")]
    assert best in shares[0]
    assert 0 <= len(shares[1]) - 0.05 * 270_725 < 24
    assert (shares[2] - shares[1], len(shares[4])) == (shares[3], 270_725)
    assert fe.Range.top(0.05, variant=variant) == shares[1]


def test_five_cards_are_as_good_as_their_best_four():
    held = fe.Range("10%", variant="omaha5").weights
    assert held.mean() == pytest.approx(0.1, abs=0.001)
    place = cache(lambda share: omaha(f"{share}%").weights)
    for hole, *_ in some_holes(5)[:300]:
        fours = [index(four) for four in combinations(hole, 4)]
        assert place(2)[fours].any() <= held[index(hole)] <= place(5)[fours].any()


@pytest.mark.parametrize(
    ("order", "checksum"),
    [("omaha", "9c89b71f"), ("omaha_hilo", "e553297e"), ("short_deck", "9d4e7207")],
)
def test_the_orders_are_frozen(order, checksum):
    assert f"{zlib.crc32(' '.join(hand_order(order)).encode()):08x}" == checksum


def test_a_term_with_millions_of_choices_is_refused_before_they_are_made():
    with pytest.raises(fe.InputError, match="too many terms"):
        read_text("RwOxNyPzBwVx", variant_named("omaha6"))
