"""The games that sites' headers name."""

import re
from functools import lru_cache
from typing import NamedTuple

from fasteval._base.errors import quote
from fasteval._model.variant import Variant, variant_named
from fasteval.histories._formats.amounts import AMOUNT, currency_in, hundredths
from fasteval.histories._terms import NotPlayed

_GAME = re.compile(
    r"""(?ix)
    (?: (?P<short>6\+|short\ ?deck)[ ] | (?P<six_plus>six\ plus)[ ]
      | (?P<other>split|swap|fusion)[ ]
      | (?P<size_before>[56])[ -]?card[ ] )?
    (?: (?:texas\ )?hold\ ?['’]?em | (?P<short_alone>short\ ?deck)(?!\ (?:texas|hold))
      | (?P<omaha>omaha|\bPLO) [ -]?(?P<size>[56](?![\d/.,]))?
        (?P<low>[ _]?(?:hi(?:gh)?[-/ ]?lo|h/?l\b|8(?![\d/.,])))?
      | (?P<unrelated>\b(?:stud|razz|draw|badugi|courchevel|pineapple|irish)\b) )"""
)
_LIMIT = re.compile(
    r"(?i)\b(?:(?P<no>no[ -]?limit|all-in or fold limit|NL|SL|БЛ)|(?P<pot>pot[ -]?limit|PLO?|LP|ПЛ)"
    r"|(?P<fixed>limit|FL|LZ|L))\b"
)
_BIG_BLIND = re.compile(rf"/ ?({AMOUNT})")
_CAP = re.compile(rf"({AMOUNT}) (?i:Cap)\b")


class Game(NamedTuple):
    variant: Variant
    limit: str
    currency: str | None
    big_blind: int  # in hundredths, or 0 if the header does not say
    cap: int  # likewise
    names_limit: bool

    def with_hole_size(self, size: int) -> "Game":
        """Some headers call every Omaha by one name."""
        if self.variant.hole_size != 4 or size not in (5, 6):
            return self
        return self._replace(
            variant=variant_named(self.variant.name.replace("omaha", f"omaha{size}"))
        )


@lru_cache(maxsize=256)
def read_game(text: str) -> Game:
    """The last game named is the one played, as a tournament's title may name others."""
    text = re.sub(r"\{.*\}", "", text)  # the name of a club
    *_, game = None, *_GAME.finditer(text)
    if game is None or game["other"] or game["unrelated"]:
        raise NotPlayed("other_game", f"the game is {quote(text.strip(), 100)}")
    name = "short_deck" if game["short"] or game["short_alone"] else "holdem"
    if game["six_plus"]:
        name = "short_deck_trips"
    if game["omaha"]:
        name = f"omaha{game['size'] or game['size_before'] or ''}{'_hilo' * bool(game['low'])}"
    limits = [str(match.lastgroup) for match in _LIMIT.finditer(text)]
    limit = limits[-1] if limits else "pot" if game["omaha"] else "no"
    # In fixed limit, some sites give the blinds here, and others the bets.
    blinds, cap = _BIG_BLIND.findall(text) if limit != "fixed" else [], _CAP.search(text)
    amounts = hundredths(blinds[-1]) if blinds else 0, hundredths(cap[1]) if cap else 0
    return Game(variant_named(name), limit, currency_in(text), *amounts, bool(limits))
