"""One spot with its solution: all that its pages are drawn from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from pushfold.cards import Floats
from pushfold.ranges.range import Range
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.sets.results import NashSeries


@dataclass(frozen=True)
class Adjustment:
    """What sets a best response to some locked ranges beside the equilibrium."""

    locks: Mapping[int, Range]  # by the decision's number
    equilibrium: Floats  # [decision, hand] the frequencies with nobody locked
    wins: Floats  # [seat] what adjusting gains against the locked ranges
    risks: Floats | None = None  # [seat] what it loses if the rest play the equilibrium after all
    habit: str = ""  # a sentence to state in place of each lock, such as a scale on all calls


@dataclass(frozen=True)
class SolvedSpot:
    """Gains, EVs and the exploitability are in the unit of the spot's payoffs."""

    spot: Spot
    solution: Solution
    notes: tuple[str, ...] = ()  # what the model leaves out, and any failure to converge
    adjustment: Adjustment | None = None
    # By the decision's number: the equity that a call needs, as (label, share) under each model.
    required: Mapping[int, tuple[tuple[str, float], ...]] = field(default_factory=dict)


def point_of(series: NashSeries) -> float:
    """What one of the series' units is in the unit of its payoffs."""
    spot = series.spot()
    return spot.payoffs.point(spot.stacks)


def solved_spot(series: NashSeries, equilibrium: NashSeries | None) -> SolvedSpot:
    """A set's table of unequal stacks. `equilibrium` is the same without the pool's habits."""
    spot, kept, point = series.spot(), series.decided[0], point_of(series)
    solution, adjustment = series.part(np.flatnonzero(kept).tolist(), 0, point), None
    if equilibrium:
        seats, worth = [d.seat for d in solution.decisions], point * series.big_blind_worth[0, kept]
        wins, risks = (
            np.bincount(seats, worth * blinds[0, kept], series.players).astype(float)
            for blinds in (series.adjusting_wins, series.adjusting_risks)
        )
        locked = np.flatnonzero(solution.locked).tolist()
        locks = {number: Range.of_hands(solution.frequencies[number]) for number in locked}
        before, habit = equilibrium.frequencies[0, kept], series.setting.pool.description
        adjustment = Adjustment(locks, before, wins, risks, habit)
    return SolvedSpot(spot, solution, adjustment=adjustment)
