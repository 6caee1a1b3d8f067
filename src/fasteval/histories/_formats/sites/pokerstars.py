"""PokerStars, whose layout several other sites have taken up."""

from fasteval.histories._formats.events import Customs
from fasteval.histories._formats.headers import TIME
from fasteval.histories._formats.site import Site

_RUN = "(FIRST |SECOND |THIRD )?"
STREETS = (
    r"\*\*\* " + _RUN + r"FLOP \*\*\*:? \[{flop}\]",
    r"\*\*\* " + _RUN + r"TURN \*\*\*:? \[{text}\] ?\[{turn}\]",
    r"\*\*\* " + _RUN + r"RIVER \*\*\*:? \[{text}\] ?\[{river}\]",
    r"\*\*\* [A-Z/ -]+ \*\*\*",
    _RUN + r"Board:? \[{text}\]",
    r"Dealt to @ \[{hero_cards}\]",
    r"Uncalled bet \({returned}\) returned to @",
)
SUMMARY_CARDS = r"Seat \d+: @( \([a-z ]+\))* (showed|mucked) \[{show}\]{text}"
SUMMARY_SEAT = r"Seat \d+: (@( {text})?|{text} (folded|is sitting out|will be allowed){text})"

_ALL_IN = "( and is all-in| and has reached the {amount} cap)?"
PLAY = (
    r"@: folds{fold}( \[{show}\])?",
    r"@: checks{check}",
    r"@: calls {call}" + _ALL_IN,
    r"@: bets {add}" + _ALL_IN,
    r"@: raises {amount} to {total}" + _ALL_IN,
    r"@: posts the ante {ante}" + _ALL_IN,
    r"@: posts small blind {small_blind}" + _ALL_IN,
    r"@: posts (big|button) blind {big_blind}" + _ALL_IN,
    r"@: (posts )?straddle {straddle}" + _ALL_IN,
    r"@: shows \[{show}\]( \({text}\))?",
    r"@: mucks hand{muck}",
    r"@ collected {won} from (main |side )?pot(-\d+)?",
    *STREETS,
    SUMMARY_CARDS,
    SUMMARY_SEAT,
)

SITE = Site(
    name="pokerstars",
    start=r"PokerStars [\w ]{0,20}(?:Hand|Game) #\d+: +[^a-z ]",
    header=r"[^#]*#(?P<hand>\d+):(?P<game>.*) - (?:\d{4}/[^[\n]*\[|)" + TIME,
    seat=r"Seat (\d{1,2}): @ \({amount} in chips(?:|, [^()]* bounty)\)"
    r"(?:| is sitting out| out of hand .*)",
    tournament=r"\A.*Tournament #",
    customs=Customs(),
    lines=(
        *PLAY,
        r"@: posts small & big blinds {post}" + _ALL_IN,
        r"@ cashed out the hand for {cashed_out}( \| Cash Out Fee {amount})?",
        r"Total pot {pot}( (Main|Side) pot(-\d+)? {amount}\.)* \| Rake {fee}",
        r"Hand cancelled{cancelled}",
        r'{anyone}( \[observer\])? said, "{text}',
        r"{anyone}:( doesn't show hand| sits out| is sitting out)?",
        r"{anyone} (joins|leaves|was removed from) the table{text}",
        r"{anyone} (is (dis)?connected|has (timed out|returned)|will be allowed to play){text}",
        r"{anyone} (finished|wins) the tournament{text}",
        r"{anyone} wins (the )?{amount} (bounty )?for (eliminating|splitting the elimination) .*",
        r"{anyone} (re-buys|takes the add-on) and receives {text}",
        r"{anyone} wins (an entry to|a .* ticket){text}",
        r"\*+ # \d+ \*+",
    ),
)
