"""How many deals each showdown is worth.

A decision's gain is a sum of chance x payoff over its terminals. For a given error, the least work
is when each terminal's deals are in proportion to its chance times its spread (Neyman, 1934).
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.nash.full.paths import Paths
from pushfold.nash.full.side_pots import Pots
from pushfold.spot.accuracy import COMMON, REMOTE, real_game_error
from pushfold.spot.positions import MOST_SEATS

# Standard errors of a gain, in big blinds.
_ERROR, _SHORT_ERROR = 0.004, 0.008  # of a close hand at a common decision
_RARE_ERROR, _ROUGH_ERROR, _RESIDUAL_ERROR = 0.04, 0.07, 0.0035
_NEARLY = 0.95 * COMMON  # below this reach, a decision's deals fall away fast
_RARE_DEALS = 60_000  # the most for a rare decision's close hands
_ROUGH_DEALS = 20_000  # the most for all of a decision's hands
_RESIDUAL_DEALS = 300_000
_MULTIWAY_DEALS = 4000  # for a rare decision that faces three all-ins or more
_CHEAP, _MOST_IN_ALL = 5_000_000, 75_000_000  # past the first, a solve has less than it asks for
_FEW_HANDS, _MORE_FOR_FEW = 5, 4  # four times the deals halve the error
_SLIGHT = 0.05  # a terminal's chance times spread, over the error allowed


@dataclass(frozen=True)
class Needs:
    """A row for each pot and seat whose payoff there is in doubt."""

    pots: Integers
    seats: Integers
    decisions: Integers  # whose gain it is part of; for a seat with none, their number and its own
    shares: Floats  # of that decision's deals
    budgets: Floats  # that decision's deals

    @property
    def deals(self) -> Floats:
        # Unsampled terminals err all the same way, so only the slightest are left to the surrogate.
        return np.asarray(self.budgets * self.shares * (self.shares**2 * self.budgets > _SLIGHT**2))


class Plan:
    def __init__(self, paths: Paths, pots: Pots, weights: Floats, wanted: Flags) -> None:
        game, count = paths.game, len(paths.game.decisions)
        parts = _spreads(pots) * wanted[pots.terminals] * paths.onward(pots.terminals)
        # A seat with no decision is valued only for its EV, from the top of the tree.
        own = np.where(pots.moves < 2 * count, pots.moves // 2, count + np.arange(parts.shape[1]))
        reach = np.append(paths.hand_reach.sum(axis=1), np.ones(MOST_SEATS))[own]
        faced = np.append(game.faced, np.zeros(MOST_SEATS))[own]
        kept = (parts > _SLIGHT * _RESIDUAL_ERROR) & ((reach >= REMOTE) | (faced < 3))
        self._pots, self._seats = rows, seats = np.nonzero(kept)
        parts, self._decisions = parts[kept], own[kept]
        self._reach, self._faced = reach[kept], faced[kept]
        sizes, showing = pots.finishes.sizes[rows], pots.showing[rows, seats]
        uneven = weights.std(axis=1)[rows]
        # Five cards' weights vary by the root of 5 times one card's, and mostly with the board.
        self._parts = parts * np.select((sizes == 2, (sizes == 3) & showing), (0, 1.5 * uneven), 1)
        # A residual varies by about 0.002 for each fold, and more for narrow ones.
        self._residuals = parts * showing * (0.002 * (len(game.live) - sizes) + uneven / 5)
        self._error = _SHORT_ERROR if real_game_error(game.spot) > 0.02 else _ERROR

    @cached_property
    def fine(self) -> Needs:
        """For the hands that are close to indifferent."""
        sums = self._summed(self._parts)
        rare = np.minimum((sums / _RARE_ERROR) ** 2, _RARE_DEALS) * (self._faced < 3)
        budgets = np.maximum(
            self._common * (sums / self._error) ** 2, rare * (self._reach >= REMOTE)
        )
        asked = max(self._needs(self._parts, budgets).deals.sum(), _CHEAP)
        budgets *= min((_CHEAP / asked) ** 0.2, _MOST_IN_ALL / asked)
        return self._needs(self._parts, budgets * (budgets > self._rough_budgets))

    def extra(self, close: Integers) -> Floats:
        """[row] a factor on its deals, given how many hands are `close` at its decision.

        Against two narrow ranges the board decides, so deals that share boards say less. Where
        only a few hands are close, their errors do not average out either.
        """
        few = (self._faced >= 2) & (close <= _FEW_HANDS) & (self._reach >= _NEARLY)
        return np.where(few, _MORE_FOR_FEW, 1.0)

    @cached_property
    def rough(self) -> Needs:
        """For every hand."""
        return self._needs(self._parts, self._rough_budgets)

    @cached_property
    def residual(self) -> Needs:
        """For the same hands, of what the weights on cards miss."""
        budgets = self._common * (self._summed(self._residuals) / _RESIDUAL_ERROR) ** 2
        return self._needs(self._residuals, np.minimum(budgets, _RESIDUAL_DEALS))

    @cached_property
    def _common(self) -> Floats:
        return np.asarray(np.minimum(self._reach / _NEARLY, 1) ** 8)

    @cached_property
    def _rough_budgets(self) -> Floats:
        sums = self._summed(self._parts)
        cheap = np.minimum(self._common * (sums / self._error) ** 2, _MULTIWAY_DEALS)
        budgets = np.clip((sums / _ROUGH_ERROR) ** 2, cheap, _ROUGH_DEALS)
        multiway = (self._faced >= 3) & (self._reach < _NEARLY)
        return np.where(multiway, _MULTIWAY_DEALS, budgets)

    def _summed(self, parts: Floats) -> Floats:
        return np.bincount(self._decisions, parts).astype(float)[self._decisions]

    def _needs(self, parts: Floats, budgets: Floats) -> Needs:
        shares = parts / np.maximum(self._summed(parts), 1e-300)
        return Needs(self._pots, self._seats, self._decisions, shares, budgets)


def adds_board(pots: Pots) -> Flags:
    """[pot, seat] where the counts give the payoff, but for the board's part."""
    return np.asarray(pots.showing & (pots.finishes.sizes == 3)[:, None])


def _spreads(pots: Pots) -> Floats:
    """[pot, seat] about the standard deviation of a deal's payoff, in big blinds' worth."""
    game, finishes = pots.game, pots.finishes
    swings = finishes.swings()
    # One win in four would give 0.43, and our combos sit out some of the deals.
    spreads = 0.47 * swings / game.blind_worth
    return np.asarray(spreads * (swings > 1e-9 * abs(finishes.worth).max()))
