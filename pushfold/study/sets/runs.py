"""The work on a set's tables, in jobs that any process can do."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats
from pushfold.nash.game import Game
from pushfold.nash.habits import Habits, respond
from pushfold.nash.models import model_near
from pushfold.nash.solver import solve_in_turn
from pushfold.nash.valuation import Valuation, best_response_gains
from pushfold.pricing.ranking import read_range
from pushfold.spot.decisions import Decision
from pushfold.spot.payoffs.protocol import big_blind_worth
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.sets.setting import Pool

# In points. A seat that is sure of a satellite's prize has nothing to gain from chips.
LEAST_WORTH = 1e-6

AllIns = Mapping[Decision, Flags]  # by hand, for the decisions that it covers


@dataclass(frozen=True, eq=False)
class SolvedTable:
    """A solution, and what else a set needs of it. Money is in points: see `Payoffs.point`."""

    solution: Solution
    hand_reach: Floats  # [decision, hand]
    wins: Floats  # [decision] by adjusting to the pool
    risks: Floats  # [decision]
    big_blind_worth: Floats  # [seat]
    best_evs: Floats  # [seat] if it alone played perfectly
    shortfall: str  # empty if the solve converged

    @cached_property
    def rows(self) -> dict[Decision, int]:
        return {decision: row for row, decision in enumerate(self.solution.decisions)}


@dataclass(frozen=True)
class Run:
    """Tables that differ little, so that each solve can start from the last."""

    spots: tuple[Spot, ...]
    pool: Pool
    swept_seat: int | None  # two seats' tables are alike where the depth is the others' stack

    def __call__(self) -> Iterator[SolvedTable]:
        locks = {decision: read_range(text) for decision, text in self.pool.locks}
        habits = Habits(locks, self.pool.call_scale)
        for spot, equilibrium in zip(self.spots, solve_in_turn(map(Game, self.spots)), strict=True):
            response = respond(equilibrium, habits)
            solution, solved = response.solution, response.solution.valuation
            point = solved.game.point
            worth = big_blind_worth(spot.payoffs, spot.stacks) / point
            unsettled = [found for found in (solution, equilibrium) if not found.converged]
            yield SolvedTable(
                solution=solution.record(point),
                hand_reach=solved.hand_reach,
                wins=response.wins / point,
                risks=response.risks / point,
                big_blind_worth=np.maximum(worth, LEAST_WORTH),
                best_evs=_best_evs(solved),
                shortfall=unsettled[0].shortfall_text if unsettled else "",
            )


@dataclass(frozen=True)
class Trial:
    """Solved tables, each with the charts to try out on it."""

    tables: Sequence[tuple[Spot, SolvedTable, Sequence[AllIns]]]

    def __call__(self) -> Iterator[Floats]:
        """For each table, what `exploited` gives."""
        for spot, solved, charts in self.tables:
            yield exploited(spot, solved, charts)


def exploited(spot: Spot, solved: SolvedTable, charts: Sequence[AllIns]) -> Floats:
    """[chart, seat] how much more a perfect player there wins if the rest follow it, in bb."""
    model, won = model_near(_valuation(Game(spot), solved)), []
    for chart in charts:
        frequencies = solved.solution.frequencies.copy()
        for decision in chart.keys() & solved.rows.keys():
            frequencies[solved.rows[decision]] = chart[decision]
        won.append(_best_evs(model.value(frequencies)) - solved.best_evs)
    return np.asarray(won / solved.big_blind_worth)


def _valuation(game: Game, solved: SolvedTable) -> Valuation:
    """Made again, since a game is too big to keep for each table."""
    solution = solved.solution
    gains, evs = solution.gains * game.point, solution.evs * game.point
    return Valuation(game, solution.frequencies.copy(), gains, solved.hand_reach, evs, evs.sum())


def _best_evs(valued: Valuation) -> Floats:
    best = valued.expected + best_response_gains(valued, np.ones(len(valued.game.decisions), bool))
    return np.asarray(best / valued.game.point)
