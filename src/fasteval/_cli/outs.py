"""fasteval outs"""

from argparse import Namespace

import fasteval
from fasteval._cli.arguments import (
    Commands,
    Parser,
    add_board,
    add_command,
    add_dead,
    add_json,
    add_variant,
)
from fasteval._cli.output import print_json, print_table
from fasteval._cli.players import add_players, suggesting_board
from fasteval._model.spots import read_spot
from fasteval._model.variant import variant_named


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "outs",
        "the next cards that take a hand from behind to the best, alone or tied",
        "AhKh QsQd --board 2h7hJc",
    )
    add_players(parser, "two or more known holes")
    add_board(parser, "a flop or a turn")
    add_dead(parser)
    add_variant(parser)
    add_json(parser)
    return parser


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
    rows = []
    for seat, (hole, cards) in enumerate(zip(spot.holes, outs, strict=True), start=1):
        hand = fasteval.describe(hole, spot.board, variant=variant.name)
        chance = f"{len(cards) / unseen:.1%}"
        rows.append([seat, fasteval.format_cards(hole), hand, len(cards), chance, " ".join(cards)])
    print_table([">Seat", "Hole", "Hand", ">Outs", ">Chance", "Cards"], rows)
    print(f"The next card is one of {unseen}. A hand that is already best has no outs.")
    return 0
