"""Ignition, Bovada and Bodog, which name players by position and show all their cards."""

import re

from fasteval.histories._formats.events import Customs
from fasteval.histories._formats.headers import TIME
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.pokerstars import STREETS

_HERO = re.compile(r"(?:Small Blind|Big Blind|UTG(?:\+\d)?|Dealer) +\[ME\]")
_REASON = r"( ?\([\w ]+\))?"  # such as a timeout

SITE = Site(
    name="ignition",
    start=r"(?:Ignition|Bovada|Bodog)[\w. ]{0,10} Hand #",
    header=r".*? Hand #(?P<hand>\w+)(?P<game>.*) - " + TIME,
    seat=r"Seat (\d{1,6}): @ \({amount} in chips\)",
    tournament=r"\A.*Tournament #",
    customs=Customs(fees="unstated", seats_are_in_order=True),
    tidy_hand=lambda text: _HERO.sub("Hero", text),
    hero="Hero",
    lines=(
        r"@ : Folds?{fold}" + _REASON + r"( & shows \[{text}\])?",
        r"@ : Checks?{check}" + _REASON,
        r"@ : Calls?" + _REASON + " {call}",
        r"@ : (Bets|All-in)" + _REASON + " {add}",
        r"@ : (Raises|All-in)" + _REASON + " {amount} to {total}",
        r"@ : Ante chip {ante}",
        r"@ : Small [Bb]lind {small_blind}",
        r"@ : Big [Bb]lind {big_blind}",
        r"@ : Posts (dead )?chip {post}",
        r"@ : Card dealt to a spot \[{show}\]",
        r"@ : Set dealer{button}( \[\d+\])?",
        r"@ : Return uncalled portion of bet {returned}",
        r"@ : Hand [Rr]esult(-Side [Pp]ot)? {won}",
        r"Total Pot\({pot}\)",
        *STREETS,
        r"@ : (Showdown|Mucks|Does not show|Draw for dealer|Ranking){text}",
        r"(@ : )?(Table deposit {amount}|Set dealer( \[\d+\])?)",
        r"@ : (BOUNTY PRIZE|Prize|Rebuyin|Addon){text}",  # none of them is in the pot
        r"Seat[+ ]\d+:.*",
    ),
)
