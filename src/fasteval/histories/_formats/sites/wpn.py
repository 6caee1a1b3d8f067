"""The Winning Poker Network, with Americas Cardroom. Its format changed wholly in 2019."""

from fasteval.histories._formats.events import Customs
from fasteval.histories._formats.headers import TIME
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.pokerstars import STREETS, SUMMARY_SEAT

_ALL_IN = "( and is all-in)?"

SITE = Site(
    name="wpn",
    start=r"(?:Game )?Hand #\d+ - ",
    header=r"(?:Game )?Hand #(?P<hand>\d+) - (?P<game>.*?) ?- " + TIME,
    seat=r"Seat (\d{1,2}): @ \({amount}\)(?: is sitting out)?",
    tournament=r"\A.*Tournament #",
    customs=Customs(pot_is_net=True),
    lines=(
        r"@ folds{fold}",
        r"@ checks{check}",
        r"@ calls {call}" + _ALL_IN,
        r"@ (bets|caps) {add}" + _ALL_IN,
        r"@ raises {amount} to {total}" + _ALL_IN,
        r"@ posts ante {ante}" + _ALL_IN,
        r"@ posts the small blind {small_blind}" + _ALL_IN,
        r"@ posts the big blind {big_blind}" + _ALL_IN,
        r"@ posts (dead )?{post}" + _ALL_IN,
        r"@ (posts straddle|straddles?) {straddle}" + _ALL_IN,
        r"@ shows \[{show}\]( \({text}\))?",
        r"Total pot {pot}( \| Rake {fee})?( \| JP Fee {fee})?",
        # Only the summary always has the winners.
        r"Seat \d+: @( \([a-z ]+\))* (showed \[{show}\]|did not show) and won {won}( with {text})?",
        r"@ collected {amount} from (main |side )?pot(-\d+)?",
        r"(Main pot|Side pot\(\d+\)) {amount}( \| Rake {amount})?",
        *STREETS,
        SUMMARY_SEAT,
        r"{anyone} (waits for big blind|sits out|does not show)",
    ),
)

_TOTALS = r"\. ?Bets: {amount}\. Collects: {won}\. (Wins|Loses): {amount}\."

OLDER_SITE = Site(
    name="wpn",
    start=r"Game started at: \d",
    header=r"Game started at: " + TIME + r".*\nGame ID: (?P<hand>\d+) .*\((?P<game>[^()]*)\)",
    seat=r"Seat (\d{1,2}): @ \({amount}\)\.",
    tournament=r", Table \d+ \(",
    currency="USD",
    customs=Customs(fees="partly stated", pot_is_net=True),
    lines=(
        r"Player @ folds{fold}",
        r"Player @ checks{check}",
        r"Player @ calls \({call}\)",
        r"Player @ (bets|raises|allin|caps) \({add}\)",
        r"Player @ (has |posts )?ante \({ante}\)",
        r"Player @ has small blind \({small_blind}\)",
        r"Player @ has big blind \({big_blind}\)",
        r"Player @ posts \({post}\)",
        r"Player @ posts \({dead}\) as a dead bet",
        r"Player @ straddle \({straddle}\)",
        r"Player @ received (a )?card(\.|: \[{hero_cards}\])",
        r"Player @ mucks cards{muck}",
        r"Pot: {pot}\. Rake {fee}(\. JP fee {fee})?\.?",
        r"\*?Player @ shows: {text}\[{show}\]{text}" + _TOTALS,
        r"\*?Player @ (does not show cards|mucks \(does not show cards\))" + _TOTALS,
        *STREETS,
        r"Player {anyone} (sitting out|wait BB|is timed out\.)",
        r"Game ended at: [\d/: ]+",
    ),
)
