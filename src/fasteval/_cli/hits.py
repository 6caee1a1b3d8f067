"""fasteval hits"""

import sys
from argparse import Namespace

import fasteval
from fasteval._base.errors import about
from fasteval._cli.arguments import Parser
from fasteval._cli.output import print_json, print_table, save_plot
from fasteval._cli.players import against_villain, read_range
from fasteval._model.labels import Label, check_board_size, read_labels
from fasteval._model.spots import read_board, read_postflop
from fasteval._model.variant import HOLDEM, holdem_only
from fasteval._ranges.writing import write_around

SUMMARY = "a range's made hands and draws on a board"
EXAMPLES = [
    '"30%" --board JhJc2d',
    '"30%" -b Kh7h2c --vs "TT+,AK" --plot hits.png',
    '"30%" -b Kh7h2c --keep "top pair+, flush draw"',
]
_BAR_WIDTH = 30


def register(parser: Parser) -> None:
    parser.add_range("add each group's equity against this range")
    parser.add_board("3 to 5 board cards", required=True)
    parser.add_dead()
    parser.add_argument(
        "--keep",
        nargs="+",
        action="extend",
        metavar="LABELS",
        help="keep only the combos with any of these labels; a + means that or better",
    )
    parser.add_range_reading()
    parser.add_plot("the bars")
    parser.add_workers()
    parser.add_json()
    parser.set_defaults(variant=HOLDEM.name)


@holdem_only
def run(arguments: Namespace) -> int:
    whole = read_range(arguments.range, arguments)
    check_board_size(len(read_board(arguments.board)))
    board, dead = read_postflop(arguments.board, arguments.dead, HOLDEM)
    hero = whole.without(dead)
    before = hero.hits(board)
    if arguments.keep:
        with about("--keep"):
            hero = hero.keep(board, _read_labels(arguments.keep))
            if not hero:
                raise fasteval.InputError("no combo of the range has any of these labels")
    versus = None if arguments.vs is None else against_villain(hero, arguments)
    hits = hero.hits(board) if versus is None else versus.hits()
    kept = write_around(hero.weights, board + dead)

    save_plot(arguments.plot, lambda: fasteval.plot.hits(hits))
    if arguments.json:
        overall = None if versus is None else versus.overall
        print_json(hits.to_dict() | {"overall": overall, "range": kept})
        return 0
    table = hits._table()
    print_table(table.with_columns(**{"": _bars(table.columns["share"])}))
    if versus is not None:
        print(f"Equity {versus.overall:.2%} overall, exact.")
    if arguments.keep:
        print(f"That keeps {hits.total / before.total:.1%} of the range:\n{kept}")
    return 0


def _read_labels(words: list[str]) -> list[Label]:
    """Unquoted words may be the parts of one label, or a label each."""
    try:
        return read_labels(" ".join(words))
    except fasteval.InputError:
        return read_labels(words)


def _bars(shares: list[float]) -> list[str]:
    """Even the least share shows."""
    block = "█" if sys.stdout.encoding.lower().startswith("utf") else "#"
    return [block * max(1, round(_BAR_WIDTH * share / max(shares))) for share in shares]
