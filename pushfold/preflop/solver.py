"""The solve: one loop, which runs until the answer meets its limits.

Each pass searches, and then asks what stands in the way. A closed turn that has come to matter is
opened. A pot that the flop model is unsure of is solved on real deals. If neither is needed, the
strategy is purified, valued as it stands, and held to the limits.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Floats
from pushfold.cores import one_blas_thread
from pushfold.nash.habits import scaled
from pushfold.preflop.cfr import Search
from pushfold.preflop.fresh_flops import unsure_pots, with_fresh_pots
from pushfold.preflop.game import Game
from pushfold.preflop.model import Model
from pushfold.preflop.plausible import PlausibleRanges
from pushfold.preflop.purifying import purified
from pushfold.preflop.settings import ALL_IN_OR_FOLD, DEFAULTS, Settings
from pushfold.preflop.setup import RoundSetup
from pushfold.preflop.solved import Solved
from pushfold.preflop.tree import WHOLE
from pushfold.progress import track
from pushfold.spot.betting import Line, Turn
from pushfold.spot.nodes import nodes_of
from pushfold.spot.solution import Adjustment, Solution


def solve_setup(setup: RoundSetup) -> tuple[Solved, Solution]:
    """The solve as it ended, which a judge needs, and its record."""
    asked, onward = setup.asked or (), setup.onward or setup.asked is None
    locks = {line: hands.hand_weights for line, hands in setup.locks.items()}
    solved = solve(Game(setup.spot, setup.shape, locks), asked, onward)
    record = solved.record()
    if setup.call_scale is None or not (calls := dict(_scaled_calls(record, setup.call_scale))):
        return solved, record
    added = dict(setup.shape.added)
    for line in calls:  # so that no regrowth of the tree drops them
        added |= {line[:n]: added.get(line[:n], frozenset()) for n in range(len(line))}
    solved = solve(
        Game(setup.spot, replace(setup.shape, added=added), locks | calls), asked, onward
    )
    return solved, replace(solved.record(), adjustment=Adjustment(record))


def _scaled_calls(record: Solution, scale: float) -> Iterator[tuple[Line, Floats]]:
    """Each way to stay in against one all-in. A hand that joins them takes its best one."""
    for node in nodes_of(record):
        if node.betting.faces_all_in and len(node.decision.all_in) == 1 and not node.given.any():
            ways, values = node.strategy[1:], node.values[1:]
            stays = scaled(ways.sum(axis=0), values.max(axis=0), HAND_CHANCE * node.held, scale)
            ways = np.where(ways.any(axis=0), ways, values == values.max(axis=0))
            for play, share in zip(node.plays[1:], ways / ways.sum(axis=0), strict=True):
                yield (*node.decision.line, Turn(node.seat, play.action)), stays * share


def solve(
    game: Game, asked: Line = (), onward: bool = True, settings: Settings | None = None
) -> Solved:
    """The first strategy that meets the limits, or else the nearest. See `Focus` for `asked`."""
    settings = settings or (ALL_IN_OR_FOLD if game.shape.sizes.all_in_or_fold else DEFAULTS)
    with one_blas_thread():
        solver, best = Solver(game, asked, onward, settings), None
        passes, fresh_passes = range(1, settings.most_passes + 1), settings.fresh_passes
        for number in track(passes, "Solving the round", settings.least_passes + 4):
            now, has_time = solver.search(), number + 2 <= settings.most_passes
            if has_time and (now.skips_a_seat or (now.game.closed and number == 2)):
                solver.regrow()
            elif has_time and number > 2 and fresh_passes and (pots := unsure_pots(now)):
                solver.use(with_fresh_pots(now, pots))
                best, fresh_passes = None, fresh_passes - 1
            elif number >= settings.least_passes:
                answer = solver.purify()
                best = answer if best is None or answer.excess < best.excess else best
                if best.excess <= 1:
                    break
        assert best
        return best


class Solver:
    """What a solve carries from pass to pass. `now` is the search's average."""

    def __init__(self, game: Game, asked: Line, onward: bool, settings: Settings) -> None:
        self._question, self._settings, self._passes = (settings, asked, onward), settings, 0
        self._search, self._plausible = Search(game, settings), PlausibleRanges(game, settings)
        self.now = self._valued(Model.of(game), self._search.average())

    def search(self) -> Solved:
        """One pass."""
        settings, search, self._passes = self._settings, self._search, self._passes + 1
        every = 1 if search.game.table.seats <= WHOLE else settings.showdowns_every
        if self._passes > 1 and (self._passes - 1) % every == 0:
            self.use(self.now.model.with_showdowns(self.now.ranges, self.now.focus.of_terminals))
        # The flops first follow the ranges, and then settle to their average, as the ranges do.
        late = max(self._passes - settings.least_passes, 0)
        share = settings.recency / (settings.recency + late)
        pull = settings.pull * np.interp(self._passes, settings.pull_grows, (1, settings.most_pull))
        for step in range(settings.valuations):
            if not (late and step):
                self.use(self.now.model.with_edges(self.now.ranges, share))
            if not step or self._passes == 1:
                self.use(self.now.model.with_payments(self.now.ranges, 1 / (1 + late)))
            now = self.now
            self._plausible.learn(now)
            search.anchor(now.ranges, now.top_ups, now.valuation)
            search.run(max(settings.iterations, int(settings.lengthening * search.iteration)), pull)
            self.now = self._valued(now.model, search.average())
        return self.now

    def use(self, model: Model) -> None:
        self.now = replace(self.now, model=model)

    def regrow(self) -> None:
        """Open the turns that have come to matter. Early on, close those that no longer do."""
        settings, earlier, relevance = self._settings, self.now.model, self.now.focus.relevance
        game, least = earlier.game, settings.closes_at * (self._passes <= settings.least_passes)
        kept = {
            line: (relevance[game.moves(number)] / settings.opens_at).tolist()
            for line, number in game.numbers.items()
            if not line or relevance[game.leading_to[number]] >= least
        }
        game = Game(game.spot, replace(game.shape, relevance=kept), game.locks)
        self._search = Search(game, settings, self._search)
        self._plausible = PlausibleRanges(game, settings, self._plausible)
        self.now = now = self._valued(Model.of(game), self._search.average())
        model = now.model.with_edges(now.ranges).with_flops_of(earlier).with_payments(now.ranges)
        self.use(model.with_showdowns(now.ranges, now.focus.of_terminals))

    def purify(self) -> Solved:
        return self._valued(self.now.model, purified(self.now))

    def _valued(self, model: Model, strategy: Floats) -> Solved:
        return Solved(model, *self._question, strategy, *self._plausible.top_up(strategy))
