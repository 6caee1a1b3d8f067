"""fasteval replay"""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing
from typing import Any

import fasteval
from fasteval._base.errors import InputError, quote
from fasteval._base.types import Progress
from fasteval._cli.arguments import Parser
from fasteval._cli.history_options import add_history_options, reading_histories
from fasteval._cli.one_hand import fields_of, print_hand, print_hand_as_json
from fasteval._cli.output import print_json, print_table, progress_bar, save_plot
from fasteval._cli.statuses import Statuses

SUMMARY = "check poker sites' or PHH hand histories by the rules, and total winnings and all-in EV"
EXAMPLES = [
    "~/HandHistory --player Hero --plot winnings.png -o hands.parquet",
    "~/HandHistory --hand 250100200302",
    "2024.zip final-table.phh --json",
]
_MOST_PLAYERS = 20


def register(parser: Parser) -> None:
    whose = "whose results to total and plot (default: the hero's)"
    add_history_options(parser, whose, "a row for each player in each hand")
    parser.add_argument("--actions", metavar="FILE", help="write a row for each action, as -o does")
    parser.add_argument("--hand", metavar="NUMBER", help="print only this hand, street by street")
    parser.add_plot("the graph of winnings")


def run(arguments: Namespace) -> int:
    with reading_histories():
        return _check_all(arguments) if arguments.hand is None else _show_one(arguments)


def _hands(arguments: Namespace, progress: Progress) -> Any:
    return fasteval.histories.replay(
        arguments.files, encoding=arguments.encoding, workers=arguments.workers, progress=progress
    )


def _show_one(arguments: Namespace) -> int:
    """Several sites or files may have a hand of that number, and then each is shown."""
    if arguments.player or arguments.plot or arguments.output or arguments.actions:
        raise InputError("--hand cannot go with --player, --plot, -o or --actions")
    number, found, unread = arguments.hand.strip().removeprefix("#"), [], Statuses()
    with progress_bar("Searching") as progress, closing(_hands(arguments, progress)) as hands:
        for hand in hands:
            if not (hand.hand or hand.number) and hand.status == "unreadable":
                unread.add(hand)
            elif number in (hand.hand, hand.number):
                found.append(hand)
    unread.print_faults()
    if not found:
        raise InputError(f"no hand has the number {quote(number)}")
    statuses = Statuses()
    for hand in found:
        if statuses.counts and not arguments.json:
            print()
        (print_hand_as_json if arguments.json else print_hand)(hand)
        statuses.add(hand)
    return statuses.exit_status()


def _check_all(arguments: Namespace) -> int:
    targets = [path for path in (arguments.output, arguments.actions) if path is not None]
    if targets.count("-") + arguments.json > 1:
        raise InputError("only one of --json, -o - and --actions - can have standard output")
    if len({*map(os.path.realpath, targets)}) < len(targets):
        raise InputError("-o and --actions name the same file")
    prints_hands = arguments.json or "-" in targets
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
    with ExitStack() as stack:
        hands: Any = stack.enter_context(closing(_hands(arguments, progress)))
        hands = _reporting(hands, statuses, arguments.json)
        for rows, target in (("players", arguments.output), ("actions", arguments.actions)):
            if target is not None:
                hands = histories.tee_table(hands, target, rows=rows)
                stack.enter_context(closing(hands))
        return histories.winnings(hands, player=arguments.player, curves=bool(arguments.plot))


def _reporting(
    hands: "Iterable[fasteval.histories.ReplayedHand]", statuses: Statuses, as_json: bool
) -> "Iterator[fasteval.histories.ReplayedHand]":
    for hand in hands:
        statuses.add(hand)
        if as_json:
            print_json(fields_of(hand))
        yield hand
    if not statuses.counts:
        raise InputError("no hands were found")
