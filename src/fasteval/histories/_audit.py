"""Compares what the rules pay with what a record says was paid."""

from collections.abc import Sequence
from decimal import Decimal
from operator import add, sub
from typing import NamedTuple

from fasteval.histories._playback import Playback
from fasteval.histories._script import UNKNOWN_STACK, Money
from fasteval.histories._settlement import Award

_MOST_RAKE = Decimal("0.25")  # of the pots, or one minimum bet if that is more
_USUAL_RAKE = 0.055
_ROUNDING = Decimal("0.02")  # of a chip, in records that split one three ways


class Audit(NamedTuple):
    status: str
    collected: Sequence[Money] | None  # by seat: from the pots, after fees and without refunds
    cause: str | None = None


class _Differs(Exception):
    pass


def audit(playback: Playback, award: Award | None, costs: list[int], pot: int) -> Audit:
    """`costs` are what each seat put in and did not get back uncalled. They make up the `pot`."""
    try:
        uncalled = _uncalled(playback)
        collected = _collected(playback, award, costs, pot, uncalled)
        if award is None:
            return _without_cards(playback, collected, pot)
        if collected is None:
            return Audit("no_record", award.winnings)
        _check_pot(playback, sum(award.winnings), uncalled)
        if status := _explain_gaps(playback, award, collected):
            return Audit(status, collected)
        if _paid_an_unseen_hand(playback, collected):
            return _without_cards(playback, collected, pot)
        raise _Differs(_both_results(playback, award, collected, costs))
    except _Differs as error:
        return Audit("differs", None, str(error))


def _without_cards(playback: Playback, collected: list[Money] | None, pot: int) -> Audit:
    """The record's own winnings stand, if they went to live seats and add up."""
    if collected is not None:
        fees_fit = _are_all_the_fees(playback, pot - sum(collected), pot)
        paid_a_fold = any(collected[seat] for seat in playback.betting.folded)
        if not fees_fit or paid_a_fold or playback.script.payments.cashed_out:
            collected = None
    return Audit("no_record", collected, "the cards that decide it are unknown")


def _paid_an_unseen_hand(playback: Playback, collected: Sequence[Money]) -> bool:
    contenders = playback.contenders
    holes = playback.whole_holes(contenders)
    return len(contenders) > 1 and any(collected[seat] and not holes[seat] for seat in contenders)


def _uncalled(playback: Playback) -> Sequence[int]:
    """The refunds of which the record says nothing."""
    refunds = list(map(add, playback.betting.refunds, playback.overpaid))
    returned = playback.script.payments.returned
    if not returned:
        return refunds
    if returned != refunds:
        ours, theirs = (playback.script.money(sum(chips)) for chips in (refunds, returned))
        raise _Differs(f"the rules return {ours} uncalled, but the record returns {theirs}")
    return [0] * len(refunds)


def _collected(
    playback: Playback, award: Award | None, costs: list[int], pot: int, uncalled: Sequence[int]
) -> list[Money] | None:
    """None if the record does not say."""
    payments = playback.script.payments
    if payments.finishing_stacks and (collected := _from_stacks(playback, award, costs)):
        _check_winnings(playback, collected, uncalled)
        return collected
    if payments.collected is None:
        return None
    collected = list(payments.collected)
    if any(uncalled) and _has_refunds(playback, uncalled, pot):
        collected = list(map(sub, collected, uncalled))
    if payments.cashed_out and award:
        _add_unpaid_shares(collected, list(payments.cashed_out), award, payments.fees or 0)
    return collected


def _check_winnings(playback: Playback, collected: list[Money], uncalled: Sequence[int]) -> None:
    """Against a PHH's finishing stacks. Winnings may count a refund, or a post that was dead."""
    script = playback.script
    posts = {0, *(-blind for blind in script.structure.blinds if blind < 0)}
    for seat, stated in enumerate(script.payments.collected or ()):
        if stated - collected[seat] not in (uncalled[seat], *posts):
            raise _Differs("the record's winnings do not agree with its finishing stacks")


def _has_refunds(playback: Playback, uncalled: Sequence[int], pot: int) -> bool:
    """Whether they are among what was collected. Most sites have written it both ways."""
    payments, refunds = playback.script.payments, sum(uncalled)
    collected, is_usual = payments.collected or (), payments.collects_refunds
    missing = pot - (payments.fees or 0) - sum(collected)  # if they are not
    if payments.cashed_out:
        return is_usual
    if any(paid < refund for paid, refund in zip(collected, uncalled, strict=True)):
        return False
    if missing < 0:
        return is_usual or missing < -payments.rounding or refunds <= payments.rounding
    if missing == 0:  # so a fee would have to equal the uncalled bet
        is_raked = payments.may_omit_fees and playback.board and refunds <= _USUAL_RAKE * pot
        return bool(is_usual and is_raked)
    return is_usual or any(chips == uncalled[seat] for seat, chips in payments.payouts)


