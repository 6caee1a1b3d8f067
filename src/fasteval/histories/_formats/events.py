"""Puts the events of a site's hand together as a script."""

from bisect import bisect
from typing import Literal, NamedTuple, TypeAlias

from fasteval._base.errors import quote
from fasteval._base.messages import bad_history
from fasteval._core.histories import chips_by_seat, group_events, seats_with
from fasteval._model.seats import check_seat_count
from fasteval.histories._formats.forced_bets import POSTS, read_forced_bets
from fasteval.histories._formats.headers import Game
from fasteval.histories._formats.unstated import (
    BETTING,
    STREETS,
    Event,
    chips_put_in,
    order_of_play,
    with_unposted_blinds,
)
from fasteval.histories._script import UNKNOWN_STACK, Heading, NotPlayed, Payments, Script, Step

_Groups: TypeAlias = dict[str | None, list[Event]]

_GROUPS = dict.fromkeys((*BETTING, "show", *STREETS), "steps") | dict.fromkeys(POSTS, "posts")
_TAKING_PART = BETTING | POSTS
_LIVE_POSTS = POSTS - {"ante"}
_NO_NUMBER = -1  # of a player who is not among the seats
_MOST_ROUNDING = 2  # chips
_CHIP_CURRENCIES = ("chips", "play", None)


class Seating(NamedTuple):
    """As a hand lists it, with those that sit out."""

    numbers: list[int]
    names: list[str]
    stacks: list[int]

    def add_unseated(self, players: list[str]) -> None:
        """A newcomer may play before the list has its seat, or its chips."""
        for name in players:
            if name not in self.names:
                self.numbers.append(_NO_NUMBER)
                self.names.append(name)
                self.stacks.append(0)
            at = self.names.index(name)
            self.stacks[at] = self.stacks[at] or UNKNOWN_STACK

    def learn_stacks_of_all_ins(self, events: list[Event]) -> None:
        put_in = chips_put_in(events, len(self.stacks))
        for seat in seats_with(events, frozenset({"all_in"})):
            if self.stacks[seat] == UNKNOWN_STACK:
                self.stacks[seat] = put_in[seat]


class Customs(NamedTuple):
    """How a site keeps its accounts."""

    fees: Literal["stated", "partly stated", "unstated"] = "stated"  # beside the pot
    pot_is_net: bool = False  # of the fees
    collects_refunds: bool = True  # whether winnings usually include chips that no line returns
    has_unnamed_caps: bool = False
    late_small_blind_is_live: bool = False
    seats_are_in_order: bool = False  # as listed, whatever their numbers


