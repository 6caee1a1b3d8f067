"""fasteval showdown"""

from argparse import Namespace
from decimal import Decimal
from typing import Any

import fasteval
from fasteval._base.errors import about_seat
from fasteval._base.tables import Table
from fasteval._cli.arguments import Parser, amounts
from fasteval._cli.output import print_json, print_table
from fasteval._cli.players import read_player, suggesting_board
from fasteval._model.cards import BOARD_SIZE
from fasteval._model.money import as_money, count_chips, read_chip, usual_chip
from fasteval._model.seats import button_at
from fasteval._model.spots import read_spot
from fasteval._model.variant import variant_named
from fasteval._showdown.in_money import ev_in_money, showdown_in_money
from fasteval._showdown.results import AllInEV, Showdown, explain_equities, explain_showdown

SUMMARY = "settle the pots; on a short board or with ranges, give all-in EV"
EXAMPLES = [
    "AhKh QsQd 7c6c --board 2h7hJcTs3d --bets 1000 1500 2200",
    "AhKh QsQd - --board 2h7hJc --bets 97.5 97.5 10 --folded 3",
    'AhKh "QQ+,AK" "15%" --bets 1000 1500 2200 --seed 1',
]


def register(parser: Parser) -> None:
    parser.add_argument(
        "holes", nargs="+", metavar="HOLE", help="holes, ranges or @FILEs, clockwise; - if unseen"
    )
    parser.versus = []
    parser.add_board()
    parser.add_argument(
        "--bets", nargs="+", metavar="AMOUNT", help="each seat's total for the hand"
    )
    parser.add_argument(
        "--folded", nargs="+", action="extend", type=int, default=[], metavar="SEAT", help="from 1"
    )
    parser.add_argument("--button", type=int, metavar="SEAT", help="default: the last seat")
    parser.add_argument("--dead-money", default="0", metavar="AMOUNT", help="joins the main pot")
    parser.add_argument("--chip", help="the smallest chip (default: 1, or 0.01 for fractions)")
    parser.add_decimal()
    parser.add_dead("cards that are out of the deck, for all-in EV")
    parser.add_argument(
        "--stderr", type=float, metavar="X", help="the standard error, as an amount, if it samples"
    )
    parser.add_argument(
        "--seed", dest="rng", type=int, metavar="N", help="make sampling repeatable"
    )
    parser.add_range_reading()
    parser.add_variant()
    parser.add_json()


def run(arguments: Namespace) -> int:
    folded = [seat - 1 for seat in arguments.folded]
    variant = variant_named(arguments.variant)
    with suggesting_board(arguments.holes, arguments):
        holes = [_read_seat(word, seat, arguments) for seat, word in enumerate(arguments.holes)]
    known = [None if isinstance(hole, fasteval.Range) else hole for hole in holes]
    spot = read_spot(known, arguments.board, arguments.dead, variant)
    button = button_at(None if arguments.button is None else arguments.button - 1, len(holes))
    words = {
        "--bets": arguments.bets or [],
        "--dead-money": [arguments.dead_money],
        "--chip": [arguments.chip] if arguments.chip else [],
    }
    bets, (dead_money,), chips = amounts(words, arguments.decimal)
    chip = read_chip(min(chips or map(usual_chip, [*bets, dead_money])))
    contributions = [count_chips(bet, chip) for bet in bets]
    stakes: dict[str, Any] = {
        "contributions": contributions or None,
        "dead_money": count_chips(dead_money, chip),
        "folded": folded,
        "variant": arguments.variant,
    }
    result: Showdown | AllInEV
    if len(spot.board) == BOARD_SIZE and known == holes:
        settled = fasteval.showdown(holes, spot.board, **stakes, button=button)
        result = showdown_in_money(settled, chip)
        explanation = explain_showdown(result, first_seat=1)
    elif bets:
        stderr = arguments.stderr and arguments.stderr / float(chip)
        options = {"dead": spot.dead, "stderr": stderr, "rng": arguments.rng}
        result = ev_in_money(fasteval.allin_ev(holes, spot.board, **stakes, **options), chip)
        explanation = explain_equities(result.pots, first_seat=1)
    else:
        kind = "on a short board" if known == holes else "of ranges"
        raise fasteval.InputError(f"all-in EV {kind} needs --bets; or see fasteval equity")
    if arguments.json:
        print_json(result.to_dict())
        return 0
    print_table(_with_stakes(result._table(), [as_money(c, chip) for c in contributions], folded))
    if bets:
        print("", *explanation, sep="\n")
    return 0


def _read_seat(word: str, seat: int, arguments: Namespace) -> Any:
    if word.strip() in ("", "-") or set(word) == {"?"}:
        return None
    with about_seat(seat, "holes"):
        return read_player(word, arguments)


def _with_stakes(table: Table, bets: list[int | Decimal], folded: list[int]) -> Table:
    """What a result does not keep: who folded, and the bets. Without bets, nobody is paid."""
    columns = dict(table.columns)
    if "hand" in columns:
        absent = ("folded" if seat in folded else "unseen" for seat in columns["seat"])
        columns["hand"] = [hand or why for hand, why in zip(columns["hand"], absent, strict=True)]
    if bets:
        columns["bet"] = bets
    else:
        del columns["refund"], columns["payout"]
    return table._replace(columns=columns, exceptions={**table.exceptions, "bet": ","})
