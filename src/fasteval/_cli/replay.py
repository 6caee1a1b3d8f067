"""fasteval replay"""

import logging
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from typing import Any

import fasteval
from fasteval._base.errors import InputError
from fasteval._base.types import Progress
from fasteval._cli.arguments import Parser
from fasteval._cli.output import complain, print_json, print_table, progress_bar, save_plot
from fasteval._cli.statuses import Statuses

SUMMARY = "check poker sites' or PHH hand histories by the rules, and total winnings and all-in EV"
EXAMPLES = [
    "~/HandHistory --player Hero --plot winnings.png -o hands.parquet",
    "2024.zip final-table.phh --json",
]
_MOST_PLAYERS = 20
_LOG = logging.getLogger("fasteval.histories")


def register(parser: Parser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="a file, a folder or a zip")
    parser.add_argument(
        "--player", metavar="NAME", help="whose results to total and plot (default: the hero's)"
    )
    parser.add_plot("the graph of winnings")
    parser.add_argument(
        "-o",
        "--output",
        help="write a row for each player in each hand: .csv, .tsv, .jsonl, .parquet or .xlsx",
    )
    parser.add_encoding()
    parser.add_workers("processes")
    parser.add_json()


def run(arguments: Namespace) -> int:
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")  # its own holds 20 MB more
    if arguments.output == "-" and arguments.json:
        raise InputError("--json and -o - cannot both have standard output")
    prints_hands = arguments.json or arguments.output == "-"
    statuses = Statuses()
    try:
        with progress_bar("Replaying", hidden=prints_hands and sys.stdout.isatty()) as progress:
            winnings = _replay(arguments, statuses, progress)
    except InputError:
        statuses.print_faults()  # which may be why the player has no result
        raise
    statuses.print_faults()
    if not prints_hands:
        if winnings.players:
            table = winnings._table()
            most_active = {name: cells[:_MOST_PLAYERS] for name, cells in table.columns.items()}
            print_table(table.with_columns(**most_active))
            print()
        print_table(statuses.table())
    save_plot(arguments.plot, lambda: fasteval.plot.winnings(winnings))
    return statuses.exit_status()


def _replay(
    arguments: Namespace, statuses: Statuses, progress: Progress
) -> "fasteval.histories.Winnings":
    histories = fasteval.histories
    hands: Any = histories.replay(
        arguments.files, encoding=arguments.encoding, workers=arguments.workers, progress=progress
    )
    with ExitStack() as stack:
        _LOG.addFilter(_complain_instead)
        stack.callback(_LOG.removeFilter, _complain_instead)
        hands = _reporting(stack.enter_context(closing(hands)), statuses, arguments.json)
        if arguments.output is not None:
            hands = histories.tee_table(hands, arguments.output)
            stack.enter_context(closing(hands))
        return histories.winnings(hands, player=arguments.player, curves=bool(arguments.plot))


def _reporting(
    hands: "Iterable[fasteval.histories.ReplayedHand]", statuses: Statuses, as_json: bool
) -> "Iterator[fasteval.histories.ReplayedHand]":
    for hand in hands:
        statuses.add(hand)
        if as_json:  # to_dict would round long decimals
            print_json(vars(hand) | {"time": hand.time and hand.time.isoformat()})
        yield hand
    if not statuses.counts:
        raise InputError("no hands were found")


def _complain_instead(warning: logging.LogRecord) -> bool:
    """A filter for a log, which lets nothing through."""
    complain(warning.getMessage())
    return False