def _from_stacks(playback: Playback, award: Award | None, costs: list[int]) -> list[Money] | None:
    """A seat whose stack is unknown is taken to have had its due."""
    script = playback.script
    side_bets = script.payments.side_bets or [0] * len(costs)
    known = {
        seat: end - script.stacks[seat] + costs[seat] - side_bets[seat]
        for seat, end in enumerate(script.payments.finishing_stacks or ())
        if end is not None and script.stacks[seat] != UNKNOWN_STACK
    }
    if not known or (award is None and len(known) < len(costs)):
        return None
    due = award.winnings if award else costs
    return [known.get(seat, due[seat]) for seat in range(len(costs))]


def _add_unpaid_shares(collected: list[Money], seats: list[int], award: Award, fees: int) -> None:
    """The site keeps what these seats won, as they cashed out. It is what the others left."""
    left = sum(award.winnings) - fees - sum(collected)
    due = sum(award.winnings[seat] for seat in seats)
    for seat in seats:
        if winnings := award.winnings[seat]:
            share = left * winnings // due
            collected[seat], left, due = collected[seat] + share, left - share, due - winnings


def _check_pot(playback: Playback, pot: int, uncalled: Sequence[int]) -> None:
    payments = playback.script.payments
    if payments.pot is None:
        return
    # Sites differ in whether it holds an uncalled bet that no line returns.
    ours = sum(payments.collected or ()) if payments.pot_is_net else pot + sum(uncalled)
    other = pot - (payments.fees or 0) * payments.pot_is_net
    least, most = payments.pot - payments.rounding, payments.pot + payments.rounding
    if not (least <= ours <= most or least <= other <= most):
        found, stated = map(playback.script.money, (ours, payments.pot))
        raise _Differs(f"the pot comes to {found}, but the record has {stated}")


def _are_all_the_fees(playback: Playback, taken: Money, pot: int) -> bool:
    script = playback.script
    unstated: Money = taken - (script.payments.fees or 0)
    rounding = _ROUNDING + script.payments.rounding
    if -rounding < unstated < rounding:
        return True
    most_rake = max(_MOST_RAKE * pot, Decimal(script.structure.min_bet))
    return script.payments.may_omit_fees and 0 < unstated <= most_rake


def _explain_gaps(playback: Playback, award: Award, collected: Sequence[Money]) -> str | None:
    """The status, if fees and odd chips explain how the two differ."""
    gaps, pot = list(map(sub, award.winnings, collected)), sum(award.winnings)
    payments = playback.script.payments
    taken, fees = sum(gaps), payments.fees or 0
    if taken == fees and gaps == [fees * (chips == pot) for chips in award.winnings]:
        return "matched"  # there are no fees, or one winner paid them
    if not pot or not _are_all_the_fees(playback, taken, pot):
        return None
    # Sites take fees in the table's own chips, which can be as large as the big blind.
    odd_chip, is_exact = playback.script.big_blind if taken >= _ROUNDING else 1, True
    for gap, winnings, splits in zip(gaps, award.winnings, award.splits, strict=True):
        if not winnings and not gap:
            continue
        # The winners of one pot share its fees. Sites differ in how they charge side pots.
        least = 0 if award.has_side_pots else taken * winnings // pot
        most = min(taken, winnings) if award.has_side_pots else least + bool(taken * winnings % pot)
        leeway = splits * odd_chip + payments.rounding * bool(winnings)
        if not least - leeway <= gap <= most + leeway:
            return None
        is_exact = is_exact and least <= gap <= most
    if taken - fees >= _ROUNDING and payments.may_omit_fees:
        return "rake"
    return "matched" if is_exact and fees and abs(taken - fees) < _ROUNDING else "odd_chip"


def _both_results(
    playback: Playback, award: Award, collected: Sequence[Money], costs: list[int]
) -> str:
    script, payments = playback.script, playback.script.payments

    def listed(amounts: Sequence[Money]) -> str:
        if payments.finishing_stacks:
            amounts = list(map(add, amounts, map(sub, script.stacks, costs)))
        return ", ".join(str(script.money(chips)) for chips in amounts)

    fees = f" before fees of {script.money(payments.fees)}" if payments.fees else ""
    return f"the rules give {listed(award.winnings)}{fees}, but the record has {listed(collected)}"
