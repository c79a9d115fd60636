"""Sums over the tree, as each seat sees it with each hand.

`chances` is [decision, viewing seat, its hand]: the chance of the decision's first action, once it
is reached. If every seat sees the same, it may have one viewer. A seat's own decisions are left to
its frequencies.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import Floats, Integers
from pushfold.equity.kernels import kernel
from pushfold.nash.game import Game
from pushfold.nash.valuation import Valuation


@dataclass(frozen=True)
class Paths:
    game: Game
    chances: Floats

    @cached_property
    def hand_reach(self) -> Floats:
        """[decision, hand] the chance of being dealt the hand and coming there."""
        seats = self.game.seat_of
        return np.asarray(self.game.dealt[seats] * self.reach(np.arange(len(seats)), seats))

    @cached_property
    def move_chances(self) -> Floats:
        """[move] its chance once its decision is reached, whatever anyone holds."""
        game, seats = self.game, self.game.seat_of
        own = self.chances[np.arange(len(seats)), seats % self.chances.shape[1]]
        first = (own * game.dealt[seats]).sum(axis=1)
        return np.append(np.column_stack((first, 1 - first)), np.ones(game.table.seats))

    def onward(self, terminals: Integers) -> Floats:
        """[row, seat] about the chance of coming to each terminal from the seat's own move."""
        game, moves = self.game, self.game.terminal_moves[terminals]
        # Later decisions have higher numbers. A seat with none looks on from the top of the tree.
        later = moves[:, None] > np.where(moves < 2 * len(game.decisions), moves, -1)[..., None]
        return np.asarray(np.where(later, self.move_chances[moves][:, None], 1).prod(axis=2))

    def reach(self, nodes: Integers, viewers: Integers) -> Floats:
        """[row, hand] the chance that the other seats play so as to come to each row's node."""
        reach = np.ones((len(nodes), 169))
        _multiply_chances(self.game.moves[nodes], viewers, self.chances, reach)
        return reach

    def valuation(self, frequencies: Floats, values: Floats, total: float) -> Valuation:
        """`values` is [node, seat, hand] payoffs, given at the terminals. It fills the rest."""
        game, seats = self.game, self.game.seat_of
        _back_up(game.children, seats, self.chances, frequencies, values)
        gains = values[game.children[:, 0], seats] - values[game.children[:, 1], seats]
        own_views = (game.dealt * values[0]).sum(axis=1)
        return Valuation(game, frequencies, gains, self.hand_reach, own_views, total)


@kernel
def _multiply_chances(moves: Integers, viewers: Integers, chances: Floats, reach: Floats) -> None:
    for row in range(len(moves)):
        for seat in range(moves.shape[1]):
            decision, second = divmod(moves[row, seat], 2)
            if seat != viewers[row] and decision < len(chances):
                chance, product = chances[decision, viewers[row] % chances.shape[1]], reach[row]
                for hand in range(169):
                    product[hand] *= 1 - chance[hand] if second else chance[hand]


@kernel
def _back_up(
    children: Integers, seats: Integers, chances: Floats, frequencies: Floats, values: Floats
) -> None:
    for decision in range(len(children) - 1, -1, -1):
        for viewer in range(values.shape[1]):
            seen = chances[decision, viewer % chances.shape[1]]
            chance = frequencies[decision] if viewer == seats[decision] else seen
            first = values[children[decision, 0], viewer]
            second = values[children[decision, 1], viewer]
            value = values[decision, viewer]
            for hand in range(169):
                value[hand] = second[hand] + chance[hand] * (first[hand] - second[hand])
