"""Plays a script's steps through the betting rules, and says which rule a record breaks."""

from collections.abc import Iterable

from fasteval._base.errors import InputError, prefixed, quote, reworded
from fasteval._base.messages import fault
from fasteval._core.betting import BrokenRule, StepPlayer
from fasteval._core.cards import card_name
from fasteval._model.spots import Hole, wrong_hole_size
from fasteval.game._actions import IllegalAction, actor_of, raising, refusal
from fasteval.histories._script import Heading, Script, Step

_RULES = {
    "short_flop": "the flop is not complete",
    "second_hole": "{player} already has cards",
    "other_cards": "these are not the cards that {player} was dealt",
    "early_muck": "a hand cannot be mucked while there is betting to come",
}


class Playback(StepPlayer):
    __slots__ = ("heading", "script")

    def __init__(self, heading: Heading, script: Script, steps: Iterable[Step] = ()) -> None:
        """Plays these steps at once."""
        super().__init__(script.stacks_in_play, script.structure, script.variant)
        self.heading, self.script = heading, script
        self.play(steps)

    def play(self, steps: Iterable[Step]) -> None:
        """Raises IllegalAction where the record breaks a rule."""
        try:
            self.play_steps(steps)
        except BrokenRule as broken:
            _, seat, _, place = broken.step
            error = self._explain(seat, *broken.args)
            if texts := self.script.action_texts:
                raise prefixed(error, f"action {place}, {quote(texts[place - 1])}: ") from None
            # A site numbers its seats in its own way.
            cause = error.cause.replace(f"seat {seat} cannot", f"{self._name(seat)} cannot", 1)
            raise reworded(error, (f"line {place}: {cause}",), None) from None

    @property
    def contenders(self) -> list[int]:
        """The live seats that did not muck. The last to muck has nobody left to lose to."""
        live = self.betting.live
        staying = [seat for seat in live if seat not in self.mucked]
        return staying or [seat for seat in self.mucked if seat in live][-1:]

    @property
    def is_complete(self) -> bool:
        return self.betting.is_over or (self.betting.actor is None and len(self.contenders) == 1)

    @property
    def is_whole(self) -> bool:
        """Whether the record has its payments too."""
        return self.is_complete and not self.script.payments.are_cut_off

    def whole_holes(self, seats: Iterable[int]) -> list[Hole | None]:
        """For every seat: its hole, if it is one of these and all its cards are known."""
        size = self.script.variant.hole_size
        known = {seat: hole for seat in seats if len(hole := self.holes.get(seat, ())) == size}
        return list(map(known.get, range(len(self.script.stacks))))

    def _name(self, seat: int) -> str:
        return f"p{seat + 1}" if self.script.action_texts else quote(self.script.players[seat])

    def _explain(self, seat: int, code: str, number: int = 0) -> InputError:
        betting, money, variant = self.betting, self.script.money, self.script.variant
        match code:
            case "out_of_turn":
                try:
                    return IllegalAction(f"it is the turn of {self._name(actor_of(betting))}")
                except IllegalAction as nobody_is_to_act:
                    return nobody_is_to_act
            case "wrong_call":
                return refusal(betting, f"call {money(number)}" if number else "check", money)
            case "wrong_raise":
                return refusal(betting, f"{raising(betting)} {money(number)}", money)
            case "dealt_twice":
                return IllegalAction(f"{card_name(number)} is dealt twice")
            case "not_in_deck":
                return fault("card_not_in_deck", None, card=card_name(number), variant=variant.name)
            case "wrong_hole_size":
                return IllegalAction(wrong_hole_size(number, variant).cause)
        return IllegalAction(_RULES[code].format(player=self._name(seat)))
