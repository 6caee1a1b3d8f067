"""PartyPoker, in both its layouts. The newer keeps the winnings in a summary."""

import re
from bisect import bisect

from fasteval._core.histories import Transcript
from fasteval.histories._formats.site import Site
from fasteval.histories._formats.sites.partypoker_gaps import add_unseated, fill_gaps
from fasteval.histories._formats.sites.poker888 import PLAY
from fasteval.histories._formats.times import CLOCK, ZONE
from fasteval.histories._formats.transcripts import Customs

_SEATED = re.compile(r"(?im)^ *Seat *(\d{1,2}): +(.*?\S) +\([^()]*\)(?: +- .*| *)$")
_ACTING = re.compile(
    r"(?im)\n(?!.*: )(\S++(?: ++\S++){0,8}?) ++"
    r"(?:(posts) .*|folds|checks|(?:calls|bets|raises|is +all-in) *[\[(\d].*)\.? *$"
)
_BIG_BLIND = re.compile(r"(?im)^(.+?) +posts +big +blind")
_ANONYMOUS = re.compile(r"Player\d+")
# The client for the Mac loses some line ends.
_JOINED_LINES = re.compile(
    r"(?m)(is sitting out|(?:show cards|from the \w+ pot[^.\n]*)\.)(?=[^\s.])"
)


def _tidy_hand(text: str) -> str:
    """At an anonymous table, players may be seated under one name and act under another."""
    text = _JOINED_LINES.sub("\\1\n", text)
    if not _ANONYMOUS.search(text):
        return text
    numbers = {name: int(number) for number, name in _SEATED.findall(text)}
    actions = _ACTING.findall(text)
    acting = dict.fromkeys(name for name, posts in actions if not posts)
    posting = {name for name, posts in actions if posts}
    strangers = [name for name in acting if name not in numbers and name not in posting]
    silent = [name for name in numbers if name not in acting and _ANONYMOUS.fullmatch(name)]
    if not strangers or len(strangers) != len(silent):
        return text
    silent.sort(key=numbers.__getitem__)
    big_blind = numbers.get(found[1], 0) if (found := _BIG_BLIND.search(text)) else 0
    first = bisect(silent, big_blind, key=numbers.__getitem__)
    for stranger, name in zip(strangers, silent[first:] + silent[:first], strict=True):
        text = text.replace(f"\n{stranger} ", f"\n{name} ")
    return text


def _add_unseated(told: Transcript, text: str) -> None:
    add_unseated(told, dict.fromkeys(name for name, _ in _ACTING.findall(text)))


_CARDS = r"(\[{hole}\]{text})?"
_LEVEL = r"(-Antes)?\({level_small} ?/ ?{level_big}( ?- ?{level_ante})?\)"

SITE = Site(
    name="partypoker",
    start=r"\*{5} Hand History for Game ",
    header=r".*? Game (?P<hand>\w+) .*\n(?P<game>.*)- ?[a-z]+[, ]+"
    rf"(?P<month>[a-z]+) (?P<day>\d\d?),? {CLOCK}{ZONE} (?P<year>\d{{4}})",
    seat=r"\({stack}\)( - .*)?",
    tournament=r".*\n.*(?:Buy-?in|Trny|Tourney|Tournament #)",
    customs=Customs(fees="unstated", pot_is_net=True, late_small_blind_is_live=True),
    tidy_hand=_tidy_hand,
    add_unseated=_add_unseated,
    tidy=fill_gaps,
    lines=(
        *PLAY,
        r"@ calls \(?{call}\)?",
        r"@ bets \(?{add}\)?",
        r"@ raises {amount} to {total}",
        r"@ is all-in \[{add}\]{all_in}",
        r"@ is all-in{all_in}",
        r"@ posts ante \({ante}\)",
        r"@ posts small blind \({small_blind}\)",
        r"@ posts big blind \({big_blind}\)",
        r"@ posts big blind \+ dead (\[{post}\]|\({post}\))",
        r"@ shows \[{show}\]{text}",
        r"@ doesn't show{hides} \[{hole}\]{text}",
        r"@ shows ?[\dA, ]+ for low",
        r"@ wins {won}( from (the )?(main |side )?pot{text})?",
        r"@ wins Lo \({won}\){text}",
        r"Blinds" + _LEVEL,
        r"Stakes{level_is_bets}" + _LEVEL,
        r"There is no Small Blind{no_small_blind}{text}",
        # The summary
        r"Main Pot: {pot}( Side Pot \d: {pot})?( Side Pot \d: {pot})?( Rake: {fee})?",
        r"Side Pot \d: {pot}",
        r"@ balance {amount}, bet {amount}, collected {won}, (net|lost) [-+]?{amount}" + _CARDS,
        r"@ balance {amount}, (lost {amount}|didn't bet|sits out)( \(folded\))?" + _CARDS,
        r"@ Cashed out balance {amount}, bet {amount}, collected {cashed_out}, [^\[]*" + _CARDS,
        r"@ (Cash-out Premium %|probabilty|Cashout Amount) is {amount}",
        # Remarks
        r"Game #\d+ starts",
        r"Trny: ?\d+ Level: ?\d+",
        r"(Player )?{anyone} (has (joined|left|been|knocked out)|is sitting out|finished in \d).*",
        r"{anyone} (is disconnected|will be using \w+ time bank|(did|could) not respond).*",
        r"{anyone} does not show cards{text}",
        r"(Creating (Main|Side) Pot|Your time bank|Congratulations to|Due to current high) .*",
        r"(There will be a break|Tournament moves into|>?You have options at|Table Closed).*",
        r"(@|[^\s\0]+): {text}",  # chat
    ),
)
