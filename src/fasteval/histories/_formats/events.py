"""Puts the events of a site's hand together as a script."""

from collections import defaultdict
from typing import Any, Literal, NamedTuple, TypeAlias

from fasteval._base.errors import quote
from fasteval._base.messages import bad_history
from fasteval._core.showdown import MAX_CHIPS
from fasteval._model.seats import check_seat_count
from fasteval.histories._formats.forced_bets import POSTS, read_forced_bets
from fasteval.histories._formats.headers import Game
from fasteval.histories._script import NO_SEAT, Heading, NotPlayed, Payments, Script, Step

Event: TypeAlias = tuple[Any, int, Any, int]  # like a Step, with any kind of `site.FIELDS`

_BETTING = frozenset({"fold", "call", "add", "total"})
_TAKING_PART = _BETTING | POSTS
_STEPS = _BETTING | {"show"}
_STREETS = ("flop", "turn", "river")
_CHIP_CURRENCIES = ("chips", "play", None)


class Seat(NamedTuple):
    number: int
    name: str
    stack: int


class Customs(NamedTuple):
    """How a site keeps its accounts."""

    fees: Literal["stated", "partly stated", "unstated"] = "stated"  # beside the pot
    pot_is_net: bool = False  # of the fees
    # Whether winnings include uncalled chips that no line returns. "At times" is in a walk, or
    # as a payout of their own.
    collects_refunds: Literal["always", "at times", "never"] = "always"
    late_small_blind_is_live: bool = False
    seats_are_in_order: bool = False  # as listed, whatever their numbers
    numbers_restart: bool = False  # of hands, in each game


