"""fasteval push"""

from argparse import Namespace

import fasteval
from fasteval._cli.arguments import Parser, amounts
from fasteval._cli.icm import read_prizes
from fasteval._cli.output import print_json, print_table, progress_bar, save_plot

SUMMARY = "a chart of who goes all-in with what, for 2 to 9 short stacks"
EXAMPLES = [
    "10 10 10 --blinds 0.5 1 --prizes 65 35 --plot chart.png",
    "2400 1800 3100 900 --blinds 100 200 --big-blind-ante 200",
]


def register(parser: Parser) -> None:
    add = parser.add_argument
    add("stacks", nargs="+", metavar="STACK", help="from the button's left, so the button is last")
    add(
        "--blinds", nargs="+", required=True, metavar="AMOUNT", help="small, big, and any straddles"
    )
    add("--ante", default="0", metavar="AMOUNT", help="from each player")
    add("--big-blind-ante", default="0", metavar="AMOUNT", help="from the big blind alone")
    add("--prizes", nargs="+", metavar="AMOUNT", help="from first place down, to play for ICM")
    add("--others", nargs="+", default=[], metavar="STACK", help="the stacks at other tables")
    parser.add_plot("the grids")
    parser.add_decimal()
    parser.add_workers()
    parser.add_json()


def run(arguments: Namespace) -> int:
    words = {
        "stacks": arguments.stacks,
        "--blinds": arguments.blinds,
        "--ante": [arguments.ante],
        "--big-blind-ante": [arguments.big_blind_ante],
        "--others": arguments.others,
    }
    stacks, blinds, (ante,), (big_blind_ante,), others = (
        list(map(float, found)) for found in amounts(words, arguments.decimal)
    )
    prizes = arguments.prizes and list(map(float, read_prizes(arguments.prizes, arguments.decimal)))
    with progress_bar("Solving") as progress:
        chart = fasteval.solver.push_fold(
            stacks,
            blinds,
            ante=ante,
            big_blind_ante=big_blind_ante,
            prizes=prizes,
            others=others,
            workers=arguments.workers,
            progress=progress,
        )
    print_json(chart.to_dict()) if arguments.json else print_table(chart._table())
    save_plot(arguments.plot, lambda: fasteval.plot.push_fold(chart))
    return 0
