"""The flags of `fasteval solve` that describe a game, and their reading as keywords."""

import re
from argparse import Namespace
from decimal import Decimal
from typing import Any

from fasteval._base.errors import InputError, about, quote
from fasteval._cli.arguments import Parser, amounts, share
from fasteval._model.cards import POSTFLOP

_PLAYERS = ("oop", "ip")
_SIZES = ("bets", "raises", "leads")
_CHIPS = ("pot", "stack", "rake_cap")
_SHARES = ("rake", "exploitability")
NAMES = (*_SIZES, *_CHIPS, *_SHARES, "max_raises", "timeout", "max_memory")

_SCOPE = re.compile(r"(oop|ip)?-?(flop|turn|river)?")
_MEMORY = re.compile(r"(?i)([0-9]+(?:\.[0-9]+)?)\s*([kmgt])(i?)b?")
_LARGEST_BARE_SHARE = 0.1  # above it, a number without its % sign is more likely a percentage


def register(parser: Parser) -> None:
    sizes: dict[str, Any] = {"nargs": "+", "action": "extend", "metavar": "SIZE"}
    add = parser.add_argument
    add("--pot", metavar="CHIPS", help="what is already in the middle")
    add("--stack", metavar="CHIPS", help="what the shorter stack has behind")
    add(
        "--bets",
        **sizes,
        help="shares of the pot, all-in, or none; river=, oop= and the like say whom the sizes "
        "after them are for (default: 33%% 75%%)",
    )
    add("--raises", **sizes, help="shares of the pot after calling (default: 100%%)")
    add("--leads", **sizes, help="the first player's bets after calling on the street before")
    add("--max-raises", type=int, metavar="N", help="in one round (default: no limit)")
    add("--rake", metavar="SHARE", help="of the final pot, like 5%%")
    add("--rake-cap", metavar="CHIPS", help="the most rake that is taken")
    add("--exploitability", metavar="SHARE", help="stop at this share of the pot (default: 0.5%%)")
    add("--timeout", type=float, metavar="SECONDS", help="stop after so long on each board")
    add("--max-memory", metavar="SIZE", help="like 8GB (default: what is free)")
    parser.add_decimal()


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def read(arguments: Namespace) -> dict[str, Any]:
    """Only those that were given, so that the defaults are the solver's own."""
    given = {name: value for name in NAMES if (value := getattr(arguments, name)) is not None}
    if missing := [flag(name) for name in ("pot", "stack") if name not in given]:
        raise InputError(f"a game needs {' and '.join(missing)}")
    chips = [name for name in _CHIPS if name in given]
    found = amounts({flag(name): [given[name]] for name in chips}, arguments.decimal)
    for name, (amount,) in zip(chips, found, strict=True):
        given[name] = int(amount) if amount == int(amount) else float(amount)
    for name, value in given.items():
        if name in _SHARES:
            given[name] = _small_share(value, flag(name))
        elif name in (*_SIZES, "max_memory"):
            with about(flag(name)):
                given[name] = _sizes(value) if name in _SIZES else _bytes(value)
    if isinstance(given.get("leads"), tuple):
        raise InputError("--leads are the first player's alone, so leave out oop= and ip=")
    return given


def _small_share(text: str, name: str) -> float:
    found = share(text, name)
    if found >= _LARGEST_BARE_SHARE and not text.endswith("%"):
        raise InputError(f"{name}: write {quote(text)} with a % sign, as {text}% or {found:.0%}")
    return found


def _sizes(words: list[str]) -> Any:
    """A word like turn= or ip-river= says whom the sizes after it are for."""
    lists: dict[tuple[str | None, str | None], list[str | float]] = {}
    scope: tuple[str | None, str | None] = None, None
    if found := re.search(r"(?<![0-9.])[0-9]+,[0-9]+", " ".join(words)):
        raise InputError(f"{found[0]} could be one size or two: write a point, or a space")
    for word in " ".join(words).lower().replace(",", " ").split():
        name, equals, size = word.rpartition("=")
        if equals:
            if not (named := _SCOPE.fullmatch(name)):
                raise InputError(f"{quote(name)} is not flop, turn, river, oop, ip or like ip-turn")
            scope = named[1], named[2]
        lists.setdefault(scope, []).extend([] if size in ("", "none") else [_size(size)])

    def sizes_for(player: str, street: str) -> list[str | float]:
        scopes = (player, street), (None, street), (player, None), (None, None)
        return next((lists[each] for each in scopes if each in lists), [])

    first, second = ({street: sizes_for(who, street) for street in POSTFLOP} for who in _PLAYERS)
    return first if first == second else (first, second)


def _size(word: str) -> str | float:
    try:
        pots = float(word)
    except ValueError:
        return word
    if pots > 1:
        raise InputError(
            f"{word} would be {word} pots; sizes are shares of the pot, so write {word}%, "
            f"or {pots:.0%} if you mean it"
        )
    return pots


def _bytes(text: str) -> int:
    if not (found := _MEMORY.fullmatch(text.strip())):
        raise InputError(f"{quote(text)} is not a size like 8GB or 500MB")
    number, unit, is_binary = found.groups()
    return int(Decimal(number) * (1024 if is_binary else 1000) ** ("kmgt".index(unit.lower()) + 1))
