"""Writes PHH, the Poker Hand History format. A field of our own has a name that starts with _."""

from collections.abc import Iterable, Mapping, Sequence
from json.encoder import encode_basestring
from typing import TypeAlias

from fasteval._core.cards import card_name

# A variant's code is one of each. PHH itself defines NT, FT, PO, FO/8 and NS.
LIMIT_CODES = {"no": "N", "pot": "P", "fixed": "F"}
GAME_CODES = {
    "holdem": "T",
    "omaha": "O",
    "omaha5": "O5",
    "omaha6": "O6",
    "omaha_hilo": "O/8",
    "omaha5_hilo": "O5/8",
    "omaha6_hilo": "O6/8",
    "short_deck": "S",
    "short_deck_trips": "S3",
}
OUT_OF_TURN = "out of turn"  # as the comment of a fold, which PHH itself has no way to allow

SeenCards: TypeAlias = tuple[int | None, ...]  # None for a card that was not seen


class Actions:
    """A hand's actions as PHH words them. Players count from 0, at the button's left."""

    def __init__(self) -> None:
        self._played: list[str] = []
        self._betting_ends = 0

    def deal_board(self, cards: SeenCards) -> None:
        self._played.append(f"d db {cards_text(cards)}")

    def fold_out_of_turn(self, player: int) -> None:
        self._played.append(f"p{player + 1} f # {OUT_OF_TURN}")

    def act(self, player: int, kind: str, total: object = None) -> None:
        """`kind` is fold, check, call, or else a bet or raise to `total`."""
        verb = "f" if kind == "fold" else "cc" if kind in ("check", "call") else f"cbr {total}"
        self._played.append(f"p{player + 1} {verb}")
        self._betting_ends = len(self._played)

    def listed(
        self, holes: Iterable[SeenCards], showdown: Sequence[int], mucked: Sequence[int] = ()
    ) -> list[str]:
        """With the deal, and the showdown of these players if there are several."""
        texts, end = list(map(cards_text, holes)), self._betting_ends
        players = showdown if len(showdown) > 1 else ()
        return [
            *[f"d dh p{player + 1} {text}" for player, text in enumerate(texts)],
            *self._played[:end],
            *[f"p{player + 1} sm {texts[player]}" for player in players if player not in mucked],
            *self._played[end:],
            # Other programs take no muck before the board is out.
            *[f"p{player + 1} sm" for player in players if player in mucked],
        ]


def write_phh(
    variant: str,
    limit: str,
    bets: Sequence[object],
    has_dead_antes: bool,
    fields: Mapping[str, object],
) -> str:
    """`bets` are the least bet and fixed limit's big bet. Fields that are None are left out."""
    game = {
        "variant": LIMIT_CODES[limit] + GAME_CODES[variant],
        "ante_trimming_status": not has_dead_antes,
    }
    sizes = zip(("small_bet", "big_bet") if limit == "fixed" else ("min_bet",), bets, strict=False)
    entries = *game.items(), *sizes, *fields.items()
    return "".join([f"{name} = {_toml(value)}\n" for name, value in entries if value is not None])


def cards_text(cards: SeenCards) -> str:
    return "".join(["??" if card is None else card_name(card) for card in cards])


def _toml(value: object) -> str:
    if isinstance(value, list):
        write = _toml_text if value and isinstance(value[0], str) else str
        return f"[{', '.join(map(write, value))}]"
    if isinstance(value, str):
        return _toml_text(value)
    return str(value).lower() if isinstance(value, bool) else str(value)


def _toml_text(text: str) -> str:
    return encode_basestring(text).replace("\x7f", "\\u007f")  # TOML's strings are otherwise JSON's
