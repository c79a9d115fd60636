"""The search from start to finish."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from pushfold.cards import Floats
from pushfold.cores import one_blas_thread
from pushfold.errors import InputError
from pushfold.preflop.cfr import Search
from pushfold.preflop.flop_edges import FlopEdges
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.fresh_flops import Mended
from pushfold.preflop.game import Game
from pushfold.preflop.growing import grown, importance
from pushfold.preflop.limits import REFUSED
from pushfold.preflop.model import Edges, Model
from pushfold.preflop.question import RoundQuestion
from pushfold.preflop.solved import Solved
from pushfold.preflop.tidying import assumed_ranges, tidied, trembles, with_trembles, without_losers
from pushfold.preflop.valuation import action_values
from pushfold.progress import track
from pushfold.spot.betting import Line
from pushfold.spot.spot import Spot

_STEP = 12  # iterations between valuations: in more, the search outruns what the flops answer to
_GROWTH = ((4, 10), (3, 1))  # so many steps, and then the tree is grown with this bar: see `grown`
_LAP, _MOST_LAPS = 10, 12  # a lap is so many steps
_MENDINGS = 2
_TIDYING = (1.0, 0.3, 0.05)  # strengths, in turn: where much is at stake, even traces matter


def with_library(game: Game) -> Edges:
    return partial(FlopEdges(game).at, library=shipped_library())


def solve_question(spot: Spot, question: RoundQuestion) -> Solved:
    locks = {line: hands.hand_weights for line, hands in question.locks.items()}
    solved = solve(Game(spot, question.shape, locks), question.asked or ())
    if solved.excess > REFUSED:
        raise InputError(
            f"{solved.shortfall} That is too far off to advise on. Give an opponent's range with "
            "--after or --lock, or use nash for all-in or fold."
        )
    return solved


def solve(
    game: Game,
    asked: Line = (),
    flops: Callable[[Game], Edges] = with_library,
    quickly: bool = False,
) -> Solved:
    """`asked` is the line to the decision that matters most. What it does not need is rough.

    `quickly` leaves the library unmended, runs shorter laps, and answers only for that line.
    """
    with one_blas_thread():
        solver = Solver(game, flops, asked, quickly)
        for steps, bar in track(_GROWTH, "Finding the lines", len(_GROWTH)) if game.crowded else ():
            solver.advance(steps)
            solver.grow(bar)
        solver.advance(2 if game.crowded else _LAP)
        needs_mending = game.table.seats > 3 or game.spot.payoffs.kind != "chips"
        needs_mending &= not game.shape.sizes.all_in_or_fold
        if flops is with_library and needs_mending and not quickly:
            solver.mend_flops()
        laps, found = _laps(game)[: 1 if quickly and game.crowded else None], list[Solved]()
        for lap in track(range(1, _MOST_LAPS + 1), "Solving the round", len(laps)):
            iterations, corrects = laps[lap - 1] if lap <= len(laps) else (_STEP, lap % 4 == 1)
            solver.advance(_LAP // 2 if quickly and game.crowded else _LAP, corrects, iterations)
            # With three seats or more the search can circle, so an early answer may be the best.
            if lap >= len(laps) or lap % 3 == 2:
                found = [min((solver.solved(), *found), key=_shortfall)]
            if lap >= len(laps) and found[0].excess <= 1:
                return found[0]
        # The answers to a small range can circle for ever, and leave clear losers in their average.
        return solver.without_losers(found[0], found[0].ranges)


def _laps(game: Game) -> list[tuple[int, bool]]:
    """Those that are always run: the iterations in each step, and whether to correct the model."""
    if game.crowded:
        return [(_STEP, True), (_STEP, False)]
    if game.shape.sizes.all_in_or_fold:  # it has an exact answer to be held to
        return [(_STEP * (1 + 4 * lap), True) for lap in range(8)]
    return [(_STEP + 3 * lap, lap % 3 == 0) for lap in range(5)]


def _shortfall(solved: Solved) -> float:
    return max(solved.excess, 1)


class Solver:
    def __init__(
        self, game: Game, flops: Callable[[Game], Edges], asked: Line = (), quickly: bool = False
    ) -> None:
        self._flops, self._asked, self._quickly = flops, asked, quickly
        self.search, self.model = Search(game), Model(game, flops(game))

    @property
    def game(self) -> Game:
        return self.model.game

    def ranges(self) -> Floats:
        return with_trembles(self.game, self.search.average(), self.search.trembles)

    def advance(self, steps: int, corrects: bool = False, iterations: int = _STEP) -> None:
        game, search = self.game, self.search
        if corrects:
            self.model = self._corrected(self.ranges())
        for _ in range(steps):
            strategy, slips = search.average(), search.trembles
            ranges = with_trembles(game, strategy, slips)
            valuation = self.model.value(ranges)
            found = trembles(game, ranges, action_values(game, valuation, strategy, best=False))
            # They settle as the search goes on, so that the answers to them can.
            search.anchor(ranges, slips + (found - slips) / (2 + search.iteration / 10), valuation)
            search.run(iterations)

    def grow(self, bar: float) -> None:
        shape = grown(self.game, self.ranges(), self._asked, bar)
        if shape != self.game.shape:
            game = Game(self.game.spot, shape, self.game.locks)
            self.search, self.model = Search(game, self.search), Model(game, self._flops(game))

    def mend_flops(self) -> None:
        """Correct the library. That moves the ranges, so it is done again for where they go."""
        flops = Mended(self.model.edges)
        for _ in range(_MENDINGS):
            self.advance(_LAP // 2)
            strategy = self.search.average()
            now = Solved(self.model, self._asked, strategy, np.zeros_like(strategy), self.ranges())
            if (mended := flops.again(now)) is flops:
                break
            flops, self.search = mended, Search(self.game, self.search)
            self.model = replace(self.model, edges=flops)

    def solved(self) -> Solved:
        game, ranges = self.game, self.ranges()
        played = action_values(game, self.model.value(ranges), self.search.average(), best=False)
        tried = []
        for strength in _TIDYING:
            tried.append(self._valued(tidied(game, ranges, played, strength), ranges))
            if tried[-1].excess <= 1:
                break
        first = min(tried, key=_shortfall)
        # Tidying a small range moves the values of the answers to it.
        return first if game.table.seats > 3 else self.without_losers(first, ranges)

    def without_losers(self, solved: Solved, searched: Floats) -> Solved:
        """Unless that takes it further past the limits."""
        again = without_losers(self.game, solved.played, solved.judged)
        if np.array_equal(again, solved.strategy):
            return solved
        return min(self._valued(again, searched), solved, key=_shortfall)

    def _valued(self, strategy: Floats, searched: Floats) -> Solved:
        assumed, ranges = assumed_ranges(self.game, strategy, searched)
        # Three seats end on the exact counts. At more, a second correction changes too little.
        model = self._corrected(ranges) if self.game.table.seats == 3 else self.model
        return Solved(model, self._asked, strategy, assumed, ranges, self._quickly)

    def _corrected(self, ranges: Floats) -> Model:
        game = self.game
        weights = importance(game, ranges, self._asked, game.terminal_lines, game.terminal_moves)
        return self.model.corrected(ranges, weights)
