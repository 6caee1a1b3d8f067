"""fasteval stats"""

from argparse import Namespace
from itertools import groupby
from typing import Any

import fasteval
from fasteval._base.errors import InputError
from fasteval._base.results import plain
from fasteval._base.tables import Table
from fasteval._cli.arguments import Parser
from fasteval._cli.history_options import add_history_options, reading_histories
from fasteval._cli.output import print_json, print_table, progress_bar
from fasteval._io.tables.files import check_table_target

SUMMARY = "count how each player in some hand histories plays: VPIP, three-bets, win rate and more"
EXAMPLES = ["~/HandHistory --player Hero --by position", "2024.zip --by stakes,month -o stats.csv"]
_MOST_PLAYERS = 10
_RATES = (
    ("vpip", "pfr", "three_bet", "fold_to_three_bet", "steal"),
    ("cbet", "fold_to_cbet", "wtsd", "wsd", "aggression"),
)


def register(parser: Parser) -> None:
    add_history_options(parser, "whose play to count (default: everyone's)", "every row")
    parser.add_argument(
        "--by",
        action="extend",
        type=lambda text: text.replace(",", " ").split(),
        default=[],
        metavar="GROUP",
        help="position, stakes, variant, players, day or month; or several, with commas",
    )


def run(arguments: Namespace) -> int:
    if arguments.output == "-" and arguments.json:
        raise InputError("--json and -o - cannot both have standard output")
    if arguments.output is not None:
        check_table_target(arguments.output)
    with reading_histories(), progress_bar("Counting") as progress:
        options = {name: getattr(arguments, name) for name in ("by", "encoding", "workers")}
        stats = fasteval.histories.stats(
            arguments.files, players=arguments.player, progress=progress, **options
        )
        if not stats.seen:
            raise InputError("no hands were found")
        if arguments.output is not None:
            stats.write(arguments.output)
    if arguments.json:
        print_json(plain(stats))
    elif arguments.output != "-":
        _print(stats, arguments.by)
    return 0


def _print(stats: "fasteval.histories.Stats", groups: list[str]) -> None:
    whose = zip(stats.columns["player"], stats.columns["site"], strict=True)
    players = [len(list(rows)) for _, rows in groupby(whose)]  # their numbers of rows
    shown = {name: cells[: sum(players[:_MOST_PLAYERS])] for name, cells in stats.columns.items()}
    varied = [name for name in ("site", "currency") if len(set(shown[name])) > 1]
    keys = {name: list(map(_label, shown[name])) for name in ("player", *varied, *groups)}
    for rates in _RATES if players else ():
        print_table(Table(keys | {rate: _rate_cells(shown, rate) for rate in rates}))
        print()
    if players:
        results = {name: shown[name] for name in ("hands", "won", "rake")}
        results |= {
            name: _win_rate_cells(shown, name) for name in ("bb_per_100", "allin_bb_per_100")
        }
        keys["currency"] = list(map(_label, shown["currency"]))
        print_table(
            Table(keys | results, exceptions={"hands": ",", "won": "+,.2f", "rake": ",.2f"})
        )
        print("Each rate is of its chances, and +- is a standard error.")
    if others := len(players[_MOST_PLAYERS:]):
        print(f"{others:,} more players are in --json and -o, or can be named with --player.")
    if stats._note:
        print(stats._note)


def _label(value: Any) -> str:
    return "-" if value is None else f"{value:,.10g}" if isinstance(value, float) else str(value)


def _rate_cells(columns: dict[str, Any], name: str) -> list[str]:
    rows = zip(columns[name], columns[f"{name}_chances"], strict=True)
    return _paired([(f"{rate:.1%}", f"{n:,}") if n else ("-", "") for rate, n in rows], "of")


def _win_rate_cells(columns: dict[str, Any], name: str) -> list[str]:
    rows = zip(columns[name], columns[f"{name}_stderr"], columns["hands"], strict=True)
    pairs = [(f"{rate:+,.1f}", f"{error:,.1f}" * bool(n > 1)) for rate, error, n in rows]
    return _paired(pairs, "+-")


def _paired(pairs: list[tuple[str, str]], word: str) -> list[str]:
    """With the words between them in line."""
    width = max(len(first) for first, _ in pairs)
    return [f"{first:>{width}}" + f" {word} {second}" * bool(second) for first, second in pairs]
