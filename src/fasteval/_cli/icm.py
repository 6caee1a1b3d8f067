"""fasteval icm"""

import re
from argparse import Namespace
from decimal import Decimal

import fasteval
from fasteval._base.tables import Table
from fasteval._cli.arguments import Parser, amounts
from fasteval._cli.output import print_json, print_table

SUMMARY = "what each stack is worth in a tournament"
EXAMPLES = ["5000 3000 2000 --prizes 50 30 20"]


def register(parser: Parser) -> None:
    parser.add_argument(
        "stacks", nargs="+", metavar="STACK", help="the chips of everyone who is left"
    )
    parser.add_argument(
        "--prizes", nargs="+", required=True, metavar="AMOUNT", help="from first place down"
    )
    parser.add_decimal()
    parser.add_json()


def run(arguments: Namespace) -> int:
    # Chips say nothing of how money is written, nor money of chips.
    (stacks,) = amounts({"stacks": arguments.stacks}, arguments.decimal)
    prizes = read_prizes(arguments.prizes, arguments.decimal)
    equities = fasteval.icm(stacks, prizes).tolist()
    if arguments.json:
        print_json({"stacks": stacks, "prizes": prizes, "equity": equities})
        return 0
    chips, pool = sum(stacks), float(sum(prizes)) or 1
    columns = {
        "player": range(1, len(stacks) + 1),
        "stack": [stack.normalize() for stack in stacks],
        "of chips": [float(stack / chips) for stack in stacks],
        "equity": equities,
        "of prizes": [equity / pool for equity in equities],
    }
    forms = {"stack": ",f", "equity": ",.2f" if pool >= 10 else ".4f"}
    print_table(Table(columns, exceptions=forms))
    return 0


def read_prizes(words: list[str], decimal: str | None) -> list[Decimal]:
    if len(words) == 1 and re.fullmatch(r"[0-9]+(,[0-9]+)+", words[0]) and not decimal:
        raise fasteval.InputError(
            f"--prizes {words[0]} could be one prize or several: "
            "part prizes by spaces, and write a single one without commas"
        )
    if all(word.endswith("%") for word in words):  # which have no thousands
        words, decimal = [word[:-1] for word in words], "," if "," in "".join(words) else "."
    return amounts({"--prizes": words}, decimal)[0]
