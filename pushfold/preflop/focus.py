"""What a solve is for: which decisions it shows, and how much each line bears on them.

A decision that comes up in 1 hand in 100 gets full *care*, and a rarer one less. A move's
*relevance* is the most that it bears on any decision above it: that decision's care, times the
chance of the play coming here once the seat has chosen the action that leads this way. So an action
that nobody takes is still followed far enough to be priced. Relevance says which turns are opened,
which pots get better values, and where the judge deals most.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.preflop.game import Game
from pushfold.preflop.tree import WHOLE
from pushfold.spot.accuracy import COMMON, SHOWN
from pushfold.spot.betting import Line

# For a question, decisions count as if they came up at least so often:
_START = 0.03  # the first of a part of the round that is wanted whole
_ANSWER = 0.003  # the answers to the one decision that is wanted, unless its pot is crowded
_FOLDED_TO = 0.002  # at a whole table, a seat first in: real players fold where a chip leader won't


@dataclass(frozen=True, eq=False)
class Focus:
    game: Game
    asked: Line
    onward: bool  # whether all that follows the asked decision is wanted too
    reach: Floats  # [decision] the chance that it comes up
    shares: Floats  # [move] of its decision's hands
    scales: Floats | float = 1.0  # [decision] times its usual care

    @property
    def is_whole(self) -> bool:
        return self.game.table.seats <= WHOLE or (self.onward and not self.asked)

    @cached_property
    def weights(self) -> Floats:
        """[decision] how often it counts as coming up."""
        game, reach, first = self.game, self.reach, self.game.numbers[self.asked]
        scales = np.full(len(reach), float(self.is_whole))
        scales[first] = max(1, _START / reach[first]) if self.onward else self.is_whole
        with_answers = not self.onward and len(game.bettings[first].entered) < 2
        for number in game.from_the_top[1:]:
            parent = game.decision_of[game.leading_to[number]]
            if parent == first and with_answers and game.bettings[number].entered:
                scales[number] = max(scales[parent], _ANSWER / reach[number])
            elif number != first:
                scales[number] = scales[parent]
                if self.onward and not self.asked and not game.bettings[number].entered:
                    scales[number] = max(scales[number], _FOLDED_TO / reach[number])
        weights = scales * reach
        # The answer rests on the ranges of the seats that have come in, where those are solved.
        moves = [game.move(self.asked[: length + 1]) for length in range(len(self.asked))]
        is_solved = game.is_free[:, 0] & (game.is_raise | ~game.unusual)
        rests_on = [game.decision_of[m] for m in moves if is_solved[m] and m != game.staying_out[m]]
        weights[[first, *rests_on]] = weights[[first, *rests_on]].clip(COMMON)
        return np.asarray(weights)

    @cached_property
    def shown(self) -> Flags:
        """[decision] those of the answer, with all that are on the way to them."""
        game = self.game
        shown = self.weights >= {2: 0, 3: SHOWN / 10}.get(game.table.seats, SHOWN)
        for number in game.from_the_top[:0:-1]:
            shown[game.decision_of[game.leading_to[number]]] |= shown[number]
        return np.asarray(shown)

    @cached_property
    def relevance(self) -> Floats:
        """[move]"""
        return self.bearing(np.ones(self.game.move_count))

    def bearing(self, counts_for: Floats, surely: Flags | bool = False) -> Floats:
        """The relevance, if each move gets only that share of its decision's care.

        The moves that are made `surely` lose none of what comes down to them.
        """
        game = self.game
        # Errors may grow as the root of the rarity. Past what is shown, care soon fades.
        cares = np.sqrt(self.weights / COMMON).clip(max=1) * (self.weights / SHOWN).clip(max=1) ** 2
        cares *= self.scales
        relevance, starts = [0.0] * game.move_count, game.starts.tolist()
        shares, above = np.where(surely, 1, self.shares).tolist(), game.leading_to.tolist()
        care = (cares[game.decision_of] * counts_for).tolist()
        for number in game.from_the_top:
            for move in range(starts[number], starts[number + 1]):
                relevance[move] = max(care[move], relevance[above[number]] * shares[move])
        return np.array(relevance)

    @cached_property
    def of_terminals(self) -> Floats:
        return np.asarray(self.relevance[self.game.ending])

    @cached_property
    def of_leaves(self) -> Floats:
        """[leaf] the most that it bears on any seat."""
        return np.asarray(np.maximum(self.of_own_leaves, self.relevance[self.game.leaf_ending]))

    @cached_property
    def of_own_leaves(self) -> Floats:
        """[leaf] its relevance to a hand that plays to it, however few of the seat's hands do."""
        game, found = self.game, np.zeros(len(self.game.leaf_seats))
        for seat in range(game.table.seats):
            own, leaves = game.mover == seat, game.leaf_seats == seat
            found[leaves] = self.bearing(1.0 * own, own)[game.leaf_ending[leaves]]
        return found
