"""Reads PHH hand histories into checked records, with amounts as whole numbers of one unit."""

import re
import tomllib
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain
from typing import Any, NamedTuple

from fasteval._base.errors import quote
from fasteval._base.files import TextFile
from fasteval._base.messages import bad_history
from fasteval._core.showdown import MAX_CHIPS
from fasteval._model.seats import check_seat_count
from fasteval._model.variant import variant_named
from fasteval.game._stakes import Structure
from fasteval.game._to_phh import GAME_CODES, LIMIT_CODES

UNKNOWN_STACK = MAX_CHIPS
_LONGEST_HAND = 1_000_000  # characters
_MOST_PLACES = 9
_HEADER = re.compile(
    r"""\s*\[\s*([\w-]+|"[^"]*"(?=\s*\])|'[^']*'(?=\s*\]))\s*+\]?\s*+(#.*)?\s*"""
)  # even if unclosed
_HAND_FIELD = re.compile(r"(?m)^\s*(variant|actions|starting_stacks)\s*=")
_REQUIRED = ("variant", "antes", "blinds_or_straddles", "starting_stacks", "actions")
GAMES = {
    limit_code + game_code: (limit, variant_named(name))
    for limit, limit_code in LIMIT_CODES.items()
    for name, game_code in GAME_CODES.items()
}
_RAISE = re.compile(r"\s*p[0-9]+\s+cbr\s+([0-9]{1,20}(?:\.[0-9]{0,20})?)\s*(?:#|$)")


class HandText(NamedTuple):
    name: str  # "" in a file of one hand
    line: int
    text: str

    def fields(self) -> dict[str, Any]:
        try:
            parsed = tomllib.loads(self.text, parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            cause = re.sub(
                r"(?<=at line )[0-9]+", lambda at: str(self.line + int(at[0]) - 1), str(error)
            )
            raise bad_history(f"broken TOML: {cause}") from None
        if self.name and len(parsed) > 1:
            raise bad_history(f"cannot tell the hands {', '.join(map(quote, parsed))} apart")
        fields: dict[str, Any] = next(iter(parsed.values())) if self.name else parsed
        return fields


def split_hands(file: TextFile) -> Iterator[HandText]:
    """Each hand's own text, so that a broken one spoils no other."""
    name, first, length = "", 1, 0
    lines: list[str] = []
    for number, line in enumerate(chain.from_iterable(file.blocks_of_lines()), start=1):
        header = "[" in line[:20] and _HEADER.fullmatch(line)
        # After fields with no header, only a number starts another hand: [notes] is a sub-table.
        if header and (name or header[1].isdigit() or not _HAND_FIELD.search("".join(lines))):
            if name or any(line.strip()[:1] not in ("", "#") for line in lines):
                yield HandText(name, first, "".join(lines))
            name, first, length, lines = header[1].strip("'\"") or '""', number, 0, []
        lines.append(line.rstrip("\r\n") + "\n")
        if (length := length + len(line)) > _LONGEST_HAND:
            raise bad_history(f"the hand at line {first} is over the limit of 1 MB")
    yield HandText(name, first, "".join(lines))


class Record:
    """The fields of a hand of one of the GAMES."""

    def __init__(self, fields: dict[str, Any], code: str) -> None:
        limit, self.variant = GAMES[code]
        bets = ("small_bet", "big_bet") if limit == "fixed" else ("min_bet", "min_bet")
        if missing := [name for name in dict.fromkeys(_REQUIRED + bets) if name not in fields]:
            raise bad_history(f"missing {', '.join(missing)}")
        self._fields = fields
        self.seats = len(self._list("starting_stacks"))
        check_seat_count(self.seats, self.variant.most_seats)
        self.actions: list[str] = self._list("actions")
        if not all(isinstance(action, str) for action in self.actions):
            raise bad_history("actions must all be text")
        antes_count = fields.get("ante_trimming_status", False)
        if not isinstance(antes_count, bool):
            raise bad_history("ante_trimming_status must be true or false")
        names = self._per_seat("players") if "players" in fields else [""] * self.seats
        self.players = [str(name) or f"p{seat + 1}" for seat, name in enumerate(names)]

        lists = {
            name: self._amounts(name)
            for name in ("starting_stacks", "antes", "blinds_or_straddles")
        }
        singles = [_amount(fields.get(name, 0), name) for name in (*bets, "_big_blind_ante")]
        raises = (_RAISE.match(action) for action in self.actions if "." in action)
        amounts = [*sum(lists.values(), singles), *(Decimal(match[1]) for match in raises if match)]
        self.places = _decimal_places(amounts)
        self.stacks, antes, blinds = ([*map(self.chips, row)] for row in lists.values())
        self.min_bet, big_bet, big_blind_ante = map(self.chips, singles)
        if min(self.min_bet, big_bet, *self.stacks) <= 0:
            raise bad_history(f"{bets[0]} and every starting stack must be above 0")
        late = [0] * self.seats
        if big_blind_ante:  # as to_phh writes it: the dead part of the largest ante
            entry, antes_count = antes.index(max(antes)), True
            late[entry] = min(big_blind_ante, antes[entry])
            antes[entry] -= late[entry]
        live, dead = (antes, []) if antes_count else ([], antes)
        self.structure = Structure(limit, self.min_bet, big_bet, live, dead, blinds, late, True)
        self.finishing = self._amounts("finishing_stacks") if "finishing_stacks" in fields else None

    def chips(self, amount: int | Decimal) -> int:
        if not isinstance(amount, int) and amount.is_infinite():
            return UNKNOWN_STACK
        if abs(chips := amount * 10**self.places) >= MAX_CHIPS:
            raise bad_history(f"{amount} is over the limit of 10^15 of the smallest unit")
        return int(chips)

    def money(self, chips: int) -> int | Decimal:
        """Chips in the file's own units."""
        return Decimal(chips).scaleb(-self.places) if self.places else chips

    def _list(self, name: str) -> list[Any]:
        if not isinstance(values := self._fields[name], list):
            raise bad_history(f"{name} must be a list")
        return values

    def _per_seat(self, name: str) -> list[Any]:
        if len(values := self._list(name)) != self.seats:
            raise bad_history(
                f"{name} has {len(values)} entries, but starting_stacks has {self.seats}"
            )
        return values

    def _amounts(self, name: str) -> list[int | Decimal]:
        values = self._per_seat(name)
        is_plain = set(map(type, values)) == {int} and min(values) >= 0 and max(values) < MAX_CHIPS
        return values if is_plain else [_amount(value, name) for value in values]


def _amount(value: Any, name: str) -> int | Decimal:
    if type(value) is int or (type(value) is Decimal and not value.is_nan()):
        least = -MAX_CHIPS if name == "blinds_or_straddles" else 0
        if least <= value <= MAX_CHIPS or (name.endswith("stacks") and value == Decimal("inf")):
            amount: int | Decimal = value
            return amount
    shown = str(Decimal(value)) if type(value) is int else str(value)
    raise bad_history(f"{name} holds {quote(shown)}, which is not an amount from 0 to 10^15")


def _decimal_places(amounts: list[int | Decimal]) -> int:
    """PHH names no smallest chip: it is 1 if all amounts are whole, and else a cent or less."""
    exponents = (a.normalize().as_tuple().exponent for a in amounts if isinstance(a, Decimal))
    places = max((-exponent for exponent in exponents if isinstance(exponent, int)), default=0)
    if places > _MOST_PLACES:
        raise bad_history(f"an amount has over {_MOST_PLACES} decimal places")
    return max(places, 2) if places > 0 else 0
