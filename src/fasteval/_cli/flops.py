"""fasteval flops"""

from argparse import Namespace

import fasteval
from fasteval._cli.arguments import Parser
from fasteval._cli.output import print_json, print_table, progress_bar
from fasteval._cli.players import read_players
from fasteval._io.tables.files import check_table_target
from fasteval._model.variant import HOLDEM, holdem_only

SUMMARY = "equity on every flop, by kind of flop"
EXAMPLES = ["AKs QQ", '"15%" "30%" --by high', "@raiser.txt @caller.txt -o flops.csv"]
_TEXTURES = ("suits", "pairing", "connection", "high")


def register(parser: Parser) -> None:
    parser.add_players()
    parser.add_argument(
        "--by", choices=_TEXTURES, action="append", help="group by this (default: by each in turn)"
    )
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="save every flop as .csv, .jsonl, .parquet or .xlsx"
    )
    parser.add_range_reading()
    parser.add_workers()
    parser.add_json()
    parser.set_defaults(variant=HOLDEM.name)


@holdem_only
def run(arguments: Namespace) -> int:
    players = read_players(arguments)
    if arguments.output is not None:
        check_table_target(arguments.output)
    with progress_bar("Working") as progress:
        report = fasteval.flop_report(players, workers=arguments.workers, progress=progress)
    groupings = {texture: report.by(texture) for texture in arguments.by or _TEXTURES}
    if arguments.output is not None:
        fasteval.bulk.write_result(report, arguments.output)
        if arguments.output == "-":
            return 0
    if arguments.json:
        by = {texture: groups.to_dict() for texture, groups in groupings.items()}
        print_json(report.to_dict() | {"overall": report.overall.tolist(), "by": by})
        return 0

    for groups in groupings.values():
        print_table(groups._table())
        print()
    print(report._table().note)
    print(f"Exact equity over {len(report.boards):,} flops, each weighted by its chance.")
    return 0
