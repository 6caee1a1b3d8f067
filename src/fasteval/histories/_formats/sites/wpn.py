"""The Winning Poker Network, with Americas Cardroom. Its format changed wholly in 2019."""

from fasteval._core.histories import Transcript
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.pokerstars import STREETS, SUMMARY_SEAT
from fasteval.histories._formats.times import TIME
from fasteval.histories._formats.transcripts import BLINDS, Customs, total_of
from fasteval.histories._terms import Event


def _tidy(told: Transcript) -> None:
    told.events = _with_one_list_of_winners(_without_the_draw(told.events))


def _without_the_draw(events: list[Event]) -> list[Event]:
    """Cards before the deal, or else before the blinds, are a draw for the button."""
    kinds = [kind for kind, *_ in events]
    deal = next((kinds.index(kind) for kind in ("dealt", *BLINDS) if kind in kinds), 0)
    return [event for event in events[:deal] if event[0] != "hero_cards"] + events[deal:]


def _with_one_list_of_winners(events: list[Event]) -> list[Event]:
    """Either of the two may lack some."""
    kinds = [kind for kind, *_ in events]
    paid, summed, pot = (total_of(events, kind) for kind in ("won", "won_in_summary", "pot"))
    winners = "won" if paid == pot != summed or "won_in_summary" not in kinds else "won_in_summary"
    return [
        ("won" if kind == winners else kind, seat, value, line)
        for kind, seat, value, line in events
        if kind != "won" or winners == "won"
    ]


SITE = Site(
    name="wpn",
    start=r"(?:Game )?Hand #\d+ - ",
    header=r"(?:Game )?Hand #(?P<hand>\d+) - (?P<game>.*?) ?- " + TIME,
    seat=r"\({stack}\)( is sitting out)?",
    tournament=r".*Tournament #",
    customs=Customs(pot_is_net=True, has_unnamed_caps=True),
    tidy=_tidy,
    lines=(
        r"@ folds{fold}",
        r"@ checks{check}",
        r"@ calls {call}",
        r"@ (bets|caps?) {add}",
        r"@ raises {amount} to {total}",
        r"@ posts ante {ante}",
        r"@ posts the small blind {small_blind}",
        r"@ posts the big blind {big_blind}",
        r"@ posts (dead )?{post}",
        r"@ (posts straddle|straddles?) {straddle}",
        r"@ shows \[{show}\]( \({text}\))?",
        r"Total pot {pot}( \| Rake {fee})?( \| JP Fee {fee})?",
        r"Seat \d+: @( \([a-z ]+\))* (showed \[{show}\]|did not show) and won {won_in_summary}"
        r"( with {text})?",
        r"@ collected {won} from (main |side )?pot(-\d+|\(\d+\))?( \d)?",
        r"(Main pot|Side pot\(\d+\))( \d)? {amount}( \| Rake {amount})?",
        *STREETS,
        SUMMARY_SEAT,
        r"{anyone} (waits for big blind|sits out|does not show)",
    ),
)

_TOTALS = r"\. ?Bets: {amount}\. Collects: %s\. (Wins|Loses): {amount}"
_UNSEEN = r"(does not show cards|doesn't show cards|mucks \(does not show cards\))"

OLDER_SITE = Site(
    name="wpn",
    start=r"Game started at: \d",
    header=r"Game started at: " + TIME + r".*\nGame ID: (?P<hand>\d+) .*\((?P<game>[^()]*)\)",
    seat=r"\({stack}\)",
    tournament=r".*\n.*, Table \d+ \(",
    tournament_line=r"\nPot: +[\d.,]+ *\n",  # with no rake
    play_money=r"Game ID: \d+ \S+ (?:\(\w+\) )*PM\b",
    currency="USD",
    customs=Customs(fees="partly stated", pot_is_net=True, has_unnamed_caps=True),
    tidy=_tidy,
    lines=(
        r"Player @ folds{fold}",
        r"Player @ checks{check}",
        r"Player @ calls \({call}\)",
        r"Player @ (bets|raises|all-?in|caps?) \({add}\)",
        r"Player @ (has |posts )?ante \({ante}\)",
        r"Player @ has small blind \({small_blind}\)",
        r"Player @ has big blind \({big_blind}\)",
        r"Player @ posts \({post}\)",
        r"Player @ posts \({dead}\) as a dead bet",
        r"Player @ straddle \({straddle}\)",
        r"Player @ received (a )?card(: \[{hero_cards}\])?",
        r"Player @ mucks cards{muck}",
        r"Pot: {pot}(\. Rake {fee})?(\. JP fee {fee})?",
        r"\*?Player @ shows: {text}\[{show}\]{text}" + _TOTALS % "{won}",
        r"\*?Player @ mucks{hides} \(does not show: \[{hole}\]\)" + _TOTALS % "{won}",
        r"\*?Player @ " + _UNSEEN + _TOTALS % "{won}",
        r"Player {text} " + _UNSEEN + _TOTALS % r"\d",  # who left before the deal
        *STREETS,
        r"Player {anyone} (sitting out|wait BB|is timed out)",
        r"Game ended at: [\d/: ]+",
    ),
)
