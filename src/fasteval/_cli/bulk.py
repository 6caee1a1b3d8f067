"""fasteval bulk"""

import sys
from argparse import Namespace

import fasteval
from fasteval._cli.arguments import Parser, method_options
from fasteval._cli.output import complain, long_job

SUMMARY = "add results to every row of a CSV, TSV, JSON Lines, Parquet or Excel file"
EXAMPLES = [
    "equity spots.csv -o equities.parquet",
    "showdown hands.csv.gz --chip 0.01 --keep-going",
    "ev export.xlsx --column board=Flop+Turn+River -o ev.xlsx",
    "eval - --column cards=Hand < hands.csv",
]
_FORMATS = ("csv", "tsv", "jsonl", "parquet", "xlsx")


def register(parser: Parser) -> None:
    parser.epilog = f"""columns, with seats counted from 1:
  eval      cards, or hand1 and board
  classify  hand1 or hole, board
  equity    hand1, hand2 ... (holes or ranges), board, allin_street, dead, folded;
            or hole in place of hand1, which plays a random hand if there is no hand2
  showdown  hand1 ..., board, bet1 ..., folded, button, dead_money
  ev        hand1 ..., board, allin_street, dead, bet1 ..., folded, dead_money
  any job   variant

{parser.epilog}"""
    parser.add_argument("job", choices=("eval", "classify", "equity", "showdown", "ev"))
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
        help="use your column NAME as, say, hand1; A+B is both, and no NAME none; may be repeated",
    )
    parser.add_argument("--prefix", default="", help="put this before the added columns' names")
    parser.add_argument(
        "--keep-going", action="store_true", help="note bad rows in an error column, and go on"
    )
    parser.add_argument("--chip", default="1", help="the smallest chip of a showdown (default: 1)")
    parser.add_decimal()
    parser.add_variant()
    parser.add_method()
    parser.add_range_reading()
    parser.add_workers()


def mapping(text: str) -> tuple[str, str]:
    role, name = text.split("=", 1)
    return role, name


def run(arguments: Namespace) -> int:
    rows_fill_the_screen = arguments.output == "-" and sys.stdout.isatty()
    with long_job("Working", arguments, hidden=rows_fill_the_screen) as job:
        summary = fasteval.bulk.run_file(
            arguments.job,
            arguments.input,
            arguments.output,
            input_format=arguments.input_format,
            output_format=arguments.output_format,
            sheet=arguments.sheet,
            encoding=arguments.encoding,
            decimal=arguments.decimal,
            chip=arguments.chip,
            overlap=arguments.overlap,
            columns=dict(arguments.column),
            prefix=arguments.prefix,
            keep_going=arguments.keep_going,
            **method_options(arguments),
            **job,
        )
    if summary.bad_rows:
        counts = f"{summary.bad_rows:,} of {summary.rows:,} rows"
        complain(f"{counts} had errors; see the column {arguments.prefix}error")
    return 0
