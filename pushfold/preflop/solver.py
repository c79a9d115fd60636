"""The search from start to finish, and its answer made fit to learn from."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.cores import one_blas_thread
from pushfold.nash.limits import COMMON
from pushfold.preflop.cfr import Search
from pushfold.preflop.flop_edges import FlopEdges
from pushfold.preflop.flops.library import shipped_library
from pushfold.preflop.game import Game
from pushfold.preflop.growing import grown, importance, needed
from pushfold.preflop.model import Edges, Model
from pushfold.preflop.question import RoundQuestion
from pushfold.preflop.tidying import assumed_ranges, tidied, trembles, with_trembles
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
A_HAND, EACH_TIME = 0.002, 0.005  # the second is for a common decision, or the one asked about
LISTED = 1e-4  # the rarest decision that is kept
_LEAST_MIX = 0.04  # a hand's rarer plays are dropped


class Stage(NamedTuple):
    """It values the ranges found so far, and then searches."""

    iterations: int
    corrects: bool = False
    grows: float = 0  # afterwards, with this bar: see `grown`


_WHOLE_TREE = [Stage(5 + 4 * n, n in (8, 15)) for n in range(20)]
_GROWING_TREE = [
    *(Stage(5), Stage(10), Stage(10), Stage(15, grows=10)),
    *(Stage(10), Stage(10), Stage(10, grows=1)),
    *(Stage(10), Stage(10, corrects=True), Stage(15), Stage(20), Stage(25), Stage(30)),
]
_MORE = [Stage(40 + 10 * n, n % 5 == 0) for n in range(15)]  # until the limits are met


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
        worst = (each / worth[self.game.seat_of])[self.judged].max()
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
            locked=given.any(axis=1),
            reach=self.reach[kept],
            evs=self.valuation.evs + game.worth_before,
            exploitability=np.asarray(self.gains(self.valuation)[0].max()),
            real_game_error=np.asarray(0.0),
            blind_worth=game.blind_worth,
            converged=self.excess <= 1,
        )


def solve_question(spot: Spot, question: RoundQuestion) -> Solved:
    locks = {line: hands.hand_weights for line, hands in question.locks.items()}
    return solve(Game(spot, question.shape, locks), question.asked or ())


def solve(game: Game, asked: Line = (), flops: Callable[[Game], Edges] = with_library) -> Solved:
    """`asked` is the line to the decision that matters most. What it does not need is rough."""
    with one_blas_thread():
        solver = Solver(game, flops, asked)
        stages = _GROWING_TREE if game.crowded else _WHOLE_TREE
        # A game with two actions has few decisions, and an exact answer to be held to.
        longer = 10 if game.shape.sizes.all_in_or_fold else 1
        for stage in track(stages, "Solving the round", len(stages)):
            solver.advance(stage.iterations * (1 if stage.grows else longer), stage.corrects)
            if stage.grows:
                solver.grow(stage.grows)
        best = solver.solved()
        for stage in track(_MORE, "Refining it", len(_MORE)) if best.excess > 1 else ():
            solver.advance(stage.iterations, stage.corrects)
            best = min(best, solver.solved(), key=lambda solved: solved.excess)
            if best.excess <= 1:
                break
        return best


class Solver:
    def __init__(self, game: Game, flops: Callable[[Game], Edges], asked: Line = ()) -> None:
        self._flops, self._asked = flops, asked
        self.search, self.model = Search(game), Model(game, flops(game))

    @property
    def game(self) -> Game:
        return self.model.game

    def ranges(self) -> Floats:
        return with_trembles(self.game, self.search.average(), self.search.trembles)

    def advance(self, iterations: int, corrects: bool = False) -> None:
        game, ranges, slips = self.game, self.ranges(), self.search.trembles
        if corrects:
            lines, moves = game.terminal_lines, game.terminal_moves
            self.model.correct(ranges, importance(game, ranges, self._asked, lines, moves))
        valuation = self.model.value(ranges)
        if not game.shape.sizes.all_in_or_fold:
            played = action_values(game, valuation, self.search.average(), best=False)
            # They settle as the search goes on, so that the answers to them can.
            slips = slips + (trembles(game, ranges, played) - slips) / (
                2 + self.search.iteration / 40
            )
        self.search.anchor(ranges, slips, valuation)
        self.search.run(iterations)

    def grow(self, bar: float) -> None:
        shape = grown(self.game, self.ranges(), self._asked, bar)
        if shape != self.game.shape:
            game = Game(self.game.spot, shape, self.game.locks)
            self.search, self.model = Search(game, self.search), Model(game, self._flops(game))

    def solved(self) -> Solved:
        game, ranges = self.game, self.ranges()
        played = action_values(game, self.model.value(ranges), self.search.average(), best=False)
        least = _LEAST_MIX / (40 if game.shape.sizes.all_in_or_fold else 1)
        strategy = tidied(game, ranges, played, least)
        return Solved(self.model, self._asked, strategy, *assumed_ranges(game, strategy, ranges))
