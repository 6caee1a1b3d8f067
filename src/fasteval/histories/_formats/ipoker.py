"""The iPoker network's XML: sessions of games, each read by itself."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any, NamedTuple
from xml.parsers import expat

from fasteval._base.errors import InputError, prefixed, quote
from fasteval._base.messages import bad_history
from fasteval._core.cards import parse_cards
from fasteval._core.histories import NO_SEAT, HandRecord, Transcript
from fasteval._io.text import TextFile
from fasteval.histories._formats.amounts import currency_in, hundredths
from fasteval.histories._formats.headers import Game, read_game
from fasteval.histories._formats.pieces import cut_before, with_plain_line_ends
from fasteval.histories._formats.times import DAY_FIRST_TIME, TIME, TIME_PARTS, read_time
from fasteval.histories._formats.transcripts import (
    BETTING,
    BLINDS,
    Customs,
    check_listed_seats,
    fill_in,
    seats_with,
)
from fasteval.histories._terms import UNNUMBERED, Event, HandText

FORMAT = "ipoker"
SIGN = re.compile(r"<session\s+sessioncode\b|<game\s+gamecode\b|<!DOCTYPE\s+session\b")

_PIECE = re.compile(r"<(?:session|root|game)[\s>]")
_LONGEST_SESSION_HEADER = 20_000
_YEAR_FIRST, _DAY_FIRST = re.compile(TIME), re.compile(DAY_FIRST_TIME)
_NAMELESS_GAME = re.compile(r"(?i)\s*(?:[NPF]L|LH?|(?:(?:no|pot|fixed)[ -]?)?limit)\b")
_SITTING_OUT = ("8", "9")
_KINDS = {
    **{"0": "fold", "3": "call", "4": "call", "5": "add", "6": "add", "7": "add", "23": "total"},
    **{"1": "small_blind", "2": "big_blind", "15": "ante"},
}


class _Element(NamedTuple):
    tag: str
    attributes: dict[str, str]
    line: int
    texts: list[str]

    @property
    def text(self) -> str:
        return "".join(self.texts).strip()


def split_hands(file: TextFile) -> Iterator[HandText]:
    session = ""
    for line, _, piece in cut_before(_PIECE.finditer, with_plain_line_ends(file)):
        if "<!DOCTYPE" in piece or "<!ENTITY" in piece:
            raise bad_history("XML that declares a document type or entities is refused")
        if piece.startswith(("<session", "<root")):
            end = "</root>" if piece.startswith("<root") else "</session>"
            session = piece[:_LONGEST_SESSION_HEADER] + end
        elif piece.startswith("<game"):
            game = piece.partition("</game>")[0]
            yield HandText(file.path, FORMAT, line, game + "</game>", session)


def _elements(text: str, first_line: int) -> list[_Element]:
    """In the order of the text. No declaration can come before it, so it has no entities."""
    parser, found = expat.ParserCreate(), list[_Element]()

    def start(tag: str, attributes: dict[str, str]) -> None:
        found.append(_Element(tag, attributes, first_line + parser.CurrentLineNumber - 1, []))

    parser.StartElementHandler = start
    parser.CharacterDataHandler = lambda text: found[-1].texts.append(text)
    try:
        parser.Parse(text, True)
    except expat.ExpatError as error:
        cause = expat.ErrorString(error.code)
        raise bad_history(f"line {first_line + error.lineno - 1}: broken XML: {cause}") from None
    return found


def read_hand(hand: HandText, record: HandRecord) -> None:
    record.site = record.venue = FORMAT
    elements = _elements(hand.text, hand.line)
    record.hand = record.number = elements[0].attributes.get("gamecode", "")
    record.identity = f"{FORMAT} {record.hand}" if record.hand else None
    try:
        facts = {each.tag: each.text for each in (*_elements(hand.context, 1), *elements)}
    except InputError:
        raise bad_history(f"line {hand.line}: the session's header is missing or broken") from None
    if "gametype" not in facts:
        raise bad_history(f"line {hand.line}: the session has no gametype")
    record.time = _read_start(facts.get("startdate", ""))
    game = _read_game(facts["gametype"], elements)
    record.variant = game.variant.name
    code = facts.get("tablecurrency", "")
    is_code = len(code) == 3 and code.isalpha()
    record.currency = code.upper() if is_code else currency_in(code) or game.currency
    if facts.get("tournamentcode") or facts.get("tournamentname"):
        record.currency, record.tournament = "chips", facts.get("tournamentcode") or UNNUMBERED
    elif facts.get("mode", "real").lower() != "real":
        record.currency = "play"

    told = _transcribe(elements)
    # Clients that give their version, as all have since 2020, leave refunds out of the winnings.
    is_older = "client_version" not in facts and (not record.time or record.time.year < 2020)
    flag = facts.get("uncalled_bet_enabled", "").lower()
    customs = Customs(fees="unstated", collects_refunds=flag == "false" or (is_older and not flag))
    fill_in(record, told, game, customs, facts.get("nickname"))


def _read_start(text: str) -> datetime | None:
    """It follows the client's locale, and one that has AM and PM may put the month first."""
    day_first = _DAY_FIRST.match(text)
    if day_first and day_first["half"] and day_first["month"].isdigit():
        return None
    with suppress(InputError):  # such as a month in another language
        if time := day_first or _YEAR_FIRST.match(text):
            return read_time(time.group(*TIME_PARTS))
    return None


