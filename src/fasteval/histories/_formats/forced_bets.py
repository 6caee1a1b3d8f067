"""Makes a betting structure of the antes and blinds that a site's hand shows."""

from collections.abc import Sequence

from fasteval._base.messages import bad_history
from fasteval.game._stakes import Structure
from fasteval.histories._formats.headers import Game

# A post is a newcomer's: live up to the big blind, and dead beyond it. A straddle states a total.
POSTS = frozenset({"ante", "small_blind", "big_blind", "dead", "post", "straddle"})


def read_forced_bets(
    posts: Sequence[tuple[str, int, int, int]],
    stacks: list[int],
    game: Game,
    late_small_is_live: bool,
) -> Structure:
    """Each post is its kind, seat, chips and line. Seats run from the button's left."""
    antes, dead, blinds = [0] * len(stacks), [0] * len(stacks), [0] * len(stacks)
    small = big = None  # the seats in the blinds
    newcomers = []
    for kind, seat, chips, line in posts:
        if chips > stacks[seat]:
            raise bad_history(f"line {line}: a player posts more than its stack")
        if kind == "ante":
            antes[seat] += chips
        elif kind == "small_blind" and small is None and big is None:
            small, blinds[seat] = seat, chips
        elif kind == "big_blind" and big is None:
            big, blinds[seat] = seat, chips
        elif kind == "straddle":
            blinds[seat] = chips
        elif kind in ("big_blind", "post") or (kind == "small_blind" and late_small_is_live):
            newcomers.append((seat, chips))
        else:
            dead[seat] += chips

    first_of = {kind: chips for kind, _, chips, _ in reversed(posts)}
    big_blind = first_of.get("big_blind", 0)
    if big is None and (small is not None or game.big_blind):
        due = (int(len(stacks) == 2) if small is None else small) + 1
        if antes[due % len(stacks)] == stacks[due % len(stacks)]:  # it has nothing left to post
            big = due % len(stacks)
    if big is not None and antes[big] + blinds[big] >= stacks[big]:
        # The others must still call a whole big blind.
        big_blind = max(big_blind, game.big_blind or 2 * first_of.get("small_blind", 0))
        blinds[big] = max(blinds[big], big_blind)
    big_blind = big_blind or game.big_blind or max(*blinds, *antes, 1)
    for seat, chips in newcomers:
        live = max(0, min(chips, big_blind - abs(blinds[seat])))
        blinds[seat], dead[seat] = -abs(blinds[seat]) - live, dead[seat] + chips - live
    if antes.count(0) == len(stacks) - 1:  # one seat antes for the table
        dead = [ante + chips for ante, chips in zip(antes, dead, strict=True)]
        antes = [0] * len(stacks)
    if len(stacks) == 2:
        antes, dead, blinds = antes[::-1], dead[::-1], blinds[::-1]
    return Structure(game.limit, big_blind, 2 * big_blind, antes, dead, blinds, (), True)
