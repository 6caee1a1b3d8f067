"""fasteval icm"""

import re
from argparse import Namespace

import fasteval
from fasteval._cli.arguments import Commands, Parser, add_command, add_json, amount
from fasteval._cli.output import print_json, print_table


def register(commands: Commands) -> Parser:
    parser = add_command(
        commands,
        "icm",
        "what each stack is worth in a tournament",
        "5000 3000 2000 --prizes 50 30 20",
    )
    parser.add_argument(
        "stacks", nargs="+", metavar="STACK", help="the chips of everyone who is left"
    )
    parser.add_argument(
        "--prizes", nargs="+", required=True, metavar="AMOUNT", help="from first place down"
    )
    add_json(parser)
    return parser


def run(arguments: Namespace) -> int:
    stacks = [amount(word, "stacks") for word in arguments.stacks]
    _refuse_ambiguous_commas(arguments.prizes)
    are_percent = all(word.endswith("%") for word in arguments.prizes)
    prizes = [amount(word[:-1] if are_percent else word, "--prizes") for word in arguments.prizes]
    equities = fasteval.icm(stacks, prizes).tolist()
    if arguments.json:
        print_json({"stacks": stacks, "prizes": prizes, "equity": equities})
        return 0
    chips, pool = sum(stacks), float(sum(prizes)) or 1
    form = ",.2f" if pool >= 10 else ".4f"
    rows = [
        [
            seat,
            f"{stack.normalize():,f}",
            f"{stack / chips:.2%}",
            f"{equity:{form}}",
            f"{equity / pool:.2%}",
        ]
        for seat, (stack, equity) in enumerate(zip(stacks, equities, strict=True), start=1)
    ]
    print_table([">Player", ">Stack", ">Of chips", ">Equity", ">Of prizes"], rows)
    return 0


def _refuse_ambiguous_commas(prizes: list[str]) -> None:
    if len(prizes) == 1 and re.fullmatch(r"[1-9][0-9]{2}(,[1-9][0-9]{2})+", prizes[0]):
        raise fasteval.InputError(
            f"--prizes {prizes[0]} could be one prize or several: "
            "part prizes by spaces, and write a single one without commas"
        )
