"""The solve: one loop, which runs until the answer meets its limits.

Each pass searches, and then asks what stands in the way. A closed turn that has come to matter is
opened. A pot that the flop model is unsure of is solved on real deals. If neither is needed, the
strategy is purified, valued as it stands, and held to the limits. Before it passes, any crowded
pots that bear on it are dealt.
"""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pushfold.cards import HAND_CHANCE, Flags, Floats
from pushfold.cores import one_blas_thread
from pushfold.equity.kernels import second_thread
from pushfold.nash.habits import scaled
from pushfold.preflop.cfr import Search
from pushfold.preflop.exploiting import against_pool
from pushfold.preflop.fresh_flops import unsure_pots, with_fresh_pots
from pushfold.preflop.game import Game
from pushfold.preflop.model import Model
from pushfold.preflop.plausible import PlausibleRanges
from pushfold.preflop.purifying import purified, with_best_later_play
from pushfold.preflop.settings import ALL_IN_OR_FOLD, DEFAULTS, LONGER, Settings
from pushfold.preflop.setup import RoundSetup
from pushfold.preflop.solved import Solved
from pushfold.preflop.valuation import losses
from pushfold.progress import track
from pushfold.spot.betting import Line, Turn
from pushfold.spot.nodes import nodes_of
from pushfold.spot.solution import Adjustment, Solution

_LARGE = 400  # decisions: from here, a second thread saves more than it costs


