"""fasteval eval"""

from argparse import Namespace

import fasteval
from fasteval._base.tables import Table
from fasteval._cli.arguments import Parser
from fasteval._cli.output import complain, print_json, print_table
from fasteval._model.rankings import low_name
from fasteval._model.variant import variant_named

SUMMARY = "score and name the best five of 5, 6 or 7 cards"
EXAMPLES = [
    '"As Ks Qs Js 10s 2c 3d"',
    "KhKd --board Kc7s7d2c",
    "--variant plo8 Ac2dKsKd --board 3c6d8hKhJs",
]


def register(parser: Parser) -> None:
    parser.add_argument("cards", nargs="+", metavar="CARDS", help="the hand; in Omaha, the hole")
    parser.add_board("more cards")
    parser.add_variant(default=None)
    parser.add_json()


def run(arguments: Namespace) -> int:
    cards, board = " ".join(arguments.cards), arguments.board
    variant = variant_named("holdem" if arguments.variant is None else arguments.variant)
    hand = fasteval.describe(cards, board, variant=variant.name)
    fields = hand.to_dict()
    best_five = fasteval.format_cards(hand.best_five)
    cells = {"hand": str(hand), "best five": best_five, "score": hand.score}
    if variant.has_low:
        fields["low"] = low = fasteval.evaluate_low(cards, board, variant=variant.name)
        cells |= {"low": low_name(low), "low score": low}
    if arguments.json:
        print_json(fields)
    else:
        print_table(Table({name: [cell] for name, cell in cells.items()}))
    if arguments.variant is None:
        _warn_if_like_omaha(cards, board)
    return 0


def _warn_if_like_omaha(cards: str, board: str) -> None:
    if (len(fasteval.parse_cards(cards)), len(fasteval.parse_cards(board))) == (4, 3):
        hand = fasteval.describe(cards, board, variant="omaha")
        complain(
            "scored as Hold'em. In Omaha (--variant omaha) exactly two hole cards play: "
            f"{hand} ({fasteval.format_cards(hand.best_five)})"
        )
