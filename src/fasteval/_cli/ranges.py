"""fasteval range"""

import math
from argparse import Namespace

import fasteval
from fasteval._base.types import Floats
from fasteval._cli.arguments import (
    Commands,
    Parser,
    add_cards,
    add_command,
    add_json,
    add_variant,
    add_workers,
)
from fasteval._cli.output import draw, print_json, progress_bar
from fasteval._cli.pictures import add_plot, check_plot, save_plot
from fasteval._cli.players import add_overlap, read_player, read_range
from fasteval._model.cards import optional_cards
from fasteval._model.spots import Spot, check_deal, read_board
from fasteval._model.variant import variant_named
from fasteval._ranges.combos import class_name
from fasteval._ranges.writing import size_in_words

_LONGEST_TEXT = 400
_WHITE, _GREEN, _RED, _BLUE = (245, 245, 245), (80, 180, 100), (235, 110, 90), (90, 160, 220)


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "range",
        "draw a range, or each of its hands' equity against another",
        '"15%"',
        '@button.txt --vs "TT+,AQs+,AKo" --board 2h7hJc --plot equity.png',
    )
    parser.add_argument("range", metavar="RANGE", help="range text, or @FILE")
    parser.add_argument("--vs", metavar="RANGE", help="show equity against this range")
    add_cards(parser, "--board", "0 to 5 board cards")
    add_cards(parser, "--dead", "cards that are out of the deck")
    add_variant(parser)
    add_overlap(parser)
    add_plot(parser, "the grid")
    add_workers(parser)
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    from fasteval import plot

    check_plot(arguments.plot)
    variant = variant_named(arguments.variant)
    hero = read_range(arguments.range, arguments)
    board, dead = read_board(arguments.board), optional_cards(arguments.dead, "dead")
    check_deal(Spot([], board, dead, variant))
    result: fasteval.Range | fasteval.ComboEquity
    if arguments.vs is None:
        result = hero.without(board + dead)
        legend = "" if variant.is_omaha else " Numbers are weights, in percent."
        if len(text := str(result)) > _LONGEST_TEXT and variant.is_omaha:
            text = f"{text[:_LONGEST_TEXT]}... (--json has it all)"
        summary = f"{size_in_words(result.weights, variant)}.{legend}\n{text}"
    else:
        villain = read_player(arguments.vs, arguments)
        with progress_bar("Sweeping") as progress:
            result = fasteval.combo_equity(
                hero,
                villain,
                board,
                dead,
                workers=arguments.workers,
                progress=progress,
                variant=variant.name,
            )
        summary = f"Equity {result.overall:.2%} overall, exact. Numbers are equities, in percent."
    save_plot(arguments.plot, lambda: plot.grid(result))
    if arguments.json:
        print_json(result.to_dict())
    else:
        if not variant.is_omaha:
            _draw_grid(result.grid(), is_equity=arguments.vs is not None)
        print(summary)
    return 0


def _draw_grid(values: Floats, is_equity: bool) -> None:
    """Names on one line and numbers under them, so that it fits 80 columns and needs no colour."""
    from rich.text import Text

    text = Text(no_wrap=True, overflow="ignore")
    for row, line in enumerate(values.tolist()):
        held = [value if value > 0 or (is_equity and value == 0) else math.nan for value in line]
        names = [class_name(row, column) for column in range(len(line))]
        for labels in (names, map(_percent, held)):
            for label, value in zip(labels, held, strict=True):
                text.append(f"{label:>4} ", _style(value, is_equity))
            text.append("\n")
    draw(text)


def _percent(value: float) -> str:
    return "." if math.isnan(value) else "<1" if 0 < value <= 0.005 else f"{100 * value:.0f}"


def _style(value: float, is_equity: bool) -> str:
    if math.isnan(value):
        return "dim"
    colour, depth = (
        (_BLUE if value > 0.5 else _RED, abs(2 * value - 1)) if is_equity else (_GREEN, value)
    )
    mixed = (round(pale + (full - pale) * depth) for pale, full in zip(_WHITE, colour, strict=True))
    return "black on #{:02x}{:02x}{:02x}".format(*mixed)
