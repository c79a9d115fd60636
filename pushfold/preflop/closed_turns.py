"""What a closed turn is worth, to the seat that the tree passes over and to the others.

Each hand of that seat is paid what it would gain by calling the last bet and checking down, if that
beats its fold. So aces that are trapping keep their value. Each hand that stays in is paid what
those calls would win or cost it, or it would bet just to shut the seat out.

Against an all-in, that is nearly all that the seat could do. Elsewhere it leaves out raises and
the flop, so those turns are opened sooner.
"""

from typing import NamedTuple

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.preflop.game import Game
from pushfold.preflop.showdowns import Rivals, checked_results, two_way_results
from pushfold.preflop.valuation import Valuation, fold_values

_RAISES = 0.2  # how often a seat that is taken to check would do more
_AT_ONCE = 512  # calls, so that their arrays stay in the processor's cache


class _Calls(NamedTuple):
    """Of one size of pot: one for each closed turn, and each terminal node that follows it."""

    terminals: Integers
    seats: Integers  # [call, place] as in `Showdowns`
    place: Integers  # the caller's
    own_worth: Floats  # [call, place, result]
    worth: Floats  # [call, the caller's result, seat]


class ClosedTurns:
    def __init__(self, game: Game) -> None:
        terminals, callers = np.nonzero(game.passed_over)
        self._game, self._calls = game, list[_Calls]()
        bets, showing, at = game.bets[terminals], game.showing[terminals], np.arange(len(callers))
        bets[at, callers] = np.minimum(bets.max(axis=1), np.array(game.table.all_in_bets)[callers])
        showing[at, callers] = True
        sizes = showing.sum(axis=1)
        for size in np.unique(sizes).tolist():
            alike = np.flatnonzero(sizes == size)
            for some in np.split(alike, range(_AT_ONCE, len(alike), _AT_ONCE)):
                seats, worth, own = game.result_worth(bets[some], showing[some])
                place = (seats == callers[some, None]).argmax(axis=1)
                worth = worth[np.arange(len(some)), place]
                self._calls.append(_Calls(terminals[some], seats, place, own.astype("f4"), worth))

    def payments(self, ranges: Floats, valuation: Valuation) -> tuple[Floats, Floats, Floats]:
        """What to add to the values and the means of a `valuation` that has none.

        The values of a seat that is passed over hold its mean too, unlike those of any other fold.
        And last, [closed turn] how often its seat calls.
        """
        game, hands = self._game, (ranges * HAND_CHANCE).astype(np.float32)
        hands /= hands.sum(axis=1, keepdims=True)
        _, *against = two_way_results(hands)
        values, means = np.zeros(valuation.values.shape, np.float32), np.zeros(game.bets.shape)
        called, met = np.zeros((2, len(game.closed)))
        totals = np.zeros(len(values) + 1)  # each leaf's reach, and last, that of no leaf
        np.add.at(totals, game.leaf_of, valuation.reach[:, None])

        for terminals, seats, place, own_worth, worth in self._calls:
            at = np.arange(len(place)), place
            moves = game.terminal_moves[terminals[:, None], seats]
            leaves, folding = game.leaf_of[terminals[:, None], seats], valuation.means[terminals]
            held, (wins, ties) = hands[moves], (table[moves] for table in against)
            rivals = Rivals.by_place(wins, ties)

            results = checked_results(rivals, place[:, None])[:, 0]
            gains = (own_worth[at][:, None] @ results)[:, 0] - folding[at[0], seats[at], None]
            gains, calling = gains.clip(0).astype(np.float32), held[at] * (gains > 0)
            fares = (results @ calling[..., None])[..., 0]
            chances = fares.sum(axis=1, keepdims=True)
            changes = (fares[:, None] @ worth)[:, 0] - chances * folding

            meets, wins[at], ties[at] = two_way_results(calling)
            paid = (own_worth[:, :, None] @ checked_results(rivals))[:, :, 0]
            paid -= valuation.values[leaves]
            paid *= (meets * (chances > 0))[:, None]
            # Each that stays in has its own view. What they are out by together, they share.
            views, stays = (paid * held).sum(axis=2), np.arange(seats.shape[1]) != place[:, None]
            excess = (views - np.take_along_axis(changes, seats, axis=1)) * stays
            excess -= stays * excess.sum(axis=1, keepdims=True) / (seats.shape[1] - 1)
            changes[at[0][:, None], seats] += excess
            np.add.at(means, terminals, changes)

            # A fold gets its mean last, and here only how its hands differ.
            reach, turns = valuation.reach[terminals], game.closed_at[terminals, seats[at]]
            gains -= (gains * held[at]).sum(axis=1, keepdims=True)
            paid[at] = gains * (reach / totals[leaves[at]])[:, None]
            _add_rows(paid[leaves >= 0], leaves[leaves >= 0], values)
            np.add.at(called, turns, reach * chances[:, 0])
            np.add.at(met, turns, reach)
        values[game.folds] += fold_values(game, valuation.reach, means * game.passed_over)[:, None]
        return values, means, np.divide(called, met, np.full(len(met), _RAISES), where=met > 0)


@kernel
def _add_rows(parts: Floats, rows: Integers, sums: Floats) -> None:
    for part in range(len(rows)):
        for column in range(parts.shape[1]):
            sums[np.uint64(rows[part]), column] += parts[part, column]
