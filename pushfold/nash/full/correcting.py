"""Solving a full table: search the sketch, correct it at the ranges found, and search again.

Each correction leaves about a third of the error before it. The last step is a true valuation, so
the gains given are those of the ranges given. A few hands at the edges then lose a little by their
action. They are called indifferent, once the error in that is well inside the stated bound.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from operator import itemgetter

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.nash.full.table import FullTable
from pushfold.nash.full.trunk import Trunk
from pushfold.nash.game import Game
from pushfold.nash.limits import CLOSE, COMMON, real_game_error
from pushfold.nash.newton import unsettled
from pushfold.nash.search import Solution
from pushfold.nash.valuation import Valuation

# Shares of all deals. A decision that faces three all-ins or more is searched if it is reached more
# often than the first, and any that is reached more often than the second is corrected to the end.
_SEARCHED, _FOLLOWED = 2e-3, 1e-3
_NEARLY_COMMON = 0.8 * COMMON
_DEAR = 7_000_000  # deals
_CORRECTIONS = 6  # at most, after the first with every deal
_BONUS = 0.004  # big blinds
# The error allowed in calling hands indifferent: a share of the bound, or if rare, in big blinds.
_ALLOWED, _ALLOWED_IF_RARE = 0.5, 0.15


def solve_full_table(game: Game, frequencies: Floats, free: Flags, rounds: int) -> Solution:
    trunk = Trunk(game, 2, rounds)
    with ThreadPoolExecutor(1) as beside:
        pricing = beside.submit(FullTable, game)
        frequencies = trunk.first_search(frequencies, free)
    table = pricing.result()
    while True:
        found = table.sketch.value(frequencies)
        frequencies = np.where((free & ~trunk.rows)[:, None], found.gains > 0, frequencies)
        crowded = free & (game.faced >= 3) & (found.hand_reach.sum(axis=1) < _SEARCHED)
        if not (beyond := free & ~crowded & ~trunk.rows).any():
            break
        trunk = Trunk(game, game.faced[beyond].max(), rounds)
        frequencies = trunk.first_search(frequencies, free)
    return _finish(table, trunk, _approach(table, trunk, frequencies, free, crowded), free, crowded)


def _approach(
    table: FullTable, trunk: Trunk, frequencies: Floats, free: Flags, crowded: Flags
) -> Valuation:
    """A true valuation near the equilibrium. `crowded` decisions just take the better action.

    They face narrow ranges, which the first correction changes much. So they are valued after it.
    """
    truth, needed = table.value_within(frequencies, 0, ~crowded)
    found = trunk.search(truth, free & ~crowded, roughly=True)
    # Where deals are dear, a few first bring the ranges close, so that the many are dealt once.
    truth, _ = table.value_within(found.frequencies, needed / 7 if needed > _DEAR else np.inf)
    frequencies = np.where(crowded[:, None], truth.gains > 0, truth.frequencies)
    if needed <= _DEAR:
        return replace(truth, frequencies=frequencies)
    found = trunk.search(truth, free & ~crowded, roughly=True)
    frequencies = np.where(crowded[:, None], frequencies, found.frequencies)
    return table.value(frequencies, ~crowded).with_gains(crowded, truth.gains)


def _finish(
    table: FullTable, trunk: Trunk, truth: Valuation, free: Flags, crowded: Flags
) -> Solution:
    """The `crowded` decisions keep their gains, so that their ranges stay as they were valued."""
    tries, bonus, reach = [], _BONUS, truth.hand_reach.sum(axis=1)
    followed = ~crowded & (reach >= _FOLLOWED)
    for _ in range(_CORRECTIONS):
        found = trunk.search(_steadied(truth, followed, bonus), free & ~crowded)
        found = found.with_gains(crowded, truth.gains)
        truth = table.value(found.frequencies, only=followed)
        truth = replace(found, hand_reach=truth.hand_reach).with_gains(followed, truth.gains)
        errors, solution = _settled(truth, followed & free, free)
        tries.append((errors.max() if solution.converged else np.inf, solution))
        if tries[-1][0] <= 1:
            break
        # A rare decision that has settled will move less still, and the sketch can follow that.
        followed = followed & (errors > 1) | (truth.hand_reach.sum(axis=1) >= _NEARLY_COMMON)
        followed &= ~crowded
        if len(tries) > 1:  # too little leaves hands turning, and too much is exploitable itself
            bonus *= 2 if solution.converged else 0.5
    error, best = min(tries, key=itemgetter(0))
    return best if error <= 1 / _ALLOWED else Solution(found, free)


def _steadied(truth: Valuation, decisions: Flags, blinds: float) -> Valuation:
    """With a bonus of so many `blinds` on each hand's present action, at those decisions.

    Many hands are all but indifferent. Without it, every correction would turn some of them, and so
    call for another.
    """
    game, frequencies = truth.game, truth.frequencies
    bonus = (blinds * game.blind_worth[game.seat_of] * decisions)[:, None]
    towards = np.select((frequencies == 1, frequencies == 0), (np.inf, -np.inf), -truth.gains)
    return replace(truth, gains=truth.gains + towards.clip(-bonus, bonus))


def _settled(truth: Valuation, decisions: Flags, free: Flags) -> tuple[Floats, Solution]:
    """At those decisions, call each hand indifferent that is mixed, or loses by its action.

    First comes each decision's root mean square error in that, over what it is allowed.
    """
    wrong, distances = decisions[:, None] & unsettled(truth), truth.distances
    squares = np.where(wrong & np.isfinite(distances), distances, 0) ** 2
    errors = np.sqrt(squares.sum(axis=1) / np.maximum((distances <= CLOSE).sum(axis=1), 1))
    common = truth.hand_reach.sum(axis=1) >= COMMON
    allowed = np.where(common, _ALLOWED * real_game_error(truth.game.spot), _ALLOWED_IF_RARE)
    solution = Solution(truth.with_gains(decisions, truth.gains * ~wrong), free, truth)
    return errors / allowed, solution
