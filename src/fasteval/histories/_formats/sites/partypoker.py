"""PartyPoker, whose newer files keep the winnings in a summary."""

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


_HEADER = (
    r".* Game (?P<hand>\w+) .*\n(?P<game>.*) - \w+,? (?P<month>\w+) (?P<day>\d\d?),? "
    rf"{CLOCK}{ZONE} (?P<year>\d{{4}})"
)
_REMARKS = (
    r"Game #\d+ starts\.",
    r"{anyone} (has (joined|left) the table|is sitting out|finished in \d){text}",
    r"{anyone} (has been reconnected|is disconnected|will be using \w+ time bank).*",
    r"{anyone} ((did|could) not respond|does not show cards){text}",
    r"(Your time bank|Congratulations to player|Due to current high memory) .*",
    r"(@|[^\s\0]+): {text}",  # chat
)

OLDER_SITE = Site(
    name="partypoker",
    start=r"\*{5} Hand History for Game ",
    header=_HEADER,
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
        *_REMARKS,
    ),
)

_CARDS = r"(\[{show}\]{text})?"

SITE = Site(
    name="partypoker",
    start=r"\*{5} Hand History For Game ",
    header=_HEADER,
    seat=r"Seat (\d{1,2}): @ \({amount}\)",
    tournament=r"\A.*\n.*Tournament #",
    customs=Customs(pot_is_net=True, late_small_blind_is_live=True),
    lines=(
        *PLAY,
        r"@ calls \(?{call}\)?",
        r"@ bets \(?{add}\)?",
        r"@ raises {amount} to {total}",
        r"@ posts ante \({ante}\)",
        r"@ posts small blind \({small_blind}\)",
        r"@ posts big blind \({big_blind}\)",
        r"@ posts big blind \+ dead \({post}\)",
        r"Main Pot: {pot}( Side Pot \d: {pot})?( Side Pot \d: {pot})?( Rake: {fee})?",
        r"Side Pot \d: {pot}",
        r"@ balance {amount}, bet {amount}, collected {won}, (net|lost) [-+]?{amount}" + _CARDS,
        r"@ balance {amount}, (lost {amount}|didn't bet|sits out)( \(folded\))?" + _CARDS,
        r"@ Cashed out balance {amount}, bet {amount}, collected {cashed_out}, [^\[]*" + _CARDS,
        r"@ (Cash-out Premium %|probabilty|Cashout Amount) is {amount}",
        r"@ is all-In\.",
        r"Creating (Main|Side) Pot .*",
        *_REMARKS,
    ),
)
