"""Solving a full table: search the sketch, correct it at the ranges found, and search again.

Each correction leaves about a third of the error before it. Decisions deep in a crowd of all-ins
are most of the tree and little of the game, so the sketch is cut short of them, and at each
correction they just take the better action.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from operator import itemgetter

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.nash.finishes import list_finishes
from pushfold.nash.full.sketch import Sketch
from pushfold.nash.full.table import FullTable
from pushfold.nash.game import Game
from pushfold.nash.limits import CLOSE, COMMON, real_game_error
from pushfold.nash.newton import unsettled
from pushfold.nash.search import Solution, search
from pushfold.nash.valuation import Valuation

_DEAR = 7_000_000  # deals
_CORRECTIONS = 6  # at most, after the first with every deal
_BONUS = 0.004  # big blinds
_SHARE, _IF_RARE = 0.5, 0.15  # the error that settling may add: of the bound, and in big blinds
_AT_WORST = 2  # times that, if the corrections run out
_FOLLOWED = 1e-3  # of all deals: rarer decisions are left to the sketch after that first one
_RARE = 2e-3  # of all deals: a decision that faces three all-ins or more is then not searched


def solve_full_table(game: Game, frequencies: Floats, free: Flags, rounds: int) -> Solution:
    trunk = _Trunk(game, 2, rounds)
    with ThreadPoolExecutor(1) as beside:
        pricing = beside.submit(FullTable, game)
        frequencies = trunk.first_search(frequencies, free)
    table = pricing.result()
    while True:
        found = table.sketch.value(frequencies)
        frequencies = np.where((free & ~trunk.rows)[:, None], found.gains > 0, frequencies)
        searched = free & ((game.faced < 3) | (found.hand_reach.sum(axis=1) >= _RARE))
        if not (searched & ~trunk.rows).any():
            break
        trunk = _Trunk(game, game.faced[searched].max(), rounds)
        frequencies = trunk.first_search(frequencies, free)
    rare, (truth, needed) = free & ~searched, table.value_within(frequencies, 0)
    # Where deals are dear, a few first bring the ranges close, so that the many are dealt once.
    for deals in (needed / 7, np.inf) if needed > _DEAR else (np.inf,):
        found = trunk.search(truth, searched, roughly=True)
        frequencies = np.where(rare[:, None], found.gains > 0, found.frequencies)
        truth, _ = table.value_within(frequencies, deals, ~rare if deals > needed else None)
    # From here the rare decisions keep their gains, so that their ranges stay as they are.
    truth = truth.with_gains(rare, found.gains)
    followed = ~rare & (truth.hand_reach.sum(axis=1) >= _FOLLOWED)
    best = np.inf, Solution(truth, free)
    for _ in range(_CORRECTIONS):
        found = trunk.search(_steadied(truth, followed), searched).with_gains(rare, truth.gains)
        truth = table.value(found.frequencies, only=followed)
        truth = replace(found, hand_reach=truth.hand_reach).with_gains(followed, truth.gains)
        best = min(best, _settled(truth, followed, free), key=itemgetter(0))
        if best[0] <= 1:
            break
    return best[1] if best[0] <= _AT_WORST else Solution(truth, free)


class _Trunk:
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
        for array, part in zip(
            whole, (found.frequencies, found.gains, found.hand_reach), strict=True
        ):
            array[self.rows] = part
        return Valuation(truth.game, whole[0], whole[1], whole[2], found.own_views, truth.total)


def _steadied(truth: Valuation, decisions: Flags) -> Valuation:
    """With a small bonus on each hand's present action, at those decisions.

    Many hands are all but indifferent. Without it, every correction would turn some of them, and so
    call for another.
    """
    game, frequencies = truth.game, truth.frequencies
    bonus = (_BONUS * game.blind_worth[game.seat_of] * decisions)[:, None]
    towards = np.select((frequencies == 1, frequencies == 0), (np.inf, -np.inf), -truth.gains)
    return replace(truth, gains=truth.gains + towards.clip(-bonus, bonus))


def _settled(truth: Valuation, decisions: Flags, free: Flags) -> tuple[float, Solution]:
    """At those decisions, call each hand indifferent that is mixed, or loses by its action.

    Also returns the worst error that this makes, as a share of what is allowed.
    """
    distances, decisions = truth.distances, decisions & free
    wrong = decisions[:, None] & unsettled(truth)
    close = np.maximum((distances <= CLOSE).sum(axis=1), 1)
    errors = np.sqrt((np.where(wrong & np.isfinite(distances), distances, 0) ** 2).sum(axis=1) / close)
    common = truth.hand_reach.sum(axis=1) >= COMMON
    allowed = np.where(common, _SHARE * real_game_error(truth.game.spot), _IF_RARE)
    if __import__('os').environ.get('DBG'): print([(truth.game.names[d],round(errors[d],3),bool(common[d]),int(close[d])) for d in np.argsort(-errors/allowed)[:4]])
    solution = Solution(truth.with_gains(decisions, truth.gains * ~wrong), free, truth)
    return float((errors / allowed).max()) if solution.converged else np.inf, solution