def solve_setup(setup: RoundSetup) -> tuple[Solved, Solution]:
    """The solve as it ended, which a judge needs, and its record."""
    asked, onward = setup.asked or (), setup.onward or setup.asked is None
    locks = {line: hands.hand_weights for line, hands in setup.locks.items()}
    settings = LONGER if setup.is_longer else None
    solved = solve(Game(setup.spot, setup.shape, locks), asked, onward, settings)
    if setup.pool:
        return solved, against_pool(solved, setup.pool)
    record = solved.record()
    if setup.call_scale is None or not (calls := dict(_scaled_calls(record, setup.call_scale))):
        return solved, record
    added = dict(setup.shape.added)
    for line in calls:  # so that no regrowth of the tree drops them
        added |= {line[:n]: added.get(line[:n], frozenset()) for n in range(len(line))}
    game = Game(setup.spot, replace(setup.shape, added=added), locks | calls)
    solved = solve(game, asked, onward, settings)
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
        solver = Solver(game, asked, onward, settings)
        least, best, tries = np.inf, None, 0
        most = settings.most_passes * (settings.if_whole if solver.now.focus.is_whole else 1)
        for number in track(range(1, most + 1), "Solving the round", settings.least_passes + 3):
            solver.search()
            has_time = number + 2 <= most
            has_solved = has_time and solver.solve_flops()
            if has_solved and least > 1:
                least, tries = np.inf, 0
            if has_time and solver.must_grow:
                solver.regrow()
            elif number >= settings.least_passes and not has_solved:
                answer = solver.purify()
                if answer.excess <= 1 and solver.dealings and answer.deals_due:
                    # If new deals keep it from settling, one that had older deals will do.
                    least, best = (answer.excess if answer.model.crowds else np.inf), answer
                    answer, tries = solver.deal_crowds(answer), 0
                if answer.excess <= 1:
                    return answer
                if answer.excess == answer.worst_later_play:  # rare lines circle unless followed
                    solver.followed_at /= settings.follows_more
                if answer.excess < least:
                    least, best = answer.excess, replace(answer)  # without what it has worked out
                del answer
                if (tries := tries + 1) >= settings.hopeless[0] and least > settings.hopeless[1]:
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
        self._fresh_passes, self.followed_at = settings.fresh_passes, settings.followed_at
        self.dealings = 1 if self.now.focus.is_whole else settings.dealings

    def search(self) -> Solved:
        """One pass."""
        settings, search, self._passes = self._settings, self._search, self._passes + 1
        followed, is_wild = self._start_pass(), self._passes <= settings.wild_passes
        pull = np.interp(self._passes, settings.pull_grows, (1, settings.most_pull))
        for step in range(settings.valuations):
            if is_wild or not step:
                search.follow(self.now.played, self.now.top_ups, followed)
            if not is_wild and search.has_run:
                # A flop's values move fast with its ranges. If they lag, the search circles.
                self._take(search.lately())
            self._anchor()
            search.run(max(settings.iterations, int(settings.lengthening * search.iteration)), pull)
            if is_wild or step + 1 == settings.valuations:
                self._take(search.average())
            if self._passes == 1:
                self._pay()
        return self.now

    def solve_flops(self) -> bool:
        """Solve the pots that the network is too unsure of. It says whether there were any."""
        pots = unsure_pots(self.now) if self._passes > 3 and self._fresh_passes else []
        if pots:
            self._fresh_passes -= 1
            model = with_fresh_pots(self.now, pots).with_edges(self.now.ranges)
            self.now = self.now.with_same_ranges(model=model)
        return bool(pots)

    def deal_crowds(self, answer: Solved) -> Solved:
        """The answer, valued by the deals that are due. The search takes them up too."""
        answer = with_best_later_play(answer.with_showdowns(answer.deals_due))
        model = replace(self.now.model, crowds=answer.model.crowds)
        self.now, self._showdowns_due = self.now.with_same_ranges(model=model), 0
        self.dealings -= 1
        if answer.worst_play > 1:
            del answer
            answer = self.purify()
        if not answer.focus.is_whole or answer.worst_play >= self._settings.nearly_pure:
            self._search.rewind(self._settings.rewinds_to)
        return answer

    @property
    def must_grow(self) -> bool:
        is_due = self._passes == self._settings.wild_passes and bool(self.now.game.closed)
        return is_due or self.now.skips_a_seat

    def regrow(self) -> None:
        """Open the turns that have come to matter. Early on, close those that no longer do."""
        settings, earlier = self._settings, self.now.model
        if self._passes <= len(settings.coarser):  # when every seat seems sure to call
            self.now = self.now.with_same_ranges(settings=replace(settings, together=0))
        game = self.now.regrown(
            dict(enumerate(settings.coarser, 1)).get(self._passes, 1),
            settings.closes_at * (self._passes < settings.least_passes),
        )
        del self.now
        self._search = Search(game, settings, self._search)
        self._plausible = PlausibleRanges(game, settings, self._plausible)
        self.now = self._valued(Model.of(game, earlier), self._search.average())
        self._pay()
        self._showdowns_due = max(self._passes, settings.wild_passes)

    def purify(self) -> Solved:
        """The flops are still played as for the average, which is nearer to the equilibrium."""
        self._value_showdowns()
        answer = self.now
        self.now = now = replace(answer)  # without what it has worked out, to save memory
        revalues = bool(now.model.crowds) and not now.focus.is_whole
        for _ in range(self._settings.purifyings):
            strategy = purified(answer)
            del answer
            top_ups, ranges = self._plausible.top_up(strategy)
            answer = replace(now, strategy=strategy, top_ups=top_ups, ranges=ranges)
            # A rare range can change much, so no answer passes on the average's showdowns.
            revalues = revalues or (answer := with_best_later_play(answer)).worst_play <= 1
            if revalues:
                answer = with_best_later_play(answer.with_showdowns())
            if not 1 < answer.worst_play < self._settings.nearly_pure:
                break
        return answer

    def _valued(self, model: Model, strategy: Floats) -> Solved:
        now = Solved(model, *self._question, strategy, *self._plausible.top_up(strategy))
        with second_thread(len(model.game.decisions) >= _LARGE) as beside:
            with_edges = beside.submit(model.with_edges, now.ranges)
            _ = now.quick  # meanwhile
        return now.with_same_ranges(model=with_edges.result())

    def _anchor(self) -> None:
        now, valuation = self.now, self.now.valuation
        with second_thread(len(now.game.decisions) >= _LARGE) as beside:
            anchored = beside.submit(self._search.anchor, now.ranges, now.top_ups, valuation)
            self._plausible.learn(now)
        anchored.result()

    def _start_pass(self) -> Flags:
        """Bring the slow parts of the model up to date, and say which moves to follow."""
        now, settings, game = self.now, self._settings, self.now.game
        if late := max(self._passes - settings.least_passes, 0):
            # Early swings can leave a hand with so much regret that it could never turn.
            lost = game.by_decision(now.strategy * game.is_free * losses(game, now.played))
            is_stuck = lost > settings.stuck * now.errors[game.decision_of, None]
            self._search.loosen(np.where(is_stuck, settings.turns_in * lost, np.inf))
        followed = (now.stakes >= self.followed_at) & ~game.is_fold
        if self._passes == settings.deals_by and not now.focus.is_whole and now.deals_due:
            self.now, self.dealings = now.with_showdowns(now.deals_due), self.dealings - 1
        elif self._passes > self._showdowns_due:
            self._value_showdowns()
        self._pay(1 / (1 + late))
        return followed

    def _value_showdowns(self) -> None:
        self.now = self.now.with_showdowns()
        self._showdowns_due = self._passes + self._settings.showdowns_every - 1

    def _pay(self, share: float = 1.0) -> None:
        now = self.now
        self.now = now.with_same_ranges(model=now.model.with_payments(now.ranges, now.quick, share))

    def _take(self, strategy: Floats) -> None:
        model = self.now.model
        del self.now  # first, to save memory
        self.now = self._valued(model, strategy)
