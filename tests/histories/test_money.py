"""Forced bets, several runs, cash-outs and all-in EV in sites' hands."""

import pytest

import fasteval as fe
from fasteval import histories
from tests.histories.samples import SAMPLES, changed, replayed, winnings

BO, ANN = fe.equity(["QsQd", "AhKh"], "2h7hJc").equity
ADJUSTED = [78 * BO - 40, -1, 78 * ANN - 40]
CASH, CHIPS = "Hold'em No Limit ($1/$2 USD)", "Tournament #7, $1 Hold'em No Limit - Level I (10/20)"
BLINDS = "B: posts small blind 1; C: posts big blind 2; "
RUN_OUT = "*** FLOP *** [2h 7h Jc]; *** TURN *** [.] [3s]; *** RIVER *** [.] [4d]; "


def stars(lines, stacks=(100, 100, 100, 100), game=CASH):
    """A has the button."""
    seats = [f"Seat {n + 1}: {'ABCD'[n]} ({stack} in chips)" for n, stack in enumerate(stacks)]
    header = f"PokerStars Hand #1: {game} - 2024/01/01 1:00:00 ET\nTable 'T' Seat #1 is the button"
    return "\n".join([header, *seats, *lines.split("; ")])


def settled(folder, text, status="matched"):
    """The hand, once its PHH is known to give the same."""
    (hand,), (record,) = replayed(folder, text), histories.read(folder)
    assert hand.status == status, hand.cause
    (again,) = replayed(folder, record.to_phh())
    assert (again.won, again.allin_won) == (hand.won, pytest.approx(hand.allin_won))
    return hand


@pytest.mark.parametrize(
    ("text", "won"),
    [
        (  # a dead small blind, and a live big one
            stars(
                BLINDS + "D: posts small & big blinds 3; D: checks; A: raises 4 to 6; B: folds; "
                "C: folds; D: folds; Uncalled bet (4) returned to A; A collected 8 from pot; "
                "Total pot 8 | Rake 0"
            ),
            {"A": 6, "B": -1, "C": -2, "D": -3},
        ),
        (  # a straddle acts last, and a second one states a total
            stars(
                BLINDS + "D: straddle 4; D: straddle 8; A: folds; B: folds; C: folds; "
                "Uncalled bet (6) returned to D; D collected 5 from pot; Total pot 5 | Rake 0"
            ),
            {"A": 0, "B": -1, "C": -2, "D": 3},
        ),
        (  # a player sits out, and another leaves before its turn
            stars(
                BLINDS + "D: sits out; C: folds; A: folds; B collected 2 from pot; "
                "Uncalled bet (1) returned to C; Total pot 2 | Rake 0"
            ),
            {"A": 0, "B": 1, "C": -1},
        ),
        (  # a short big blind does not lower the price, and wins only its share of the antes
            stars(
                "A: posts the ante 5; B: posts the ante 5; C: posts the ante 3 and is all-in; "
                "B: posts small blind 10; A: calls 20; B: folds; Uncalled bet (10) returned to A; "
                + RUN_OUT
                + "A: shows [Ah Kh]; C: shows [Qs Qd]; A collected 24 from side pot; "
                "C collected 9 from main pot; Total pot 33 | Rake 0",
                (1000, 1000, 3),
                CHIPS,
            ),
            {"A": 9, "B": -15, "C": 6},
        ),
        (  # the small blind completes against a shorter big blind
            stars(
                "A: posts small blind 10; B: posts big blind 4 and is all-in; A: calls 10; "
                "Uncalled bet (16) returned to A; " + RUN_OUT + "A: shows [Ah Kh]; "
                "B: shows [Qs Qd]; B collected 8 from pot; Total pot 8 | Rake 0",
                (1000, 4),
                CHIPS,
            ),
            {"A": -4, "B": 4},
        ),
        (  # a big-blind ante is dead
            stars(
                "C: posts the ante 20; B: posts small blind 10; C: posts big blind 20; A: folds; "
                "B: folds; Uncalled bet (10) returned to C; C collected 40 from pot; "
                "Total pot 40 | Rake 0",
                (1000, 1000, 1000),
                CHIPS,
            ),
            {"A": 0, "B": -10, "C": 10},
        ),
        (  # a bomb pot
            stars(
                "A: posts the ante 5; B: posts the ante 5; *** FLOP *** [2h 7h Jc]; B: bets 4; "
                "A: folds; Uncalled bet (4) returned to B; B collected 9 from pot; "
                "Total pot 10 | Rake 1"
            ),
            {"A": -5, "B": 4},
        ),
        (  # a cap ends the betting with chips behind
            stars(
                BLINDS
                + "A: raises 38 to 40 and has reached the $40 cap; B: folds; C: calls 38; "
                + RUN_OUT
                + "A: shows [Ah Kh]; C: shows [Qs Qd]; C collected 81 from pot; "
                "Total pot 81 | Rake 0",
                game="Hold'em No Limit ($1/$2 - $40 Cap -  USD)",
            ),
            {"A": -40, "B": -1, "C": 41},
        ),
        (  # short deck has antes and a blind on the button
            stars(
                "A: posts the ante 1; B: posts the ante 1; C: posts the ante 1; "
                "A: posts button blind 1; B: folds; C: calls 1; A: raises 4 to 5; C: folds; "
                "Uncalled bet (4) returned to A; A collected 5 from pot; Total pot 5 | Rake 0",
                game="6+ Hold'em No Limit (Button Blind $1 - Ante $1 USD)",
            ),
            {"A": 3, "B": -1, "C": -2},
        ),
    ],
)
def test_forced_bets(text, won, tmp_path):
    assert winnings(settled(tmp_path, text)) == won


