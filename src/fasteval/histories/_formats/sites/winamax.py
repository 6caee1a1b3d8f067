"""Winamax."""

from fasteval.histories._formats.events import Customs
from fasteval.histories._formats.headers import TIME
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.pokerstars import STREETS, SUMMARY_CARDS, SUMMARY_SEAT

_ALL_IN = "( and is all-in)?"

SITE = Site(
    name="winamax",
    start=r"(?:Winamax Poker - |Tournament \".*HandId: #)",
    header=r".*HandId: #(?P<hand>[\w-]+) - (?P<game>.*) - " + TIME,
    seat=r"Seat (\d{1,2}): @ \({amount}(?:, [^()]* bounty)?\)",
    tournament=r"\A(?:Winamax Poker - )?Tournament",
    customs=Customs(pot_is_net=True),
    lines=(
        r"@ folds{fold}",
        r"@ checks{check}",
        r"@ calls {call}" + _ALL_IN,
        r"@ bets {add}" + _ALL_IN,
        r"@ raises {amount} to {total}" + _ALL_IN,
        r"@ posts ante {ante}" + _ALL_IN,
        r"@ posts small blind {small_blind}" + _ALL_IN,
        r"@ posts big blind {big_blind}" + _ALL_IN,
        r"@ posts small blind {dead} out of position" + _ALL_IN,
        r"@ posts big blind {post} out of position" + _ALL_IN,
        r"Escape to Pot: total {house_money}",
        r"@ shows \[{show}\]( \({text}\))?",
        r"@ collected {won} from (main |side )?pot( \d+)?",
        r"Total pot {pot} \| (No rake|Rake {fee})",
        *STREETS,
        SUMMARY_CARDS,
        SUMMARY_SEAT,
        r"Seat \d+: {text} \(\)",
        r"{anyone} denies big blind",
    ),
)
