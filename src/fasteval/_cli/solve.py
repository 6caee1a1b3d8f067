"""fasteval solve"""

from argparse import Namespace
from pathlib import Path
from typing import Any

import fasteval
from fasteval._base.errors import InputError, about, quote
from fasteval._base.tables import AMOUNT, Table
from fasteval._cli import solve_settings
from fasteval._cli.arguments import Parser
from fasteval._cli.output import complain, long_job, print_json, save_plot
from fasteval._cli.players import read_players
from fasteval._cli.solve_settings import flag
from fasteval._io.tables.files import format_of
from fasteval._io.text import check_target
from fasteval._model.cards import FLOP_SIZE, POSTFLOP
from fasteval._model.spots import read_board
from fasteval._model.variant import HOLDEM, variant_named

SUMMARY = "solve a flop, turn or river for two ranges"
EXAMPLES = [
    '"30%" "15%" -b QsJh2h7d --pot 180 --stack 910 --line check --plot strategy.png',
    "@bb.txt @btn.txt -b QsJh2h --pot 180 --stack 910 --bets 33% river=75% all-in --size",
    "@bb.txt @btn.txt -b QsJh2h --pot 180 --stack 910 -o spot.solution",
    'spot.solution --line "check, bet 59" --hits',
    "@bb.txt @btn.txt --boards flops.txt --pot 180 --stack 910 -o report.csv",
]


def register(parser: Parser) -> None:
    parser.add_players("two ranges or @FILEs, out of position first; or one saved solution")
    parser.add_board("3 to 5 board cards")
    parser.add_argument("--boards", metavar="FILE", help="solve each board of this file instead")
    solve_settings.register(parser)
    parser.add_argument("--size", action="store_true", help="print the game's size, and stop")
    parser.add_argument("--line", help='show the strategy after this, like "check, bet 59"')
    parser.add_argument("--hits", action="store_true", help="add it by made hand and draw")
    parser.add_plot("the strategy's grid")
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="save the solution, or the table of --boards"
    )
    parser.add_argument(
        "--last-street", choices=POSTFLOP, help="leave later streets out of the saved solution"
    )
    parser.add_variant(two_cards=True)
    parser.add_range_reading()
    parser.add_workers()
    parser.add_json()


def run(arguments: Namespace) -> int:
    if len(arguments.players) == 1:
        return _show(_load(arguments), arguments)
    players = read_players(arguments)
    if arguments.boards is not None:
        return _report(players, arguments)
    if not arguments.board:
        raise InputError("a game needs --board, or a file of them in --boards")
    settings = solve_settings.read(arguments)
    same = {"variant": arguments.variant, "workers": arguments.workers}
    size = fasteval.solver.size(players, arguments.board, **settings, **same)
    _check_line(size.actions(arguments.line or ""), arguments)
    _check_output(read_board(arguments.board), arguments)
    if variant_named(arguments.variant) is not HOLDEM:
        _refuse(arguments, ("hits",), "is for Hold'em only")
    if arguments.size:
        print_json(size.to_dict()) if arguments.json else print(size)
        return 0
    with long_job("Solving", arguments) as job:
        solution = fasteval.solver.solve(players, arguments.board, **settings, **job)
    if not solution.converged:
        complain(f"stopped short of the target, at {solution.exploitability:.2%} of the pot")
    return _show(solution, arguments)


def _refuse(arguments: Namespace, names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if (value := getattr(arguments, name)) is not False and value not in (None, ""):
            raise InputError(f"{flag(name)} {reason}")


def _load(arguments: Namespace) -> "fasteval.solver.Solution":
    (path,) = arguments.players
    if not Path(path).exists():
        raise InputError(f"give two ranges, or a saved solution; {quote(path, 200)} is no file")
    game = ("board", "boards", "size", *solve_settings.NAMES)
    _refuse(arguments, game, "is for solving two ranges, and not for a saved solution")
    solution = fasteval.solver.load(path)
    _check_output(solution.board, arguments)
    _check_line(solution.node(arguments.line or "").actions, arguments)
    return solution


def _check_line(actions: tuple[str, ...], arguments: Namespace) -> None:
    if not actions:
        line = quote(arguments.line or "", 200)
        _refuse(arguments, ("plot", "hits"), f"needs a player to act, and nobody does after {line}")


def _check_output(board: tuple[int, ...], arguments: Namespace) -> None:
    if arguments.output is None:
        _refuse(arguments, ("last_street",), "says what to save, so it needs -o")
        return
    if arguments.output == "-":
        raise InputError("-o needs a file; for standard output, use --json")
    if (last := arguments.last_street) in POSTFLOP[: len(board) - FLOP_SIZE]:
        raise InputError(f"--last-street {last} would save nothing, since the game starts later")
    with about("-o"):
        check_target(arguments.output)
        if format_of(arguments.output) or arguments.output == arguments.plot:
            raise InputError("a solution is no table or picture; name it like spot.solution")


def _show(solution: "fasteval.solver.Solution", arguments: Namespace) -> int:
    """Saving comes first, so that nothing that fails later can lose the work."""
    if arguments.output is not None:
        kept = POSTFLOP[: POSTFLOP.index(arguments.last_street or "river") + 1]
        solution.save(arguments.output, [street for street in solution.streets if street in kept])
    node = solution.node(arguments.line or "")
    parts: dict[str, Any] = {"node": node} | ({"hits": node.hits()} if arguments.hits else {})
    save_plot(arguments.plot, lambda: fasteval.plot.strategy(node))
    if arguments.json:
        print_json(solution.to_dict() | {name: part.to_dict() for name, part in parts.items()})
    else:
        print(solution, *parts.values(), sep="\n\n")
    return 0


def _report(players: list[Any], arguments: Namespace) -> int:
    for_one = ("board", "size", "hits", "plot", "last_street")
    _refuse(arguments, for_one, "is for a single board, and does not go with --boards")
    if arguments.output is None:
        raise InputError("--boards needs a file for its table, as in -o report.csv")
    settings = solve_settings.read(arguments) | {"encoding": arguments.encoding}
    with long_job("Solving", arguments) as job:
        rows = fasteval.solver.report(
            players, arguments.boards, arguments.output, line=arguments.line, **settings, **job
        )
    if short := sum(not row["converged"] for row in rows):
        complain(f"{short:,} of {len(rows):,} boards stopped short of the target")
    if arguments.json:
        print_json({"boards": rows})
        return 0
    shown = [name for name in rows[0] if name not in ("iterations", "converged")]
    columns = {name: [row[name] for row in rows] for name in shown}
    formats = {"weight": "g", "ev_oop": AMOUNT, "ev_ip": AMOUNT}
    print(Table(columns, exceptions=formats).as_text(whole=True))
    return 0
