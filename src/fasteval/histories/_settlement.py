"""What the rules pay for a hand that was played back, and what its all-in was worth."""

from typing import NamedTuple

import fasteval
from fasteval._base.errors import InputError
from fasteval._io.phh import SeenCards
from fasteval._showdown.results import Showdown
from fasteval.game._actions import BOARD_SIZES, RIVER
from fasteval.histories._playback import Playback


class Award(NamedTuple):
    """The pots by the rules, before fees. Lists are by seat."""

    winnings: list[int]  # without refunds
    splits: list[int]  # how often it shared a pot, and so may have met an odd chip
    has_side_pots: bool = False


def award_pots(playback: Playback, whole_pot: int) -> Award | None:
    """None if unknown cards hide who won."""
    seats = len(playback.script.stacks)
    if (winner := playback.only_winner()) is not None:  # far quicker than a showdown
        winnings = [0] * seats
        winnings[winner] = whole_pot
        return Award(winnings, [0] * seats)

    runs = [_showdown(playback, board) for board in (playback.board, *playback.later_boards)]
    pots = [pot for run in runs if run for pot in run.pots]
    if not all(runs):
        return None
    whole = [sum(shares) for shares in zip(*(pot.shares for pot in pots), strict=True)]
    winnings = [chips // len(runs) for chips in whole]
    winners = dict.fromkeys(seat for pot in pots for seat in pot.winners)
    odd_chips = sum(whole) // len(runs) - sum(winnings)
    for seat in [seat for seat in winners if whole[seat] % len(runs)][:odd_chips]:
        winnings[seat] += 1  # an earlier run has the odd chip
    shared = [seat for pot in pots if pot.winners[1:] or runs[1:] for seat in pot.winners]
    return Award(winnings, [shared.count(seat) for seat in range(seats)], len(pots) > len(runs))


def _showdown(playback: Playback, board: SeenCards) -> Showdown | None:
    betting, contenders = playback.betting, playback.contenders
    mucked = [seat for seat in betting.live if seat not in contenders]
    # A muck loses like an unseen hand. Where that leaves a pot undecided, it counts as a fold.
    for folded in (betting.folded, (*betting.folded, *mucked)):
        try:
            return fasteval.showdown(
                playback.whole_holes(contenders),
                [card for card in board if card is not None],
                betting.totals,
                folded=folded,
                dead_money=betting.dead_money + playback.script.structure.house_money,
                variant=playback.script.variant.name,
            )
        except InputError:
            continue
    return None


def expected_payouts(playback: Playback) -> list[float] | None:
    """With refunds. Only if betting ended before the river, and the cards that matter are known."""
    betting, script = playback.betting, playback.script
    if len(betting.live) < 2 or playback.last_betting == RIVER or None in playback.board:
        return None
    # Trackers adjust no hand in which a later bet drove out all but a short all-in.
    if playback.last_betting > 0 and len(playback.last_live_bettors) < 2:
        return None
    holes = playback.whole_holes(range(len(script.stacks)))
    board = playback.board[: BOARD_SIZES[playback.last_betting]]
    had_two_boards = any(later[: len(board)] != board for later in playback.later_boards)
    if had_two_boards or not all(holes[seat] for seat in betting.live):
        return None
    payouts: list[float] = fasteval.allin_ev(
        holes,
        [card for card in board if card is not None],
        betting.totals,
        folded=betting.folded,
        dead_money=betting.dead_money + script.structure.house_money,
        variant=script.variant.name,
    ).payouts.tolist()
    return payouts
