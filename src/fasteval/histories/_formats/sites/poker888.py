"""888poker and the other rooms of its network."""

import re

from fasteval.histories._formats.events import Customs
from fasteval.histories._formats.headers import CLOCK, ZONE
from fasteval.histories._formats.site import Site

_SWEDISH_RANKS = {"E": "A", "Kn": "J", "D": "Q"}
_SWEDISH_RANK = re.compile(r"\b(?:E|Kn|D)(?=[cdhs]\b)")

# PartyPoker's layout has the same root.
PLAY = (
    r"@ folds{fold}",
    r"@ checks{check}",
    r"@ calls \[{call}\]",
    r"@ (bets|raises) \[{add}\]",
    r"@ posts ante \[{ante}\]\.?",
    r"@ posts small blind \[{small_blind}\]\.?",
    r"@ posts (big|button) blind \[{big_blind}\]\.?",
    r"Dealt to @ \[{hero_cards}\]",
    r"\*\* Dealing [Ff]lop \*\*( :)? \[{flop}\]",
    r"\*\* Dealing [Tt]urn \*\*( :)? \[{turn}\]",
    r"\*\* Dealing [Rr]iver \*\*( :)? \[{river}\]",
    r"#Game No : \d+",
)

SITE = Site(
    name="888poker",
    start=r"\*{5} \S.{0,40} Hand History for Game ",
    header=r".* for Game (?P<hand>\d+) .*\n(?P<game>.*) - \*\*\* "
    r"(?P<day>\d\d?) (?P<month>\d\d?) (?P<year>\d{4}) " + CLOCK + ZONE,
    seat=r"Seat (\d{1,2}): @ \( {amount} \)",
    tournament=r"\nTournament #",
    customs=Customs(fees="unstated", collects_refunds="at times"),
    tidy_cards=lambda cards: _SWEDISH_RANK.sub(lambda rank: _SWEDISH_RANKS[rank[0]], cards),
    lines=(
        *PLAY,
        r"@ posts dead blind \[{dead} \+ {post}\]",
        r"@ posts straddle \[{straddle}\]",
        r"@ (shows|mucks) \[{show}\]",
        r"@ collected \[ ?{won} ?\]",
        r"\((Hi|Lo): {text}\)",
    ),
)
