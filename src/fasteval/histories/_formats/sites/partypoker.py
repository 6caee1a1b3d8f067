"""PartyPoker."""

import re

from fasteval.histories._formats.events import Customs
from fasteval.histories._formats.headers import CLOCK, ZONE
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.poker888 import PLAY

_SEATED = re.compile(r"(?m)^Seat \d+: (.+) \( [^()]* \)\s*$")
_ACTING = re.compile(r"(?m)^([^:\n]+) (?:folds|checks|(?:calls|bets|raises) \[[^]\n]*\]) *$")


def _with_one_name_for_each(text: str) -> str:
    """At an anonymous table, one player may be seated under a name and act under another."""
    seated, acting = set(_SEATED.findall(text)), set(_ACTING.findall(text))
    strangers, silent = acting - seated, seated - acting
    if len(strangers) != 1 or len(silent) != 1:
        return text
    return text.replace(f"\n{strangers.pop()} ", f"\n{silent.pop()} ")


SITE = Site(
    name="partypoker",
    start=r"\*{5} Hand History [Ff]or Game ",
    header=r".* Game (?P<hand>\w+) .*\n(?P<game>.*) - \w+,? (?P<month>\w+) (?P<day>\d\d?),? "
    + CLOCK
    + ZONE
    + r" (?P<year>\d{4})",
    seat=r"Seat (\d{1,2}): @ \( {amount} \)",
    tournament=r"\A.*\n.*(?:Buy-in|Trny)",
    customs=Customs(fees="unstated", late_small_blind_is_live=True),
    tidy_hand=_with_one_name_for_each,
    lines=(
        *PLAY,
        r"@ is all-In \[{add}\]",
        r"@ posts big blind \+ dead \[{post}\]\.?",
        r"@ (shows|doesn't show) \[{show}\]{text}",
        r"@ shows ?[\dA, ]+ for low\.",
        r"@ wins {won}( from the (main|side) pot{text})?\.?",
        r"@ wins Lo \({won}\){text}",
        r"Trny: ?\d+ Level: ?\d+",
        r"Blinds(-Antes)?\({text}\)",
        r"Game #\d+ starts\.",
        r"{anyone} (has (joined|left) the table|is sitting out|finished in \d){text}",
        r"{anyone} (has been reconnected|is disconnected|will be using \w+ time bank).*",
        r"{anyone} ((did|could) not respond|does not show cards){text}",
        r"(Your time bank|Congratulations to player|Due to current high memory) .*",
        r"(@|[^\s\0]+): {text}",  # chat
    ),
)
