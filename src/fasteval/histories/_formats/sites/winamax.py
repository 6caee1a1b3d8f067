"""Winamax."""

import re
from datetime import UTC, datetime

from fasteval._core.histories import Transcript
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.pokerstars import STREETS, SUMMARY_CARDS, SUMMARY_SEAT
from fasteval.histories._formats.times import TIME
from fasteval.histories._formats.transcripts import Customs

_EARLY_HEADER = re.compile(r"-(\d{10}) - .* - (201[01]/\d\d/\d\d \d\d:\d\d:\d\d) UTC")


def _with_its_true_zone(text: str) -> str:
    """Early files call the time in Paris UTC. A hand's number ends in its Unix time."""
    if header := _EARLY_HEADER.search(text, 0, 300):
        for hours in (1, 2):
            local = datetime.fromtimestamp(int(header[1]) + 3600 * hours, UTC)
            if f"{local:%Y/%m/%d %H:%M}" == header[2][:-3]:
                return text.replace(f"{header[2]} UTC", f"{header[2]} +0{hours}00", 1)
    return text


def _join_late_blinds(told: Transcript) -> None:
    """A small blind out of position holds both blinds, if the big one is given as 0."""
    events = told.events
    for at in range(len(events) - 1, 0, -1):
        if (events[at - 1][0], events[at][0]) == ("dead", "post"):
            (_, seat, small, line), (_, other, big, _) = events[at - 1 : at + 1]
            if seat == other and not big:
                events[at - 1 : at + 1] = [("post", seat, small, line)]
                told.events = events


SITE = Site(
    name="winamax",
    start=r"(?:Winamax Poker - (?! *Tournament summary)|Tournament \".*HandId: #)",
    header=r".*HandId: #(?P<hand>[\w-]+) - (?P<game>.*) - " + TIME,
    seat=r"\({stack}(, [^()]*)?\)",
    tournament=r"(?:Winamax Poker - )?Tournament",
    customs=Customs(pot_is_net=True),
    tidy_hand=_with_its_true_zone,
    tidy=_join_late_blinds,
    lines=(
        r"@ folds{fold}",
        r"@ checks{check}",
        r"@ calls {call}",
        r"@ bets {add}",
        r"@ raises {amount} to {total}",
        r"@ posts ante {ante}",
        r"@ posts small blind {small_blind}",
        r"@ posts big blind {big_blind}",
        r"@ posts small blind {dead} out of position",
        r"@ posts big blind {post} out of position",
        r"[\w-]+ to Pot: total {house_money}",
        r"@ shows \[{show}\]( \({text}\))?",
        r"@ collected {won} from (main |side )?pot( \d+)?",
        r"Total pot {pot} \| (No rake|Rake {fee})",
        r"Total pot [\d.,]+[kM]{rounded_pot} \| (No rake|Rake {fee})",
        *STREETS,
        SUMMARY_CARDS,
        SUMMARY_SEAT,
        r"Seat \d+: {text} \(\)",
        r"{anyone} denies big blind",
    ),
)
