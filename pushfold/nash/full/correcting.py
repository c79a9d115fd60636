"""Solving a full table: search the surrogate, correct it at the ranges found, and search again.

Each correction leaves about a third of the error before it. The last step is a true valuation, so
the gains given are those of the ranges given, and the solve is judged on it. A few hands at the
edges then lose a little by their action. If that is within the limits, they are called indifferent.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.equity.kernels import second_thread
from pushfold.nash.finishes import list_finishes
from pushfold.nash.full.surrogate import Surrogate
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.nash.newton import unsettled
from pushfold.nash.search import SearchResult, search
from pushfold.nash.valuation import Model, Valuation
from pushfold.spot.accuracy import CLOSE, COMMON, real_game_error

# Shares of all deals. A decision that faces three all-ins or more is searched if it is reached more
# often than the first, and any that is reached more often than the second is corrected to the end.
_SEARCHED, _FOLLOWED = 2e-3, 1e-3
_DEAR = 7_000_000  # deals
_CORRECTIONS = 32  # at most, after the first with every deal
_PLAIN = 3  # of those, before any `Secant`
_BONUS = 0.004  # big blinds, or points if those are less
# The error allowed in calling hands indifferent: a share of the bound, or if rare, in big blinds.
_ALLOWED, _ALLOWED_IF_RARE = 0.5, 0.15


class Secant(NamedTuple):
    """A slope that the surrogate lacks, as in Broyden's method (1965). By [decision, hand]."""

    step: Floats  # a change of frequencies, weighted by their reach, over its product with itself
    missed: Floats  # the change of gains that the surrogate did not foresee


class _WithSecants(NamedTuple):
    """A model that has those slopes too, from the `start`."""

    model: Model
    start: Floats
    steps: Floats  # [secant, decision, hand]
    missed: Floats

    def value(self, frequencies: Floats) -> Valuation:
        found = self.model.value(frequencies)
        return replace(found, gains=found.gains + self._added(frequencies))

    def jacobian(self, valuation: Valuation, chosen: Flags) -> Floats:
        plain = replace(valuation, gains=valuation.gains - self._added(valuation.frequencies))
        return self.model.jacobian(plain, chosen) + self.steps[:, chosen].T @ self.missed[:, chosen]

    def _added(self, frequencies: Floats) -> Floats:
        along = np.tensordot(self.steps, frequencies - self.start)
        return np.asarray(np.tensordot(along, self.missed, 1))


class PrunedSurrogate:
    """The surrogate of a game's decisions that face no more than so many all-ins.

    The rest are most of the tree and little of the game, so they are left out of the search.
    """

    def __init__(self, game: Game, most_faced: int, rounds: int) -> None:
        self.rows, self._rounds = game.faced <= most_faced, rounds
        self._game = Game(game.spot, most_faced)
        self._surrogate = Surrogate(self._game, list_finishes(self._game, base=2))

    def first_search(self, frequencies: Floats, free: Flags) -> Floats:
        """Uncorrected, and so no more than a step."""
        steps, found = min(self._rounds, 1), frequencies.copy()
        solution = search(self._surrogate, found[self.rows], free[self.rows], steps, roughly=True)
        found[self.rows] = solution.valuation.frequencies
        return found

    def search(
        self, truth: Valuation, free: Flags, roughly: bool = False, secants: Sequence[Secant] = ()
    ) -> Valuation:
        """On the surrogate corrected to `truth`. The decisions that it lacks stay as they are."""
        whole = [truth.frequencies.copy(), truth.gains.copy(), truth.hand_reach.copy()]
        start, gains, reach = (array[self.rows] for array in whole)
        cut = replace(truth, game=self._game, frequencies=start, gains=gains, hand_reach=reach)
        surrogate: Model = self._surrogate.corrected(cut)
        if secants:
            surrogate = _WithSecants(surrogate, start, *np.stack(secants, axis=1)[:, :, self.rows])
        found = search(surrogate, start, free[self.rows], self._rounds, roughly).valuation
        parts = found.frequencies, found.gains, found.hand_reach
        for array, part in zip(whole, parts, strict=True):
            array[self.rows] = part
        return Valuation(truth.game, whole[0], whole[1], whole[2], found.own_views, truth.total)


def solve_full_table(game: Game, frequencies: Floats, free: Flags, rounds: int) -> SearchResult:
    pruned = PrunedSurrogate(game, 2, rounds)
    with second_thread() as beside:
        pricing = beside.submit(FullTable, game)
        frequencies = pruned.first_search(frequencies, free)
    table = pricing.result()
    while True:
        found = table.surrogate.value(frequencies)
        frequencies = np.where((free & ~pruned.rows)[:, None], found.gains > 0, frequencies)
        multiway = free & (game.faced >= 3) & (found.hand_reach.sum(axis=1) < _SEARCHED)
        if not (beyond := free & ~multiway & ~pruned.rows).any():
            break
        pruned = PrunedSurrogate(game, game.faced[beyond].max(), rounds)
        frequencies = pruned.first_search(frequencies, free)
    return _finish(
        table, pruned, _approach(table, pruned, frequencies, free, multiway), free, multiway
    )


