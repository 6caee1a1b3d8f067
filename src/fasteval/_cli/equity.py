"""fasteval equity"""

from argparse import Namespace
from typing import Any

import fasteval
from fasteval._base.errors import about, clipped
from fasteval._base.tables import Table
from fasteval._cli.arguments import Parser, amounts, method_options
from fasteval._cli.output import long_job, print_json, print_table, save_plot
from fasteval._cli.players import read_players
from fasteval._equity.results import precision
from fasteval._model.pot_odds import pot_odds
from fasteval._model.spots import read_board
from fasteval._model.variant import variant_named

SUMMARY = "each player's share of the pot"
EXAMPLES = [
    "AhKh QsQd --board 2h7hJc",
    "AKs vs QQ -b 2h7hJcTs --streets",
    'AhKh "TT+,AK" -b 2h7hJc --pot 100 --call 50',
    'AhKh "TT+,AK" random random --stderr 0.001 --seed 1',
    '"15%" @caller.txt --board 2h7hJc --plot curves.png',
    "--variant plo JdTd9c8c AA --board 7d6c2s",
]
_STREETS = {0: "preflop", 3: "flop", 4: "turn", 5: "river"}  # by the size of the board


def register(parser: Parser) -> None:
    parser.add_players()
    parser.add_board()
    parser.add_dead()
    parser.add_argument("--streets", action="store_true", help="add each earlier street's equity")
    parser.add_argument("--pot", metavar="AMOUNT", help="the pot, with the bet that seat 1 faces")
    parser.add_argument("--call", metavar="AMOUNT", help="what it costs seat 1 to call")
    parser.add_decimal()
    parser.add_variant()
    parser.add_method()
    parser.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="give the best answer so far after so long"
    )
    parser.add_range_reading()
    parser.add_plot("two ranges' equity curves, or else the first seat's equity by next card,")
    parser.add_workers()
    parser.add_json()


def run(arguments: Namespace) -> int:
    variant_named(arguments.variant)
    price, players = _read_price(arguments), read_players(arguments)
    board = read_board(arguments.board)
    result = _equity(players, board, arguments)
    streets = {}
    if arguments.streets:
        earlier = [board[:size] for size in _STREETS if size < len(board)]
        streets = {cards: _equity(players, cards, arguments) for cards in earlier} | {board: result}
    call = price and pot_odds(float(result.equity[0]), *price)
    save_plot(arguments.plot, lambda: _picture(players, arguments))

    if arguments.json:
        by_street = [_street(cards) | found.to_dict() for cards, found in streets.items()]
        extras = {"streets": by_street, "pot_odds": call}
        print_json(result.to_dict() | {name: extra for name, extra in extras.items() if extra})
        return 0
    names = [word if len(word) <= 36 else clipped(word, 33) for word in arguments.players]
    seats = result._table().with_columns(player=names)
    print_table(_table_of_streets(streets, names) if streets else seats)
    if call:
        print(
            f"To call {arguments.call} into {arguments.pot}, seat 1 needs {call['needed']:.2%} and "
            f"has {result.equity[0]:.2%}. If betting ends there, its EV is {call['ev']:+,.2f}."
        )
    return 0


def _equity(players: list[Any], board: tuple[int, ...], arguments: Namespace) -> fasteval.Equity:
    with long_job("Working", arguments) as job:
        options = method_options(arguments) | {"timeout": arguments.timeout}
        return fasteval.equity(players, board, arguments.dead, **options, **job)


def _read_price(arguments: Namespace) -> tuple[float, float] | None:
    if arguments.pot is None and arguments.call is None:
        return None
    if arguments.pot is None or arguments.call is None:
        raise fasteval.InputError("--pot and --call go together")
    words = {"--pot": [arguments.pot], "--call": [arguments.call]}
    (pot,), (call,) = amounts(words, arguments.decimal)
    if not 0 < pot >= call:
        raise fasteval.InputError(
            "--pot includes the bet that is to be called, so it is above 0 and at least --call"
        )
    return float(pot), float(call)


def _street(board: tuple[int, ...]) -> dict[str, str]:
    return {"street": _STREETS.get(len(board), "now"), "board": fasteval.format_cards(board)}


def _table_of_streets(streets: dict[tuple[int, ...], fasteval.Equity], players: list[str]) -> Table:
    equities = {_street(cards)["street"]: found.equity for cards, found in streets.items()}
    least_certain = max(streets.values(), key=lambda found: found.stderr.max())
    columns = {"seat": range(len(players)), "player": players, **equities}
    return Table(columns, f"{precision(least_certain).capitalize()}.")


def _picture(players: list[Any], arguments: Namespace) -> Any:
    board, dead, variant = arguments.board, arguments.dead, arguments.variant
    are_ranges = all(isinstance(player, fasteval.Range) for player in players)
    if len(players) == 2 and are_ranges and variant_named(variant).has_combos:
        hero, villain = players
        return fasteval.plot.equity_curves(hero, villain, board, dead=dead, variant=variant)
    with about("--plot"), long_job("Plotting", arguments) as job:
        result = fasteval.next_card(
            players, board, dead, rng=arguments.rng, timeout=arguments.timeout, **job
        )
    return fasteval.plot.next_card(result)