def make_script(
    heading: Heading,
    game: Game,
    customs: Customs,
    seats: list[Seat],
    button: int | None,
    events: list[Event],
    hero: str | None,
) -> Script:
    """Amounts are in hundredths. Events give seats by their index, and `button` by its number."""
    if len({seat.name for seat in seats}) < len(seats):
        raise bad_history("two seats have the same player")
    order = _clockwise(seats, button, events, customs)
    places = 2
    if heading.currency in _CHIP_CURRENCIES and _are_whole(seats, events):
        places, seats = 0, [seat._replace(stack=seat.stack // 100) for seat in seats]
        game = game._replace(big_blind=game.big_blind // 100, cap=game.cap // 100)
        events = [(k, s, v // 100 if type(v) is int else v, line) for k, s, v, line in events]

    moved_to = {at: position for position, at in enumerate(order)} | {NO_SEAT: NO_SEAT}
    steps: list[Step] = []
    posts: list[Event] = []
    others: defaultdict[str, list[Event]] = defaultdict(list)
    for kind, at, value, line in events:
        if (seat := moved_to.get(at)) is None:
            if type(value) is int and value:
                raise bad_history(f"line {line}: {quote(seats[at].name)} is not in the hand")
        elif kind in _STEPS:
            steps.append((kind, seat, value, line))
        elif kind in POSTS:
            posts.append((kind, seat, value, line))
        else:
            if kind in _STREETS and not others[kind]:
                steps.append(("board", seat, value, line))
            others[kind].append((kind, seat, value, line))
    if "cancelled" in others or len(order) < 2:
        raise NotPlayed("stopped_early", "the hand was cancelled or cut off")
    check_seat_count(len(order), game.variant.most_seats)

    players, stacks = [seats[at].name for at in order], [seats[at].stack for at in order]
    if min(stacks) <= 0:
        raise bad_history(f"{quote(players[stacks.index(min(stacks))])} plays without chips")
    structure = read_forced_bets(posts, stacks, game, customs.late_small_blind_is_live)
    if not any(structure.blinds):
        steps = _with_checks_before_the_flop(steps, stacks, posts)
    heading.hero = hero if hero in players else None
    for _, seat, cards, line in others.get("hero_cards", ()):
        heading.hero = heading.hero or players[seat]
        steps.insert(0, ("show", seat, cards, line))
    payments = _payments(others, steps, len(order), customs, heading.currency)
    if "muck" in others and not payments.are_cut_off:
        steps += others["muck"]
    steps += _later_boards(others)
    house_money = _sum(others.get("house_money")) or 0
    return Script(
        *(game.variant, structure, players, stacks, places, structure.min_bet, steps, payments),
        *(house_money, game.cap or MAX_CHIPS),
    )


def _clockwise(
    seats: list[Seat], button: int | None, events: list[Event], customs: Customs
) -> list[int]:
    """The seats that take part, from the button's left. Sites also list those that sit out."""
    order = sorted({at for kind, at, _, _ in events if kind in _TAKING_PART})
    if not customs.seats_are_in_order:
        order.sort(key=seats.__getitem__)
        if button:
            return sorted(order, key=lambda at: seats[at].number <= button)
    first_of = {kind: at for kind, at, _, _ in reversed(events) if at in order}
    if "button" in first_of:
        start = order.index(first_of["button"]) + 1
    elif len(order) == 2 and "big_blind" in first_of:
        start = order.index(first_of["big_blind"])
    else:
        blind = first_of.get("small_blind", first_of.get("big_blind"))
        start = 0 if blind is None else order.index(blind)
    return order[start:] + order[:start]


def _are_whole(seats: list[Seat], events: list[Event]) -> bool:
    amounts = [seat.stack for seat in seats] + [v for _, _, v, _ in events if type(v) is int]
    return not any(amount % 100 for amount in amounts)


def _with_checks_before_the_flop(
    steps: list[Step], stacks: list[int], antes: list[Event]
) -> list[Step]:
    """A bomb pot goes straight to the flop."""
    first = next((step for step in steps if step[0] != "show"), None)
    if first is None or first[0] != "board":
        return steps
    paid = _by_seat(antes, len(stacks)) or [0] * len(stacks)
    with_chips = [seat for seat, stack in enumerate(stacks) if stack > paid[seat]]
    return [*(("call", seat, 0, first[3]) for seat in with_chips), *steps]


def _later_boards(events: dict[str, list[Event]]) -> list[Step]:
    """A street that is dealt only once belongs to every run."""
    if len(rivers := events.get("river", ())) < 2:
        return []
    streets = [dealt for street in _STREETS if (dealt := events.get(street))]
    if any(len(dealt) not in (1, len(rivers)) for dealt in streets):
        raise bad_history(f"line {rivers[-1][3]}: a street of one run is missing")
    boards = [
        (sum((dealt[run % len(dealt)][2] for dealt in streets), ()), rivers[run][3])
        for run in range(1, len(rivers))
    ]
    return [("later_board", NO_SEAT, board, line) for board, line in boards]


def _sum(events: list[Event] | None) -> int | None:
    return sum([chips for _, _, chips, _ in events]) if events else None


def _by_seat(events: list[Event] | None, seats: int) -> list[int] | None:
    if not events:
        return None
    totals = [0] * seats
    for _, seat, chips, _ in events:
        totals[seat] += chips
    return totals


def _payments(
    events: dict[str, list[Event]],
    steps: list[Step],
    seats: int,
    customs: Customs,
    currency: str | None,
) -> Payments:
    collected, pot = _by_seat(events.get("won"), seats), _sum(events.get("pot"))
    cashed_out = {seat: chips for _, seat, chips, _ in events.get("cashed_out", ())}
    losses = [(kind, seat, -chips, line) for kind, seat, chips, line in events.get("side_loss", ())]
    states_fees = customs.fees != "unstated"
    at_times = customs.collects_refunds == "at times"
    is_walk = at_times and not any(step[0] == "add" for step in steps)
    payouts = events.get("won", []) if at_times else []
    return Payments(
        collected=collected or [0] * seats,
        returned=_by_seat(events.get("returned"), seats),
        collects_refunds=is_walk or customs.collects_refunds == "always",
        payouts=[(seat, chips) for _, seat, chips, _ in payouts if payouts[1:]],
        fees=(_sum(events.get("fee")) or 0) if states_fees else None,
        may_omit_fees=customs.fees != "stated" and currency != "chips",
        pot=pot,
        pot_is_net=customs.pot_is_net,
        side_bets=_by_seat(events.get("side_win", []) + losses, seats),
        cashed_out=cashed_out,
        are_cut_off=not (collected or cashed_out) or (states_fees and pot is None),
    )
