"""GGPoker and the other rooms of its network."""

from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.pokerstars import PLAY
from fasteval.histories._formats.times import TIME
from fasteval.histories._formats.transcripts import Customs

_FEES = "".join(
    rf"( \| {name} {{fee}})?" for name in ("Rake", "Jackpot", "Bingo", "Fortune", "Tax")
)

SITE = Site(
    name="ggpoker",
    start=r"Poker Hand #\w+: .{0,300}\d{4}/\d",
    header=r"Poker Hand #(?P<hand>\w+):(?P<game>.*) - " + TIME,
    seat=r"\({stack} in chips(, [^()]*)?\)",
    tournament=r".*Tournament #",
    customs=Customs(),
    lines=(
        *PLAY,
        r"Dealt to @",
        r"@: posts missed blind {dead}",
        r"@: Bet & Muck {add}",
        r"Cash Drop to Pot ?: total {house_money}",
        r"@: Chooses to EV Cashout",
        r"@: Pays Cashout Risk \({side_loss}\)",
        r"@: Receives Cashout \({side_win}\)",
        r"@: get an all-in insurance \({text}\)",  # the offer; it is paid for further down
        r"@: pay premium of all-in insurance \({side_loss}\)",
        r"@: get \w+ compensation of all-in insurance \({side_win}\)",
        r"Total pot {pot}" + _FEES,
    ),
)
