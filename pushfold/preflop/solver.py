"""The search from start to finish, and its answer made fit to learn from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.cores import one_blas_thread
from pushfold.errors import InputError
from pushfold.nash.limits import COMMON
from pushfold.preflop.cfr import Search
from pushfold.preflop.flop_edges import FlopEdges
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.game import Game
from pushfold.preflop.growing import grown, importance, needed
from pushfold.preflop.limits import DEEPEST
from pushfold.preflop.model import Edges, Model
from pushfold.preflop.question import RoundQuestion
from pushfold.preflop.tidying import assumed_ranges, tidied, trembles, with_trembles, without_losers
from pushfold.preflop.valuation import (
    ActionValues,
    Valuation,
    action_values,
    best_response_gains,
    decision_reach,
)
from pushfold.progress import track
from pushfold.spot.betting import Line
from pushfold.spot.rounds import Round
from pushfold.spot.spot import Spot

# The solver's own limits, on what a best response gains within the model, in big blinds' worth.
A_HAND, EACH_TIME = 0.002, 0.01  # the second is for a common decision, or the one asked about
_REFUSED = 10  # times those limits: an answer that is further off may well be wrong
LISTED = 1e-4  # the rarest decision that is kept


_STEP = 12  # iterations between valuations: in more, the search outruns what the flops answer to
_GROWTH = ((4, 10), (3, 1))  # so many steps, and then the tree is grown with this bar: see `grown`
_LAP, _MOST_LAPS = 10, 12  # a lap is so many steps
_TIDYING = (1.0, 0.3, 0.05)  # strengths, in turn: where much is at stake, even traces matter


def with_library(game: Game) -> Edges:
    return partial(FlopEdges(game).at, library=shipped_library())


@dataclass(frozen=True, eq=False)
class Solved:
    """A tidied strategy, valued again as it stands."""

    model: Model
    asked: Line
    strategy: Floats  # [move, hand]
    assumed: Floats  # see `assumed_ranges`
    ranges: Floats

    @property
    def game(self) -> Game:
        return self.model.game

    @cached_property
    def valuation(self) -> Valuation:
        return self.model.value(self.ranges)

    @cached_property
    def played(self) -> ActionValues:
        return action_values(self.game, self.valuation, self.strategy, best=False)

    @cached_property
    def reach(self) -> Floats:
        """[decision]"""
        return np.asarray(decision_reach(self.game, self.ranges, self.played).sum(axis=1))

    @cached_property
    def in_full(self) -> Flags:
        """[decision] whether the question needed it solved with care."""
        start = needed(self.game, self.asked) if self.game.table.seats > 3 else ()
        return np.array([d.line[: len(start)] == start for d in self.game.decisions], bool)

    @cached_property
    def judged(self) -> Flags:
        """[decision] those that the limit for each time holds at."""
        judged = self.in_full & (self.reach >= COMMON)
        judged[self.game.numbers[self.asked]] = True
        return np.asarray(judged)

    def gains(self, valuation: Valuation) -> tuple[Floats, Floats]:
        """What a best response gains: [seat] a hand, and [decision] each time."""
        game = self.game
        each = best_response_gains(game, valuation, self.strategy, self.ranges)
        firsts = self.in_full & (game.parents < game.table.seats)
        by_seat = np.bincount(game.seat_of[firsts], (each * self.reach)[firsts], game.table.seats)
        return by_seat.astype(float), each

    @cached_property
    def excess(self) -> float:
        """The worst of the gains, as a multiple of its limit."""
        worth, (by_seat, each) = self.game.blind_worth, self.gains(self.valuation)
        # The limit grows with a stack past the deepest, and is looser at a rare decision.
        slack = np.maximum(self.game.effective / DEEPEST, 1) * np.where(self.reach < COMMON, 3, 1)
        worst = (each / worth[self.game.seat_of] / slack)[self.judged].max()
        return float(max((by_seat / worth).max() / A_HAND, worst / EACH_TIME))

    @property
    def shortfall(self) -> str:
        return f"The solve stopped short: a best response gains {self.excess:.1f} times its limit."

    def kept(self, rarest: float = LISTED) -> list[int]:
        """The decisions of the record, in the order in which a player would read them."""
        game = self.game
        wanted = self.judged | (self.in_full & (self.reach >= rarest)) | (game.table.seats == 2)
        lines = {game.decisions[number].line for number in np.flatnonzero(wanted)}
        lines |= {line[:length] for line in lines for length in range(len(line))}
        found = (game.numbers[line] for line in lines if line in game.numbers)
        return sorted(found, key=game.in_reading_order)

    def record(self, rarest: float = LISTED) -> Round:
        game, kept = self.game, self.kept(rarest)
        counts = np.diff(game.starts)[kept, None]
        places = np.arange(counts.max())
        moves = game.starts[kept, None] + np.minimum(places, counts - 1)

        def by_action(by_move: Floats) -> Floats:
            return np.where((places < counts)[..., None], by_move[moves], 0)

        values, given = self.played.values, by_action(~np.isnan(game.locked[:, :1]))[..., 0]
        return Round(
            spot=game.spot,
            decisions=tuple(game.decisions[number] for number in kept),
            strategy=by_action(self.strategy),
            values=by_action(values - values[game.starts[game.decision_of.clip(0)] + 1]),
            assumed=by_action(self.assumed).round(2),
            given=given,
            locked=given.sum(axis=1) > 0,
            reach=self.reach[kept],
            evs=self.valuation.evs + game.worth_before,
            exploitability=np.asarray(self.gains(self.valuation)[0].max()),
            real_game_error=np.asarray(0.0),
            blind_worth=game.blind_worth,
            converged=self.excess <= 1,
        )


def solve_question(spot: Spot, question: RoundQuestion) -> Solved:
    locks = {line: hands.hand_weights for line, hands in question.locks.items()}
    solved = solve(Game(spot, question.shape, locks), question.asked or ())
    if solved.excess > _REFUSED:
        raise InputError(
            f"{solved.shortfall} That is too far off to advise on. Give an opponent's range with "
            "--after or --lock, or use nash for all-in or fold."
        )
    return solved


def solve(game: Game, asked: Line = (), flops: Callable[[Game], Edges] = with_library) -> Solved:
    """`asked` is the line to the decision that matters most. What it does not need is rough."""
    with one_blas_thread():
        solver = Solver(game, flops, asked)
        for steps, bar in track(_GROWTH, "Finding the lines", len(_GROWTH)) if game.crowded else ():
            solver.advance(steps)
            solver.grow(bar)
        solver.advance(2 if game.crowded else _LAP)
        laps, found = _laps(game), list[Solved]()
        for lap in track(range(1, _MOST_LAPS + 1), "Solving the round", len(laps)):
            iterations, corrects = laps[lap - 1] if lap <= len(laps) else (_STEP, lap % 4 == 1)
            solver.advance(_LAP, corrects, iterations)
            # With three seats or more the search can circle, so an early answer may be the best.
            if lap >= len(laps) or lap % 3 == 2:
                found = [min((solver.solved(), *found), key=_shortfall)]
            if lap >= len(laps) and found[0].excess <= 1:
                break
        return found[0]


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
    def __init__(self, game: Game, flops: Callable[[Game], Edges], asked: Line = ()) -> None:
        self._flops, self._asked = flops, asked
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

    def solved(self) -> Solved:
        game, ranges = self.game, self.ranges()
        played = action_values(game, self.model.value(ranges), self.search.average(), best=False)
        tried = []
        for strength in _TIDYING:
            tried.append(self._valued(tidied(game, ranges, played, strength), ranges))
            if tried[-1].excess <= 1:
                break
        first = min(tried, key=_shortfall)
        if game.table.seats > 3:
            return first
        # Tidying a small range moves the values of the answers to it.
        again = without_losers(game, first.played, first.judged)
        if np.array_equal(again, first.strategy):
            return first
        return min(self._valued(again, ranges), first, key=_shortfall)

    def _valued(self, strategy: Floats, searched: Floats) -> Solved:
        assumed, ranges = assumed_ranges(self.game, strategy, searched)
        # Three seats end on the exact counts. At more, a second correction changes too little.
        model = self._corrected(ranges) if self.game.table.seats == 3 else self.model
        return Solved(model, self._asked, strategy, assumed, ranges)

    def _corrected(self, ranges: Floats) -> Model:
        game = self.game
        weights = importance(game, ranges, self._asked, game.terminal_lines, game.terminal_moves)
        return self.model.corrected(ranges, weights)
