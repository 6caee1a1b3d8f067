"""Refuses a column that a job does not read, if its name or its cells say that it matters."""

import re
from contextlib import suppress
from itertools import chain
from typing import Any

from fasteval._base.errors import InputError, quote
from fasteval._base.messages import bad_columns
from fasteval._base.types import CardArray
from fasteval._core.cards import parse_cell
from fasteval._model.cards import CARDS, FLOP_SIZE, NO_CARD
from fasteval._ranges.items import is_item
from fasteval._ranges.value import Range
from fasteval.bulk._chunk import Chunk
from fasteval.bulk._plan import DEAD_AMOUNT, Plan, how_to_ignore, mapping_flag
from fasteval.bulk._samples import Sample, is_common

# Names are matched as lower-case words.
_FLOP = re.compile(r"flop( ?cards?)?( [0-9])?|community.*|board(s| ?cards| [0-9])|table ?cards")
_LATER_STREET = re.compile(r"(turn|river)( ?card)?")
_AT_ALL_IN = re.compile(r"all ?in|\bai\b")
_ABOUT_BOARDS = re.compile(r"board|\b(run( ?outs?)?|flop|turn|river|community)(cards?)?\b")
_ABOUT_PLAYERS = re.compile(r"villain|\bopp|hero|player|seat|hand|hole|pocket|range|caller|raiser")
_SEAT_NAME = re.compile(r"(villain|opp\w*|hero|player|hole)( [0-9]+)?( hand)?")
_ABOUT_LOOSE_CARDS = re.compile(r"expos|shown|seen|muck|burn|dead|remov|block")
_ABOUT_FOLDS = re.compile(r"\b(is|has)?(fold(s|ed|ers?)?|muck(s|ed)?)(seats?|players?)?\b")
_ABOUT_STAYING = re.compile(r"(\w+ )?([0-9]+ )?(is )?(active|live|in ?hand)( [0-9]+)?")
_ABOUT_ADVICE = re.compile(r"\b(to|vs|equity|ev|pct|rate|freq\w*|decision|advice|label|target)\b")
_ABOUT_BUTTON = re.compile(r"(button|btn|dealer)( ?(button|seat|pos|position))?")
_MORE_MONEY = re.compile(
    r"\b(bb|total)?antes?\b|\b(starting|initial|existing|previous|prior) ?pot\b|\bpot ?before\b"
    r"|\b(villain|opponent|player|seat) ([0-9]+ )?(bet|wager|invested)$"
)

_CARD = r"(?:10|[2-9TJQKA])[cdhs♣♦♥♠♧♢♡♤]|[♣♦♥♠♧♢♡♤](?:10|[2-9TJQKA])"
_RUN_OF_CARDS = re.compile(rf"(?i)(?<![A-Z0-9])(?:{_CARD})++(?![A-Z0-9])")
_DURATION = re.compile(r"\s*[0-9]+[dhs]\s*")
_FOLD = re.compile(r"(?i)\s*(\S+ )?(fold(s|ed)?|muck(s|ed)?)([ .].{0,40})?")
_NO = re.compile(r"(?i)\s*(no?|f(alse)?|\[\]|[^\w]*0[0.,]*[^0-9]*)\s*")
_RATE = re.compile(r"\s*([0-9]*\.[0-9]*[1-9][0-9]*|[0-9.,]+\s?%)\s*")
_SEAT = re.compile(r"\s*[0-9]{1,2}(\.0)?\s*")


def refuse_unread_streets_of_board(plan: Plan) -> None:
    """By name alone, as such columns are empty wherever the money went in early."""
    if plan.is_mapped("board"):
        return
    flops, later_streets = map(plan.names_like, (_FLOP, _LATER_STREET))
    if flops and not plan.has("board"):
        raise _ignored_board(flops[0])
    # Beside a flop column, turn and river only repeat the board. Without one they add to it.
    if later_streets and not flops:
        raise _ignored_board(later_streets[0])


def refuse_unread_cards(chunk: Chunk, holes: CardArray, boards: CardArray, dead: CardArray) -> None:
    """`boards` are whole, however early the all-in."""
    plan, size = chunk.plan, chunk.variant.hole_size
    next_hand = "hand2" if plan.lacks_opponent else f"hand{holes.shape[1] + 1}"
    single_cards, more_holes = [], []
    for sample in chunk.unread:
        found = {row: _cards_in(cell, sample.words, size) for row, cell in sample.cells.items()}
        unheld = {row: cards - set(holes[row].flat) for row, cards in found.items() if cards}
        is_of_holes = _is_named_for_holes(sample)
        if not plan.is_mapped("board") and (
            not plan.has("board") or _AT_ALL_IN.search(sample.words)
        ):
            sizes = [len(cards) for cards in unheld.values()]
            could_be_holes = is_of_holes and set(sizes) <= {size}
            if is_common([count >= 3 for count in sizes], len(found)) and not could_be_holes:
                raise _ignored_board(sample.name)
            if is_common([count == 1 for count in sizes], len(found)):
                single_cards.append(sample.name)
        if is_of_holes or not _ABOUT_BOARDS.search(sample.words):
            findings = [
                _is_more_cards(sample, row, cards, {*boards[row]}, {*dead[row]}, size)
                for row, cards in unheld.items()
            ]
            findings += [_is_range(sample, row, holes[row]) for row in found.keys() - unheld.keys()]
            if is_common(findings):
                more_holes.append(sample.name)
    if len(single_cards) >= 3:
        raise _ignored_board(single_cards[0])
    for name in () if plan.is_waived(next_hand) or plan.is_waived("dead") else more_holes:
        raise bad_columns(
            f"the column {quote(name)} would be ignored, but seems to hold hands or exposed cards; "
            f"map it to a seat ({mapping_flag(next_hand, name)}) or to dead cards "
            f"({mapping_flag('dead', name)}), or {how_to_ignore(name)}"
        )


