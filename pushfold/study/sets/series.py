"""From a setting to the tables that it needs solved, and from those to its series."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, partial
from itertools import chain
from math import ceil
from operator import attrgetter

import numpy as np

from pushfold.cards import Flags, Floats, Integers
from pushfold.errors import warn
from pushfold.nash.game import Game
from pushfold.nash.habits import Habits
from pushfold.nash.response import model_near, respond, valuation_of
from pushfold.nash.solver import solve_in_turn
from pushfold.nash.valuation import Valuation, best_response_gains
from pushfold.pricing.ranking import read_range
from pushfold.processes import do_all
from pushfold.solving.cache import solve_all
from pushfold.spot.accuracy import COMMON, real_game_error
from pushfold.spot.decisions import Decision
from pushfold.spot.solution import Solution
from pushfold.spot.spot import Spot
from pushfold.spot.table import Table
from pushfold.study.sets.chart_to_learn import Behind, behind, ceiling, chart_to_learn, fitted_at
from pushfold.study.sets.results import NashSeries, SimpleChart
from pushfold.study.sets.setting import Opponents, Setting
from pushfold.study.sets.thresholds import printable

# In points. A seat that is sure of a satellite's prize has nothing to gain from chips.
LEAST_WORTH = 1e-6

AllIns = Mapping[Decision, Flags]  # by hand, for the decisions that it covers

# Tables in one job. Short jobs share out better, but each starts cold.
_QUICK_RUN, _FULL_TABLE_RUN = 125, 10
# A full table's gains are good to 0.02 bb. Their finer digits are noise, which does not compress.
_SAMPLED_STEP, _COARSEST_STEP = 0.004, 0.02  # in points, and in bb
_IF_RARE = 8  # times as coarse: such a decision's error is over ten times as large
_TIE_BREAK = 1e-12  # where a hand has nothing to gain, the chart follows the solution


@dataclass(frozen=True)
class Run:
    """Tables that differ little, so that each solve can start from the last."""

    spots: tuple[Spot, ...]
    opponents: Opponents
    swept_seat: int | None  # two seats' tables are alike where the depth is the others' stack

    def __call__(self) -> list[Solution]:
        locks = {decision: read_range(text) for decision, text in self.opponents.locks}
        habits = Habits(locks, self.opponents.call_scale, pool=self.opponents.pool)
        return [respond(found, habits) for found in solve_in_turn(map(Game, self.spots))]


def tried(tables: Sequence[tuple[Solution, Sequence[AllIns]]]) -> list[Floats]:
    """A job: what `exploited` gives for each solved table, and the charts to try out on it."""
    return [exploited(*table) for table in tables]


def exploited(solved: Solution, charts: Sequence[AllIns]) -> Floats:
    """[chart, seat] how much more a perfect player there wins if the rest follow it, in bb."""
    adjustment = solved.adjustment if solved.against_pool else None
    valuation = valuation_of(adjustment.equilibrium if adjustment else solved)
    model, won, point = model_near(valuation), [], valuation.game.point
    for chart in charts:
        frequencies = solved.frequencies.copy()
        for decision, all_in in chart.items():
            if decision.line in solved.numbers:
                frequencies[solved.numbers[decision.line]] = all_in
        won.append(_best_evs(model.value(frequencies)) - _best_evs(valuation))
    return np.asarray(won / np.maximum(solved.blind_worth, LEAST_WORTH * point))


def _best_evs(valued: Valuation) -> Floats:
    """[seat] if it alone played perfectly."""
    return valued.expected + best_response_gains(valued, np.ones(len(valued.game.decisions), bool))


class SeriesPlan:
    """Solve `every_run`, make a `draft`, do that draft's `trials`, and it can be `finished`.

    A table is known by its depth's index and its swept seat.
    """

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.depths = np.array(setting.depths)
        self.decisions = list(filter(setting.charts, Game(setting.full_spot).decisions))
        self.swept = [setting.swept_seat(decision) for decision in self.decisions]
        self.tables: dict[tuple[int, int | None], Solution] = {}
        self._smaller = list(map(SeriesPlan, fitted_at(setting)))

    @property
    def every_run(self) -> list[Run]:
        """Its own, and those of the tables that its chart to learn is fitted at."""
        return [run for plan in (self, *self._smaller) for run in plan.runs]

    @cached_property
    def runs(self) -> dict[Run, list[tuple[int, int | None]]]:
        size = _QUICK_RUN if self.setting.players <= 3 else _FULL_TABLE_RUN
        # Deepest first: the shortest stacks are the hardest to solve from a cold start.
        parts = np.array_split(np.arange(len(self.depths))[::-1], -(-len(self.depths) // size))
        runs: dict[Run, list[tuple[int, int | None]]] = {}
        for seat in dict.fromkeys(self.swept):
            for part in parts:
                spots = tuple(self.setting.spot(self.setting.depths[n], seat) for n in part)
                runs[Run(spots, self.setting.opponents, seat)] = [(n, seat) for n in part.tolist()]
        return runs

    def draft(self, solved: Mapping[Run, list[Solution]]) -> NashSeries:
        """All but what its charts lose to a perfect opponent."""
        for plan in (self, *self._smaller):
            for run, keys in plan.runs.items():
                plan.tables.update(zip(keys, solved[run], strict=True))
        series = self._equilibria()
        if self.setting.simple:
            series = replace(series, simple=self._simple_chart(series))
        if series.real_game_error.all() and not self.setting.stacks:
            step = _SAMPLED_STEP * np.where(series.reach < COMMON, _IF_RARE, 1)[..., None]
            rounded = np.rint(series.gains / step) * step
            is_noise = series.big_blind_worth[..., None] * _COARSEST_STEP >= _SAMPLED_STEP
            series = replace(series, gains=np.where(is_noise, rounded, series.gains))
        return series

    def trials(self, draft: NashSeries) -> list[Callable[[], list[Floats]]]:
        """A job for each run: the chart to learn and then the exact one, if each is wanted."""
        charts = [(draft.simple.all_in(self.depths), draft.simple.charted)] if draft.simple else []
        if self._is_plain:
            charts.append((draft.printed, np.ones(2, bool)))

        def at(depth: int, seat: int | None) -> list[AllIns]:
            own = [(n, d) for n, d in enumerate(self.decisions) if self.swept[n] == seat]
            return [{d: all_in[depth, n] for n, d in own if covers[n]} for all_in, covers in charts]

        return [
            partial(tried, [(self.tables[key], at(*key)) for key in keys])
            for keys in self.runs.values()
            if charts
        ]

    def finished(self, draft: NashSeries, outcomes: list[list[Floats]]) -> NashSeries:
        if not outcomes:
            return draft
        won = np.zeros((len(self.depths), *outcomes[0][0].shape))  # [depth, chart, seat]
        for keys, found in zip(self.runs.values(), outcomes, strict=True):
            depths = [depth for depth, _ in keys]
            won[depths] = np.maximum(won[depths], found)
        simple = draft.simple and replace(draft.simple, to_best_response=won[:, 0].max(axis=1))
        # What one seat's chart loses is what a perfect player in the other seat wins.
        printed_loss = won[:, -1, ::-1] if self._is_plain else draft.printed_loss
        return replace(draft, simple=simple, printed_loss=printed_loss)

    @property
    def _is_plain(self) -> bool:
        """Heads-up, in chips, with equal stacks, no rake and nothing given."""
        setting = self.setting
        special = setting.others or setting.opening or setting.opponents or setting.stacks
        return (
            setting.players == 2
            and setting.payoffs.kind == "chips"
            and not (special or setting.blinds.rake)
        )

    def _cells(self) -> Iterator[tuple[tuple[int, int], Decision, Solution]]:
        for depth, column in np.ndindex(len(self.depths), len(self.decisions)):
            yield (depth, column), self.decisions[column], self.tables[depth, self.swept[column]]

    def _gathered(self, pick: Callable[[Solution], Floats | Flags], *more: int) -> Floats:
        """[depth, decision, ...] from each table's [decision, ...], and 0 where it has none."""
        gathered = np.zeros((len(self.depths), len(self.decisions), *more))
        for at, decision, table in self._cells():
            if decision.line in table.numbers:
                gathered[at] = pick(table)[table.numbers[decision.line]]
        return gathered

    def _equilibria(self) -> NashSeries:
        setting, shape = self.setting, (len(self.depths), len(self.decisions))
        points = {each: each.spot.payoffs.point(each.spot.stacks) for each in self.tables.values()}
        frequencies = self._gathered(attrgetter("frequencies"), 169)
        decided, worth, point = np.ones(shape, bool), np.ones(shape), np.ones(shape)
        for at, decision, table in self._cells():
            point[at] = points[table]
            worth[at] = max(table.blind_worth[decision.seat] / point[at], LEAST_WORTH)
            if decision.line not in table.numbers:
                decided[at], frequencies[at] = False, _stays_in(table.spot.table, decision)
        gains = self._gathered(attrgetter("gains"), 169) / point[..., None]
        evs, errors = np.zeros((shape[0], setting.players)), np.zeros((shape[0], 2))
        for (depth, seat), table in self.tables.items():
            own = slice(None) if seat is None else seat
            evs[depth, own] = table.evs[own] / points[table]
            found = table.exploitability / points[table], real_game_error(table.spot)
            errors[depth] = np.maximum(errors[depth], found)
            before = table.adjustment.equilibrium if table.adjustment else table
            if shortfall := table.shortfall or before.shortfall:
                warn(f"{setting.label}, {self.depths[depth]:g} bb. {shortfall}")
        wins = risks = nothing = np.zeros((0, 0))
        if setting.opponents:
            wins, risks = (
                self._gathered(attrgetter(f"adjustment.{name}")) / point / worth
                for name in ("wins", "risks")
            )
        return NashSeries(
            setting=setting,
            decisions=tuple(self.decisions),
            decided=decided,
            locked=np.asarray(self._gathered(attrgetter("locked")).any(axis=0)),
            reach=self._gathered(attrgetter("reach")),
            frequencies=frequencies,
            gains=gains,
            big_blind_worth=worth,
            evs=evs,
            exploitability=errors[:, 0],
            real_game_error=errors[:, 1],
            printed=printable(self.depths, frequencies, gains),
            printed_loss=nothing,
            adjusting_wins=wins,
            adjusting_risks=risks,
            pool_frequencies=self._gathered(_pool_all_ins, 169) if setting.opponents.pool else None,
        )

    def _simple_chart(self, series: NashSeries) -> SimpleChart:
        charted, fitted = _charted(series), dict[Behind, Integers]()
        for plan in self._smaller or [self]:
            plan.fit(series if plan is self else plan._equilibria(), fitted)
        max_bb = np.zeros((len(self.decisions), 169), int)
        for column in np.flatnonzero(charted).tolist():
            max_bb[column] = fitted[behind(self.decisions[column])].clip(max=ceil(self.depths[-1]))
        chart = SimpleChart(charted, max_bb, np.zeros(0), np.zeros(0))
        missed = series.frequencies - chart.all_in(self.depths)
        lost = (missed * self._winnings(series)).sum(axis=2)
        return replace(chart, to_equilibrium=lost.clip(0) * charted)

    def fit(self, series: NashSeries, fitted: dict[Behind, Integers]) -> None:
        """Add the charts to learn of its decisions, but for those that a smaller table gave."""
        leaning = self._winnings(series) + _TIE_BREAK * (series.frequencies - 0.5)
        columns = {behind(self.decisions[n]): n for n in np.flatnonzero(_charted(series)).tolist()}
        for place in sorted(columns.keys() - fitted.keys()):
            column, most = columns[place], ceiling(self.setting, place, fitted)
            # With more seats a valuation takes too long to steer the search.
            measure = cache(partial(self._exploited, column)) if self._is_plain else None
            fitted[place] = chart_to_learn(self.depths, leaning[:, column], most, measure)

    def _winnings(self, series: NashSeries) -> Floats:
        """[depth, decision, hand] what the all-in wins, in big blinds a deal."""
        return series.gains_in_big_blinds * self._gathered(attrgetter("hand_reach"), 169)

    def _exploited(self, column: int, depth: int, all_in: tuple[bool, ...]) -> float:
        chart = {self.decisions[column]: np.array(all_in)}
        return float(exploited(self.tables[depth, None], [chart]).max())