def _approach(
    table: FullTable, pruned: PrunedSurrogate, frequencies: Floats, free: Flags, multiway: Flags
) -> Valuation:
    """A true valuation near the equilibrium. `multiway` decisions just take the better action.

    They face narrow ranges, which the first correction changes much. So they are valued after it.
    """
    truth, needed = table.value_within(frequencies, 0, ~multiway)
    found = pruned.search(truth, free & ~multiway, roughly=True)
    # Where deals are dear, a few first bring the ranges close, so that the many are dealt once.
    truth, _ = table.value_within(found.frequencies, needed / 7 if needed > _DEAR else np.inf)
    frequencies = np.where(multiway[:, None], truth.gains > 0, truth.frequencies)
    if needed <= _DEAR:
        return replace(truth, frequencies=frequencies)
    found = pruned.search(truth, free & ~multiway, roughly=True)
    frequencies = np.where(multiway[:, None], frequencies, found.frequencies)
    return table.value(frequencies, ~multiway).with_gains(multiway, truth.gains)


def _finish(
    table: FullTable, pruned: PrunedSurrogate, truth: Valuation, free: Flags, multiway: Flags
) -> SearchResult:
    """Correct until a true valuation meets the limits, or else give the nearest that one came.

    The `multiway` decisions keep their gains, so that their ranges stay as they were valued.
    """
    tries, bonus, searched = [], _BONUS, free & ~multiway
    secants: list[Secant] = []
    followed, held = np.zeros_like(free), np.zeros_like(free)
    for done in range(1, _CORRECTIONS + 1):
        followed |= ~multiway & (truth.hand_reach.sum(axis=1) >= _FOLLOWED)
        steadied = _steadied(truth, followed, bonus)
        found = pruned.search(steadied, searched & ~held, secants=secants).with_gains(
            multiway, truth.gains
        )
        predicted = found.gains - (steadied.gains - truth.gains)
        step = (found.frequencies - truth.frequencies) * followed[:, None]
        truth = table.value(found.frequencies, only=followed)
        truth = replace(truth, gains=found.with_gains(followed, truth.gains).gains)
        errors, solution = _settled(truth, followed & free, free)
        if solution.converged and errors.max() <= 1:
            return solution
        tries.append(SearchResult(truth, free))
        astray = (solution.mistakes_over_limit > 1) | (errors > 1)
        if not step.any() or not astray.any():  # the bonus itself is in the way
            bonus /= 2
        elif done >= _PLAIN:  # where the surrogate has a slope wrong, corrections go in circles
            weighted = step * truth.hand_reach
            missed = (truth.gains - predicted) * followed[:, None]
            secants.append(Secant(weighted / (np.vdot(weighted, step) + 1e-30), missed))
        # A range that moves has its pots dealt again, which unsettles others by chance. So from
        # now on a decision is held for as long as it meets the limits.
        held = (followed if done == _PLAIN else held) & ~astray & astray.any()
    return min(tries, key=lambda solution: solution.error)


def _steadied(truth: Valuation, decisions: Flags, blinds: float) -> Valuation:
    """With a bonus of so many `blinds` on each hand's present action, at those decisions.

    Many hands are all but indifferent. Without it, every correction would turn some of them, and so
    call for another.
    """
    game, frequencies = truth.game, truth.frequencies
    worth = np.minimum(game.blind_worth, game.point)
    bonus = (blinds * worth[game.seat_of] * decisions)[:, None]
    towards = np.select((frequencies == 1, frequencies == 0), (np.inf, -np.inf), -truth.gains)
    return replace(truth, gains=truth.gains + towards.clip(-bonus, bonus))


def _settled(truth: Valuation, decisions: Flags, free: Flags) -> tuple[Floats, SearchResult]:
    """At those decisions, call each hand indifferent that is mixed, or loses by its action.

    First comes each decision's root mean square error in that, over what it is allowed.
    """
    wrong, distances = decisions[:, None] & unsettled(truth), truth.distances
    squares = np.where(wrong & np.isfinite(distances), distances, 0) ** 2
    errors = np.sqrt(squares.sum(axis=1) / np.maximum((distances <= CLOSE).sum(axis=1), 1))
    common = truth.hand_reach.sum(axis=1) >= COMMON
    allowed = np.where(common, _ALLOWED * real_game_error(truth.game.spot), _ALLOWED_IF_RARE)
    solution = SearchResult(truth.with_gains(decisions, truth.gains * ~wrong), free, truth)
    return errors / allowed, solution