def _is_named_for_holes(sample: Sample) -> bool:
    return bool(_ABOUT_PLAYERS.search(sample.words) or _ABOUT_LOOSE_CARDS.search(sample.words))


def _is_more_cards(
    sample: Sample, row: int, cards: set[int], board: set[int], dead: set[int], hole_size: int
) -> bool:
    """`cards` are those of the cell that no seat holds."""
    unseen, board_size = cards - board - dead, len(board - {NO_CARD})
    if not unseen or len(cards & board) >= FLOP_SIZE:  # or else it is the board, dealt further
        return False
    if _is_named_for_holes(sample):
        return True
    text = str(sample.cells[row])
    is_only_cards = not (re.search(r"\w", _RUN_OF_CARDS.sub("", text)) or _DURATION.fullmatch(text))
    return is_only_cards and (len(unseen) <= hole_size or board_size > 0)


def _is_range(sample: Sample, row: int, holes: CardArray) -> bool:
    """Beyond doubt: 15% could be a statistic, and AKs could describe a hole that is read."""
    if isinstance(cell := sample.cells[row], Range):
        return True
    text = str(cell)[:1000].replace(" ", "")
    first, *rest = re.split(r"[,:@]", text)
    has_sign = rest or "+" in first or "-" in first
    if not (has_sign or _ABOUT_PLAYERS.search(sample.words)) or not re.search("[A-Za-z+]", text):
        return False
    if has_sign or not is_item(first):
        return is_item(first)
    known = [hole for hole in holes.tolist() if len(hole) == 2 and max(hole) < CARDS]
    with suppress(InputError):
        return first.lower() in ("random", "any") or not any(h in Range(first) for h in known)
    return False


def _cards_in(cell: Any, words: str, hole_size: int) -> set[int]:
    """Wherever they stand in the cell. Numbers could as well be stacks, unless the name tells."""
    if isinstance(cell, Range) or (isinstance(cell, str) and not _RUN_OF_CARDS.search(cell[:1000])):
        return set()
    with suppress(InputError, TypeError):
        cards = set(parse_cell(cell))
        is_named = (
            "card" in words or _ABOUT_BOARDS.search(words) or _ABOUT_LOOSE_CARDS.search(words)
        )
        is_hole = len(cards) == hole_size and _SEAT_NAME.fullmatch(words)
        if isinstance(cell, str) or is_named or is_hole:
            return cards
    runs = _RUN_OF_CARDS.findall(str(cell)[:1000])
    with suppress(InputError):
        return set(chain(*map(parse_cell, runs)))
    return set()


def refuse_unread_folds(chunk: Chunk) -> None:
    for sample in () if chunk.plan.is_waived("folded") else chunk.unread:
        if not _ABOUT_ADVICE.search(sample.words) and _shows_folds(sample, chunk.plan):
            raise bad_columns(
                f"the column {quote(sample.name)} would be ignored, but seems to say who folded; "
                "map folded to the columns with the folded seats' numbers (--column folded=A+B), "
                f"or {how_to_ignore(sample.name)}"
            )


def _shows_folds(sample: Sample, plan: Plan) -> bool:
    if _ABOUT_FOLDS.search(sample.words):
        texts = sample.all_texts()
        return not (all(map(_NO.fullmatch, texts)) or any(map(_RATE.fullmatch, texts)))
    if plan.has("folded"):
        return False
    if _ABOUT_STAYING.fullmatch(sample.words):
        return any(map(_NO.fullmatch, sample.all_texts()))
    return any(map(_FOLD.fullmatch, sample.labels))


def refuse_unread_money(chunk: Chunk) -> None:
    for sample in () if chunk.plan.is_waived("dead_money") else chunk.unread:
        is_named = DEAD_AMOUNT.fullmatch(sample.name) or _MORE_MONEY.search(sample.words)
        if is_named and not all(map(_NO.fullmatch, sample.all_texts())):
            raise bad_columns(
                f"the column {quote(sample.name)} seems to be money; add it to the pot with "
                f"{mapping_flag('dead_money', sample.name)} (A+B adds two columns), or "
                + how_to_ignore(sample.name)
            )


def refuse_unread_button(chunk: Chunk) -> None:
    for sample in () if chunk.plan.has("button") else chunk.unread:
        if _ABOUT_BUTTON.fullmatch(sample.words) and any(map(_SEAT.fullmatch, sample.all_texts())):
            raise bad_columns(
                f"the column {quote(sample.name)} seems to be the button, which decides odd "
                f"chips; read it with {mapping_flag('button', sample.name)}, or "
                + how_to_ignore(sample.name)
            )


def _ignored_board(name: str) -> InputError:
    return bad_columns(
        f"the column {quote(name)} would be ignored, but seems to hold board cards; map the whole "
        "board (--column board=NAME, or board=Flop+Turn+River), or map nothing to it (board=)"
    )
