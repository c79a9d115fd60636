"""Three to nine ranges, exactly: every deal on every board."""

import numpy as np

from pushfold.cards import COMBO_BITS, Cards, Floats, Integers
from pushfold.equity.kernels import kernel, on_all_cores
from pushfold.equity.runouts import combo_strengths, runouts
from pushfold.equity.tally import SHARE, TIE, WEIGHT, WIN, Tally
from pushfold.progress import track

_BOARDS_AT_ONCE = 4096  # counts of boards fit 16 bits
_DEALS_AT_ONCE = 2048


def enumerate_deals(weights: Floats, deals: Integers, board: Cards, dead: Cards) -> Tally:
    """`deals` is [deal, player] combos."""
    combos, rows = np.unique(deals, return_inverse=True)
    rows = np.ascontiguousarray(rows.reshape(deals.shape))
    # Cards that are in every deal never come on the board.
    always = np.bitwise_and.reduce(np.bitwise_or.reduce(COMBO_BITS[deals], axis=1))
    held = tuple(card for card in range(52) if always >> card & 1)
    players = np.arange(deals.shape[1])
    deal_weights = weights[players, deals].prod(axis=1)

    def count(task: tuple[Integers, int]) -> Floats:
        boards, start = task
        some = slice(start, start + _DEALS_AT_ONCE)
        sums = np.zeros((len(players), 4, len(combos)))
        best, winners = np.empty((2, len(boards)), np.int16)
        strengths = combo_strengths(combos, boards.astype(int))
        _count_deals(strengths, rows[some], deal_weights[some], best, winners, sums)
        return sums

    boards = np.concatenate([batch.astype(np.int8) for batch in runouts(board, dead + held)])
    tasks = [
        (boards[first : first + _BOARDS_AT_ONCE], start)
        for first in range(0, len(boards), _BOARDS_AT_ONCE)
        for start in range(0, len(deals), _DEALS_AT_ONCE)
    ]
    sums = np.zeros((len(players), 4, 1326))
    sums[..., combos] = sum(track(on_all_cores(count, tasks), "Dealing every board", len(tasks)))
    return Tally(sums)


@kernel
def _count_deals(
    strengths: Integers,
    deals: Integers,
    weights: Floats,
    best: Integers,
    winners: Integers,
    sums: Floats,
) -> None:
    boards = len(best)
    for deal in range(len(deals)):
        for board in range(boards):
            best[board] = 1
            winners[board] = 0
        for combo in deals[deal]:
            for board in range(boards):
                # -1 marks a board that shares a card with the deal. No strength equals it.
                strength = strengths[combo, board]
                blocked = (strength == 0) | (best[board] < 0)
                best[board] = -1 if blocked else max(best[board], strength)
        for combo in deals[deal]:
            for board in range(boards):
                winners[board] += strengths[combo, board] == best[board]
        for player, combo in enumerate(deals[deal]):
            dealt = won = tied = np.int16(0)
            for board in range(boards):
                on_top = strengths[combo, board] == best[board]
                dealt = np.int16(dealt + (best[board] > 0))
                won = np.int16(won + (on_top & (winners[board] == 1)))
                tied = np.int16(tied + (on_top & (winners[board] > 1)))
            share = float(won)
            for ways in range(2, deals.shape[1] + 1 if tied else 0):
                splits = np.int16(0)
                for board in range(boards):
                    on_top = strengths[combo, board] == best[board]
                    splits = np.int16(splits + (on_top & (winners[board] == ways)))
                share += splits / ways
            sums[player, WEIGHT, combo] += weights[deal] * dealt
            sums[player, WIN, combo] += weights[deal] * won
            sums[player, TIE, combo] += weights[deal] * tied
            sums[player, SHARE, combo] += weights[deal] * share
