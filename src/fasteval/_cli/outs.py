"""fasteval outs"""

from argparse import Namespace

import fasteval
from fasteval._base.tables import Table
from fasteval._cli.arguments import Parser
from fasteval._cli.output import print_json, print_table
from fasteval._cli.players import suggesting_board
from fasteval._model.spots import read_spot
from fasteval._model.variant import variant_named

SUMMARY = "the next cards that take a hand from behind to the best, alone or tied"
EXAMPLES = ["AhKh QsQd --board 2h7hJc"]


def register(parser: Parser) -> None:
    parser.add_players("two or more known holes")
    parser.add_board("a flop or a turn")
    parser.add_dead()
    parser.add_variant()
    parser.add_json()


def run(arguments: Namespace) -> int:
    variant = variant_named(arguments.variant)
    with suggesting_board(arguments.players, arguments):
        spot = read_spot(arguments.players, arguments.board, arguments.dead, variant, "players")
    by_seat = fasteval.outs(spot.holes, spot.board, spot.dead, variant=variant.name)
    outs = [[fasteval.format_cards([card]) for card in reversed(cards)] for cards in by_seat]
    unseen = len(variant.deck.difference(spot.board, spot.dead, *spot.holes))
    if arguments.json:
        print_json({"outs": outs, "unseen": unseen})
        return 0
    hands = (fasteval.describe(hole, spot.board, variant=variant.name) for hole in spot.holes)
    columns = {
        "seat": range(len(outs)),
        "hole": list(map(fasteval.format_cards, spot.holes)),
        "hand": list(map(str, hands)),
        "outs": list(map(len, outs)),
        "chance": [len(cards) / unseen for cards in outs],
        "cards": list(map(" ".join, outs)),
    }
    note = f"The next card is one of {unseen}. A hand that is already best has no outs."
    print_table(Table(columns, note, ".1%"))
    return 0
