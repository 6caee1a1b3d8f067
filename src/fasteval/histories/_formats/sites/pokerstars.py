"""PokerStars, whose layout several other sites have taken up."""

from fasteval.histories._formats.site import Site
from fasteval.histories._formats.times import TIME
from fasteval.histories._formats.transcripts import Customs

_RUN = "(FIRST |SECOND |THIRD )?"
_HEADING = r"\*\*\* " + _RUN + r"%s( \d)? \*\*\*:? "
STREETS = (
    _HEADING % "FLOP" + r"\[{flop}\]",
    _HEADING % "TURN" + r"\[{text}\] \[{turn}\]",
    _HEADING % "RIVER" + r"\[{text}\] \[{river}\]",
    r"\*\*\* HOLE CARDS \*\*\*{dealt}",
    r"\*\*\* [A-Z\d/ -]+ \*\*\*",
    _RUN + r"Board( \d)?:? \[{text}\]",
    r"Dealt to @ \[{hero_cards}\]{text}",
    r"Uncalled bet \({returned}\) returned to @",
)
SUMMARY_CARDS = r"Seat \d+: @( \([a-z ]+\))* (showed \[{show}\]|mucked{hides} \[{hole}\]){text}"
SUMMARY_SEAT = (
    r"Seat \d+: (@( {text})?|{text} (folded|is sitting out|will be allowed|\(didn.t bet){text})"
)

PLAY = (
    r"@: folds{fold}( \[{show}\])?",
    r"@: checks{check}",
    r"@: calls {call}",
    r"@: bets {add}",
    r"@: raises {amount} to {total}",
    r"@: posts the ante {ante}",
    r"@: posts small blind {small_blind}",
    r"@: posts (big|button) blind {big_blind}",
    r"@: (posts )?straddle {straddle}",
    r"@: shows \[{show}\]( \({text}\))?",
    r"@: mucks hand{muck}",
    r"@ collected {won} from (main |side )?pot(-\d+)?",
    *STREETS,
    SUMMARY_CARDS,
    SUMMARY_SEAT,
)

SITE = Site(
    name="pokerstars",
    start=r"PokerStars [\w ]{0,20}(?:Hand|Game) #\d+: .{0,300}\d{4}/\d",
    header=r"[^#]*#(?P<hand>\d+):(?P<game>.*) - (?:\d{4}/[^[\n]*\[|)" + TIME,
    seat=r"\({stack} in chips(, [^()]*)?\)( is sitting out| out of hand .*)?",
    tournament=r".*Tournament #",
    customs=Customs(collects_refunds=False),
    lines=(
        *PLAY,
        r"@: posts small & big blinds {post}",
        r"@ cashed out the hand for {cashed_out}( \| Cash Out Fee {amount})?",
        r"Total pot {pot}( (Main|Side) pot(-\d+)? {amount}\.)* \| Rake {fee}",
        r"Hand cancelled{cancelled}",
        r'{anyone}( \[observer\])? said, "{text}',
        r"{anyone}:( doesn't show hand| sits out| is sitting out)?",
        r"{anyone} (joins|leaves|was removed from) the table{text}",
        r"{anyone} (is (dis)?connected|has (timed out|returned)|will be allowed to play){text}",
        r"{anyone} (finished|wins) the tournament{text}",
        r".* (wins?|splits?) (the |a )?{amount} (bounty )?for (eliminating|splitting the elim).*",
        r"{anyone}: Table deposit {amount}",
        r"{anyone} (re-buys|takes the add-on) and receives {text}",
        r"{anyone} wins (an entry to|a .* ticket){text}",
        r"\*+ # \d+ \*+",
    ),
)