def _read_game(name: str, elements: list[_Element]) -> Game:
    """Some games have only a limit for a name, so the holes must tell."""
    pockets = (each for each in elements if each.attributes.get("type", "").lower() == "pocket")
    size = max((len(pocket.text.split()) for pocket in pockets), default=0)
    if _NAMELESS_GAME.match(name) and not re.search("(?i)hold|omaha|stud|draw", name):
        name = f"{'Omaha' if size > 2 else 'Holdem'} {name}"
    return read_game(name).with_hole_size(size)


def _transcribe(elements: list[_Element]) -> Transcript:
    told = Transcript()
    numbers, names, stacks = told.numbers, told.names, told.stacks
    placed: list[tuple[tuple[int, int], Event]] = []  # by round, and by number within it
    street = 0
    for element in elements:
        tag, attributes, line, _ = element
        try:
            if tag == "round":
                street = _number(attributes["no"])
            elif tag == "player" and attributes["name"]:  # an empty seat has none
                stack, won = (hundredths(attributes[name] or "0") for name in ("chips", "win"))
                if won:
                    placed.append(((0, 0), ("won", len(names), won, line)))
                if attributes.get("dealer") == "1":
                    placed.append(((0, 0), ("button", len(names), None, line)))
                numbers.append(_number(attributes["seat"]))
                names.append(attributes["name"])
                stacks.append(stack)
                check_listed_seats(names)
            elif tag == "cards":
                kind, seat, cards = _read_cards(element, names)
                placed.append(((street, -1), (kind, seat, cards, line)))
            elif tag == "action" and (action := _read_action(attributes, names)):
                placed.append(((street, _number(attributes["no"])), (*action, line)))
        except KeyError as error:
            raise bad_history(f"line {line}: <{tag}> lacks {error}") from None
        except InputError as error:
            raise prefixed(error, f"line {line}: ") from None
    events = [event for _, event in sorted(placed, key=lambda entry: entry[0])]
    # One who sits out after an ante has lost it.
    out = seats_with(events, "sits_out") & seats_with(events, "ante")
    out -= seats_with(events, *BETTING, *BLINDS)
    told.events = [("fold", seat, None, elements[0].line) for seat in sorted(out)] + events
    return told


def _number(text: str) -> int:
    if not (text.isdecimal() and len(text) < 10):
        raise bad_history(f"{quote(text)} is not a number")
    return int(text)


def _seat_of(name: str, names: list[str]) -> int:
    if name not in names:
        raise bad_history(f"{quote(name)} is not seated")
    return names.index(name)


def _read_cards(element: _Element, names: list[str]) -> tuple[str, int, Any]:
    """Suits come first, and X is a card that was not seen."""
    cards = parse_cards(
        [word[1:] + word[0] for word in element.text.split() if word[0] not in "Xx"]
    )
    if (kind := element.attributes["type"].lower()) == "pocket":
        return "hole", _seat_of(element.attributes["player"], names), cards
    if kind not in ("flop", "turn", "river"):
        raise bad_history(f"cannot understand cards of type {quote(kind)}")
    return kind, NO_SEAT, cards


def _read_action(attributes: dict[str, str], names: list[str]) -> tuple[str, int, int] | None:
    """None for one that changes nothing."""
    code, chips = attributes["type"], hundredths(attributes.get("sum") or "0")
    if code in _KINDS:
        return _KINDS[code], _seat_of(attributes["player"], names), chips
    if chips:
        raise bad_history(f"cannot understand an action of type {quote(code)}")
    if code in _SITTING_OUT and attributes.get("player") in names:
        return "sits_out", names.index(attributes["player"]), 0
    return None
