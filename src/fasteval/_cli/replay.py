"""fasteval replay"""

import sys
from argparse import Namespace
from collections import Counter, defaultdict
from dataclasses import dataclass
from decimal import Decimal

from fasteval._base.json import json_text
from fasteval._cli.arguments import Commands, Parser, add_command, add_json
from fasteval._cli.output import complain, print_table, progress_bar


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
    from fasteval._base.files import TextFile
    from fasteval.histories._replay import STATUSES, replay_file

    statuses: Counter[str] = Counter()
    accounts: defaultdict[str, _Account] = defaultdict(_Account)
    with progress_bar("Replaying", hidden=arguments.json and sys.stdout.isatty()) as progress:
        for done, path in enumerate(arguments.files):
            for outcome in replay_file(file := TextFile(path)):
                statuses[outcome.status] += 1
                if outcome.status in ("illegal", "differs", "unreadable"):
                    place = f"{path}, hand {outcome.hand}" if outcome.hand else path
                    complain(f"{place}: {outcome.status}: {outcome.cause}")
                if arguments.json:
                    print(json_text({"file": path, **outcome._asdict()}, ascii_only=True))
                for seat, net in enumerate(outcome.net or ()):
                    account = accounts[(outcome.players or ())[seat]]
                    account.hands, account.net = account.hands + 1, account.net + net
                    account.adjusted += outcome.allin_net[seat] if outcome.allin_net else float(net)
                progress((done + file.fraction_read) / len(arguments.files))

    if not arguments.json:
        ranked = sorted(accounts.items(), key=lambda item: -item[1].net)
        rows = [(name, f"{a.hands:,}", f"{a.net:+,}", f"{a.adjusted:+,.2f}") for name, a in ranked]
        print_table(["Player", ">Hands", ">Net before rake", ">All-in adjusted"], rows)
        print()
        counts = [(label, f"{statuses[status]:,}") for status, label in STATUSES.items()]
        print_table(["Hands that", ">Count"], counts)
    return 2 if statuses["unreadable"] else 1 if statuses["illegal"] or statuses["differs"] else 0
