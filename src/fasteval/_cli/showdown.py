"""fasteval showdown"""

from argparse import Namespace
from decimal import Decimal

import fasteval
from fasteval._chips import button_at
from fasteval._cli.arguments import Commands, Parser, add_cards, add_command, add_json
from fasteval._cli.output import print_json, print_table
from fasteval._showdown.results import AllInEV, Showdown, explain_equities
from fasteval._spots import Spot, read_spot

_NO_CARDS = ("-", "?", "??", "????")


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "showdown",
        "settle the pots; on a short board, give all-in EV",
        "AhKh QsQd 7c6c --board 2h7hJcTs3d --bets 1000 1500 2200",
        "AhKh QsQd - --board 2h7hJc --bets 900 900 100 --folded 3",
    )
    parser.add_argument(
        "holes", nargs="+", metavar="HOLE", help="each seat's cards, clockwise; - if unseen"
    )
    add_cards(parser, "--board", "0 to 5 board cards")
    parser.add_argument(
        "--bets", nargs="+", type=amount, metavar="CHIPS", help="each seat's total for the hand"
    )
    parser.add_argument(
        "--folded", nargs="+", action="extend", type=int, default=[], metavar="SEAT", help="from 1"
    )
    parser.add_argument("--button", type=int, metavar="SEAT", help="default: the last seat")
    parser.add_argument(
        "--dead-money", type=amount, default=0, metavar="CHIPS", help="joins the main pot"
    )
    add_cards(parser, "--dead", "cards that are out of the deck, for all-in EV")
    add_json(parser)
    return parser


def amount(text: str) -> Decimal:
    try:
        return Decimal(text) + 0
    except ArithmeticError:
        raise ValueError(text) from None


def run(arguments: Namespace) -> int:
    holes = [None if hole in _NO_CARDS else hole for hole in arguments.holes]
    folded = [seat - 1 for seat in arguments.folded]
    button = button_at(None if arguments.button is None else arguments.button - 1, len(holes))
    spot = read_spot(holes, arguments.board, arguments.dead)
    stakes = {"contributions": arguments.bets, "folded": folded, "dead_money": arguments.dead_money}
    if len(spot.board) == 5:
        result = fasteval.showdown(holes, spot.board, **stakes, button=button)
        _show_showdown(result, spot, arguments)
    elif arguments.bets is None:
        raise fasteval.InputError("all-in EV on a short board needs --bets; or see fasteval equity")
    else:
        _show_ev(fasteval.allin_ev(holes, spot.board, **stakes, dead=spot.dead), spot, arguments)
    return 0


def _show_showdown(result: Showdown, spot: Spot, arguments: Namespace) -> None:
    if arguments.json:
        print_json(result.to_dict())
        return
    headers, rows = [">Seat", "Hole", "Hand", ">Place"], []
    for seat, hole in enumerate(spot.holes):
        absent = "folded" if seat + 1 in arguments.folded else "unseen"
        hand = fasteval.describe(hole, spot.board) if result.scores[seat] else absent
        rows.append([seat + 1, fasteval.format_cards(hole), hand, result.places[seat] or ""])
        if arguments.bets:
            rows[-1] += [f"{int(arguments.bets[seat]):,}", f"{result.payouts[seat]:,}"]
    print_table(headers + [">Bet", ">Paid"] * bool(arguments.bets), rows)
    if arguments.bets:
        print(f"\n{result}")


def _show_ev(result: AllInEV, spot: Spot, arguments: Namespace) -> None:
    if arguments.json:
        print_json(result.to_dict())
        return
    seats = zip(spot.holes, arguments.bets, result.payouts, result.net, strict=True)
    rows = [
        [seat, fasteval.format_cards(hole), f"{int(bet):,}", f"{payout:,.2f}", f"{net:+,.2f}"]
        for seat, (hole, bet, payout, net) in enumerate(seats, start=1)
    ]
    print_table([">Seat", "Hole", ">Bet", ">All-in EV", ">Net"], rows)
    print("", *explain_equities(result.pots), sep="\n")
