"""What became of the hands of `fasteval replay`, with those that failed grouped by cause."""

import re
from collections import Counter

import fasteval
from fasteval._base.tables import Table
from fasteval._cli.output import complain

_STATUSES = {
    "matched": "Matched what was paid",
    "rake": "Differed by an unstated rake only",
    "odd_chip": "Differed by a split odd chip only",
    "no_record": "Had no result to check",
    "stopped_early": "Stopped early",
    "other_game": "Were of another game",
    "illegal": "Were illegal",
    "differs": "Differed otherwise",
    "unreadable": "Could not be read",
}
_FAULTS = {"illegal": 1, "differs": 1, "unreadable": 2}  # with their exit statuses
_MOST_GROUPS = 20
# What differs between hands with one cause: quoted text, cards, and lists of numbers.
_PARTICULARS = re.compile(r"""'.*'|".*"|\b[2-9TJQKA][cdhs]\b|-?[0-9][-0-9., ]*""")
# A line that is not understood is known by its verb, as its first word is often a name.
_VERB = re.compile(r"""cannot understand ['"].*? ([a-z]+)\b""")


class Statuses:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self._faults: Counter[tuple[str | None, ...]] = Counter()
        self._examples: dict[tuple[str | None, ...], str] = {}

    def add(self, hand: "fasteval.histories.ReplayedHand") -> None:
        self.counts[hand.status] += 1
        if hand.status not in _FAULTS:
            return
        kind = _PARTICULARS.sub("", hand.cause or "").partition("; it may")[0]
        verb = _VERB.search(hand.cause or "")
        group = hand.status, hand.site, kind, verb and verb[1]
        self._faults[group] += 1
        if group not in self._examples:
            place = f"{hand.file}, hand {hand.hand}" if hand.hand else hand.file
            self._examples[group] = f"{place}: {hand.status}: {hand.cause}"

    def exit_status(self) -> int:
        return max(_FAULTS.get(status, 0) for status in self.counts)

    def table(self) -> Table:
        found = {words: self.counts[key] for key, words in _STATUSES.items() if key in self.counts}
        return Table(
            {"hands that": [*found], "count": [*found.values()]}, exceptions={"count": ","}
        )

    def print_faults(self) -> None:
        groups = self._faults.most_common()
        for group, count in groups[:_MOST_GROUPS]:
            complain(f"{count:,} hands like " * (count > 1) + self._examples[group])
        if others := sum(count for _, count in groups[_MOST_GROUPS:]):
            complain(f"{others:,} more with other causes, which --json and -o list")
