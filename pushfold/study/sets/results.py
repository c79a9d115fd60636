"""A solved chart set: all that its pictures, its book and the viewer are drawn from."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.notes import Caveat
from pushfold.spot.accuracy import useful_worth
from pushfold.spot.betting import Line
from pushfold.spot.decisions import Decision
from pushfold.spot.payoffs.protocol import Chips
from pushfold.spot.solution import Adjustment, Engine, Solution, all_in_strategy, all_in_values
from pushfold.spot.spot import Spot
from pushfold.spot.table import Blinds
from pushfold.study.sets.setting import Opponents, RoundPlace, Setting
from pushfold.study.sets.sheets.sheet import Sheet
from pushfold.study.sets.stack_table import StackTable

SETTLED = 1e-3  # in points: a perfect opponent wins less than this from a solve that converged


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
class NashSeries:
    """A setting's all-in or fold solution at each depth. Money is in `unit`.

    With `setting.others`, each decision and each EV comes from the table of its swept seat.
    """

    setting: Setting
    decisions: tuple[Decision, ...]
    frequencies: Floats  # [depth, decision, hand] of the all-in
    gains: Floats  # [depth, decision, hand] the all-in less the fold or check
    reach: Floats  # [depth, decision]
    locked: Flags  # [decision]
    evs: Floats  # [depth, seat]
    exploitability: Floats  # [depth]
    real_game_error: Floats  # [depth] in bb, 0 where the model is exact
    decided: Flags  # [depth, decision]; false where posting leaves no choice
    big_blind_worth: Floats  # [depth, decision] to the seat that decides
    printed: Flags  # [depth, decision, hand]: all-in, according to the deepest-stack chart
    printed_loss: Floats  # [depth, decision], heads-up in chips: what that gives up; else empty
    # Against a pool, [depth, decision] in bb a hand; else empty.
    adjusting_wins: Floats  # over the equilibrium's range
    adjusting_risks: Floats  # if the pool in fact plays the equilibrium
    pool_frequencies: Floats | None = None  # [depth, decision, hand] a learnt pool's all-ins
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

    def held(self, decision: int) -> Floats:
        """[hand] how often the seat comes to the decision with it: always, unless it opened."""
        opening, seat = self.setting.opening, self.decisions[decision].seat
        return np.array(opening.weights) if opening and opening.seat == seat else np.ones(169)

    def spot(self, depth: int = -1, decision: int = 0) -> Spot:
        """The table behind `frequencies[depth, decision]`."""
        seat = self.setting.swept_seat(self.decisions[decision])
        return self.setting.spot(self.setting.depths[depth], seat)

    def at(self, depth: int, equilibrium: "NashSeries | None" = None) -> Solution:
        """The decisions that there are at one depth. `equilibrium` is the same with no habits."""
        spot, kept = self.spot(depth), np.flatnonzero(self.decided[depth])
        point, adjustment, theirs = spot.payoffs.point(spot.stacks), None, self.pool_frequencies
        if equilibrium:
            worth = point * self.big_blind_worth[depth, kept]
            amounts = (
                worth * by[depth, kept] for by in (self.adjusting_wins, self.adjusting_risks)
            )
            adjustment = Adjustment(equilibrium.at(depth), *amounts)
        return Solution(
            engine=Engine.NASH,
            spot=spot,
            decisions=tuple(self.decisions[number] for number in kept),
            strategy=all_in_strategy(self.frequencies[depth, kept]),
            values=all_in_values(point * self.gains[depth, kept]),
            reach=self.reach[depth, kept],
            given=np.repeat(1.0 * self.locked[kept, None], 2, axis=1),
            evs=point * self.evs[depth],
            blind_worth=useful_worth(spot),
            exploitability=point * float(self.exploitability[depth]),
            shortfall=Caveat.STOPPED_SHORT() if self.exploitability[depth] > SETTLED else None,
            habits=(self.setting.opponents.description,) * bool(self.setting.opponents),
            adjustment=adjustment,
            assumed=None if theirs is None else all_in_strategy(theirs[depth, kept]),
            against_pool=theirs is not None,
        )


@dataclass(frozen=True, eq=False, kw_only=True)
class SetRound(Solution):
    """One table of a `[[preflop]]` section."""

    place: RoundPlace
    question: str  # a hash of all that its solution depends on
    start: Line  # what has happened before the decisions that are drawn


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
    sheets: tuple[Sheet, ...] = ()

    def in_chips(self, series: NashSeries) -> NashSeries | None:
        """The same spots in chips, if the set has them."""
        return self._twin(series, replace(series.setting, payoffs=Chips()))

    def equilibrium(self, series: NashSeries) -> NashSeries | None:
        """The same spots without the pool's habits, if it has any."""
        return self._twin(series, replace(series.setting, opponents=Opponents()))

    def _twin(self, series: NashSeries, setting: Setting) -> NashSeries | None:
        if setting == series.setting:
            return None
        twins = (
            other
            for other in (*self.series, *self.spots)
            if other.name == series.name and other.setting.question == setting.question
        )
        return next(twins, None)
