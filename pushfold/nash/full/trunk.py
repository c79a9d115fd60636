"""The part of a full table's tree that is searched.

Decisions deep in a crowd of all-ins are most of the tree and little of the game, so the sketch that
is searched is cut short of them.
"""

from dataclasses import replace

from pushfold.cards import Flags, Floats
from pushfold.nash.finishes import list_finishes
from pushfold.nash.full.sketch import Sketch
from pushfold.nash.game import Game
from pushfold.nash.search import search
from pushfold.nash.valuation import Valuation


class Trunk:
    """The sketch of a game's decisions that face no more than so many all-ins."""

    def __init__(self, game: Game, most_faced: int, rounds: int) -> None:
        self.rows, self._rounds = game.faced <= most_faced, rounds
        self._game = Game(game.spot, most_faced)
        self._sketch = Sketch(self._game, list_finishes(self._game, base=2))

    def first_search(self, frequencies: Floats, free: Flags) -> Floats:
        """Uncorrected, and so no more than a step."""
        steps, found = min(self._rounds, 1), frequencies.copy()
        solution = search(self._sketch, found[self.rows], free[self.rows], steps, roughly=True)
        found[self.rows] = solution.valuation.frequencies
        return found

    def search(self, truth: Valuation, free: Flags, roughly: bool = False) -> Valuation:
        """On the sketch corrected to `truth`. The decisions that it lacks stay as they are."""
        whole = [truth.frequencies.copy(), truth.gains.copy(), truth.hand_reach.copy()]
        start, gains, reach = (array[self.rows] for array in whole)
        cut = replace(truth, game=self._game, frequencies=start, gains=gains, hand_reach=reach)
        sketch = self._sketch.corrected(cut)
        found = search(sketch, start, free[self.rows], self._rounds, roughly).valuation
        parts = found.frequencies, found.gains, found.hand_reach
        for array, part in zip(whole, parts, strict=True):
            array[self.rows] = part
        return Valuation(truth.game, whole[0], whole[1], whole[2], found.own_views, truth.total)
