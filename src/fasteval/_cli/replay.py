"""fasteval replay"""

import sys
from argparse import Namespace
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

import fasteval
from fasteval._cli.arguments import Commands, Parser, add_command, add_json
from fasteval._cli.output import complain, print_json, print_table, progress_bar

_STATUSES = {
    "matched": "Matched the recorded stacks",
    "rake": "Differed by rake only",
    "odd_chip": "Differed by a split odd chip only",
    "no_record": "Had no recorded result",
    "stopped_early": "Stopped early",
    "other_game": "Were of another game",
    "illegal": "Were illegal",
    "differs": "Differed otherwise",
    "unreadable": "Could not be read",
}


@dataclass
class _Account:
    hands: int = 0
    net: int | Decimal = 0
    adjusted: float = 0


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "replay",
        "play PHH hand histories through the rules, and total each player's results",
        "final-table.phh",
        "2024/*.phhs.gz --json",
    )
    parser.add_argument("files", nargs="+", metavar="FILE", help=".phh or .phhs, gzipped or not")
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    statuses: Counter[str] = Counter()
    accounts: defaultdict[str, _Account] = defaultdict(_Account)
    with progress_bar("Replaying", hidden=arguments.json and sys.stdout.isatty()) as progress:
        for hand in fasteval.histories.replay(arguments.files, progress=progress):
            statuses[hand.status] += 1
            if hand.status in ("illegal", "differs", "unreadable"):
                place = f"{hand.file}, hand {hand.hand}" if hand.hand else hand.file
                complain(f"{place}: {hand.status}: {hand.cause}")
            if arguments.json:
                print_json(vars(hand))  # to_dict would round long decimals
            adjusted = hand.allin_net or hand.net or ()
            for name, net, fair in zip(hand.players or (), hand.net or (), adjusted, strict=False):
                accounts[name].hands += 1
                accounts[name].net += net
                accounts[name].adjusted += float(fair)

    if not arguments.json:
        ranked = sorted(accounts.items(), key=lambda item: -item[1].net)
        rows = [(name, f"{a.hands:,}", f"{a.net:+,}", f"{a.adjusted:+,.2f}") for name, a in ranked]
        print_table(["Player", ">Hands", ">Net before rake", ">All-in adjusted"], rows)
        print()
        counts = [(label, f"{statuses[status]:,}") for status, label in _STATUSES.items()]
        print_table(["Hands that", ">Count"], counts)
    if statuses["unreadable"]:
        return 2
    return 1 if statuses["illegal"] or statuses["differs"] else 0
