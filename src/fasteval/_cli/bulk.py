"""fasteval bulk"""

import sys
from argparse import Namespace

from fasteval._cli.arguments import Commands, Parser, add_command, add_method, add_workers
from fasteval._cli.output import complain, progress_bar
from fasteval._cli.players import add_overlap

_FORMATS = ("csv", "tsv", "jsonl", "parquet", "xlsx")


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "bulk",
        "add results to every row of a CSV, TSV, JSON Lines, Parquet or Excel file",
        "equity spots.csv -o equities.parquet",
        "showdown hands.csv.gz --chip 0.01 --keep-going",
        "ev export.xlsx --column board=Flop+Turn+River -o ev.xlsx",
        "eval - --column cards=Hand < hands.csv",
    )
    parser.epilog = f"""columns, with seats counted from 1:
  eval      cards, or hand1 and board
  equity    hand1 ... hand10 (holes or ranges), board, allin_street, dead
  showdown  hand1 ..., board, bet1 ..., folded, button, dead_money
  ev        hand1 ..., board, allin_street, dead, bet1 ..., folded, dead_money

{parser.epilog}"""
    parser.add_argument("job", choices=("eval", "equity", "showdown", "ev"))
    parser.add_argument("input", metavar="INPUT", help="a file, or - for standard input")
    parser.add_argument("-o", "--output", default="-", help="default: standard output")
    parser.add_argument("--input-format", choices=_FORMATS, help="default: by the file's ending")
    parser.add_argument("--output-format", choices=_FORMATS, help="default: by the file's ending")
    parser.add_argument("--sheet", metavar="NAME", help="of a workbook with several tables")
    parser.add_argument(
        "--column",
        action="append",
        type=mapping,
        default=[],
        metavar="ROLE=NAME",
        help="use your column NAME as, say, hand1, or A+B for the cards of both; may be repeated",
    )
    parser.add_argument("--prefix", default="", help="put this before the added columns' names")
    parser.add_argument(
        "--keep-going", action="store_true", help="note bad rows in an error column, and go on"
    )
    parser.add_argument("--chip", default="1", help="the smallest chip of a showdown (default: 1)")
    parser.add_argument(
        "--decimal",
        choices=(".", ","),
        metavar="MARK",
        help="the decimal mark in amounts like 1,250",
    )
    add_method(parser)
    add_overlap(parser)
    add_workers(parser)
    return parser


def mapping(text: str) -> tuple[str, str]:
    role, name = text.split("=", 1)
    return role, name


def run(arguments: Namespace) -> int:
    from fasteval.bulk._jobs import EquityJob, EvaluateJob, Job
    from fasteval.bulk._plan import Settings
    from fasteval.bulk._pot_jobs import AllInJob, ShowdownJob
    from fasteval.bulk._stream import TableFile, run_file

    settings = Settings(
        dict(arguments.column), arguments.prefix, arguments.keep_going, arguments.workers
    )
    job: Job
    if arguments.job == "equity":
        job = EquityJob(
            settings,
            arguments.method,
            arguments.stderr,
            arguments.trials,
            arguments.seed,
            arguments.overlap,
        )
    elif arguments.job == "showdown":
        job = ShowdownJob(settings, arguments.chip)
    else:
        job = EvaluateJob(settings) if arguments.job == "eval" else AllInJob(settings)

    source = TableFile(arguments.input, arguments.input_format, arguments.sheet)
    target = TableFile(arguments.output, arguments.output_format)
    rows_fill_the_screen = target.path == "-" and sys.stdout.isatty()
    with progress_bar("Working", hidden=rows_fill_the_screen) as progress:
        rows, bad = run_file(job, source, target, arguments.decimal, progress)
    if warning := job.warning():
        complain(f"warning: {warning}")
    if bad:
        complain(f"{bad:,} of {rows:,} rows had errors; see the column {arguments.prefix}error")
    return 0