def _pool_all_ins(solution: Solution) -> Floats:
    assert solution.assumed is not None
    return solution.assumed[:, 0]


def _charted(series: NashSeries) -> Flags:
    return np.asarray(~series.locked & [len(decision.faces) < 2 for decision in series.decisions])


def _stays_in(table: Table, decision: Decision) -> bool:
    """Whether posting has put the seat all-in, or has matched all that it faces."""
    faced = [table.all_in_bets[seat] for seat in decision.all_in]
    matched = bool(faced) and max(faced) <= table.posted[decision.seat]
    return matched or table.is_forced(decision.seat)


def solve_each(settings: Sequence[Setting], name: str) -> list[NashSeries]:
    plans = [SeriesPlan(setting) for setting in settings]
    # The fullest tables first: they take longest, and need every table of counts.
    runs = sorted(
        (run for plan in plans for run in plan.every_run), key=lambda run: -run.spots[0].table.seats
    )
    solved = dict(solve_all({run: run for run in runs}, f"Solving {name}"))
    drafts = {plan: plan.draft(solved) for plan in plans}
    trials = {plan: plan.trials(draft) for plan, draft in drafts.items()}
    jobs = list(chain(*trials.values()))
    won = dict(zip(jobs, do_all(jobs, f"Testing the charts of {name}"), strict=True))
    return [plan.finished(drafts[plan], [won[job] for job in trials[plan]]) for plan in plans]
