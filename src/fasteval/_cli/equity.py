"""fasteval equity"""

from argparse import Namespace

import fasteval
from fasteval._cli.arguments import Commands, Parser, add_cards, add_command, add_json
from fasteval._cli.output import print_json, print_table


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands, "equity", "each player's share of the pot", "AhKh QsQd --board 2h7hJc"
    )
    parser.add_argument("players", nargs="+", metavar="PLAYER", help="2 to 10 hands")
    add_cards(parser, "--board", "0 to 5 board cards")
    add_cards(parser, "--dead", "cards that are out of the deck")
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    result = fasteval.equity(arguments.players, arguments.board, arguments.dead)
    if arguments.json:
        print_json(result.to_dict())
        return 0
    rows = [
        [seat + 1, player, *(f"{x[seat]:.2%}" for x in (result.equity, result.win, result.tie))]
        for seat, player in enumerate(arguments.players)
    ]
    print_table([">Seat", "Player", ">Equity", ">Win", ">Tie"], rows)
    print("Exact.")
    return 0
