"""Reads a hand of PHH, the Poker Hand History format."""

import datetime
import re
import tomllib
from contextlib import suppress
from decimal import Context, Decimal
from typing import Any
from zoneinfo import ZoneInfo

from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.messages import bad_history
from fasteval._core.cards import parse_cards
from fasteval._core.histories import NO_SEAT, HandRecord
from fasteval._core.pots import MAX_CHIPS
from fasteval._io.phh import GAME_CODES, LIMIT_CODES, OUT_OF_TURN, SeenCards
from fasteval._model.money import EXACT
from fasteval._model.seats import check_seat_count
from fasteval._model.variant import Variant, variant_named
from fasteval.game._actions import IllegalAction
from fasteval.game._stakes import Structure
from fasteval.histories._formats.amounts import currency_in
from fasteval.histories._formats.sites import SITES
from fasteval.histories._formats.times import YEARS, zone_named
from fasteval.histories._terms import (
    UNKNOWN_STACK,
    UNNUMBERED,
    Event,
    HandText,
    Money,
    NotPlayed,
    identity_at_site,
)

_OUR_VENUES = ("ipoker", "pokernow", *(site.name for site in SITES.values()))
_MOST_PLACES = 9
_FLOAT_DIGITS, _FLOAT_NOISE = Context(prec=15), Decimal("1e-11")
_REQUIRED = ("variant", "antes", "blinds_or_straddles", "starting_stacks", "actions")
_GAMES = {
    limit_code + game_code: (limit, variant_named(name))
    for limit, limit_code in LIMIT_CODES.items()
    for name, game_code in GAME_CODES.items()
}
_AMOUNT = re.compile(r"[0-9]{1,20}(\.[0-9]{0,20})?")
_RAISE = re.compile(rf"\s*p[0-9]+\s+cbr\s+({_AMOUNT.pattern})\s*(?:#|$)")
_PARTLY_UNKNOWN = re.compile(r"\?[?cdhs]|(?:10|[2-9TJQKA])\?")


def read_hand(hand: HandText, record: HandRecord) -> None:
    record.hand, record.site = hand.context, "phh"
    fields = _parse(hand)
    _read_heading(fields, record)
    if not isinstance(code := fields.get("variant", "NT"), str):
        raise bad_history("variant must be text")
    if (game := _GAMES.get(code.strip().upper())) is None:
        raise NotPlayed("other_game", f"the variant is {quote(code)}")
    record.variant = game[1].name
    _Fields(fields, *game).fill_in(record)
    record.hero = fields["_hero"] if fields.get("_hero") in (record.players or ()) else None
    record.source = _as_a_file(hand)


def _as_a_file(hand: HandText) -> str:
    """Without the name that it has among many hands."""
    if not hand.context:
        return hand.text
    text = hand.text.partition("\n")[2]
    return (
        re.sub(rf"(?m)^(\s*\[+){re.escape(hand.context)}\.", r"\1", text) if "\n[" in text else text
    )


def _without_float_noise(text: str) -> Decimal:
    """Programs that count in floats write 0.1 + 0.2 as 0.30000000000000004."""
    amount = Decimal(text)
    if len(text) < 15 or not amount.is_finite() or abs(amount) > MAX_CHIPS:
        return amount
    amount = _FLOAT_DIGITS.normalize(amount)
    # What is left of a large stack has the noise of that stack, in earlier digits.
    rounded = EXACT.quantize(amount, Decimal(10) ** -_MOST_PLACES)
    return rounded if abs(rounded - amount) < _FLOAT_NOISE else amount


def _parse(hand: HandText) -> dict[str, Any]:
    try:
        parsed = tomllib.loads(hand.text, parse_float=_without_float_noise)
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = re.sub(
            r"(?<=at line )[0-9]+", lambda at: str(hand.line + int(at[0]) - 1), str(error)
        )
        raise bad_history(f"broken TOML: {cause}") from None
    if hand.context and len(parsed) > 1:
        raise bad_history(f"cannot tell the hands {', '.join(map(quote, parsed))} apart")
    fields: dict[str, Any] = next(iter(parsed.values())) if hand.context else parsed
    return fields


