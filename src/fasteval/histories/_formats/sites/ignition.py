"""Ignition, Bovada and Bodog, which name players by position and show all their cards."""

import re
from itertools import pairwise

from fasteval._core.histories import Transcript
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.pokerstars import STREETS
from fasteval.histories._formats.times import TIME
from fasteval.histories._formats.transcripts import BLINDS, Customs, total_of
from fasteval.histories._terms import Event

_HERO = re.compile(r"(?i)(\n[^\S\n]*+(?:Seat.{1,9}: ++|))[\w+ ]{3,20}+\[ME\]")
_REASON = r"( ?\([^()]*\))?"  # such as a timeout


def _tidy(told: Transcript) -> None:
    events = told.events
    kinds = [kind for kind, *_ in events]
    dealt = kinds.index("dealt") if "dealt" in kinds else 0
    if "add" in kinds[:dealt]:
        events = _with_all_ins_as_posts(_without_repeats(events[:dealt])) + events[dealt:]
    told.events = _without_repeats(events)


def _without_repeats(events: list[Event]) -> list[Event]:
    """Some files write a line several times over. Two equal payouts may also be real."""
    repeats = [at for at, (a, b) in enumerate(pairwise(events), start=1) if a[:3] == b[:3]]
    if not repeats:
        return events
    paid, pot = total_of(events, "won"), total_of(events, "pot")
    are_real = paid <= pot if pot else all(events[at][0] == "won" for at in repeats)
    dropped = {at for at in repeats if not (are_real and events[at][0] in ("won", "pot"))}
    return [event for at, event in enumerate(events) if at not in dropped]


def _with_all_ins_as_posts(events: list[Event]) -> list[Event]:
    """A post of a whole stack is only called All-in, so its place must say which it is."""
    with_antes = {seat for kind, seat, _, _ in events if kind == "ante"}
    kinds = [
        "ante" if kind == "add" and with_antes and seat not in with_antes else kind
        for kind, seat, _, _ in events
    ]
    for at in (at for at, kind in enumerate(kinds) if kind == "add"):
        is_small = not {*BLINDS} & {*kinds[:at]} and {"big_blind", "add"} & {*kinds[at + 1 :]}
        kinds[at] = "small_blind" if is_small else "big_blind"
    return [(kind, *event[1:]) for kind, event in zip(kinds, events, strict=True)]


SITE = Site(
    name="ignition",
    start=r"(?:Ignition|Bovada|Bodog)[\w. ]{0,10} Hand #",
    header=r".*? Hand #(?P<hand>\w+)(?P<game>.*) - " + TIME,
    seat=r"\({stack} in chips\)",
    tournament=r".*Tournament #",
    customs=Customs(fees="unstated", seats_are_in_order=True),
    tidy_hand=lambda text: _HERO.sub(lambda found: found[1] + "Hero", text),
    tidy=_tidy,
    hero="Hero",
    lines=(
        r"@ : Folds?{fold}" + _REASON + r"( & shows? \[{text}\])?",
        r"@ : Checks?{check}",
        r"@ : Calls?" + _REASON + " {call}",
        r"@ : (Raises?|All-in)" + _REASON + " {amount} to {total}",
        r"@ : (Raises?" + _REASON + r"|All-in\(raise[^()]*\)) {total}",
        r"@ : (Bets?|All-in)" + _REASON + " {add}",
        r"@ : Ante chip {ante}",
        r"@ : (Ante/)?Small blind {small_blind}",
        r"@ : Big blind(/Bring in)? {big_blind}",
        r"@ : Posts (dead )?chip {post}",
        r"@ : Card dealt to a spot \[{hole}\]",
        r"Card dealt to table \[{board}\]",
        r"@ : Set dealer{button}(/Bring in spot)?( \[\d+\])?",
        r"@ : Return uncalled portion of bet {returned}",
        r"@ : Hand result(-Side pot)? {won}",
        r"Total Pot\({pot}\)( \| Rake \({fee}\))?",
        *STREETS,
        r"@ : (Mucks|Does not show){hides}{text}",
        r"@ : (Showdown|Draw for dealer|Ranking){text}",
        r"({anyone} : )?(Table deposit {amount}|Set dealer{text})",
        r"{anyone} : (Bounty prize|Prize|Rebuyin|Addon){text}",  # none of them is in the pot
        r"(Player|Seating|Table) Info:.*",
        r"Seat[+ ]\d+:.*",
    ),
)
