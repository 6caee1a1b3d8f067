"""fasteval bench"""

from argparse import Namespace
from typing import TYPE_CHECKING

from fasteval._base.tables import Table, printable
from fasteval._cli.arguments import Parser
from fasteval._cli.output import complain, print_json, print_table, progress_bar, save_plot

if TYPE_CHECKING:
    from fasteval._bench.results import PeerResult, Report

SUMMARY = "race this CPU's back ends, the installed evaluators, and your own"
EXAMPLES = [
    "",
    "--against mine:score --plot race.png",
    "--against old/ranker.py:rank --cards text",
    "--variant omaha --workers 2 --json",
]


def register(parser: Parser) -> None:
    parser.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="MODULE:FUNCTION",
        help="check and race your own evaluator too, from the current folder, a package or a .py "
        "file. It is passed a list of seven cards, and returns a number, a tuple or anything else "
        "that sorts hands. Either higher or lower may be better. The flag can be repeated",
    )
    parser.add_argument(
        "--cards",
        choices=("ints", "text"),
        default="ints",
        help="what that list holds: ints of 4 * rank + suit, where 0 is 2c, 1 is 2d, 2 is 2h and "
        "51 is As (the default), or text like 'As' and 'Td'",
    )
    parser.add_argument(
        "--workers", type=int, default=1, metavar="N", help="threads for the back ends (default: 1)"
    )
    parser.add_variant()
    parser.add_plot("a chart of the results")
    parser.add_json()


def run(arguments: Namespace) -> int:
    # Imported here, because every other command would wait for them.
    from fasteval._bench.answers import WrongAnswer
    from fasteval._bench.chart import draw_report
    from fasteval._bench.peers.user import UserFunction
    from fasteval._bench.run import bench

    functions = [UserFunction(name, arguments.cards == "text") for name in arguments.against]
    try:
        with progress_bar("Racing") as progress:
            report = bench(functions, arguments.variant, arguments.workers, progress)
    except WrongAnswer as error:
        complain(str(error))
        return 1
    if arguments.json:
        print_json(report.to_dict())
    else:
        _print_backends(report)
        _print_races(report)
        _print_peers(report)
    save_plot(arguments.plot, lambda: draw_report(report))
    return int(report.has_failed_function())


def _print_backends(report: "Report") -> None:
    print(f"{report.machine()}\n\n{report.hands}")
    rates = report.hands_per_second
    names = [name + " (in use)" * (name == report.backend) for name in rates]
    print_table(Table({"back end": names, "hands a second": [*rates.values()]}, floats=",.0f"))


def _print_races(report: "Report") -> None:
    from fasteval._bench.timing import duration, times

    if jobs := report.by_job():
        print("\nRaces are on one thread. A ratio is the peer's time over fasteval's.")
    width = max((len(printable(peer.name)) for peer in report.peers if peer.races), default=0)

    def print_row(name: str, theirs: str, ours: str, ratio: str, note: str = "") -> None:
        print(f"{printable(name):{width}}  {theirs:>8}  {ours:>8}  {ratio:>8}  {note}".rstrip())

    for job, races in jobs.items():
        print(f"\n{job}")
        print_row("peer", "time", "fasteval", "ratio")
        for name, race in races:
            theirs, ours = duration(race.seconds), duration(race.fasteval_seconds)
            print_row(name, theirs, ours, times(race.ratio), race.note)


def _print_peers(report: "Report") -> None:
    print()
    for peer in sorted(report.peers, key=lambda peer: peer.package is None):  # the user's last
        if peer.hands_checked:
            order = f"{peer.hands_checked:,} hands as fasteval does, and {peer.better} is better"
            print(printable(f"{_full_name(peer)} orders {order}."))
        for problem in peer.problems:
            print(printable(f"FAILED: {_full_name(peer)} {problem}."))
    if report.has_failed_function():
        print("Your function is passed one list of seven cards: fasteval bench --help says how.")
    if report.absent:
        print(f"Not installed, and so not raced: {', '.join(report.absent)}. pip can install them.")
    elif not report.peers:
        print("Other evaluators are raced only at Hold'em.")


def _full_name(peer: "PeerResult") -> str:
    package = f"in {peer.package}" if peer.package not in (None, peer.name) else None
    return " ".join(filter(None, [peer.name, package, peer.version]))
