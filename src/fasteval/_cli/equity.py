"""fasteval equity"""

from argparse import Namespace
from typing import Any

import fasteval
from fasteval._base.errors import about, about_seat
from fasteval._cli.arguments import (
    Commands,
    Parser,
    add_cards,
    add_command,
    add_json,
    add_method,
    add_variant,
    add_workers,
)
from fasteval._cli.output import print_json, print_table, progress_bar
from fasteval._cli.pictures import add_plot, check_plot, save_plot
from fasteval._cli.players import add_overlap, read_player
from fasteval._equity.results import precision
from fasteval._model.variant import variant_named


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "equity",
        "each player's share of the pot",
        "AhKh QsQd --board 2h7hJc",
        'AhKh "TT+,AK" random random --stderr 0.001 --seed 1',
        '"15%" @caller.txt --board 2h7hJc --plot curves.png',
        "--variant plo JdTd9c8c AA --board 7d6c2s",
    )
    parser.add_argument(
        "players", nargs="+", metavar="PLAYER", help="two or more holes, ranges or @FILEs"
    )
    add_cards(parser, "--board", "0 to 5 board cards")
    add_cards(parser, "--dead", "cards that are out of the deck")
    add_variant(parser)
    add_method(parser)
    add_overlap(parser)
    add_plot(parser, "two ranges' equity curves, or else the first seat's equity by next card,")
    add_workers(parser)
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    check_plot(arguments.plot)
    variant, players = variant_named(arguments.variant), []
    for seat, word in enumerate(arguments.players):
        with about_seat(seat, "players"):
            players.append(read_player(word, arguments))
    with progress_bar("Working") as progress:
        result = fasteval.equity(
            players,
            arguments.board,
            arguments.dead,
            method=arguments.method,
            stderr=arguments.stderr,
            trials=arguments.trials,
            rng=arguments.seed,
            workers=arguments.workers,
            progress=progress,
            variant=arguments.variant,
        )
    save_plot(arguments.plot, lambda: _picture(players, arguments))
    if arguments.json:
        print_json(result.to_dict())
        return 0

    columns = {">Equity": result.equity, ">Win": result.win, ">Tie": result.tie}
    if variant.has_low:
        columns |= {">High": result.high, ">Low": result.low}
    rows = [
        [seat + 1, _shortened(word), *(f"{column[seat]:.2%}" for column in columns.values())]
        for seat, word in enumerate(arguments.players)
    ]
    print_table([">Seat", "Player", *columns], rows)
    print(f"{precision(result).capitalize()}.")
    return 0


def _shortened(word: str) -> str:
    return word if len(word) <= 36 else word[:33] + "..."


def _picture(players: list[Any], arguments: Namespace) -> Any:
    from fasteval import plot

    board, dead, variant = arguments.board, arguments.dead, arguments.variant
    are_ranges = all(isinstance(player, fasteval.Range) for player in players)
    if len(players) == 2 and are_ranges and not variant_named(variant).is_omaha:
        return plot.equity_curves(players[0], players[1], board, dead=dead, variant=variant)
    with about("--plot"), progress_bar("Plotting") as progress:
        result = fasteval.next_card(
            players,
            board,
            dead,
            rng=arguments.seed,
            workers=arguments.workers,
            progress=progress,
            variant=variant,
        )
    axes = plot.next_card(result)
    axes.set_title("Equity of seat 1 by next card")
    return axes
