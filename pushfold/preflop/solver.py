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
from pushfold.preflop.showdowns import checked_down
from pushfold.preflop.solved import Solved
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
        self._showdowns_due = settings.wild_passes  # after so many passes

    def search(self) -> Solved:
        """One pass."""
        settings, search, self._passes = self._settings, self._search, self._passes + 1
        now, late = self.now, max(self._passes - settings.least_passes, 0)
        model = now.model.with_payments(now.ranges, now.quick, 1 / (1 + late))
        if self._passes > self._showdowns_due:
            model = model.with_showdowns(now.ranges, now.quick, now.focus.of_terminals)
            self._showdowns_due = self._passes + settings.showdowns_every - 1
        followed, is_wild = now.stakes >= settings.followed_at, self._passes <= settings.wild_passes
        pull = np.interp(self._passes, settings.pull_grows, (1, settings.most_pull))
        now = replace(now, model=model)
        for step in range(settings.valuations):
            if is_wild or not step:
                search.follow(now.strategy, now.top_ups, followed)
            if not is_wild and search.has_run:
                # A flop's values move fast with its ranges. If they lag, the search circles.
                now = self._valued(model, search.lately())
            self._plausible.learn(now)
            search.anchor(now.ranges, now.top_ups, now.valuation)
            search.run(max(settings.iterations, int(settings.lengthening * search.iteration)), pull)
            if is_wild or step + 1 == settings.valuations:
                now = self._valued(model, search.average())
            if self._passes == 1:
                now = replace(now, model=now.model.with_payments(now.ranges, now.quick))
        self.now = now
        return now

    def use(self, model: Model) -> None:
        self.now = replace(self.now, model=model.with_edges(self.now.ranges))

    def regrow(self) -> None:
        """Open the turns that have come to matter. Early on, close those that no longer do."""
        settings, earlier, needs = self._settings, self.now.model, self.now.needs
        game, least = earlier.game, settings.closes_at * (self._passes <= settings.least_passes)
        is_kept = np.append(needs[: len(game.decisions)] >= least, [False] * len(game.closed))
        lines = (*game.numbers, *(turn.betting.line for turn in game.closed))
        wanted = zip(lines, np.maximum(needs / settings.opens_at, is_kept).tolist(), strict=True)
        game = Game(game.spot, replace(game.shape, needs=dict(wanted)), game.locks, game)
        self._search = Search(game, settings, self._search)
        self._plausible = PlausibleRanges(game, settings, self._plausible)
        self.now = self._valued(Model.of(game, earlier), self._search.average())
        self._showdowns_due = max(self._passes, settings.wild_passes)

    def purify(self) -> Solved:
        return self._valued(self.now.model, purified(self.now))

    def _valued(self, model: Model, strategy: Floats) -> Solved:
        top_ups, ranges = self._plausible.top_up(strategy)
        quick = checked_down(model.game, ranges)
        return Solved(model.with_edges(ranges), *self._question, strategy, top_ups, ranges, quick)
