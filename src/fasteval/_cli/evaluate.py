"""fasteval eval"""

from argparse import Namespace

import fasteval
from fasteval._cli.arguments import Commands, Parser, add_cards, add_command, add_json
from fasteval._cli.output import print_json, print_table


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "eval",
        "score and name the best five of 5, 6 or 7 cards",
        '"As Ks Qs Js 10s 2c 3d"',
        "KhKd --board Kc7s7d2c",
    )
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="the hand")
    add_cards(parser, "--board", "more cards")
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    hand = fasteval.describe(" ".join(arguments.cards), arguments.board)
    if arguments.json:
        print_json(hand.to_dict())
    else:
        best_five = fasteval.format_cards(hand.best_five)
        print_table(["Hand", "Best five", ">Score"], [[hand, best_five, hand.score]])
    return 0