def _read_heading(fields: dict[str, Any], record: HandRecord) -> None:
    """These fields only describe the hand, so one that makes no sense is left out."""
    currency = fields.get("currency", fields.get("_currency"))
    symbol = str(fields.get("currency_symbol", ""))
    # Yen and yuan share a sign, and PHH has both.
    shown = symbol if symbol.strip() in ("¥", "￥") else currency_in(symbol)
    record.currency = currency if isinstance(currency, str) else shown
    record.venue = _venue(fields.get("venue"))
    record.number = str(fields["hand"]) if "hand" in fields else None
    is_in_chips = record.currency == "chips" or ("event" in fields and not record.currency)
    if "_tournament" in fields or "level" in fields or is_in_chips:
        record.tournament = str(fields.get("_tournament") or fields.get("event") or UNNUMBERED)
    if isinstance(year := fields.get("year"), int) and year in YEARS:
        with suppress(LookupError, TypeError, ValueError, OverflowError, OSError):
            day = datetime.date(year, fields["month"], fields["day"])
            record.time = datetime.datetime.combine(day, fields.get("time", datetime.time()))
            record.time = record.time.replace(tzinfo=_zone(fields, day))
    if "hand" in fields and fields.get("venue") in _OUR_VENUES and isinstance(fields["hand"], str):
        record.identity = identity_at_site(fields["venue"], fields["hand"], record.time)
    elif "hand" in fields:  # numbers start again at every event, and so do not say enough
        telling = ("venue", "event", "table", "hand", "starting_stacks", "actions")
        record.identity = repr([fields.get(name) for name in telling])


def _venue(written: object) -> str:
    """Under our own name, if it is a site that we read."""
    if not isinstance(written, str) or not written.strip():
        return "phh"
    plain = written.casefold().replace(" ", "").removesuffix("network")
    return plain if plain in _OUR_VENUES else written


def _zone(fields: dict[str, Any], day: datetime.date) -> datetime.tzinfo | None:
    """PHH means UTC by no zone. We write none where a site names none."""
    if name := fields.get("time_zone"):
        return ZoneInfo(name)
    if label := fields.get("time_zone_abbreviation"):
        return zone_named(str(label), day.year, day.month, day.day)
    return None if fields.get("venue") in _OUR_VENUES else datetime.UTC


