"""A solved chart set: all that its pictures, its book and the viewer are drawn from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.spot.betting import Line
from pushfold.spot.blinds import Blinds
from pushfold.spot.payoffs.chips import Chips
from pushfold.spot.rounds import Round
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.study.sets.round_place import RoundPlace
from pushfold.study.sets.setting import Pool, Setting
from pushfold.study.sets.stack_table import StackTable

__all__ = ["NashSeries", "SetResults", "SetRound", "SimpleChart", "StackTable"]


def nearest_half(depths: Floats) -> Floats:
    """The stack with which to look a hand up in a chart to learn.

    >>> nearest_half(np.array([3.2, 3.25, 3.7, 0.2]))
    array([3. , 3.5, 3.5, 0.5])
    """
    return np.asarray(np.maximum(np.floor(2 * depths + 0.5) / 2, 0.5))


@dataclass(frozen=True, eq=False)
class SimpleChart:
    """The chart to learn: all-in if the stack, to the nearest half, is at most the hand's number.

    Costs are in bb a hand.
    """

    charted: Flags  # [decision] those that face at most one all-in, and are not locked
    max_bb: Integers  # [decision, hand]; 0 for never, and at least the deepest stack for always
    to_equilibrium: Floats  # [depth, decision] what it loses to seats that play the equilibrium
    to_best_response: Floats  # [depth] what a perfect opponent wins above its equilibrium EV

    def all_in(self, depths: Floats) -> Flags:
        """[depth, decision, hand]"""
        return nearest_half(depths)[:, None, None] <= self.max_bb


@dataclass(frozen=True, eq=False, kw_only=True)
class NashSeries(Solution):
    """A setting's solution at each depth. Money is in `unit`.

    With `setting.others`, each decision and each EV comes from the table of its swept seat.
    """

    setting: Setting
    decided: Flags  # [depth, decision]; false where posting leaves no choice
    big_blind_worth: Floats  # [depth, decision] to the seat that decides
    printed: Flags  # [depth, decision, hand]: all-in, according to the deepest-stack chart
    printed_loss: Floats  # [depth, decision], heads-up in chips: what that gives up; else empty
    # Against a pool, [depth, decision] in bb a hand; else empty.
    adjusting_wins: Floats  # over the equilibrium's range
    adjusting_risks: Floats  # if the pool in fact plays the equilibrium
    simple: SimpleChart | None = None
    outdated: bool = False  # solved when a fourth seat had to fold, so it should be built again

    @property
    def name(self) -> str:
        return self.setting.name

    @property
    def players(self) -> int:
        return self.setting.players

    @property
    def blinds(self) -> Blinds:
        return self.setting.blinds

    @property
    def sheets(self) -> tuple[float, ...]:
        return self.setting.sheets

    @cached_property
    def depths(self) -> Floats:
        return np.array(self.setting.depths, float)

    @property
    def unit(self) -> str:
        """Of gains and EVs: see `Payoffs.point`."""
        return self.setting.payoffs.point_name

    @property
    def gains_in_big_blinds(self) -> Floats:
        return np.asarray(self.gains / self.big_blind_worth[..., None])

    def spot(self, depth: int = -1, decision: int = 0) -> Spot:
        """The table behind `frequencies[depth, decision]`."""
        seat = self.setting.swept_seat(self.decisions[decision])
        return self.setting.spot(self.setting.depths[depth], seat)


@dataclass(frozen=True, eq=False, kw_only=True)
class SetRound(Round):
    """One table of a `[[preflop]]` section."""

    place: RoundPlace
    question: str  # a hash of all that its solution depends on
    start: Line  # what has happened before the decisions that are drawn
    habits: tuple[str, ...]  # the ranges that were given, in sentences
    all_in_or_fold: bool


@dataclass(frozen=True)
class SetResults:
    name: str
    tables: tuple[StackTable, ...]
    series: tuple[NashSeries, ...]
    bets: tuple[float, ...]  # for the bet-size table, in pots
    spots: tuple[NashSeries, ...] = ()  # tables of unequal stacks, each with one depth
    source: str = ""  # the name of the set's file, if it is known
    origin: str = ""  # a hash of where that file lies from the output folder, if it is known
    solver: str = ""  # a hash of the code that solved it
    rounds: tuple[SetRound, ...] = ()

    def in_chips(self, series: NashSeries) -> NashSeries | None:
        """The same spots in chips, if the set has them."""
        return self._twin(series, replace(series.setting, payoffs=Chips()))

    def equilibrium(self, series: NashSeries) -> NashSeries | None:
        """The same spots without the pool's habits, if it has any."""
        return self._twin(series, replace(series.setting, pool=Pool()))

    def _twin(self, series: NashSeries, setting: Setting) -> NashSeries | None:
        if setting == series.setting:
            return None
        twins = (
            other
            for other in (*self.series, *self.spots)
            if other.name == series.name and other.setting.question == setting.question
        )
        return next(twins, None)
