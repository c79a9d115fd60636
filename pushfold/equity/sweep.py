"""Two ranges on a known board: sort the combos on each run-out, and sweep from weakest up."""

import numpy as np

from pushfold.cards import COMBO_CARDS, Cards, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.equity.runouts import combo_strengths, runouts


def sweep(weights: Floats, board: Cards, dead: Cards) -> Floats:
    """[player, (wins, losses), combo]: the other's weight, summed over run-outs."""
    combos = np.flatnonzero(weights.any(axis=0))
    sums = np.zeros((2, 2, 1326))
    for boards in runouts(board, dead):
        keys = combo_strengths(combos, boards).T.astype(np.int32, order="C") << 11
        keys |= combos.astype(np.int32)
        keys.sort(axis=1)
        # Read backward, the same sweep counts the stronger combos instead of the weaker.
        for column, ranked in enumerate((keys, np.ascontiguousarray(keys[:, ::-1]))):
            for player in range(2):
                _add_passed(ranked, COMBO_CARDS, weights[1 - player], sums[player, column])
    return sums


@kernel
def _add_passed(keys: Integers, cards: Integers, opponent: Floats, sums: Floats) -> None:
    """A key is a strength above 11 bits of combo. Strength 0 is a combo blocked by the board."""
    by_card = np.empty(52)
    for runout in range(len(keys)):
        ranked = keys[runout]
        by_card[:] = total = 0.0
        passed = 0
        for key in ranked:
            while ranked[passed] >> 11 != key >> 11:
                if ranked[passed] >> 11:
                    combo = ranked[passed] & 2047
                    total += opponent[combo]
                    by_card[cards[combo, 0]] += opponent[combo]
                    by_card[cards[combo, 1]] += opponent[combo]
                passed += 1
            if key >> 11:
                # No passed combo holds both our cards: that one has our own strength.
                combo = key & 2047
                sums[combo] += total - by_card[cards[combo, 0]] - by_card[cards[combo, 1]]
