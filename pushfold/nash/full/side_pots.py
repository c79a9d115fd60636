"""The showdowns to value: one for each terminal, and one for each big last side pot.

Two deep seats may play for far more between themselves than is in the other pots, and that would
be most of a sample's noise. It is the last digit of a finish. So its mean effect is taken out of
the terminal's payoffs, and made a showdown of two, at which the other seats' cards count as folds
do.
"""

from collections.abc import Sequence

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.nash.finishes import Finishes
from pushfold.nash.full.showdowns import two_way_equities
from pushfold.nash.game import Game

_MOST_SEATS = 5  # bigger showdowns are too rare to gain by it
_WORTH_IT = 0.4  # of the spread of the seat's payoffs


class Pots:
    def __init__(self, game: Game, finishes: Finishes) -> None:
        sizes, lineups, starts, worth = finishes
        multiway = np.flatnonzero((sizes >= 4) & (sizes <= _MOST_SEATS))
        pairs = np.take_along_axis(lineups[multiway], sizes[multiway, None] - (2, 1), axis=1)
        effects, rest = np.zeros(pairs.shape), worth.copy()
        for row, terminal in enumerate(multiway):
            halves = rest[pairs[row], starts[terminal] : starts[terminal + 1]].reshape(2, 2, -1)
            effect = (halves[:, 1] - halves[:, 0]).mean(axis=1)
            effects[row] = effect * (abs(effect) > _WORTH_IT * np.ptp(halves, axis=(1, 2)))
            middle = starts[terminal] + halves.shape[2]
            rest[pairs[row], middle : starts[terminal + 1]] -= effects[row, :, None]
        kept = effects.any(axis=1)
        self._pairs, self._effects, self._first = pairs[kept], effects[kept], len(sizes)
        self._equities = np.full((*self._pairs.shape, 169), np.nan)
        numbers, seats = np.arange(kept.sum()), np.arange(game.table.seats)
        side_worth = np.zeros((len(seats), 2 * len(numbers)))
        side_worth[self._pairs, 2 * numbers[:, None] + 1] = self._effects
        places = np.select([self._pairs[:, [n]] == seats for n in (0, 1)], (0, 1), 2)

        self.game = game
        self.terminals: Integers = np.append(np.arange(len(sizes)), multiway[kept])  # [pot]
        self.moves, self.showing = (
            game.terminal_moves[self.terminals],
            np.vstack((game.showing, places < 2)),
        )
        self.finishes = Finishes(
            np.append(sizes, np.full(len(numbers), 2)),
            np.vstack((lineups, places.argsort(axis=1))),
            np.append(starts, starts[-1] + 2 * (numbers + 1)),
            np.hstack((rest, side_worth)),
        )
        self.rest = finishes._replace(worth=rest)  # the terminals alone, less their side pots

    def value_side_pots(
        self, ranges: Floats, weights: Floats, values: Floats, wanted: Flags
    ) -> None:
        """Fill in their part of [pot, seat, hand] `values`, given [pot, rank] `weights`.

        Those that no [pot, seat] has `wanted` keep the equities that they last had.
        """
        rows = np.arange(self._first, len(self.terminals))[:, None]
        some = wanted[rows, self._pairs].any(axis=1) | np.isnan(self._equities[:, 0, 0])
        pairs = ranges[self.moves[rows, self._pairs][some]]
        self._equities[some] = np.nan_to_num(
            two_way_equities(pairs, weights[rows[some, 0]]), nan=0.5
        )
        values[self._first :] = 0
        values[rows, self._pairs] = self._effects[..., None] * self._equities

    def by_terminal(self, parts: Sequence[Floats], sums: Floats) -> None:
        """Fill in [terminal, seat, hand] `sums` from two or more [pot, seat, hand] `parts`."""
        np.add(parts[0][: self._first], parts[1][: self._first], out=sums)
        for part in parts[2:]:
            sums += part[: self._first]
        sums[self.terminals[self._first :]] += sum(part[self._first :] for part in parts)