class _Fields:
    """Those of a hand of a game that can be played."""

    def __init__(self, fields: dict[str, Any], limit: str, variant: Variant) -> None:
        self._fields, self._limit, self._variant = fields, limit, variant
        self._bets = ("small_bet", "big_bet") if limit == "fixed" else ("min_bet", "min_bet")
        if missing := [
            name for name in dict.fromkeys(_REQUIRED + self._bets) if name not in fields
        ]:
            raise bad_history(f"missing {', '.join(missing)}")
        self._seats = {f"p{seat + 1}": seat for seat in range(len(self._list("starting_stacks")))}
        check_seat_count(len(self._seats), variant.most_seats)
        self._actions = self._texts("actions")

        lists = ("starting_stacks", "antes", "blinds_or_straddles", "_dead_antes", "_side_bets")
        self._lists = {name: self._amounts(name) for name in lists if name in fields}
        singles = (*self._bets, "_big_blind_ante", "_house_money", "_fees")
        self._singles = {name: _amount(fields[name], name) for name in singles if name in fields}
        raises = (_RAISE.match(action) for action in self._actions if "." in action)
        amounts = [_without_float_noise(match[1]) for match in raises if match]
        self._places = _decimal_places(
            sum(self._lists.values(), [*amounts, *self._singles.values()])
        )

    def fill_in(self, record: HandRecord) -> None:
        lists = {name: [*map(self._chips, amounts)] for name, amounts in self._lists.items()}
        singles = {name: self._chips(amount) for name, amount in self._singles.items()}
        stacks, structure = lists["starting_stacks"], self._structure(lists, singles)
        if min(structure.min_bet, structure.big_bet, *stacks) <= 0:
            raise bad_history(f"{self._bets[0]} and every starting stack must be above 0")
        names = self._per_seat("players") if "players" in self._fields else [""] * len(stacks)
        players = [str(name) or f"p{seat + 1}" for seat, name in enumerate(names)]
        winnings, finishing_stacks = self._results("winnings"), self._results("finishing_stacks")
        # Converters write zeros where the site's file names no winner.
        collected = [chips or 0 for chips in winnings] if winnings and any(winnings) else None
        blinds = [blind for blind in structure.blinds if blind > 0]
        big_blind = (
            blinds[1] if blinds[1:] and structure.min_bet not in blinds else structure.min_bet
        )
        steps = self._steps()
        record.take_script(
            self._variant, structure, players, stacks, self._places, big_blind, steps
        )
        record.take_payments(
            collected, finishing_stacks, singles.get("_fees"), lists.get("_side_bets")
        )
        record.action_texts = self._actions

    def _structure(self, lists: dict[str, list[int]], singles: dict[str, int]) -> Structure:
        antes_count = self._fields.get("ante_trimming_status", False)
        if not isinstance(antes_count, bool):
            raise bad_history("ante_trimming_status must be true or false")
        antes, late = lists["antes"], [0] * len(self._seats)
        dead = lists.get("_dead_antes", late if antes_count else antes)
        if big_blind_ante := singles.get("_big_blind_ante"):  # the dead part of the largest ante
            dead, entry = late.copy(), antes.index(max(antes))
            late[entry] = min(big_blind_ante, antes[entry])
        live = [max(0, ante - a - b) for ante, a, b in zip(antes, dead, late, strict=True)]
        min_bet, big_bet = (singles[name] for name in self._bets)
        blinds = lists["blinds_or_straddles"]
        return Structure(
            *(self._limit, min_bet, big_bet, live, dead, blinds, late),
            is_recorded=True,
            house_money=singles.get("_house_money", 0),
        )

    def _steps(self) -> list[Event]:
        steps: list[Event] = []
        for number, action in enumerate(self._actions, start=1):
            text, _, comment = action.partition("#")
            try:
                if step := self._step(text.split(), comment):
                    kind, seat, value = step
                    steps.append((kind, seat, value, number))
            except InputError as error:
                raise prefixed(error, f"action {number}, {quote(action)}: ") from None
        boards = self._texts("_later_boards") if "_later_boards" in self._fields else []
        last = len(self._actions)
        return steps + [("later_board", NO_SEAT, _seen_cards([board]), last) for board in boards]

    def _step(self, words: list[str], comment: str) -> tuple[str, int, Any] | None:
        """Without its number, or None for one that changes nothing."""
        match words:
            case player, "f":
                is_early = comment.strip() == OUT_OF_TURN
                return "fold" if is_early else "fold_in_turn", self._seat(player), None
            case player, "cc":
                return "call", self._seat(player), None
            case player, "cbr", amount if _AMOUNT.fullmatch(amount):
                return "raise_to", self._seat(player), self._chips(_without_float_noise(amount))
            case "d", "dh", player, *cards if cards:
                return "deal", self._seat(player), _seen_cards(cards)
            case "d", "db", *cards if cards:
                return "board", NO_SEAT, _seen_cards(cards)
            case player, "sm":
                return "muck", self._seat(player), None
            case player, "sm", *cards:
                return "show", self._seat(player), () if cards == ["-"] else _seen_cards(cards)
            case []:
                return None
        raise bad_history("this is no action of a game with a board")

    def _seat(self, player: str) -> int:
        if (seat := self._seats.get(player)) is None:
            raise bad_history(f"the players are p1 to p{len(self._seats)}")
        return seat

    def _chips(self, amount: Money) -> int:
        if not isinstance(amount, int) and amount.is_infinite():
            return UNKNOWN_STACK
        if abs(chips := amount * 10**self._places) >= MAX_CHIPS:
            raise bad_history(f"{amount} is over the limit of 10^15 of the smallest unit")
        return int(chips)

    def _results(self, name: str) -> list[Money | None] | None:
        """In chips, which a record may have split. None stands for an amount that is unknown."""
        if name not in self._fields:
            return None
        scaled = [amount * 10**self._places for amount in self._amounts(name)]
        return [None if c == Decimal("inf") else int(c) if c == int(c) else c for c in scaled]

    def _list(self, name: str) -> list[Any]:
        if not isinstance(values := self._fields[name], list):
            raise bad_history(f"{name} must be a list")
        return values

    def _texts(self, name: str) -> list[str]:
        if not all(isinstance(text, str) for text in self._list(name)):
            raise bad_history(f"{name} must all be text")
        return self._list(name)

    def _per_seat(self, name: str) -> list[Any]:
        if len(values := self._list(name)) != len(self._seats):
            raise bad_history(
                f"{name} has {len(values)} entries, but starting_stacks has {len(self._seats)}"
            )
        return values

    def _amounts(self, name: str) -> list[Money]:
        values = self._per_seat(name)
        is_plain = set(map(type, values)) == {int} and min(values) >= 0 and max(values) < MAX_CHIPS
        return values if is_plain else [_amount(value, name) for value in values]


def _seen_cards(words: list[str]) -> SeenCards:
    text = "".join(words)
    known, unknown = _PARTLY_UNKNOWN.subn(" ", text) if "?" in text else (text, 0)
    try:
        return parse_cards(known) + (None,) * unknown
    except InputError as error:
        if error.code == "repeated_card":
            raise IllegalAction(error.cause) from None
        raise


def _amount(value: Any, name: str) -> Money:
    if type(value) is int or (type(value) is Decimal and not value.is_nan()):
        least = -MAX_CHIPS if name in ("blinds_or_straddles", "_side_bets", "winnings") else 0
        if least <= value <= MAX_CHIPS or (name.endswith("stacks") and value == Decimal("inf")):
            amount: Money = value
            return amount
    shown = str(Decimal(value)) if type(value) is int else str(value)
    raise bad_history(f"{name} holds {quote(shown)}, which is not an amount from 0 to 10^15")


def _decimal_places(amounts: list[Money]) -> int:
    """PHH names no smallest chip: it is 1 if all amounts are whole, and else a cent or less."""
    exponents = (a.normalize().as_tuple().exponent for a in amounts if isinstance(a, Decimal))
    places = max((-exponent for exponent in exponents if isinstance(exponent, int)), default=0)
    if places > _MOST_PLACES:
        raise bad_history(f"an amount has over {_MOST_PLACES} decimal places")
    return max(places, 2) if places > 0 else 0
