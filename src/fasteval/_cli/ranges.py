"""fasteval range"""

from argparse import Namespace
from typing import Any

import numpy as np

import fasteval
from fasteval._cli.arguments import Parser, share
from fasteval._cli.grid import draw_grid
from fasteval._cli.output import print_json, save_plot
from fasteval._cli.players import against_villain, read_range
from fasteval._model.cards import optional_cards
from fasteval._model.spots import Spot, check_deal, read_board
from fasteval._model.variant import variant_named
from fasteval._ranges.writing import write_around

SUMMARY = "draw a range, or each of its hands' equity against another"
EXAMPLES = [
    '"15%"',
    '@button.txt --vs "TT+,AQs+,AKo" --board 2h7hJc --plot equity.png',
    '"30%" --vs "TT+,AK" -b 2h7hJc --min-equity 33%',
    '"QQ+,AKs" -b Ah7h2c --combos',
]
_LONGEST_TEXT = 400
_MOST_LISTED = 1_000_000


def register(parser: Parser) -> None:
    parser.add_range("show equity against this range")
    parser.add_board()
    parser.add_dead()
    parser.add_argument(
        "--min-equity", metavar="SHARE", help="keep the combos with so much against --vs, like 33%%"
    )
    parser.add_argument("--combos", action="store_true", help="list the combos by name")
    parser.add_variant()
    parser.add_range_reading()
    parser.add_plot("the grid")
    parser.add_workers()
    parser.add_json()


def run(arguments: Namespace) -> int:
    variant, least = variant_named(arguments.variant), _read_least_equity(arguments)
    hero = read_range(arguments.range, arguments)
    board, dead = read_board(arguments.board), optional_cards(arguments.dead, "dead")
    check_deal(Spot([], board, dead, variant))
    if arguments.vs is None:
        held = hero.without(board + dead)
        _show_range(held, str(held), None, arguments)
        return 0

    result = against_villain(hero, arguments)
    if least is None:
        _show_equity(result, hero, arguments)
    else:
        kept = result._part_reaching(least)
        text = write_around(kept.weights, blocked=board + dead) if variant.has_combos else str(kept)
        _show_range(kept, text, result, arguments)
    return 0


def _read_least_equity(arguments: Namespace) -> float | None:
    if (text := arguments.min_equity) is None:
        return None
    if arguments.vs is None:
        raise fasteval.InputError("--min-equity needs --vs, the range that the equity is against")
    return share(text, "--min-equity")


def _show_range(
    held: fasteval.Range, text: str, result: fasteval.ComboEquity | None, arguments: Namespace
) -> None:
    save_plot(arguments.plot, lambda: fasteval.plot.grid(held))
    if arguments.json:
        listed = {"list": _list_combos(held, result)} if arguments.combos else {}
        print_json(held.to_dict() | {"text": text} | listed)
        return
    variant, legend = variant_named(held.variant), ""
    if arguments.combos:
        _print_combos(_list_combos(held, result))
    elif variant.has_combos:
        draw_grid(held.grid(), is_equity=False)
        legend = " Numbers are weights, in percent."
    if len(text) > _LONGEST_TEXT and not variant.has_combos:
        text = f"{text[:_LONGEST_TEXT]}... (--json has it all)"
    print(f"{held._size()}.{legend}\n{text}")


def _show_equity(result: fasteval.ComboEquity, hero: fasteval.Range, arguments: Namespace) -> None:
    save_plot(arguments.plot, lambda: fasteval.plot.grid(result))
    held = fasteval.Range(hero.weights * (result.weight > 0), variant=hero.variant)
    trust = "exact" if result.exact else f"standard error up to {np.nanmax(result.stderr):.2%}"
    summary = f"Equity {result.overall:.2%} overall, {trust}."
    if arguments.json:
        listed = {"list": _list_combos(held, result)} if arguments.combos else {}
        print_json(result.to_dict() | listed)
    elif arguments.combos:
        _print_combos(_list_combos(held, result))
        print(summary)
    elif not variant_named(hero.variant).has_combos:
        print(f"{summary} --combos lists each hole.")
    else:
        draw_grid(result.grid(), is_equity=True)
        print(f"{summary} Numbers are equities, in percent.")


def _list_combos(held: fasteval.Range, result: fasteval.ComboEquity | None) -> list[dict[str, Any]]:
    """The highest cards first or, if there are equities, the best hands."""
    if len(held) > _MOST_LISTED:
        raise fasteval.InputError(f"--combos lists at most {_MOST_LISTED:,}, not {len(held):,}")
    weights = held.weights[held.weights > 0].tolist()
    combos = [{"combo": name, "weight": each} for name, each in zip(held, weights, strict=True)]
    if result is None:
        return combos[::-1]
    combos = [combo | {"equity": result[combo["combo"]]} for combo in combos[::-1]]
    return sorted(combos, key=lambda combo: -round(combo["equity"], 12))


def _print_combos(combos: list[dict[str, Any]]) -> None:
    """Plain lines, since Omaha has 270,725 and a table of them would take a minute."""
    for combo in combos:
        equity = f"  equity {combo['equity']:7.2%}" if "equity" in combo else ""
        print(f"{combo['combo']}  weight {combo['weight']:<6g}{equity}".rstrip())
