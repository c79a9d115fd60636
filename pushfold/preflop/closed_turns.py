"""What a closed turn is worth, to the seat that the tree passes over and to the others.

Each hand of that seat is paid what it would gain by calling the last bet and checking down, if that
beats its fold. So aces that are trapping keep their value. The seats that stay in share what those
calls would cost them, or they would bet just to shut the seat out. With bounties they may gain.
"""

from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import summing_kernel
from pushfold.equity.triples import add_rows
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import SWING, two_way_equities
from pushfold.preflop.valuation import Valuation

_RAISES = 0.2  # how often a seat that is taken to check would do more


class _Calls(NamedTuple):
    """One for each closed turn, and each terminal node that follows it."""

    terminals: Integers
    seats: Integers
    moves: Integers  # the seat's last, which holds its range
    rivals: Integers  # [call, place] their moves from the deepest down, and then -1
    worth: Floats  # [call, result, seat]: see `Showdowns`


class ClosedTurns:
    def __init__(self, game: Game) -> None:
        terminals, seats = np.nonzero(game.passed_over)
        bets, showing, rows = game.bets[terminals], game.showing[terminals], np.arange(len(seats))
        bets[rows, seats] = np.minimum(bets.max(axis=1), np.array(game.table.all_in_bets)[seats])
        matched = showing * (np.minimum(bets, bets[rows, seats, None]) + 1e-9)
        self._game, self._shares = game, matched / matched.sum(axis=1, keepdims=True)
        showing[rows, seats] = True
        rivals, worth = np.full(bets.shape, -1), np.zeros((*bets.shape, game.table.seats), "f4")
        for size in np.unique(showing.sum(axis=1)).tolist():
            some = np.flatnonzero(showing.sum(axis=1) == size)
            order = game.deepest_first(bets[some], showing[some])
            is_own = order == seats[some, None]
            place = is_own.argmax(axis=1)[:, None]
            worth[some, :size] = game.result_worth(bets[some], order, place)[:, 0, :size]
            others = order[~is_own].reshape(-1, size - 1)
            rivals[some, : size - 1] = game.terminal_moves[terminals[some, None], others]
        self._calls = _Calls(terminals, seats, game.terminal_moves[terminals, seats], rivals, worth)

    def payments(self, ranges: Floats, valuation: Valuation) -> tuple[Floats, Floats, Floats]:
        """What to add to the values and the means of a `valuation` that has none.

        And last, [closed turn] how often its seat calls.
        """
        game, calls, (terminals, seats) = self._game, self._calls, self._calls[:2]
        hands = (ranges * HAND_CHANCE).astype(np.float32)
        hands /= hands.sum(axis=1, keepdims=True)
        folding, equities = valuation.means[terminals], two_way_equities(hands[None])[0]
        gains, results = np.empty((len(seats), 169), np.float32), np.zeros(folding.shape)
        _try_calls(calls, hands, equities, folding, gains, results)
        changes = (results[:, None] @ calls.worth)[:, 0] - results.sum(axis=1)[:, None] * folding
        # The table of results says little of which rival wins, so they share by what they stake.
        stay = game.showing[terminals]
        changes = np.where(stay, self._shares * (changes * stay).sum(axis=1)[:, None], changes)
        values, means = np.zeros(valuation.values.shape, np.float32), np.zeros(game.bets.shape)
        np.add.at(means, terminals, changes)
        values[: game.folds.start] = means[game.showing][:, None]

        # A fold gets its mean from `Valuation.plus`, and here only how its hands differ.
        leaves, totals = game.leaf_of[terminals, seats], np.zeros(len(values) + 1)
        np.add.at(totals, game.leaf_of, valuation.reach[:, None])  # the last is for no leaf
        gains -= (gains * hands[calls.moves]).sum(axis=1, keepdims=True)
        gains *= (valuation.reach[terminals] / totals[leaves])[:, None]
        add_rows(gains[leaves >= 0], leaves[leaves >= 0], values)

        turns, reach = game.closed_at[terminals, seats], valuation.reach[terminals]
        called, met = (
            np.bincount(turns, reach * part, len(game.closed)) for part in (results.sum(axis=1), 1)
        )
        return values, means, np.divide(called, met, np.full(len(met), _RAISES), where=met > 0)


@summing_kernel
def _try_calls(
    calls: _Calls, hands: Floats, equities: Floats, folding: Floats, gains: Floats, results: Floats
) -> None:
    """Fill in each hand's gain, and [call, result] the chance that the seat calls and fares so."""
    good, bad = np.empty((2, 169), np.float32)  # as in `showdowns.rough_results`
    beats = np.empty((calls.rivals.shape[1] + 1, 169), np.float32)  # so many rivals or more
    for call, seat in enumerate(calls.seats):
        size = 1 + np.count_nonzero(calls.rivals[call] >= 0)
        good[:], bad[:], beats[0], beats[size] = 0.5, 0.5, 1, 0
        gains[call] = calls.worth[call, 0, seat] - folding[call, seat]
        for place, move in enumerate(calls.rivals[call, : size - 1]):
            step = calls.worth[call, place + 1, seat] - calls.worth[call, place, seat]
            for hand in range(169):
                equity, lost = equities[move, hand], np.float32(1) - equities[move, hand]
                swing = min(SWING * equity * lost, equity, lost)
                good[hand] *= equity + swing
                bad[hand] *= equity - swing
                beats[place + 1, hand] = good[hand] + bad[hand]
                gains[call, hand] += step * beats[place + 1, hand]
        for hand in range(169):
            gains[call, hand] = max(gains[call, hand], np.float32(0))
            chance = hands[calls.moves[call], hand] * (gains[call, hand] > 0)
            for result in range(size):
                results[call, result] += chance * (beats[result, hand] - beats[result + 1, hand])
