"""The words for a record that breaks a rule, or whose payments differ from those of the rules."""

from fasteval._base.errors import InputError, prefixed, quote, reworded
from fasteval._base.messages import bad_history, fault
from fasteval._core.cards import card_name
from fasteval._core.histories import BrokenRule, Differs, HandRecord
from fasteval._model.spots import wrong_hole_size
from fasteval._model.variant import variant_named
from fasteval.game._actions import IllegalAction, actor_of, raising, refusal

_RULES = {
    "short_flop": "the flop is not complete",
    "second_hole": "{player} already has cards",
    "other_cards": "these are not the cards that {player} was dealt",
    "early_muck": "a hand cannot be mucked while there is betting to come",
    "many_runs": "a hand can be run at most {number} times",
}
_DIFFERENCES = {
    "refund": "the rules return {ours} uncalled, but the record returns {theirs}",
    "winnings": "the record's winnings do not agree with its finishing stacks",
    "pot": "the pot comes to {ours}, but the record has {theirs}",
    "payouts": "the rules give {ours}{fees}, but the record has {theirs}",
}


def explain_difference(record: HandRecord, differs: Differs) -> str:
    code, *amounts = differs.args
    ours, theirs = (", ".join(map(str, listed)) for listed in amounts)
    fees = f" before fees of {record.fees}" if record.fees else ""
    return _DIFFERENCES[code].format(ours=ours, theirs=theirs, fees=fees)


def explain_rule(record: HandRecord, broken: BrokenRule) -> InputError:
    code, seat, place, number = broken.args
    if code == "large_post":
        return bad_history(f"line {place}: a player posts more than its stack")
    error = _error(record, code, seat, number)
    if texts := record.action_texts:
        return prefixed(error, f"action {place}, {quote(texts[place - 1])}: ")
    # A site numbers its seats in its own way.
    cause = error.cause.replace(f"seat {seat} cannot", f"{_name(record, seat)} cannot", 1)
    return reworded(error, (f"line {place}: {cause}",), None)


def _name(record: HandRecord, seat: int) -> str:
    return f"p{seat + 1}" if record.action_texts else quote((record.players or [])[seat])


def _error(record: HandRecord, code: str, seat: int, number: int) -> InputError:
    betting, money, variant = record.betting, record.money, str(record.variant)
    match code:
        case "out_of_turn":
            try:
                return IllegalAction(f"it is the turn of {_name(record, actor_of(betting))}")
            except IllegalAction as nobody_is_to_act:
                return nobody_is_to_act
        case "wrong_call":
            return refusal(betting, f"call {money(number)}" if number else "check", money)
        case "wrong_raise":
            return refusal(betting, f"{raising(betting)} {money(number)}", money)
        case "dealt_twice":
            return IllegalAction(f"{card_name(number)} is dealt twice")
        case "not_in_deck":
            return fault("card_not_in_deck", None, card=card_name(number), variant=variant)
        case "wrong_hole_size":
            return IllegalAction(wrong_hole_size(number, variant_named(variant)).cause)
    return IllegalAction(_RULES[code].format(player=_name(record, seat), number=number))
