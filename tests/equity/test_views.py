import json

import numpy as np
import pytest

import fasteval as fe

HERO, VILLAIN = "TT+,AQs+,A5s:0.5", "QQ+,AK:0.25,7s6s"


@pytest.mark.parametrize(("board", "dead"), [("", ""), ("2h7hJc", "As"), ("2h7hJc3h9d", "")])
def test_combo_equity(board, dead):
    result = fe.combo_equity(HERO, VILLAIN, board, dead, workers=2)
    assert result.overall == pytest.approx(
        fe.equity([HERO, VILLAIN], board, dead).equity[0], abs=1e-12
    )
    villain = fe.Range(VILLAIN).without(board + dead)
    for combo in [*range(0, 1326, 37), 1322]:
        hole = fe.COMBOS[combo]
        if set(hole) & set(fe.parse_cards(board + dead)):
            assert np.isnan(result.equity[combo])
            continue
        single = fe.equity([hole, VILLAIN], board, dead)
        assert result.equity[combo] == pytest.approx(single.equity[0], abs=1e-12)
        unblocked = villain.without(hole).weights.sum()
        assert result.weight[combo] == pytest.approx(fe.Range(HERO).weights[combo] * unblocked)
    assert result.grid()[0, 0] == pytest.approx(fe.equity(["AA", VILLAIN], board, dead).equity[0])
    assert np.isnan(result.grid()[12, 0])
    json.dumps(result.to_dict(), allow_nan=False)


def test_combo_equity_where_the_villain_is_nearly_or_wholly_blocked():
    index, board = fe.combo_index("AsKd"), "2h7hJc"
    assert np.isnan(fe.combo_equity("random", "AsAh", board).equity[index])
    nearly = fe.combo_equity("random", "AsAh:0.3,AsAc:0.7,55:1e-15", board).equity[index]
    assert nearly == pytest.approx(fe.equity(["AsKd", "55"], board).equity[0], abs=1e-12)


def test_next_card():
    result = fe.next_card(["AhKh", "QsQd"], "2h7hJc", "3c")
    assert np.isnan(result.equity[:, 0]).sum() == 8
    assert np.nanmean(result.equity, axis=0) == pytest.approx(
        fe.equity(["AhKh", "QsQd"], "2h7hJc", "3c").equity
    )
    ranges = fe.next_card([HERO, "AsKs,AsQs"], "2h7hJc9d")
    assert ranges.exact
    assert np.isnan(ranges.equity[51]).all()
    assert ranges.equity[0].tolist() == fe.equity([HERO, "AsKs,AsQs"], "2h7hJc9d2c").equity.tolist()


def test_outs():
    behind, ahead = fe.outs(["AhKh", "QsQd"], "2h7hJc", "3h")
    assert (fe.format_cards(behind), ahead) == ("4h5h6h8h9hThJhQhKcKdKsAcAdAs", ())
    assert fe.format_cards(fe.outs(["3c2d", "AhAd"], "5s6d7h8c")[0]) == "4c4d4h4s9c9d9h9s"


@pytest.mark.parametrize("board", ["", "2h7hJc3s4d"])
@pytest.mark.parametrize("call", [fe.outs, fe.next_card])
def test_only_on_a_flop_or_turn(call, board):
    with pytest.raises(fe.InputError, match="flop or a turn"):
        call(["AhKh", "QsQd"], board)


@pytest.mark.parametrize(
    ("board", "dead"),
    [
        ("", "2c"),
        ("5s", ""),
        ("5s6s", "Qd"),
        ("5s6s7s", ""),
        ("9c9d9h2h", "3h"),
        ("TsJsQs9s8s", ""),
    ],
)
def test_every_combo_against_a_few(backend, board, dead):
    villain = "QQ,AKs:0.5,8s7h:0.1,4s3s"
    found = fe.combo_equity("random", villain, board, dead)
    can_meet = np.flatnonzero(found.weight)
    assert np.array_equal(can_meet, np.flatnonzero(~np.isnan(found.equity)))
    assert len(can_meet) == len(fe.Range("random").without(board + dead))
    expected = fe.hand_equity_many(fe.COMBOS[can_meet[::11]], board, villain, dead=dead).equity
    assert np.allclose(found.equity[can_meet[::11]], expected, 0, 1e-12)
