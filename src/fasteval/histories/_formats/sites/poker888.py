"""888poker and the other rooms of its network."""

import re

from fasteval.histories._formats.site import Site
from fasteval.histories._formats.times import DAY_FIRST_TIME
from fasteval.histories._formats.transcripts import Customs

# A client in another language writes English histories with its own cards.
_RANKS = {"E": "A", "Kn": "J", "D": "Q", "H": "K", "V": "Q", "B": "J"}  # Swedish and Dutch
_RANKS |= dict(zip("ТКДВÒÊÄÂ", "AKQJAKQJ", strict=True))  # Russian, and the same misread as Latin
_SUITS = {"Pik": "s", "Herz": "h", "Karo": "d", "Kreuz": "c"}
_CARD = re.compile(r"\b(10|Kn|\w)(Pik|Herz|Karo|Kreuz|[cdhs])\b")
_CARDS = re.compile(r"\[ *(?:\w{1,2}[ptcd]\b,? *)+\]")
_SPANISH_CARD = re.compile(r"\[ *(?:\w{2,3},? +)*(?:10|[2-9TJQKA])[pt]\b")


def _in_english(cards: str) -> str:
    return _CARD.sub(
        lambda card: _RANKS.get(card[1], card[1]) + _SUITS.get(card[2], card[2]), cards
    )


def _with_english_suits(text: str) -> str:
    """The c of Spanish is hearts, so one card cannot tell."""
    if not _SPANISH_CARD.search(text):
        return text
    return _CARDS.sub(lambda cards: cards[0].translate(str.maketrans("ptc", "sch")), text)


# PartyPoker's layout has the same root.
PLAY = (
    r"@ folds{fold}",
    r"@ checks{check}",
    r"@ calls \[{call}\]",
    r"@ (bets|raises) \[{add}\]",
    r"@ posts ante (of )?\[{ante}\]",
    r"@ posts small blind \[{small_blind}\]",
    r"@ posts (big|button) blind \[{big_blind}\]",
    r"Dealt to @ \[{hero_cards}\]{text}",
    r"\*\* Dealing Flop \*\*( :)? \[{flop}\]",
    r"\*\* Dealing Turn \*\*( :)? \[{turn}\]",
    r"\*\* Dealing River \*\*( :)? \[{river}\]",
    r"#Game No : \d+",
)

SITE = Site(
    name="888poker",
    start=r"\*{5} \S.{0,40} Hand History for Game ",
    header=r".* for Game (?P<hand>\d+) .*\n(?P<game>.*) - \*\*\*"
    rf"(?: {DAY_FIRST_TIME}|(?!.))",
    seat=r"\({stack}\)",
    tournament=r"(?:.*\n){1,4}Tournament #",
    customs=Customs(fees="unstated", collects_refunds=False),
    tidy_hand=_with_english_suits,
    tidy_cards=_in_english,
    lines=(
        *PLAY,
        r"@ posts dead blind \[{dead} \+ {post}\]",
        r"@ posts straddle \[{straddle}\]",
        r"@ shows \[{show}\]",
        r"@ mucks{hides} \[{hole}\]",
        r"(\w+ runout )?@ collected \[{won}\]",
        r"\((Hi|Lo): {text}\)",
    ),
)