def test_tournaments_count_whole_chips(tmp_path):
    lines = "A: posts small blind 10; B: posts big blind 20; A: folds; B collected 30 from pot"
    hand = settled(tmp_path, stars(lines + "; Total pot 30 | Rake 0", ("1,500", 900), CHIPS))
    assert (hand.currency, repr(hand.finishing_stacks)) == ("chips", "[910, 1490]")


@pytest.mark.parametrize(
    ("sample", "old", "new", "won"),
    [
        (
            "pokerstars",
            "Bo collected $78 from pot",
            "Bo cashed out the hand for $35",
            [-5, -1, -40],
        ),
        ("pokerstars", "*** SUMM", "Ann cashed out the hand for $41\n*** SUMM", [38, -1, 1]),
        ("ggpoker", "*** SHOWD", "Bo: Pays Cashout Risk ($42)\n*** SHOWD", [-4, -1, -40]),
        ("ggpoker", "*** SHOWD", "Ann: Receives Cashout ($41)\n*** SHOWD", [38, -1, 1]),
        (
            "ggpoker",
            "*** SHOWD",
            "Bo: pay premium of all-in insurance ($5)\n"
            "Ann: get main compensation of all-in insurance ($9)\n*** SHOWD",
            [33, -1, -31],
        ),
        (
            "pokerstars",
            "Bo collected $78 from pot",
            "*** SECOND RIVER *** [2h 7h Jc 3s] [9h]\n"
            "Bo collected $39 from pot\nAnn collected $39 from pot",
            [-1, -1, -1],
        ),
        (
            "ggpoker",
            "Bo collected $78 from pot",
            "*** SECOND TURN *** [2h 7h Jc] [9h]\n*** SECOND RIVER *** [2h 7h Jc 9h] [5c]\n"
            "*** THIRD TURN *** [2h 7h Jc] [As]\n*** THIRD RIVER *** [2h 7h Jc As] [5d]\n"
            "Bo collected $26 from pot\nAnn collected $26 from pot\nAnn collected $26 from pot",
            [-14, -1, 12],
        ),
    ],
)
def test_cash_outs_and_more_runs_change_only_the_actual_result(sample, old, new, won, tmp_path):
    hand = settled(tmp_path, changed(sample, (old, new)))
    assert (hand.won, hand.rake, hand.allin_won) == (won, 3, pytest.approx(ADJUSTED))


def test_house_money_is_won_too(tmp_path):
    drop = "Bo: posts", "Cash Drop to Pot : total $10\nBo: posts"
    hand = settled(tmp_path, changed("ggpoker", drop, ("$78", "$88"), ("$81", "$91")))
    assert (hand.won, hand.allin_won[0]) == ([48, -1, -40], pytest.approx(88 * BO - 40))


@pytest.mark.parametrize(
    ("bo", "ann", "status"), [("39", "39", "matched"), ("39.25", "38.75", "odd_chip")]
)
def test_a_split_pot_shares_its_fees(bo, ann, status, tmp_path):
    paid = f"Bo collected ${bo} from pot\nAnn collected ${ann} from pot"
    text = changed("pokerstars", ("Qs Qd", "As Ks"), ("Bo collected $78 from pot", paid))
    settled(tmp_path, text, status)
    unfair = changed(
        text, (f"${bo} from pot\nAnn collected ${ann}", "$40.5 from pot\nAnn collected $37.5")
    )
    assert replayed(tmp_path, unfair)[0].status == "differs"


SHORT_ALL_IN = BLINDS + "A: raises 8 to 10 and is all-in; B: calls 9; C: calls 8; "
SHOWN = "A: shows [Ah Kh]; B: shows [Qs Qd]; "


def test_side_pots_are_priced_apart(tmp_path):
    flop = "[2h 7h Jc]; B: bets 90 and is all-in; C: calls 90 and is all-in"
    end = "C: shows [Js Td]; B collected 189 from pot; Total pot 210 | Rake 21"
    lines = SHORT_ALL_IN + RUN_OUT.replace("[2h 7h Jc]", flop) + SHOWN + end
    hand = settled(tmp_path, stars(lines, (10, 100, 100)))
    main = fe.equity(["QsQd", "JsTd", "AhKh"], "2h7hJc").equity
    side = [*fe.equity(["QsQd", "JsTd"], "2h7hJc", "AhKh").equity, 0]
    assert hand.allin_won == pytest.approx(27 * main + [162 * s for s in side] - [100, 100, 10])


def test_a_short_all_in_is_not_adjusted_once_others_bet_on(tmp_path):
    flop = "[2h 7h Jc]; B: bets 20; C: folds; Uncalled bet (20) returned to B"
    end = "B collected 30 from pot; Total pot 30 | Rake 0"
    lines = SHORT_ALL_IN + RUN_OUT.replace("[2h 7h Jc]", flop) + SHOWN + end
    assert settled(tmp_path, stars(lines, (10, 100, 100))).allin_won == [20, -10, -10]


def test_an_all_in_with_unseen_cards_is_not_adjusted(tmp_path):
    hand = settled(
        tmp_path,
        changed("888poker", ("Dealt to Ann [ Ah, Kh ]", ""), ("Ann shows [ Ah, Kh ]", "")),
        "rake",
    )
    assert (hand.hero, hand.allin_won) == (None, [38, -1, -40])


def test_pokernow_pays_a_bounty_after_the_hand(tmp_path):
    bounty = (
        '"""Cy @ c_3"" paid 5 for the 7-2 bounty to ""Bo @ b-2""",,170966973012600\n'
        '"""Bo @ b-2"" collected 5 from the 7-2 bounty",,170966973012601\n'
    )
    assert settled(tmp_path, SAMPLES["pokernow"] + bounty, "rake").won == [43, -6, -40]