def make_script(
    heading: Heading,
    game: Game,
    customs: Customs,
    seating: Seating,
    button: int | None,
    events: list[Event],
    hero: str | None,
) -> Script:
    """Amounts are in hundredths. Events give seats by their index, and `button` by its number."""
    if button and not seats_with(events, _LIVE_POSTS):
        events = with_unposted_blinds(events, seating.numbers, seating.stacks, button)
    if UNKNOWN_STACK in seating.stacks:
        seating.learn_stacks_of_all_ins(events)
    places = 2
    if heading.currency in _CHIP_CURRENCIES and _are_whole(seating.stacks, events):
        whole = [stack if stack == UNKNOWN_STACK else stack // 100 for stack in seating.stacks]
        places, seating = 0, seating._replace(stacks=whole)
        game = game._replace(big_blind=game.big_blind // 100, cap=game.cap // 100)
        events = [(k, seat, v // 100 if type(v) is int else v, line) for k, seat, v, line in events]
    order = _clockwise(seating.numbers, button, events, customs)
    groups = group_events(events, order, _GROUPS)
    if game.variant.is_omaha and "hero_cards" in groups:
        game = game.with_hole_size(len(groups["hero_cards"][0][2]))
        heading.variant = game.variant.name
    _check(groups, seating, order, game)
    players, stacks = [seating.names[at] for at in order], [seating.stacks[at] for at in order]
    if 0 in stacks:
        raise bad_history(f"{quote(players[stacks.index(0)])} plays without chips")

    posts, steps = groups.get("posts", []), groups.get("steps", [])
    structure = read_forced_bets(posts, stacks, game, customs.late_small_blind_is_live)
    payments = _payments(groups, len(order), customs, heading.currency, places)
    if not any(structure.blinds):
        steps = _with_checks_before_the_flop(steps, stacks, posts)
    heading.hero = hero if hero in players else None
    for _, seat, cards, line in groups.get("hero_cards", ()):
        heading.hero = heading.hero or players[seat]
        steps.insert(0, ("show", seat, cards, line))
    if not payments.are_cut_off:
        steps += groups.get("muck", ())
    if house_money := _sum(groups.get("house_money")):
        structure = structure._replace(house_money=house_money)
    may_be_capped = customs.has_unnamed_caps and heading.currency != "chips"
    possible_cap = max(chips_put_in(events, len(seating.stacks))) if may_be_capped else 0
    return Script(
        *(game.variant, structure, players, stacks, places, structure.min_bet, steps, payments),
        *(game.cap, possible_cap, game.names_limit),
    )


def _are_whole(stacks: list[int], events: list[Event]) -> bool:
    amounts = stacks + [value for _, _, value, _ in events if type(value) is int]
    return not any(amount % 100 for amount in amounts)


def _clockwise(
    numbers: list[int], button: int | None, events: list[Event], customs: Customs
) -> list[int]:
    """The seats that take part, from the button's left."""
    if _NO_NUMBER in numbers:
        return order_of_play(events, seats_with(events, _TAKING_PART))
    by_number = None if customs.seats_are_in_order else numbers.__getitem__
    order = sorted(seats_with(events, _TAKING_PART), key=by_number)
    if button and by_number:
        start = bisect(order, button, key=by_number)
        return order[start:] + order[:start]
    first_of = {kind: at for kind, at, _, _ in reversed(events) if at in order}
    if "button" in first_of:
        start = order.index(first_of["button"]) + 1
    elif len(order) == 2 and "big_blind" in first_of:
        start = order.index(first_of["big_blind"])
    else:
        blind = first_of.get("small_blind", first_of.get("big_blind"))
        start = 0 if blind is None else order.index(blind)
    return order[start:] + order[:start]


def _check(groups: _Groups, seating: Seating, order: list[int], game: Game) -> None:
    if len(set(seating.names)) < len(seating.names):
        raise bad_history("two seats have the same player")
    outsiders = groups.get(None, [])
    for kind, _, cause, line in groups.get("fault", []) + outsiders:
        if kind == "fault":
            raise bad_history(f"line {line}: {cause}")
    if "cancelled" in groups or len(order) < 2:
        raise NotPlayed("stopped_early", "the hand was cancelled or cut off")
    for _, at, chips, line in outsiders:
        if type(chips) is int and chips:
            raise bad_history(f"line {line}: {quote(seating.names[at])} is not in the hand")
    check_seat_count(len(order), game.variant.most_seats)


def _with_checks_before_the_flop(
    steps: list[Step], stacks: list[int], antes: list[Event]
) -> list[Step]:
    """A bomb pot goes straight to the flop."""
    first = next((step for step in steps if step[0] != "show"), None)
    if first is None or first[0] not in STREETS:
        return steps
    paid = chips_by_seat(antes, len(stacks)) or [0] * len(stacks)
    with_chips = [seat for seat, stack in enumerate(stacks) if stack > paid[seat]]
    return [*(("call", seat, 0, first[3]) for seat in with_chips), *steps]


def _sum(events: list[Event] | None) -> int | None:
    return sum([event[2] for event in events]) if events else None


def _payments(
    groups: _Groups, seats: int, customs: Customs, currency: str | None, places: int
) -> Payments:
    payouts, pot = groups.get("won", []), _sum(groups.get("pot"))
    collected = chips_by_seat(payouts, seats) or [0] * seats
    is_paid = any(collected) or pot == 0 or (payouts and not pot)  # a walk can be worth nothing
    states_fees = customs.fees != "unstated" or "fee" in groups
    lacks_pot = customs.fees != "unstated" and pot is None and "rounded_pot" not in groups
    payments = Payments(
        collected=collected,
        returned=chips_by_seat(groups.get("returned"), seats),
        collects_refunds=customs.collects_refunds,
        payouts=[(seat, chips) for _, seat, chips, _ in payouts] if payouts[1:] else (),
        fees=(_sum(groups.get("fee")) or 0) if states_fees else None,
        may_omit_fees=(customs.fees == "partly stated" or not states_fees) and currency != "chips",
        pot=pot,
        pot_is_net=customs.pot_is_net,
        rounding=_MOST_ROUNDING * (10**places if currency == "chips" else 1),
        are_cut_off=not (is_paid or "cashed_out" in groups) or lacks_pot,
    )
    if "cashed_out" in groups:
        cashed_out = {seat: chips for _, seat, chips, _ in groups["cashed_out"]}
        payments = payments._replace(cashed_out=cashed_out)
    if "side_win" in groups or "side_loss" in groups:
        losses = [(kind, seat, -chips, 0) for kind, seat, chips, _ in groups.get("side_loss", ())]
        side_bets = chips_by_seat(groups.get("side_win", []) + losses, seats)
        payments = payments._replace(side_bets=side_bets)
    return payments
